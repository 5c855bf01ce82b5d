"""Installing and launching."""

import importlib.util
import inspect
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numba
import numpy as np
import pytest
from nbformat import v4

import c45lib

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


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert (
        "cannot copy the lessons" in python("-m", "c45lib", tmp_path / "file", "--no-launch").stderr
    )


@pytest.fixture
def run(tmp_path, monkeypatch):
    """run.py in a folder of its own, with a pip that only notes what it is asked for."""
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(HOME / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    spec.loader.exec_module(run := importlib.util.module_from_spec(spec))
    run.installs, run.exit_code = [], 0

    def create(*_, **__):
        run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        run.PYTHON.touch()

    def pip(command, **_):
        assert "--only-binary=:all:" in command
        run.installs.append(command[-1])
        return run.exit_code

    monkeypatch.setattr(run.subprocess, "run", lambda *_, **__: None)
    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(run.subprocess, "call", pip)
    return run


def test_only_the_tests_install_the_test_tools(run):
    for task in ("lab", "lab", "test", "test", "lab", "refresh"):
        run.set_up(task)
    assert run.installs == [".", ".[test]"]


def test_an_interrupted_install_is_done_again(run):
    run.exit_code = 1
    with pytest.raises(SystemExit, match="install failed"):
        run.set_up("lab")
    (package := run.ENVIRONMENT / "half a package").touch()
    run.exit_code = 0
    run.set_up("lab")
    assert len(run.installs) == 2 and not package.exists()


def test_an_update_keeps_the_packages_that_a_student_added(run):
    run.set_up("test")
    (package := run.ENVIRONMENT / "a package").touch()
    (run.HOME / "pyproject.toml").write_text("changed")
    run.set_up("lab")
    run.set_up("test")
    assert run.installs == [".[test]", ".", ".[test]"] and package.exists()


@pytest.mark.parametrize("home_is_writable", [True, False])
def test_nbval_judges_results_and_not_the_users_settings(tmp_path, home_is_writable):
    home = tmp_path / "home"
    if home_is_writable:
        for folder in (home / ".config" / "matplotlib", home / ".matplotlib"):
            folder.mkdir(parents=True)
            (folder / "matplotlibrc").write_text("figure.dpi: 61")
    else:
        home.touch()  # permissions do not stop root, but this stops anyone
    code = "import matplotlib.pyplot as plt\nprint(plt.rcParams['figure.dpi'], object())\n"
    code += "print('<Figure size 12.5x3 with 1 Axes>', 'data:image/png;base64,QQ==')"
    stored = "100.0 <object object at 0xabcdef12>\n"
    stored += "<Figure size 900x320 with 1 Axes> data:image/png;base64,Qg==\n"
    cells = [
        v4.new_code_cell(source, execution_count=1, outputs=[v4.new_output("stream", text=text)])
        for source, text in [(code, stored), ("print(487)", "587\n")]
    ]
    (lesson := tmp_path / "lesson.ipynb").write_text(v4.writes(v4.new_notebook(cells=cells)))
    settings = ("MPL", "IPYTHON", "XDG_", "PYTEST_")
    user = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    user |= {"HOME": str(home), "USERPROFILE": str(home)}
    options = "-c", "pyproject.toml", "-p", "conftest", "-p", "no:cacheprovider"
    report = python("-m", "pytest", *options, lesson, cwd=HOME, env=user).stdout
    assert "1 failed, 1 passed" in report and "587" in report


def test_compiled_code_checks_its_bounds_under_test():
    with pytest.raises(IndexError):
        numba.njit(lambda array: array[1])(np.zeros(1))


def test_every_public_name_is_documented():
    from c45lib import widgets

    page = (HOME / "docs" / "api.md").read_text(encoding="utf-8")
    public = vars(c45lib) | vars(widgets)
    names = [name for name, it in public.items() if name[0] != "_" and not inspect.ismodule(it)]
    assert [name for name in names if f"`{name}" not in page] == []
