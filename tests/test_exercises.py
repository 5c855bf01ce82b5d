"""The exercises accept what is right, refuse what is wrong, and name a slip only when sure."""

import re
from decimal import Decimal
from fractions import Fraction
from math import inf, log, log2, log10, sqrt
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

import c45lib
from c45lib import check, entropy, estimate_errors, gain, gain_ratio
from c45lib.course.exercises import EXERCISES, FUNCTIONS
from c45lib.course.exercises.kinds import ANSWERS, HINTS

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("0*.ipynb"))
STUBS = {
    found[1]: (cell.source, cells[i + 1].source)
    for cells in (nbformat.read(path, 4).cells for path in LESSONS)
    for i, cell in enumerate(cells)
    if cell.cell_type == "code" and (found := re.search(r'check\("([\d.]+)"', cell.source))
}


def test_each_lesson_has_its_exercises():
    assert STUBS.keys() == {name for name in EXERCISES if not name.startswith("11.")}
    assert all(f"{lesson}.3" in STUBS for lesson in range(1, 10))


@pytest.mark.parametrize("exercise", STUBS)
def test_the_stub_waits_and_the_solution_passes_with_nothing_run_before(exercise, monkeypatch):
    stub, solution = STUBS[exercise]
    assert solution.startswith("<details>")
    verdicts = []
    monkeypatch.setattr(c45lib, "check", lambda *given: verdicts.append(check(*given)))
    exec(stub, {})
    exec(re.search(r"```python\n(.*?)```", solution, re.DOTALL)[1], {})
    assert verdicts[0].startswith(f"{exercise}: Not attempted")
    assert verdicts[1].startswith(f"{exercise}: Correct")


def bits(counts, log=log2):
    return -sum(n / sum(counts) * log(n / sum(counts)) for n in counts if n)


def before(branches):
    return bits([sum(column) for column in zip(*branches, strict=True)])


def after(branches):
    return sum(sum(branch) * bits(branch) for branch in branches) / sum(map(sum, branches))


def my_gain(branches):
    return before(branches) - after(branches)


def unweighted(branches):
    return before(branches) - sum(map(bits, branches)) / len(branches)


def my_ratio(branches):
    return my_gain(branches) / bits([sum(b) for b in branches]) if len(branches) > 1 else 0


def my_discounted(branches, unknown):
    return my_gain(branches) / (1 + unknown / sum(map(sum, branches)))


def my_estimate(n, errors, z=0.6745, half=0.5):
    if not errors:
        return n * (1 - 0.25 ** (1 / n))
    f = (errors + half) / n
    return (
        n * (f + z * z / 2 / n + z * sqrt(f / n - f * f / n + z * z / 4 / n / n)) / (1 + z * z / n)
    )


def counted(classes, *sides):
    return [[side.count(label) for label in sorted(set(classes))] for side in sides]


def cut(values, classes, score=my_gain, order=sorted):
    def sides(threshold):
        pairs = list(zip(values, classes, strict=True))
        below = [c for v, c in pairs if v <= threshold]
        return counted(classes, below, [c for v, c in pairs if v > threshold])

    return max(order(sorted(set(values))[:-1]), key=lambda threshold: score(sides(threshold)))


def cut_between_equals(values, classes):
    values, classes = zip(*sorted(zip(values, classes, strict=True)), strict=True)
    places = range(1, len(values))
    return values[
        max(places, key=lambda i: my_gain(counted(classes, classes[:i], classes[i:]))) - 1
    ]


def fewest_mistakes(branches):
    return sum(map(max, branches))


def my_tree(day):
    if day["outlook"] == "sunny":
        return "yes" if day["humidity"] == "normal" else "no"
    return "no" if (day["outlook"], day["windy"]) == ("rainy", "TRUE") else "yes"


def my_folds(n, k):
    return [([r for r in range(n) if r % k != i], range(i, n, k)) for i in range(k)]


def blocks(n, k, last_takes_the_rest):
    edges = [i * (n // k) for i in range(k)] + [n if last_takes_the_rest else k * (n // k)]
    return [({*range(n)} - {*range(*edges[i : i + 2])}, range(*edges[i : i + 2])) for i in range(k)]


def side(tests, sign):
    return [threshold for its_sign, threshold in tests if its_sign == sign]


def my_bounds(tests, largest=inf):
    return max([-largest, *side(tests, ">")]), min([largest, *side(tests, "<=")])


def my_leak(train, test):
    return len([row for row in test if row in set(train)]) / len(test)


FORMULAS = {
    "1.2": bits,
    "1.3": my_gain,
    "2.2": my_ratio,
    "5.2": my_discounted,
    "6.2": my_estimate,
    "9.2": my_leak,
}
DRESSES = {
    "plain": lambda x: x,
    "two decimals": lambda x: round(x, 2),
    "three decimals": lambda x: round(x, 3),
    "float32": np.float32,
    "rounded float32": lambda x: np.float32(x).round(2),
    "array": np.array,
    "array of one": lambda x: np.array([x]),
    "Series": lambda x: pd.Series([x], ["yes"]),
    "Fraction": Fraction,
    "Decimal": Decimal,
}


@pytest.mark.parametrize("dress", DRESSES.values(), ids=DRESSES)
def test_a_right_result_passes_in_any_form(dress):
    assert check("1.1", dress(0.8113)) == "1.1: Correct."
    for exercise, formula in FORMULAS.items():
        assert "Correct" in check(exercise, lambda *given, f=formula: dress(f(*given)))


RIGHT = [
    ("1.4", " (B) "),
    ("3.2", cut),
    ("3.2", lambda v, c: cut(v, c, order=reversed)),  # no input has two best cuts
    ("3.2", lambda v, c: np.float64(cut(v, c))),
    ("4.1", 0.42),
    ("4.2", my_tree),
    ("4.2", lambda day: my_tree(day).title()),
    ("4.2", lambda day: np.where(my_tree(day) == "yes", "yes", "no")),
    ("7.2", my_folds),
    ("7.2", lambda n, k: ((np.array(train), test) for train, test in my_folds(n, k))),
    ("8.2", my_bounds),
    ("8.2", lambda tests: list(my_bounds(tests))),
    ("8.2", lambda tests: np.array(my_bounds(tests))),
    ("9.1", 0.506),
    ("9.1", 0.51),
]


@pytest.mark.parametrize(("exercise", "answer"), RIGHT)
def test_a_right_answer_passes(exercise, answer):
    assert check(exercise, answer).startswith(f"{exercise}: Correct.")


def shares(counts):
    return [n / sum(counts) for n in counts]


WRONG = [
    ("1.1", "0.81", "no quotes"),
    ("1.1", [0.81, 0.19], "one number"),
    ("1.1", float("nan"), "each class's share"),
    ("1.2", lambda c: bits(c, log), "natural logarithm"),
    ("1.2", lambda c: round(bits(c, log), 2), "natural logarithm"),
    ("1.2", lambda c: -sum(p * log(p) for p in shares(c)), "natural logarithm"),
    ("1.2", lambda c: -sum(p * log2(p) for p in shares(c)), "0 × log2(0)"),
    ("1.2", lambda c: -sum(p * np.log2(p) for p in shares(c)), "0 × log2(0)"),
    ("1.2", lambda c: sum(p * log2(1 / p) for p in shares(c)), "0 × log2(0)"),
    ("1.2", lambda c: -bits(c), "sign"),
    ("1.2", lambda c: bits(c[:3]), "Turn each count"),
    ("1.2", lambda c: f"{bits(c):.2f}", "return one number"),
    ("1.2", lambda c: [bits(c), 0], "return one number"),
    ("1.2", lambda c: None, "`return`"),
    ("1.2", lambda c: c.nothing, "AttributeError"),
    ("1.2", 0.94, "function itself"),
    ("1.2", entropy, "library's own"),
    ("1.2", lambda c: c45lib.entropy(c), "library's own"),
    ("1.3", gain, "library's own"),
    ("1.3", unweighted, "count equally"),
    ("1.3", lambda b: before(b) - sum(map(bits, b)), "You added"),
    ("1.3", after, "left after"),
    ("1.3", lambda b: my_gain(b[:3]), "weighted mean"),
    ("1.3", lambda b: round(before(b), 2) - round(after(b), 2), "rounding on the way"),
    ("1.4", "d", "a letter"),
    ("2.2", gain_ratio, "library's own"),
    ("2.2", lambda b: my_gain(b) / before(b), "entropy of the classes"),
    ("2.2", gain, "Now divide"),
    ("2.2", lambda b: my_gain(b) / bits([sum(c) for c in b]), "one branch"),
    ("3.2", lambda v, c: cut(v, c, my_ratio), "by gain ratio"),
    ("3.2", lambda v, c: (cut(v, c) + min(x for x in v if x > cut(v, c))) / 2, "midpoint"),
    ("3.2", lambda v, c: gain(v, c, cut(v, c)), "That is the best gain"),
    ("3.2", lambda v, c: cut(v, c, unweighted), "counts by its share"),
    ("3.2", lambda v, c: cut(v, c, fewest_mistakes), "with the best gain"),
    ("3.2", lambda v, c: cut(v, c, fewest_mistakes, reversed), "with the best gain"),
    ("3.2", cut_between_equals, "equal values stay together"),
    ("3.2", lambda v, c: max(v[:-1], key=lambda t: gain(v, c, t)), "each distinct value"),
    ("3.2", lambda v, c: max(sorted(v)[1:-2], key=lambda t: gain(v, c, t)), "each distinct value"),
    ("4.1", 0.43, "five sunny days"),
    ("4.2", lambda day: "yes", "Follow that day"),
    ("4.2", lambda day: my_tree(day | {"windy": "TRUE"}), "Follow that day"),
    ("4.2", lambda day: my_tree(day) == "yes", "as text"),
    ("5.2", lambda b, unknown: my_gain(b), "unknown share"),
    ("5.2", lambda b, unknown: my_gain(b) * len(b) / (len(b) + unknown), "known + unknown"),
    ("6.2", estimate_errors, "library's own"),
    ("6.2", lambda n, e: my_estimate(n, e, half=0), "left out the half"),
    ("6.2", lambda n, e: my_estimate(n, e) / n, "rate U"),
    ("6.2", lambda n, e: my_estimate(n, e, z=0.67), "mistyped constant"),
    ("6.2", lambda n, e: my_estimate(n, e or 1e-9), "With no errors"),
    ("7.1", 40, "fraction"),
    ("7.2", lambda n, k: [pair[::-1] for pair in my_folds(n, k)], "wrong way round"),
    ("7.2", lambda n, k: [(range(n), test) for _, test in my_folds(n, k)], "in the training rows"),
    ("7.2", lambda n, k: [([], test) for _, test in my_folds(n, k)], "does not train"),
    ("7.2", lambda n, k: blocks(n, k, False), "exactly once"),
    ("7.2", lambda n, k: blocks(n, k, True), "differ in size"),
    ("7.2", lambda n, k: my_folds(n, k)[1:], "number of rounds"),
    ("7.2", lambda n, k: [row % k for row in range(n)], "(train, test) pairs"),
    ("7.2", lambda n, k: n / 0, "ZeroDivisionError"),
    ("8.2", lambda tests: (0, 1), "largest number"),
    ("8.2", lambda t: (my_bounds(t)[0], min(side(t, "<="))), "no bound"),
    ("8.2", lambda t: (max(side(t, ">")), my_bounds(t)[1]), "no bound"),
    ("8.2", lambda t: (dict(t).get(">", -inf), dict(t).get("<=", inf)), "largest number"),
    ("8.2", lambda t: (min(side(t, ">") or [-inf]), max(side(t, "<=") or [inf])), "loosest"),
    ("8.2", lambda t: my_bounds(t)[0], "two numbers"),
    ("9.1", 0.5, "three decimals"),
    ("9.1", 0.49, "are wrong"),
    ("9.2", lambda train, test: sum(row in train for row in test), "a count"),
    ("9.2", lambda train, test: len(set(train) & set(test)) / len(test), "Count the test rows"),
    ("9.2", lambda train, test: my_leak(test, train), "Count the test rows"),
]


@pytest.mark.parametrize(("exercise", "answer", "hint"), WRONG)
def test_a_wrong_answer_gets_its_own_hint_and_no_other(exercise, answer, hint):
    verdict = check(exercise, answer)
    assert hint in verdict
    assert "Correct" not in verdict
    assert all(hint in other for other in HINTS.values() if other in verdict)


def test_every_function_is_tried_with_wrong_ones():
    tried = {exercise for exercise, answer, _ in WRONG if callable(answer)}
    assert tried == {*FUNCTIONS, "7.2"}


@pytest.mark.parametrize("exercise", FORMULAS)
def test_a_function_meets_many_different_inputs(exercise):
    seen = set()
    check(exercise, lambda *given: seen.add(repr(given)))
    assert len(seen) >= 40


def test_an_exception_is_shown_and_the_formula_is_not_blamed():
    verdict = check("1.3", lambda b: b.pop(9))
    assert verdict.endswith("IndexError: pop index out of range.")


def test_a_function_may_alter_its_arguments():
    def sorting(values, classes):
        threshold = cut(values, classes)
        values.sort()
        return threshold

    assert "Correct" in check("3.2", sorting)


THREE, SUNNY, KNOWN = [[2, 0], [2, 0], [2, 2]], [[0, 1], [0, 1], [2, 1]], [[3, 0], [1, 2]]
FIGURES = {  # the right answer, then each slip in the order of answers.toml
    "1.1": [bits([6, 2]), bits([6, 2], log), bits([6, 2], log10), -bits([6, 2]), log2(8 / 6) + 2],
    "2.1": [my_ratio(THREE), my_gain(THREE), my_gain(THREE) / before(THREE)],
    "3.1": [0.2 - 5 / 64, 0.2 - 6 / 64, 0.2 - log(32) / 64, 5 / 64],
    "4.1": [
        *(f(SUNNY) for f in (my_gain, after, unweighted)),
        before(SUNNY) - bits([2, 1]),
        bits([9, 5]) - after(SUNNY),
        my_ratio(SUNNY),
    ],
    "5.1": [my_discounted(KNOWN, 2), my_gain(KNOWN), my_gain(KNOWN) * 2 / 8],
    "5.3": [6 / 10 * 5 / 6 + 4 / 10 * 1 / 4, (5 / 6 + 1 / 4) / 2, 5 / 6],
    "6.1": [my_estimate(4, 0), 0, my_estimate(4, 0) / 4, 4 * 0.29],
    "7.1": [20 / 50, 20 / 30, 160 / 200],
    "8.1": [68 / 80, 80 / 92, 12 / 80, 80 / 400],
    "9.1": [479 / 947, 479 / 1060, 1 - (581 + 468) / 4898, 468 / 947],
}


@pytest.mark.parametrize("exercise", ANSWERS["numbers"])
def test_the_figures_are_right_and_no_slip_hides_another(exercise):
    entry, (right, *slips) = EXERCISES[exercise], FIGURES[exercise]
    assert [entry.right, *entry.slips.values()] == pytest.approx([right, *slips], abs=5e-5)
    for decimals in (2, 3, 9):
        assert check(exercise, round(right, decimals)) == f"{exercise}: Correct."
        for name, slip in zip(entry.slips, slips, strict=True):
            assert check(exercise, round(slip, decimals)) == f"{exercise}: Not yet. {HINTS[name]}"


@pytest.mark.parametrize("exercise", ANSWERS["choices"])
def test_each_wrong_letter_has_a_hint(exercise):
    entry = EXERCISES[exercise]
    assert sorted([entry.right, *entry.hints]) == ["a", "b", "c"]
    for letter, hint in entry.hints.items():
        assert check(exercise, letter) == f"{exercise}: Not yet. {hint}"


def test_an_unknown_exercise_is_refused():
    with pytest.raises(ValueError, match=r"no exercise '1\.9'\. They are \['1\.1', '1\.2', '1\.3'"):
        check("1.9", 1)
