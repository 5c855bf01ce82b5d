"""Run the lessons and store their outputs: python run.py refresh [NOTEBOOK ...]"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
PASSING_NOTICE = "c45lib is compiling"


def refresh(path):
    notebook = nbformat.read(path, 4)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(
        notebook,
        resources=resources,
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
    nbformat.write(notebook, path)


def is_notice(output):
    data = output.get("data")
    return data is not None and (not data or PASSING_NOTICE in data.get("text/plain", ""))


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or NOTEBOOKS:
        started = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - started:.0f} s")
