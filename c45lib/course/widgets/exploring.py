"""Lesson 8: unfolding a large tree by hand, and looking into its nodes."""

from typing import Any

import numpy as np
from ipywidgets import Label

from c45lib.display import amount, counted
from c45lib.rules import rule_at
from c45lib.steps.rivals import WINNER, NodeReport, inspect_table
from c45lib.steps.trees import training_table
from c45lib.tree import Path, Tree, tree_of

from ..pictures import MARK, REST, TreeView, dot_piles, key_of, to_svg
from .panel import TALLEST, Drawing, Panel, button, page, paragraph, rivals_table

WIDTH = 30.5  # ems, of the tree
AT_A_TIME = 8  # branches that one click unfolds


class Explorer(Panel):
    """Its state is a view of the tree and a selected node, where other widgets have controls."""

    def __init__(self, tree: Tree, cases: Any) -> None:
        self.tree, self.cases, self.view, self.selected = tree, cases, TreeView(tree), Path()
        up = button("Up one level", lambda: self.select(self.selected[:-1]))
        hint = Label("Click to open a node, and again to fold it.")
        super().__init__(self.describe, {}, up, button("Back to the root", self.reset), hint)
        self.add_class("c45-explorer").canvas.on_msg(lambda _, key, __: self.click(key))
        self.reset()

    def select(self, path: Path) -> None:
        self.selected = path
        self.redraw()

    def reset(self) -> None:
        self.view.fit(WIDTH, TALLEST)
        self.select(())

    def click(self, key: str) -> None:
        """Select a node and unfold it. An open node folds only if it was selected already."""
        view, clicked = self.view, tuple(int(branch) for branch in key.split("/") if branch)
        path = clicked[:-1] if REST in clicked else clicked
        if view.can_unfold(path) and not view.shown.get(clicked):
            view.show_more(path, AT_A_TIME)
        elif path == self.selected:
            view.shown[path] = 0
        self.select(path)

    def describe(self) -> Drawing:
        tree, path, view = self.tree, self.selected, self.view
        node, picture = view.node(path), view.scene(WIDTH)
        box = next(shape for shape in picture.shapes if shape.key == key_of(path))
        picture.shapes.append(box._replace(edge=MARK, thickness=0.25, dashed=False))
        counts = sorted(zip(node.class_weights, tree.labels, strict=True), key=lambda c: -c[0])
        mix = [f"{amount(weight)} {label}" for weight, label in counts[:4] if weight]
        where = f"If {rule_at(tree, path)}" if path else "At the root"
        summary = f"{where}: {', '.join([counted(node.weight, 'case'), *mix])}."
        report = inspect_table(tree, self.cases, path)
        right = paragraph(summary) + paragraph(remark(tree, node.test, report))
        if (test := node.test) and not np.isnan(test.threshold):
            values, classes = self.cases.values[test.attribute], self.cases.classes
            name = tree.name(test)
            graph = dot_piles(values[report.rows], classes[report.rows], view.colours, name)
            right += to_svg(graph.upright(float(tree.threshold(test))))
        right += rivals_table(report.rivals, self.cases)
        summary = f"A tree of {tree.n_nodes:,} nodes. {summary}"
        return page(to_svg(picture, "max-width:none"), right, 50), summary


def remark(tree: Tree, test: Any, report: NodeReport) -> str:
    """Why a node does not hold the test that wins on its cases, if it does not."""
    won = np.flatnonzero(report.rivals["verdict"] == WINNER).tolist()
    if not test:
        return "Its subtree was cut back or left out." if won else report.reason
    cut = report.rivals["threshold"].iloc[test.attribute]
    if won == [test.attribute] and (np.isnan(cut) or cut == test.threshold):
        return ""
    grown = (tree.before_pruning or tree).root.walk()
    then = next(n.weight for _, n in grown if n.test and n.test.chosen_at == test.chosen_at)
    if not tree.before_pruning or np.isclose(then, report.weights.sum()):
        return "This node's test is not the one that C4.5 would choose here."
    won_on = f"{tree.condition(test, 0)} won on {counted(then, 'case')}"
    return f"{won_on}. Pruning then raised a branch and brought others here, so the winner differs."


def tree_explorer(model: Any, X: Any, y: Any, sample_weight: Any = None) -> Explorer:
    """Click through a fitted tree. X and y are the cases that it was trained on."""
    return Explorer(tree_of(model), training_table(tree_of(model), X, y, sample_weight))
