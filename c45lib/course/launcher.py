"""`python -m c45lib [DIR]`: copy the lessons to a folder of your own, and open JupyterLab there."""

import argparse
import os
import sys
from pathlib import Path

from jupyterlab.labapp import LabApp
from nbformat import v4

from ..tables.datasets import bundled
from .updating import digest, is_outdated, merge


def write(path: Path, content: bytes) -> None:
    """Write all of the file or, if interrupted, leave it as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with (draft := path.with_name(f".{path.name}.part")).open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def update_lesson(path: Path, shipped: Path) -> None:
    try:
        copy, lesson = v4.reads(old := path.read_bytes()), v4.reads(shipped.read_bytes())
        if is_outdated(copy, lesson):
            kept = path.parent / "before_update" / f"{path.stem}-{digest(old.hex())}.ipynb"
            write(kept, old)
            write(path, v4.writes(merge(copy, lesson)).encode())
            print(f"Updated {path.name}, keeping your work. The old file is {kept}")
    except OSError as error:
        print(f"Left {path.name} as it is: {error}")
    except (ValueError, LookupError, TypeError, AttributeError):
        print(f"Left {path.name} as it is: it is not a valid notebook. Rename it to get a new one.")


def copy_lessons(folder: Path) -> None:
    """Add the lessons that `folder` lacks, and update the outdated ones and the glossary."""
    for lesson in sorted(bundled("notebooks").glob("*.ipynb")):
        if (path := folder / lesson.name).exists():
            update_lesson(path, lesson)
        else:
            write(path, lesson.read_bytes())
            print(f"Copied {path}")
    # The glossary ends in its own digest, which no longer fits once a student has written in it.
    path, text = folder / "glossary.md", (bundled("docs") / "glossary.md").read_text("utf-8")
    old, _, mark = (path.read_text("utf-8", "replace") if path.exists() else "").rpartition("<!--")
    if not path.exists() or (old != text and mark.strip() == f"{digest(old)} -->"):
        write(path, f"{text}<!-- {digest(text)} -->\n".encode())


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m c45lib",
        description="Copy the lessons to DIR, or update them there with your work, and open them.",
        epilog="Other options, such as --port=8900 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", metavar="DIR", nargs="?", default="my_lessons", type=Path)
    parser.add_argument("--no-launch", action="store_true", help="only copy and update")
    for option in ("--port", "--ip", "--browser"):  # so that "--port 8900" is not taken for DIR
        parser.add_argument(option, help=argparse.SUPPRESS)
    options, extra = parser.parse_known_args(arguments)
    extra += [f"--{k}={v}" for k in ("port", "ip", "browser") if (v := getattr(options, k))]
    folder = options.folder.expanduser()
    sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)  # type: ignore[union-attr]
    try:
        copy_lessons(folder)
    except OSError as error:
        parser.error(f"cannot copy the lessons to {folder}: {error.strerror}. Name another folder.")
    if not options.no_launch:
        paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).with_name("jupyter"))]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
        ours = ["--LabApp.default_url=/lab/tree/00_start.ipynb", "--allow-root"]
        ours += ["--ServerApp.use_redirect_file=False"]  # some browsers may not open that file
        LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *ours, *extra])
    return 0
