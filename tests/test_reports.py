"""The wine lab and the report template, on tables and classifiers other than their own."""

import ast
import re

import nbformat
import numpy as np
import pandas as pd
import pytest

from c45lib import dataset_path
from c45lib.course.updating import merge

from .refresh_notebooks import NOTEBOOKS, stamp

LAB, REPORT = (NOTEBOOKS[0].with_name(name) for name in ("09_wine_lab.ipynb", "report.ipynb"))
pytestmark = pytest.mark.filterwarnings("ignore:.*(non-interactive|missing from font)")


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs a notebook's code with a student's edits, and gives what each cell shows, by id."""
    monkeypatch.setattr("c45lib.lesson_style", lambda: None)

    def run(path, *edits):
        cells = {c.id: c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"}
        for name, old, new in edits:
            assert old in cells[name]
            cells[name] = cells[name].replace(old, new)
        names, shown = {"__name__": "__main__"}, {}
        for name, source in cells.items():
            statements = ast.parse(source).body
            last = statements.pop().value if isinstance(statements[-1], ast.Expr) else None
            exec(compile(ast.Module(statements, []), name, "exec"), names)
            value = last and eval(compile(ast.Expression(last), name, "eval"), names)
            shown[name] = capsys.readouterr().out + ("" if value is None else repr(value))
        return shown

    with pd.option_context("display.html.use_mathjax", True):
        yield run


def choose(path, target="quality"):
    return "table", 'None, "quality"', f"{str(path)!r}, {target!r}"


@pytest.fixture
def ex6(tmp_path):
    wines = pd.read_csv(dataset_path("wine"), sep=";")
    wines["quality"] = (wines["quality"] >= 7).astype(int)
    wines.to_csv(tmp_path / "ex6Data.csv", index=False)
    return tmp_path / "ex6Data.csv"


def test_the_lab_gives_the_same_figures_from_the_labs_file(run, ex6):
    shown = run(LAB, choose(ex6))
    assert "pruned 487 nodes, 244 leaves" in shown["cell-10"]
    assert "83.0%" in shown["cell-13"] and "78.4" not in shown["cell-13"]
    assert "median, 1" in shown["cell-05"]
    for cell in nbformat.read(LAB, 4).cells:
        printed = "".join(output.get("text", "") for output in cell.get("outputs", []))
        assert shown.get(cell.id, "").startswith(printed), cell.source


def test_the_prose_of_the_lab_quotes_printed_percentages():
    cells = nbformat.read(LAB, 4).cells
    printed = str([cell.outputs for cell in cells if cell.cell_type == "code"])
    prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert [share for share in re.findall(r"\d+\.\d%", prose) if share not in printed] == []


def test_the_report_on_the_labs_file(run, ex6):
    shown = run(REPORT, choose(ex6))
    assert "nodes 487, leaves 244" in shown["fit"]
    assert "83.0%, against a majority-class baseline of 78.4%" in shown["score"]
    assert "earlier row: 937" in shown["twins"]


@pytest.mark.parametrize(
    ("name", "target", "cases", "set_aside"),
    [
        ("weather_nominal", "play", 14, 0),
        ("vote", "Class", 435, 0),
        ("penguins", "sex", 333, 11),
        ("watermelon_2_missing", "好瓜", 17, 0),
        ("wine_grades", "quality", 4898, 0),
    ],
)
def test_the_report_on_other_tables(run, name, target, cases, set_aside):
    shown = run(REPORT, choose(dataset_path(name), target))
    assert shown["classes"].startswith(f"{cases} cases, and {set_aside} rows set aside")
    assert "10-fold accuracy" in shown["score"] and "coverage" in shown["rules"]
    assert "nan" not in shown["twins"] + shown["pruning"]


@pytest.mark.parametrize(
    ("table", "folds"),
    [
        ({"价格": ["$5-$10", "R&D"] * 3, "quality": ["<=50K", "是"] * 3}, 6),
        ({"x": np.arange(240) // 8 * 1.5, "quality": [f"c{i // 8}" for i in range(240)]}, 10),
        ({"x": ["same"] * 12, "quality": ["a", "b", "b"] * 4}, 10),
    ],
    ids=["six rows", "thirty classes", "nothing to test"],
)
def test_the_report_on_awkward_tables(run, tmp_path, table, folds):
    pd.DataFrame(table).to_csv(tmp_path / "table.csv", index=False)
    assert f"{folds}-fold accuracy" in run(REPORT, choose(tmp_path / "table.csv"))["score"]


STUMP = """
class Stump:
    def fit(self, X, y):
        self.answers = y.groupby(X["outlook"], observed=True).agg(lambda c: c.mode()[0]).to_dict()
        {keep}

    def predict(self, X):
        return [self.answers.get(value, "yes") for value in X["outlook"]]


model = Stump()"""


@pytest.mark.parametrize(
    ("keep", "said"),
    [
        ("self.tree_ = dict(outlook=self.answers)", "nodes 4, leaves 3"),
        ("self.tree = dict(outlook=self.answers)", "nodes 4, leaves 3"),
        ("self.tree_ = as_tree(dict(outlook=self.answers), X, y)", "nodes 4, leaves 3"),
        ("return self", "the picture and the rules are left out"),
    ],
)
def test_the_report_on_a_students_classifier(run, keep, said):
    own = "classifier", "model = C45Classifier()", STUMP.format(keep=keep)
    shown = run(REPORT, ("table", '"penguins"', '"weather_nominal"'), own)
    assert "training accuracy 71.4%" in shown["fit"] and said in shown["fit"]  # 3 + 4 + 3 of 14


def test_what_a_student_writes_in_the_report_stays_in_place():
    student, new = nbformat.read(REPORT, 4), nbformat.read(REPORT, 4)
    expected = []
    for theirs, ours in zip(student.cells, new.cells, strict=True):
        if "✎ Write" in theirs.source or theirs.id in ("table", "classifier"):
            theirs.source = f"What I wrote under {theirs.id}"
            expected.append(theirs.source)
        else:
            ours.source += "\n# Corrected."
            expected.append(ours.source)
    stamp(new, REPORT.name)
    assert [cell.source for cell in merge(student, new).cells] == expected
