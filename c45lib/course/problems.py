"""Fresh questions, for practice or homework. Their wording is in exercises/answers.toml."""

from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..display import Text, as_html
from ..steps.rivals import WINNER, compare_tests
from ..steps.scoring import candidate_thresholds, class_counts, entropy, gain, split_info
from ..steps.trees import decisions, grow, training_table
from .exercises import SLIPS
from .exercises.kinds import ANSWERS, Number, verdict
from .working import SAYS, Markdown, entropy_sum, grid, node_working, pruning_working, ratio_working

Draft = tuple[Any, float, dict[str, float], Any] | None  # table, answer, slips, working
SKIES = ["clear", "dull", "grey"]


class Problem(Markdown):
    """A question, which shows itself on a cell's last line."""

    answer: float
    solution: Markdown
    marker: Number

    def check(self, answer: Any) -> Text:
        return Text(verdict(self.marker, answer))


def problem(topic: str, seed: int | str) -> Problem:
    """A hand-sized question. The same seed, a number or a student ID, gives the same one."""
    if not (entry := ANSWERS["problems"].get(topic)):
        raise ValueError(f"There is no topic {topic!r}. They are {', '.join(ANSWERS['problems'])}.")
    dice = Topics(np.frombuffer(sha256(f"{topic} {as_id(seed)}".encode()).digest(), "<u4"))
    drafts = filter(None, (getattr(dice, topic)() for _ in count()))
    table, right, slips, working = next(d for d in drafts if is_fair(d[1], d[2], entry["within"]))
    made = Problem(f"{entry['question']}\n\n{grid([entry['corner'], *table], table.itertuples())}")
    made.answer, made.marker = float(right), Number(right, entry["nudge"], slips, entry["within"])
    made.solution = Markdown("\n\n".join([*working, f"**Answer: {right:.2f}**"]))
    return made


def write_sheets(students: Any, topics: list[str], folder: str | Path = ".") -> list[Path]:
    """Write sheets.html, with a page for each student, and answer_key.html."""
    if not all(np.ndim(given) == 1 and len(given) for given in (students, topics)):
        raise ValueError("Give a list or one column of student IDs, and then a list of topics.")
    sheets, key = "", []
    for student in map(as_id, students):
        questions = [problem(topic, student) for topic in topics]
        items = "".join(f"<li>{question._repr_html_()}</li>" for question in questions)
        sheets += f"<section><h1>Sheet for {as_html(student)}</h1><ol>{items}</ol></section>"
        key.append([student, *(f"{question.answer:.2f}" for question in questions)])
    answers = Markdown(f"# Answer key\n\n{grid(['student', *topics], key)}")._repr_html_()
    pages = {Path(folder, "sheets.html"): sheets, Path(folder, "answer_key.html"): answers}
    for path in filter(Path.exists, pages):
        raise FileExistsError(f"{path} exists already. Move it, or give another folder.")
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path, body in pages.items():
        path.write_bytes(Path(__file__).with_name("sheet_head.html").read_bytes() + body.encode())
    return list(pages)


def as_id(seed: Any) -> str:
    if not np.isscalar(seed) or pd.isna(seed) or not str(seed).strip():
        raise ValueError(f"A seed is a number or a student ID, not {seed!r}.")
    return str(seed).strip().removesuffix(".0")  # pandas may have read whole numbers as floats


def is_fair(right: float, slips: dict[str, float], tolerance: float) -> bool:
    """The answer is far from every slip and round guess, and rounds one way beyond doubt."""
    gaps = [*np.diff(sorted([right, *slips.values()])), abs(right - round(2 * right) / 2)]
    return min(gaps) > 4 * tolerance and abs(right) > 0.125 and abs(right - round(right, 2)) < 0.003


def is_clear(rivals: pd.DataFrame) -> bool:
    """The winner is well ahead in both gain and ratio."""
    near = [rivals[score] > rivals[score].max() - 0.03 for score in ("gain", "ratio")]
    return all(tests.equals(rivals["verdict"] == WINNER) for tests in near)


class Topics(np.random.RandomState):
    """Dice that numpy never changes, and a method to draft each topic. A poor draft is None."""

    def days(self, n: int, **values: Any) -> tuple[pd.DataFrame, Any]:
        """Made-up days, on which the chance of play depends on the first attribute."""
        X = pd.DataFrame({name: self.choice(values[name], n) for name in values}, range(1, n + 1))
        chance = self.rand(n)[pd.factorize(X.iloc[:, 0])[0]]
        return X, pd.Categorical(np.where(self.rand(n) < chance, "yes", "no"), ["yes", "no"])

    def entropy(self) -> Draft:
        counts = self.randint(1, 20, 3).tolist()
        table = pd.DataFrame([counts], ["students"], ["on foot", "by bus", "by bicycle"])
        slips = {name: SLIPS[name](counts) for name in ("natural", "sign")}
        return table, entropy(counts), slips, [f"entropy = {entropy_sum(counts)}"]

    def gain_ratio(self, skies: list = SKIES) -> Draft:
        X, y = self.days(20, sky=skies)
        if len(counts := class_counts(X["sky"], y)) < len(skies) or not gain(counts):
            return None
        bits, cost, known = gain(counts), split_info(counts), counts.to_numpy()[:3]
        slips = {"by_classes": bits / entropy(y), "unweighted": SLIPS["unweighted"](known) / cost}
        if None in skies:
            slips = {"undiscounted": gain(known) / cost, "one_short": bits / split_info(known)}
        return counts, bits / cost, slips | {"undivided": bits}, ratio_working(counts)

    def missing_values(self) -> Draft:
        return self.gain_ratio([*SKIES, None])

    def thresholds(self) -> Draft:
        X, y = self.days(n := self.randint(10, 15), temperature=range(16, 30, 2))
        gains = sorted(candidate_thresholds(X["temperature"], y)["gain"])
        if len(gains) < 3 or (test := compare_tests(X, y, min_cases=1).iloc[0]).verdict != WINNER:
            return None
        slips = {"unpenalised": gains[-1], "log_of_cases": gains[-1] - np.log2(n) / n}
        slips |= {"penalty": test.penalty, "runner_up": gains[-2] - test.penalty}
        tree = grow(X, y, collapse=False, min_cases=1)
        return X.assign(play=y).T, test.gain, slips, node_working(tree, X, y, ())

    def growing(self) -> Draft:
        X, y = self.days(14, sky=SKIES, air=["damp", "dry"], wind=["calm", "gusty"])
        root = X[self.choice(["air", "wind"])]
        y[~(mixed := root == root.min())] = y[0]  # so that only the first branch is mixed
        top, below = compare_tests(X, y), compare_tests(X[mixed], y[mixed])
        if not (is_clear(top) and is_clear(below) and top["gain"].idxmax() == root.name):
            return None
        counts = class_counts(X.loc[mixed, below["gain"].idxmax()], y[mixed]).to_numpy()
        slips = {name: SLIPS[name](counts) for name in ("after", "unweighted")}
        nodes = [node_working(grow(X, y, collapse=False), X, y, path) for path in [(), (0,)]]
        return X.assign(play=y).T, gain(counts), slips | {"root": top["gain"].max()}, chain(*nodes)

    def pruning(self) -> Draft:
        X, y = self.days(self.choice([15, 17, 19, 21]), sky=SKIES)
        tree, counts = grow(X, y), class_counts(X["sky"], y)
        if tree.n_leaves != 3 or any(counts["yes"] == counts["no"]):
            return None
        made = decisions(tree, training_table(tree, X, y), tree.options)[0]
        pooled, *leaves = [(node.weight, node.errors) for _, node in tree.root.walk()]
        right, slips = made.as_subtree - made.as_leaf, {"backwards": made.as_leaf - made.as_subtree}
        for name in ("training_errors", "rate", "no_half"):
            slips[name] = sum(SLIPS[name](*leaf) for leaf in leaves) - SLIPS[name](*pooled)
        working = chain(pruning_working(made, 0.25), [SAYS["difference"].format(made, right)])
        return (counts, right, slips, working) if abs(right) < 2.5 else None

    def cross_validation(self) -> Draft:
        hits, false = self.randint(1, 11, 3), self.randint(0, 9, 3)  # of 10 ill and 20 well a fold
        table = pd.DataFrame([hits, 10 - hits, false, 20 - false], SAYS["outcomes"], [1, 2, 3])
        right = sum(hits) / sum(hits + false)
        slips = {"recall": sum(hits) / 30, "accuracy": sum(hits + 20 - false) / 90}
        slips |= {"averaged": np.mean(hits / (hits + false)), "false_alarms": 1 - right}
        working = SAYS["precision"].format(*hits, *false, sum(hits), sum(false), right)
        return table.T, right, slips, [working]
