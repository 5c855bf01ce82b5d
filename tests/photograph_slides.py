"""Run lessons in JupyterLab, save a picture of each slide, and list the slides that do not fit.

python -m tests.photograph_slides FOLDER NOTEBOOK ...
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from .lab import lab_in


def photograph(lab, name, folder):
    for number in lab.slides():
        lab.page.screenshot(path=folder / f"{name}_{number:02}.png")
        slide, notes = lab.measure(), lab.faults()
        if slide["scale"] < 0.999:
            notes.insert(0, f"shrunk to {slide['scale']:.0%}, {slide['height']} px tall of 720")
        if notes:
            print(f"{name}_{number:02} {slide['title']!r}: {'; '.join(notes)}", flush=True)
    print(f"{name}: {number} slides are in {folder}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("notebooks", type=Path, nargs="+")
    parser.add_argument("--stored", action="store_true", help="show stored outputs; run nothing")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, lab_in(Path(home)) as lab:
        for path in options.notebooks:
            lab.open(Path(shutil.copy(path, Path(home, "lessons", f"_{path.name}"))).name)
            if not options.stored:
                lab.run_all()
            photograph(lab, path.stem, options.folder)
            lab.close()


if __name__ == "__main__":
    main()
