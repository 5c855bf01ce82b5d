"""Run the lessons, store their outputs and stamp them: python run.py refresh [NOTEBOOK ...]"""

import argparse
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from .isolation import isolate

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
UNSTAMPED = Path(__file__).with_name("lessons_0.1")  # the one release that carried no stamps
LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
PASSING_NOTICE = "c45lib is compiling"


def run(notebook, folder):
    NotebookClient(
        notebook,
        resources={"metadata": {"path": folder}},
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not is_notice(output)]
            for output in cell.outputs:
                # Without the link to a kernel that is gone, a widget shows its still.
                output.get("data", {}).pop(LIVE_WIDGET, None)


def is_notice(output):
    data = output.get("data")
    return data is not None and (not data or PASSING_NOTICE in data.get("text/plain", ""))


def labels(notebook):
    from c45lib.course.updating import label  # imports numba, which `isolate` must precede

    return [label(cell) for cell in notebook.cells]


def stamp(notebook, name):
    """If the cells have changed, start a new edition, which students' copies will be moved to."""
    first = (UNSTAMPED / name).with_suffix(".json")
    cells = labels(nbformat.read(first, 4)) if first.exists() else []
    last = notebook.metadata.setdefault("c45lib", {"edition": 0, "cells": cells, "earlier": []})
    if labels(notebook) != last["cells"]:
        notebook.metadata.c45lib = {
            "edition": last["edition"] + 1,
            "cells": labels(notebook),
            "earlier": sorted({*last["earlier"], *last["cells"]}),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python run.py refresh", description=__doc__)
    parser.add_argument("notebooks", metavar="NOTEBOOK", nargs="*", type=Path, default=NOTEBOOKS)
    parser.add_argument("--no-run", action="store_true", help="only stamp, after a change of prose")
    options = parser.parse_args()
    isolate()
    for path in options.notebooks:
        started, notebook = time.perf_counter(), nbformat.read(path, 4)
        if not options.no_run:
            run(notebook, path.parent)
        stamp(notebook, path.name)
        nbformat.write(notebook, path)
        print(f"{path.name}: {time.perf_counter() - started:.0f} s")
