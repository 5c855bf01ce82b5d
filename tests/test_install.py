"""The package as installed outside the checkout, in a clean environment."""

import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from .refresh_notebooks import NOTEBOOKS

pytestmark = pytest.mark.wheel
HOME = Path(__file__).parents[1]


def run(*command, cwd):
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=clean, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "课程 with spaces"
    venv.create(folder / "env", with_pip=True)
    python = folder / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, HOME, cwd=folder)
    wheel = next(folder.glob("c45lib-*.whl"))
    run(python, "-m", "pip", "install", "--only-binary=:all:", wheel, cwd=folder)
    return python, folder


def test_the_wine_lab_runs_from_a_wheel_that_cannot_be_written_to(installed, monkeypatch, tmp_path):
    python, folder = installed
    # Permissions do not stop root, but a file in place of numba's cache folder stops anyone.
    cache = next(folder.glob("env/**/c45lib/algorithm/__pycache__"))
    cache.rename(tmp_path / "bytecode")
    cache.touch()
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    run(python, "-m", "c45lib", "--no-launch", cwd=folder)
    execute = "nbconvert", "--execute", "--to=markdown", "--stdout", "--no-input"
    report = run(python, "-m", *execute, "my_lessons/09_wine_lab.ipynb", cwd=folder)
    assert "pruned 487 nodes, 244 leaves" in report
    cache.unlink()


def test_the_wheel_carries_every_file_of_the_package_and_no_test_tool(installed):
    python, folder = installed
    carried = set(zipfile.ZipFile(next(folder.glob("c45lib-*.whl"))).namelist())
    assert set(run("git", "ls-files", "c45lib", cwd=HOME).splitlines()) <= carried
    packages = run(python, "-m", "pip", "freeze", cwd=folder).lower()
    assert "jupyterlab==" in packages and "playwright" not in packages


def test_a_git_url_carries_the_data_and_the_lessons(installed):
    python, folder = installed
    run(python, "-m", "pip", "uninstall", "--yes", "c45lib", cwd=folder)
    run(python, "-m", "pip", "install", "--no-deps", f"git+{HOME.as_uri()}", cwd=folder)
    run(python, "-m", "c45lib", "again", "--no-launch", cwd=folder)
    copied = {path.name for path in (folder / "again").iterdir()}
    assert copied == {"glossary.md", *(path.name for path in NOTEBOOKS)}
    assert "信息熵" in (folder / "again" / "glossary.md").read_text("utf-8")
    code = "import c45lib.widgets; print(c45lib.load_dataset('vote')[0].shape)"
    assert run(python, "-c", code, cwd=folder).strip() == "(435, 16)"
