"""The notebooks' form, and the names that they rely on. nbval checks their outputs."""

import ast
import re
from pathlib import Path

import nbformat
import pytest

from .refresh_notebooks import LIVE_WIDGET, NOTEBOOKS

LESSONS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
CELLS = {path.name: nbformat.read(path, 4).cells for path in NOTEBOOKS}
API = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_of(path):
    return [cell for cell in CELLS[path.name] if cell.cell_type == "code"]


@each_notebook
def test_form(path):
    cells, code = CELLS[path.name], code_of(path)
    prose = "".join(cell.source for cell in cells)
    assert path.stat().st_size < 1e6
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert max(len(cell.source.splitlines()) for cell in code) <= 25
    assert "nbval" not in path.read_text(encoding="utf-8").lower()
    assert all("slideshow" in cell.metadata for cell in cells)
    assert "**Further reading.**" in prose and "(glossary.md)" in prose
    for cell in code:
        assert all(out.get("name") != "stderr" for out in cell.outputs)
        if re.search(r"(_widget|_explorer)\(", cell.source):
            assert "Run the cell" in cell.outputs[-1].data["text/html"]
            assert LIVE_WIDGET not in cell.outputs[-1].data


@pytest.mark.parametrize("position", range(len(LESSONS)))
def test_a_lesson_links_to_its_neighbours(position):
    lesson = LESSONS[position]
    for neighbour in {*LESSONS[max(position - 1, 0) : position + 2]} - {lesson}:
        assert f"({neighbour.name})" in CELLS[lesson.name][-1].source


@each_notebook
def test_only_documented_names_are_used(path):
    for node in ast.walk(ast.parse("\n".join(cell.source for cell in code_of(path)))):
        names = []
        if isinstance(node, ast.ImportFrom) and node.module.startswith("c45lib"):
            assert node.module in ("c45lib", "c45lib.widgets")
            names = [alias.name for alias in node.names]
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "show_source":
            names = [f'"{given.value}"' for given in node.args if isinstance(given, ast.Constant)]
        assert [name for name in names if f"`{name}" not in API] == []
