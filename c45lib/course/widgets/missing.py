"""Lesson 5: one case, flowing to the leaves in fractions."""

from typing import Any

import numpy as np
import pandas as pd

from c45lib.classifier import C45Classifier
from c45lib.rules import flow, leaves_reached
from c45lib.tables.schema import as_frame
from c45lib.tree import winners_of

from ..pictures.parts import paragraph, stacked, table
from ..pictures.scene import Scene
from ..pictures.tree_view import TreeView
from ..pictures.trees import marks_for
from .panel import SIZE, TREE_SIZES, Panel, checkbox, side_by_side, slider

LEFT, RIGHT, HEIGHT = 420, 288, 260
MOST_BOXES, MOST_LEAVES, MOST_CLASSES = 16, 6, 3


class MissingValuesWidget(Panel):
    def __init__(self, X: Any, y: Any, first: int, blank: list[Any]) -> None:
        super().__init__()
        self.X, self.tree = as_frame(X), C45Classifier().fit(X, y).tree_
        names = self.tree.schema.names
        if first not in range(len(self.X)):
            raise ValueError(f"row must be from 0 to {len(self.X) - 1}, not {first!r}.")
        importances = self.tree.importances()
        tested = np.argsort(-importances, kind="stable")[:MOST_BOXES]
        chosen = {a for a in tested if importances[a]} | set(map(self.tree.schema.position, blank))
        self.boxes = {f"blank {names[a]}": int(a) for a in sorted(chosen)}
        boxes = {label: checkbox(names[a] in blank) for label, a in self.boxes.items()}
        self.start({"row": slider(first, 0, len(self.X) - 1)} | boxes)

    def draw(self) -> tuple[Scene, str]:
        tree, names = self.tree, self.tree.schema.names
        case = dict(
            zip(names, self.X.iloc[[self.value("row")]].astype(object).iloc[0], strict=True)
        )
        case |= {names[a]: None for label, a in self.boxes.items() if self.value(label)}
        reached = flow(tree, case)
        view = TreeView(tree, 10)
        view.marked = marks_for(reached)
        view.fit_largest(TREE_SIZES, LEFT, HEIGHT)

        leaves = leaves_reached(tree, reached)
        parts = np.array([[fraction, *np.multiply(fraction, mix)] for _, fraction, mix in leaves])
        total = parts.sum(axis=0)
        classes = sorted(np.argsort(-total[1:], kind="stable")[:MOST_CLASSES])

        def line(name: object, numbers: Any) -> list[object]:
            return [name, *(f"{numbers[i]:.3f}" for i in [0, *(c + 1 for c in classes)])]

        rows = [["leaf", "fraction", *(tree.labels[c] for c in classes)]]
        for (path, *_), part in zip(leaves[:MOST_LEAVES], parts, strict=False):
            test = view.node(path[:-1]).test
            rows.append(line(tree.condition(test, path[-1]) if test else "the root", part))
        if len(leaves) > MOST_LEAVES:
            rows.append(
                line(f"{len(leaves) - MOST_LEAVES:,} more", parts[MOST_LEAVES:].sum(axis=0))
            )
        rows.append(line("sum", total))
        values = [
            f"{names[a]} = {'?' if pd.isna(case[names[a]]) else case[names[a]]}"
            for a in self.boxes.values()
        ]
        answer = tree.labels[winners_of(total[None, 1:].copy())[0]]
        summary = f"Prediction: {answer}, with probability {total[1:].max():.3f}."
        right = [
            paragraph(", ".join(values) or "The tree is a single leaf.", RIGHT, SIZE, most=6),
            table(rows, "<" + ">" * (len(rows[0]) - 1), RIGHT, SIZE, [len(rows) - 2]),
            paragraph(summary, RIGHT, 12),
        ]
        scene = side_by_side(view.scene(LEFT), stacked(RIGHT, right, 12), LEFT, HEIGHT)
        return scene, f"{', '.join(values)}. Leaves reached: {len(leaves)}. {summary}"


def missing_values_widget(X: Any, y: Any, row: int = 0, blank: Any = ()) -> Panel:
    """Blank a case's values, and watch its fractions reach the leaves and add up."""
    return MissingValuesWidget(X, y, row, [blank] if isinstance(blank, str) else list(blank))
