"""python run.py lab | test | refresh | benchmark [ARGUMENTS]: sets up .venv first, if need be."""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

HOME = Path(__file__).resolve().parent
ENVIRONMENT = HOME / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "lab": ["c45lib"],
    "test": ["pytest", "--numprocesses=2"],
    "refresh": ["tests.refresh_notebooks"],
    "benchmark": ["tests.benchmarks"],
}
FAILED = """The install failed: see pip's message above. Run this again to retry.
If pip finds no version of a package, this Python may be too new for it: delete .venv, and use a
Python that README.md lists for your machine."""


def set_up(task: str) -> None:
    """Install what the lessons need and, for the task "test" alone, the test tools."""
    target = ".[test]" if task == "test" else "."
    # The receipt is written last, so an install that was cut short or is outdated is done again.
    receipt, unfinished = ENVIRONMENT / "installed.txt", ENVIRONMENT / "unfinished.txt"
    wanted = os.fsencode(HOME) + (HOME / "pyproject.toml").read_bytes() + target.encode()
    if (
        PYTHON.exists()
        and receipt.exists()
        and receipt.read_bytes() in (wanted, wanted + b"[test]")
    ):
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    if unfinished.exists() or not PYTHON.exists():  # never clear one that works
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        ENVIRONMENT.mkdir(exist_ok=True)
        unfinished.touch()
        venv.create(ENVIRONMENT, symlinks=os.name != "nt")
    subprocess.run([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL)
    # With wheels only, pip takes an older release rather than one that needs a compiler.
    install = [str(PYTHON), "-m", "pip", "install", "--only-binary=:all:", "--editable", target]
    if subprocess.call(install, cwd=HOME):
        sys.exit(FAILED)
    unfinished.unlink(missing_ok=True)
    receipt.write_bytes(wanted)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("c45lib needs Python 3.11 or newer.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    set_up(sys.argv[1])
    command = [str(PYTHON), "-m", *TASKS[sys.argv[1]], *sys.argv[2:]]
    task = subprocess.Popen(command, cwd=HOME)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the task to handle
    signal.signal(signal.SIGTERM, lambda *_: task.terminate())
    sys.exit(task.wait())
