"""Each question is solved again from its printed table alone, in plain arithmetic."""

import re
from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import combinations
from math import log2

import numpy as np
import pandas as pd
import pytest

from c45lib.course.exercises.kinds import HINTS
from c45lib.course.problems import problem, write_sheets

from .test_exercises import after, before, bits, my_estimate, my_gain, my_ratio, unweighted
from .test_show_working import SUM, evaluate


def table_of(question):
    """The rows under the header, by their first cell."""
    lines = [line.strip("| ").split(" | ") for line in question.splitlines() if line[:2] == "| "]
    return {name: [int(c) if c.isdigit() else c for c in cells] for name, *cells in lines[1:]}


def counts_of(values, play):
    pairs = Counter(zip(values, play, strict=True))
    return [[pairs[value, "yes"], pairs[value, "no"]] for value in sorted(set(values))]


def clear_best(scores):
    first, second, *_ = sorted(scores, key=scores.get, reverse=True)
    assert scores[first] - scores[second] > 0.02
    return first


def entropy(table):
    counts = table["students"]
    return bits(counts), {"natural": bits(counts, np.log), "sign": -bits(counts)}


def gain_ratio(table):
    counts = list(table.values())
    return my_ratio(counts), {
        "undivided": my_gain(counts),
        "by_classes": my_gain(counts) / before(counts),
        "unweighted": unweighted(counts) / bits([*map(sum, counts)]),
    }


def missing_values(table):
    sizes = [sum(row) for row in table.values()]
    known = [row for name, row in table.items() if name != "?"]
    gained = my_gain(known) * (1 - sum(table["?"]) / sum(sizes))
    return gained / bits(sizes), {
        "undivided": gained,
        "undiscounted": my_gain(known) / bits(sizes),
        "one_short": gained / bits(sizes[:-1]),
    }


def thresholds(table):
    values, n = table["temperature"], len(table["play"])
    cuts = sorted(set(values))[:-1]
    gains = {t: my_gain(counts_of([v > t for v in values], table["play"])) for t in cuts}
    best, penalty = gains.pop(clear_best(gains)), log2(len(cuts)) / n
    return best - penalty, {
        "unpenalised": best,
        "penalty": penalty,
        "log_of_cases": best - log2(n) / n,
        "runner_up": max(gains.values()) - penalty,
    }


def best_test(days):
    counts = {name: counts_of(days[name], days["play"]) for name in days.columns[:-1]}
    name = clear_best({name: my_ratio(rows) for name, rows in counts.items()})
    assert name == clear_best({name: my_gain(rows) for name, rows in counts.items()})
    assert sum(sum(row) >= 2 for row in counts[name]) >= 2
    return name, counts[name]


def growing(table):
    days = pd.DataFrame(table)
    root, top = best_test(days)
    (mixed,) = [part for _, part in days.groupby(root) if part["play"].nunique() > 1]
    _, counts = best_test(mixed)
    slips = {"after": after(counts), "unweighted": unweighted(counts), "root": my_gain(top)}
    return my_gain(counts), slips


def pruning(table):
    leaves = list(table.values())
    pooled = [sum(column) for column in zip(*leaves, strict=True)]
    assert all(yes != no for yes, no in [*leaves, pooled])

    def difference(estimate):
        return sum(estimate(sum(c), min(c)) for c in leaves) - estimate(sum(pooled), min(pooled))

    right = difference(my_estimate)
    assert abs(right + 0.1) > 0.02  # where the decision turns
    return right, {
        "backwards": -right,
        "training_errors": difference(lambda n, e: e),
        "rate": difference(lambda n, e: my_estimate(n, e) / n),
        "no_half": difference(lambda n, e: my_estimate(n, e, half=0)),
    }


def cross_validation(table):
    hits, misses, alarms, cleared = map(sum, zip(*table.values(), strict=True))
    return hits / (hits + alarms), {
        "recall": hits / (hits + misses),
        "accuracy": (hits + cleared) / (hits + misses + alarms + cleared),
        "averaged": sum(row[0] / (row[0] + row[2]) for row in table.values()) / 3,
        "false_alarms": alarms / (hits + alarms),
    }


SOLVERS = [entropy, gain_ratio, thresholds, growing, missing_values, pruning, cross_validation]
TOPICS = [solve.__name__ for solve in SOLVERS]


@cache
def questions(topic):
    return [problem(topic, seed) for seed in range(20230001, 20230061)]


@pytest.mark.parametrize("solve", SOLVERS, ids=TOPICS)
def test_answers_and_slips_match_plain_arithmetic_and_stay_apart(solve):
    for question in questions(solve.__name__):
        right, slips = solve(table_of(question))
        assert question.answer == pytest.approx(right, abs=1e-3)
        assert question.check(right) == question.check(round(right, 2)) == "Correct."
        assert all(abs(a - b) > 0.02 for a, b in combinations([right, *slips.values()], 2))
        for name, slip in slips.items():
            assert question.check(round(slip, 2)) == f"Not yet. {HINTS[name]}"
        assert all("Not yet" in question.check(guess) for guess in (-1, 0, 0.5, 1, 1.5))


@pytest.mark.parametrize("topic", TOPICS)
def test_the_solution_comes_out_at_the_answer(topic):
    for question in questions(topic):
        assert question.solution.endswith(f"**Answer: {question.answer:.2f}**")
        sums = SUM.findall(question.solution)
        assert any(abs(float(result) - question.answer) < 0.0006 for _, result in sums)
        for formula, result in sums:
            assert evaluate(formula) == pytest.approx(float(result), abs=0.004)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_neighbours_answer_is_seldom_any_use(topic):
    assert len(set(questions(topic))) >= 58
    assert max(Counter(round(q.answer, 2) for q in questions(topic)).values()) <= 12


@pytest.mark.parametrize("topic", TOPICS)
def test_a_question_shows_itself_and_waits(topic):
    question = problem(topic, seed=1)
    assert "<table>" in question._repr_html_()
    assert "<p>" in question.solution._repr_html_()
    assert "Answer" not in repr(question)
    assert question.check(...).startswith("Not attempted")
    assert question.check(pd.Series([question.answer])) == "Correct."


def test_questions_never_change():
    """Sheets that have been handed out depend on this. The digest is of the tables alone."""
    tables = [table_of(question) for topic in TOPICS for question in questions(topic)]
    assert sha256(repr(tables).encode()).hexdigest()[:16] == "08a3788437e61d2d"


def test_a_student_is_the_same_however_the_id_was_read():
    seeds = [20230001, "20230001", " 20230001 ", 20230001.0, np.int64(20230001)]
    assert len({problem("growing", seed) for seed in seeds}) == 1
    assert problem("growing", "张三") != problem("growing", "李四")


@pytest.mark.parametrize("seed", [None, np.nan, pd.NA, "", " ", [1, 2], ...], ids=repr)
def test_a_blank_seed_is_refused(seed):
    with pytest.raises(ValueError, match="number or a student ID"):
        problem("entropy", seed)


def test_an_unknown_topic_is_refused():
    with pytest.raises(ValueError, match="no topic 'gain'. They are entropy, gain_ratio"):
        problem("gain", 1)


def test_a_sheet_for_each_student_and_a_key(tmp_path):
    students = pd.Series(["张三", "<b>R&D", *map(str, range(60))])
    sheets, key = write_sheets(students, ["entropy", "cross_validation"], tmp_path / "week 1")
    sheets, key = sheets.read_text(encoding="utf-8"), key.read_text(encoding="utf-8")
    pages = sheets.split("<section>")[1:]
    assert len(pages) == key.count("<tr>") - 1 == 62
    assert "Sheet for 张三" in pages[0]
    assert "Sheet for &lt;b&gt;R&amp;D" in pages[1]
    assert problem("cross_validation", 59)._repr_html_() in pages[-1]
    answers = [f"{problem(topic, 59).answer:.2f}" for topic in ("entropy", "cross_validation")]
    assert re.findall(r"<td>(.*?)</td>", key)[-3:] == ["59", *answers]
    assert not re.search(r"src=|href=|url\(|<script", sheets + key)


@pytest.mark.parametrize("name", ["sheets.html", "answer_key.html"])
def test_no_file_is_overwritten(tmp_path, name):
    (tmp_path / name).write_text("last year's")
    with pytest.raises(FileExistsError, match=name):
        write_sheets([1], ["entropy"], tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last year's"]


@pytest.mark.parametrize(
    ("students", "topics"),
    [
        ("class.csv", ["entropy"]),
        (pd.DataFrame({"id": [1, 2]}), ["entropy"]),
        ([], ["entropy"]),
        ([1, None], ["entropy"]),
        ([1], "entropy"),
        ([1], ["entropy", "gain"]),
    ],
)
def test_a_bad_class_list_writes_nothing(tmp_path, students, topics):
    with pytest.raises(ValueError, match="student ID|no topic"):
        write_sheets(students, topics, tmp_path)
    assert not list(tmp_path.iterdir())
