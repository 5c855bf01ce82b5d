"""Installing, launching and compiling."""

import importlib.util
import inspect
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import c45lib
from c45lib.course.launcher import copy_lessons

HOME = Path(__file__).parents[1]


def python(*arguments, **options):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )


def test_conda_environment_matches_pyproject():
    project = tomllib.loads((HOME / "pyproject.toml").read_text())["project"]
    wanted = {*project["dependencies"], *project["optional-dependencies"]["test"]}
    listed = re.findall(r"- (\S+>=\S+)", (HOME / "environment.yml").read_text())
    listed = {entry.replace("matplotlib-base", "matplotlib") for entry in listed}
    assert listed == wanted | {f"python{project['requires-python']}"}


def test_lessons_are_never_overwritten(tmp_path):
    folder = tmp_path / "我的 lessons"
    assert python("-m", "c45lib", folder, "--no-launch").returncode == 0
    assert len(list(folder.iterdir())) == 11
    (folder / "01_entropy.ipynb").write_text("my work")
    (folder / "02_gain_ratio.ipynb").unlink()
    assert copy_lessons(folder) == ["02_gain_ratio.ipynb"]
    assert (folder / "01_entropy.ipynb").read_text() == "my work"


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert (
        "cannot copy the lessons" in python("-m", "c45lib", tmp_path / "file", "--no-launch").stderr
    )


def test_an_interrupted_install_is_done_again(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(HOME / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    spec.loader.exec_module(run := importlib.util.module_from_spec(spec))
    exit_codes = [0, 1]

    def create(*_, **__):
        run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        run.PYTHON.touch()

    monkeypatch.setattr(run.subprocess, "run", lambda *_, **__: None)
    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(run.subprocess, "call", lambda *_, **__: exit_codes.pop())
    with pytest.raises(SystemExit, match="install failed"):
        run.set_up()
    (package := run.ENVIRONMENT / "a package").touch()
    run.set_up()
    assert exit_codes == [] and not package.exists()
    run.set_up()  # would fail if it tried to install a third time

    package.touch()  # the student's own, which an update must keep
    (tmp_path / "pyproject.toml").write_text("changed")
    exit_codes.append(0)
    run.set_up()
    assert exit_codes == [] and package.exists()


def test_lesson_1_compiles_nothing():
    code = """if True:
        from numba.core import event
        from c45lib import C45Classifier, entropy, gain, load_dataset
        X, y = load_dataset("weather_nominal")
        with event.install_recorder("numba:compiler_lock") as used:
            entropy(y), gain(X["outlook"], y)
        C45Classifier().fit(X, y)
        print(len(used.buffer))"""
    assert python("-c", code).stdout.split() == ["0"]


def test_an_edit_in_another_file_reaches_cached_code(tmp_path):
    package = tmp_path / "c45lib"
    shutil.copytree(
        Path(c45lib.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__")
    )
    code = "import c45lib; print(c45lib.candidate_thresholds([1, 2], ['a', 'b']).gain[0])"
    cold, warm = (python("-c", code, cwd=tmp_path) for _ in range(2))
    assert (cold.stdout, warm.stdout) == ("1.0\n", "1.0\n")
    assert "compiling" in cold.stderr and "compiling" not in warm.stderr
    formula = package / "algorithm" / "entropy.py"
    formula.write_text(formula.read_text().replace("return n * log2(n)", "return 3 * n * log2(n)"))
    assert python("-c", code, cwd=tmp_path).stdout == "3.0\n"


def test_every_public_name_is_documented():
    from c45lib import widgets

    page = (HOME / "docs" / "api.md").read_text(encoding="utf-8")
    public = vars(c45lib) | vars(widgets)
    names = [name for name, it in public.items() if name[0] != "_" and not inspect.ismodule(it)]
    assert [name for name in names if f"`{name}" not in page] == []
