"""`python -m c45lib [DIR]`: copy the lessons to a folder of your own, and open JupyterLab there."""

import argparse
import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path

from ..locations import bundled

FIRST_LESSON = "00_start.ipynb"


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons that `folder` lacks, and return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for lesson in sorted(bundled("notebooks").glob("*.ipynb")):
        content, target = lesson.read_bytes(), folder / lesson.name
        try:
            # "x" never overwrites, and the copy is writable even if the install is not.
            with contextlib.suppress(FileExistsError), target.open("xb") as copy:
                copied.append(lesson.name)
                copy.write(content)
        except BaseException:
            if lesson.name in copied:  # half a lesson would never be replaced
                target.unlink()
            raise
    return copied


def lab_command(folder: Path, extra: list[str]) -> list[str]:
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    command.append(f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}")
    # Some browsers may not open the temporary file through which Jupyter redirects them.
    command.append("--ServerApp.use_redirect_file=False")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    return command + extra


def lab_environment() -> dict[str, str]:
    """Binds the slide show's keys, and turns off the offer of news that covers its controls."""
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).with_name("jupyter"))]
    return os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, folders))}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m c45lib",
        description="Copy the lessons to DIR, never over a file that is there, and open them.",
        epilog="Other options, such as --port=8900 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", metavar="DIR", nargs="?", default="my_lessons", type=Path)
    parser.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    for option in ("--port", "--ip", "--browser"):  # so that "--port 8900" is not taken for DIR
        parser.add_argument(option, help=argparse.SUPPRESS)
    options, extra = parser.parse_known_args(arguments)
    extra += [f"--{k}={v}" for k in ("port", "ip", "browser") if (v := getattr(options, k))]
    folder = options.folder.expanduser()
    try:
        copied = copy_lessons(folder)
    except OSError as error:
        parser.error(f"cannot copy the lessons to {folder}: {error.strerror}. Name another folder.")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    print(f"Copied {len(copied)} lessons to {folder}. Files already there were kept.", flush=True)
    if options.no_launch:
        return 0
    lab = subprocess.Popen(lab_command(folder, extra), env=lab_environment())
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches JupyterLab, which asks first
    signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
    return lab.wait()
