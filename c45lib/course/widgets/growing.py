"""Lesson 4: growing a tree one node at a time."""

from typing import Any

import pandas as pd

from c45lib.algorithm.nodes import Path
from c45lib.display import counted
from c45lib.rules import rule_at
from c45lib.steps.rivals import NodeReport, inspect_table
from c45lib.steps.trees import grow
from c45lib.tables.schema import as_frame

from ..pictures.colours import MUTED
from ..pictures.parts import paragraph, stacked, table
from ..pictures.scene import Scene
from ..pictures.tree_view import TreeView
from .panel import SIZE, Panel, rivals_table, side_by_side, slider, stepper

LEFT, RIGHT, HEIGHT = 370, 338, 270
MOST_CASES, MOST_COLUMNS, MOST_LEVELS = 5, 4, 3


class GrowingWidget(Panel):
    def __init__(self, X: Any, y: Any, options: dict[str, Any]) -> None:
        super().__init__()
        self.X, self.tree = as_frame(X), grow(X, y, collapse=False, **options)
        self.table = self.tree.schema.table(X, y)
        self.paths: list[Path] = [()]  # in the order that `grow` reaches them
        for depth, _, _, branch, _ in self.tree.edges():
            self.paths.append((*self.paths[-1][:depth], branch))
        step = slider(1, 1, len(self.paths))
        self.start({"step": step}, stepper(step))

    def draw(self) -> tuple[Scene, str]:
        path = self.paths[self.value("step") - 1]
        report = inspect_table(self.tree, self.table, path)
        where = rule_at(self.tree, path) if path else "the root"
        summary = (
            f"Step {self.value('step'):,} of {len(self.paths):,}, at {where}, with "
            f"{counted(report.weights.sum(), 'case')}. {report.reason}"
        )
        parts = [paragraph(summary, RIGHT, SIZE, most=6)]
        if len(report.rows):
            parts.append(self.cases(report))
            if (report.rivals["verdict"] != "not tried").all():
                parts.append(rivals_table(report.rivals, RIGHT, 10, brief=True))
        return side_by_side(self.so_far(path), stacked(RIGHT, parts), LEFT, HEIGHT), summary

    def so_far(self, path: Path) -> Scene:
        """The tree as it stands, from as near the root as leaves room for the node in hand."""
        for first in range(max(len(path) - MOST_LEVELS, 0), len(path) + 1):
            view = TreeView(self.tree, SIZE, path[:first])
            view.marked = {path[:i]: "" for i in range(len(path) + 1)}
            view.is_pending = lambda other: other > path
            view.fit(LEFT, HEIGHT)
            is_drawn = any(slot.card.key == (path, False) for slot in view.slots())
            if is_drawn and (view.shown.get(path) or not view.can_unfold(path)):
                break
        return view.scene(LEFT)

    def cases(self, report: NodeReport) -> Scene:
        """The first few cases, in the columns with the most gain."""
        gains = report.rivals["gain"].reset_index(drop=True)
        columns = sorted(gains.nlargest(MOST_COLUMNS).index)
        shown = report.rows[:MOST_CASES]
        rows = [[*self.X.columns[columns], self.tree.schema.classes.name]]
        for cells, c in zip(
            self.X.iloc[shown, columns].itertuples(False), self.table.classes[shown], strict=True
        ):
            texts = ["?" if pd.isna(v) else f"{v:g}" if isinstance(v, float) else v for v in cells]
            rows.append([*texts, self.tree.labels[c]])
        if (report.weights < 1).any():
            weights = ["weight", *(f"{weight:.2f}" for weight in report.weights)]
            rows = [[*cells, weight] for cells, weight in zip(rows, weights, strict=False)]
        scene = table(rows, "<" * len(rows[0]), RIGHT, 10)
        if rest := len(report.rows) - len(shown):
            scene.add(paragraph(f"and {rest:,} more", RIGHT, 10, MUTED), 4, scene.height)
        return scene


def growing_widget(X: Any, y: Any, **options: Any) -> Panel:
    """Step through the growth of a tree. The options are those of `C45Classifier`."""
    return GrowingWidget(X, y, options)
