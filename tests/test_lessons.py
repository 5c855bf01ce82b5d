"""The notebooks' form, and their exercises. nbval checks their outputs."""

import re
from math import log, log2, sqrt

import nbformat
import numpy as np
import pytest

from c45lib import check, entropy, gain, gain_ratio
from c45lib.course.exercises.catalogue import EXERCISES
from c45lib.course.exercises.kinds import Choice, Number

from .refresh_notebooks import LIVE_WIDGET, NOTEBOOKS

CELLS = {path.name: nbformat.read(path, 4).cells for path in NOTEBOOKS}
STUBS = {
    found[1]: (cell, cells[i + 1])
    for cells in CELLS.values()
    for i, cell in enumerate(cells)
    if cell.cell_type == "code" and (found := re.search(r'check\("([\d.]+)"', cell.source))
}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_form(path):
    cells, position = CELLS[path.name], NOTEBOOKS.index(path)
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert path.stat().st_size < 1e6
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert max(len(cell.source.splitlines()) for cell in code) <= 20
    assert "nbval" not in path.read_text(encoding="utf-8").lower()
    assert all("slideshow" in cell.metadata for cell in cells)
    assert "@deathbeds/jupyterlab-fonts" in nbformat.read(path, 4).metadata
    for neighbour in {*NOTEBOOKS[max(position - 1, 0) : position + 2]} - {path}:
        assert f"({neighbour.name})" in cells[-1].source
    for cell in code:
        assert all(out.get("name") != "stderr" for out in cell.outputs)
        if re.search(r"(_widget|_explorer)\(", cell.source):
            assert "image/png" in cell.outputs[-1].data
            assert LIVE_WIDGET not in cell.outputs[-1].data


def test_each_lesson_has_its_exercises():
    assert STUBS.keys() == EXERCISES.keys()
    assert all(f"{lesson}.3" in STUBS for lesson in range(1, 10))


@pytest.mark.parametrize("exercise", STUBS)
def test_the_stub_waits_and_the_solution_passes(exercise):
    stub, solution = STUBS[exercise]
    assert solution.source.startswith("<details>")
    verdicts = []
    for code in (stub.source, re.search(r"```python\n(.*?)```", solution.source, re.DOTALL)[1]):
        names = {"np": np, "entropy": entropy, "gain": gain}
        exec(code, names | {"check": lambda *given: verdicts.append(check(*given))})
    assert verdicts[0].startswith(f"{exercise}: Not attempted")
    assert verdicts[1].startswith(f"{exercise}: Correct")


def shares(counts):
    return [n / sum(counts) for n in counts]


def before(branches):
    return entropy(np.sum(branches, axis=0))


def no_half(n, e, z=0.6745):
    return n * (e + z * z / 2 + z * sqrt(e * (1 - e / n) + z * z / 4)) / (n + z * z)


def best(values, classes, score):
    return max(sorted(set(values))[:-1], key=lambda t: score(values, classes, t))


SLIPS = [
    ("1.1", 0.56, "natural logarithm"),
    ("1.2", lambda c: -sum(p * log(p) for p in shares(c) if p), "natural logarithm"),
    ("1.2", lambda c: -sum(p * log(p) for p in shares(c)), "natural logarithm"),
    ("1.2", lambda c: -sum(p * log2(p) for p in shares(c)), "0 × log2(0)"),
    ("1.2", lambda c: -sum(p * np.log2(p) for p in shares(c)), "0 × log2(0)"),
    ("1.2", lambda c: sum(p * log2(1 / p) for p in shares(c)), "0 × log2(0)"),
    ("1.2", lambda c: sum(p * log2(p) for p in shares(c) if p), "sign"),
    ("1.2", lambda c: None, "return"),
    ("1.2", lambda c: c.nothing, "AttributeError"),
    ("1.2", 0.94, "function itself"),
    ("1.3", lambda b: before(b) - np.mean([entropy(c) for c in b]), "Weight each"),
    ("1.3", lambda b: before(b) - sum(entropy(c) for c in b), "Weight each"),
    ("1.3", lambda b: before(b) - gain(b), "left after"),
    ("2.1", 0.38, "entropy of the classes"),
    ("2.2", lambda b: gain(b) / before(b), "entropy of the classes"),
    ("2.2", gain, "Now divide"),
    ("2.2", lambda b: gain(b) / entropy([sum(c) for c in b]), "one branch"),
    ("3.2", lambda v, c: best(v, c, gain_ratio), "by gain ratio"),
    ("3.2", lambda v, c: ((t := best(v, c, gain)) + min(x for x in v if x > t)) / 2, "midpoint"),
    ("3.2", lambda v, c: gain(v, c, best(v, c, gain)), "best gain"),
    ("3.2", lambda v, c: max(v[:-1], key=lambda t: gain(v, c, t)), "each distinct value"),
    ("3.2", lambda v, c: max(sorted(v)[1:-2], key=lambda t: gain(v, c, t)), "each distinct value"),
    ("6.1", 1.16, "round only at the end"),
    (
        "7.2",
        lambda n, k: [(range(i, n, k), set(range(n)) - {*range(i, n, k)}) for i in range(k)],
        "wrong way round",
    ),
    ("4.2", lambda day: "yes", "Follow that day"),
    ("5.1", 0.46, "unknown share"),
    ("5.2", lambda b, unknown: gain(b), "unknown share"),
    ("6.2", no_half, "left out the half"),
    ("7.1", 40, "fraction"),
    ("7.2", lambda n, k: [(range(n), range(i, n, k)) for i in range(k)], "in the training rows"),
    (
        "7.2",
        lambda n, k: [([], range(i * (n // k), (i + 1) * (n // k))) for i in range(k)],
        "train",
    ),
    ("8.2", lambda tests: (0, 1), "largest number"),
    ("9.2", lambda train, test: sum(row in train for row in test), "a count"),
]


@pytest.mark.parametrize(("exercise", "answer", "hint"), SLIPS)
def test_a_slip_gets_its_hint(exercise, answer, hint):
    assert hint in check(exercise, answer)
    assert "Correct" not in check(exercise, answer)


@pytest.mark.parametrize(
    "exercise", [k for k, e in EXERCISES.items() if isinstance(e, Number | Choice)]
)
def test_no_slip_hides_another(exercise):
    entry = EXERCISES[exercise]
    for slip, hint in (entry.slips if isinstance(entry, Number) else entry.hints).items():
        assert check(exercise, slip) == f"{exercise}: Not yet. {hint}"
