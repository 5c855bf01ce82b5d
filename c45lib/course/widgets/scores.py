"""Lessons 1 and 2: entropy, and gain ratio."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from c45lib.steps.rivals import WINNER, compare_tests
from c45lib.steps.scoring import class_counts, entropy, entropy_terms
from c45lib.tables.columns import factorize
from c45lib.tables.schema import as_frame, as_labels

from ..pictures.colours import MARK, MUTED, class_colours
from ..pictures.parts import ROW, Chart, branch_bars, paragraph, stacked, table
from ..pictures.scene import Box, Scene
from .panel import SIZE, Panel, checkbox, menu, rivals_table, side_by_side, slider

MOST_CLASSES = 26


class EntropyWidget(Panel):
    def __init__(self, counts: dict[Any, int]) -> None:
        super().__init__()
        if not 0 < len(counts) <= MOST_CLASSES:
            raise ValueError(f"This widget takes 1 to {MOST_CLASSES} classes, not {len(counts)}.")
        entropy(list(counts.values()))
        most = max(20, 2 * max(counts.values()))
        self.colours = class_colours(list(counts.values()))
        self.start({str(name): slider(count, 0, most) for name, count in counts.items()})

    def draw(self) -> tuple[Scene, str]:
        counts = {name: self.value(name) for name in self.controls}
        numbers, size = list(counts.values()), 13
        terms, total = entropy_terms(counts), entropy(numbers)
        rows = [["class", *terms.columns]]
        for name, count, p, surprise, term in terms.itertuples():
            rows.append(
                [name, f"{count:,}", f"{p:.3f}", f"{surprise:.3f}" if p else "–", f"{term:.3f}"]
            )
        rows.append(["entropy", "", "", "", f"{total:.3f}"])
        bar, working = Scene(380, 30), Scene(380, 0)
        bar.mix(0, 4, 380, 24, numbers, self.colours)
        working.add(table(rows, "<>>>>", 365, size, [len(counts)]), 15)
        for i, colour in enumerate(self.colours):
            working.boxes.append(Box(0, (i + 1.5) * ROW * size - 6, 12, 12, colour))
        summary = f"Counts {numbers} have an entropy of {total:.3f} bits."
        left = stacked(380, [bar, working, paragraph(summary, 380, size)], 12)
        return side_by_side(left, self.curve(list(counts), numbers, total), 390), summary

    def curve(self, names: list[str], numbers: list[int], total: float) -> Scene:
        """Entropy as the first class's share varies, the others keeping their proportions."""
        others = np.array(numbers[1:] if sum(numbers[1:]) else [1] * (len(numbers) - 1), float)
        shares = np.linspace(0, 1, 51).tolist()
        bits = [entropy([p, *((1 - p) * others / others.sum())]) for p in shares]
        top = max(np.log2(len(numbers)), 1)
        chart = Chart(315, 210, 12, (0, 1), (0, top), f"share of {names[0]}", "entropy (bits)")
        chart.curve(shares, bits, MUTED)
        chart.dot(numbers[0] / (sum(numbers) or 1), total, MARK, 6)
        return chart


def entropy_widget(classes: Any) -> Panel:
    """Change the class counts, and watch each term and the total.

    Starts from a class column, or from a dict of counts.
    """
    if isinstance(classes, Mapping):
        return EntropyWidget(dict(classes))
    codes, labels = factorize(as_labels(classes))
    return EntropyWidget(
        dict(zip(labels, np.bincount(codes, minlength=len(labels)).tolist(), strict=True))
    )


class GainRatioWidget(Panel):
    def __init__(self, X: Any, y: Any) -> None:
        super().__init__()
        self.X, self.y = as_frame(X), y
        self.id_name = "ID"
        while self.id_name in self.X.columns:
            self.id_name += "′"
        self.rivals = cache(self.compare)
        controls = {"attribute": menu(list(self.X)), "add an ID column": checkbox()}
        self.start(controls | {"allow one-case branches": checkbox()})

    def compare(self, with_id: bool, min_cases: int) -> tuple[pd.DataFrame, pd.DataFrame]:
        X = self.X.copy(deep=False)
        if with_id:
            X[self.id_name] = pd.Categorical(range(1, len(X) + 1))
        return X, compare_tests(X, self.y, min_cases=min_cases)

    def draw(self) -> tuple[Scene, str]:
        with_id, choice = self.value("add an ID column"), self.controls["attribute"]
        X, rivals = self.rivals(with_id, 1 if self.value("allow one-case branches") else 2)
        if len(choice.options) != X.shape[1]:
            position = X.shape[1] - 1 if with_id else choice.value % X.shape[1]
            choice.options = [(str(name), i) for i, name in enumerate(X)]
            choice.value = position
        name, rival = X.columns[choice.value], rivals.iloc[choice.value]
        summary = (
            f"{name}: gain {rival.gain:.3f} ÷ split information {rival.split_info:.3f} "
            f"= ratio {rival.ratio:.3f}."
        )
        left = paragraph(f"{name} offers no test here: {rival.verdict}.", 300, SIZE)
        if rival.split_info > 0:
            cut = None if np.isnan(rival.threshold) else rival.threshold
            left = branch_bars(class_counts(X[name], self.y, cut), 300, SIZE, most=10)
        winners = rivals.index[rivals["verdict"] == WINNER]
        summary += f" C4.5 chooses {winners[0]}." if len(winners) else " C4.5 makes no test."
        right = stacked(
            405, [rivals_table(rivals, 405, SIZE, name), paragraph(summary, 405, 12)], 14
        )
        return side_by_side(left, right, 303, 200), summary


def gain_ratio_widget(X: Any, y: Any) -> Panel:
    """Pick an attribute, and see its branches and scores beside its rivals'."""
    return GainRatioWidget(X, y)
