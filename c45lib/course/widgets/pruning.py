"""Lesson 6: pruning one node at a time, and what the confidence does to a whole tree."""

from dataclasses import replace
from functools import lru_cache
from math import inf, isinf
from typing import Any

import ipywidgets as w

from c45lib.folds import make_folds
from c45lib.steps.trees import Decision, decisions, grow, prune
from c45lib.tables.schema import as_frame, as_labels

from ..pictures.colours import LINE, MARK, MUTED
from ..pictures.parts import Chart, paragraph, stacked
from ..pictures.scene import Box, Scene
from ..pictures.tree_view import TreeView
from .panel import SIZE, TREE_SIZES, WIDTH, Panel, labelled, side_by_side, slider, stepper

CONFIDENCES = [0.0001, 0.001, 0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5]
LEFT, RIGHT, HEIGHT = 400, 308, 260
OUTCOMES = {
    "leaf": "The node becomes a leaf.",
    "keep": "The subtree is kept.",
    "raise": "Its largest branch is raised to take its place, and is pruned again.",
}


def confidence_slider() -> w.SelectionSlider:
    return w.SelectionSlider(options=CONFIDENCES, value=0.25, layout={"width": "280px"})


class PruningWidget(Panel):
    def __init__(self, X: Any, y: Any, options: dict[str, Any]) -> None:
        super().__init__()
        self.tree = tree = grow(X, y, **options)
        table = tree.schema.table(X, y)
        self.decisions = lru_cache(1)(
            lambda c: decisions(tree, table, replace(tree.options, confidence=c))
        )
        step, confidence = slider(1, 1, 1), confidence_slider()
        bar = [*stepper(step), labelled("confidence", confidence)]
        self.start({"step": step, "confidence": confidence}, bar)

    def draw(self) -> tuple[Scene, str]:
        made = self.decisions(self.value("confidence"))
        if not made:
            summary = "The grown tree is a single leaf, so there is nothing to prune."
            return paragraph(summary, WIDTH, SIZE), summary
        self.controls["step"].max = len(made)
        decision = made[self.value("step") - 1]
        view = TreeView(decision.subtree, 10)
        view.colours = TreeView(self.tree, 10).colours
        view.fit_largest(TREE_SIZES, LEFT, HEIGHT)
        where = f"Step {self.value('step')} of {len(made)}, at {decision.where}."
        outcome = OUTCOMES[decision.choice]
        parts = [
            paragraph(where, RIGHT, SIZE, most=5),
            estimates(decision),
            paragraph(outcome, RIGHT, 12),
        ]
        raised = "" if isinf(decision.as_branch) else f", raised branch {decision.as_branch:.2f}"
        summary = (
            f"{where} Estimated errors: leaf {decision.as_leaf:.2f}, "
            f"subtree {decision.as_subtree:.2f}{raised}. {outcome}"
        )
        return side_by_side(view.scene(LEFT), stacked(RIGHT, parts, 12), LEFT, HEIGHT), summary


def estimates(decision: Decision) -> Scene:
    """The three estimates as bars, with the chosen one picked out."""
    bars = {
        "leaf": ("as one leaf", decision.as_leaf),
        "keep": ("as it is", decision.as_subtree),
        "raise": ("branch raised", decision.as_branch),
    }
    longest = max(errors for _, errors in bars.values() if errors < inf)
    scene = Scene(RIGHT, 100)
    scene.write(0, 6, "Estimated errors", SIZE, MUTED)
    for i, (choice, (name, errors)) in enumerate(bars.items()):
        y, chosen = 32 + 27 * i, choice == decision.choice
        scene.write(0, y, name, SIZE, bold=chosen)
        if isinf(errors):
            scene.write(92, y, "no subtree to raise", SIZE, MUTED)
            continue
        length = (RIGHT - 155) * errors / longest
        scene.boxes.append(Box(92, y - 10, length, 20, MARK if chosen else LINE))
        scene.write(97 + length, y, f"{errors:,.2f}", SIZE, bold=chosen)
    return scene


def pruning_widget(X: Any, y: Any, **options: Any) -> Panel:
    """Step upward through a tree, comparing the three estimates at each node."""
    return PruningWidget(X, y, options)


class ConfidenceWidget(Panel):
    def __init__(self, X: Any, y: Any, seed: int, groups: Any) -> None:
        super().__init__()
        frame, labels = as_frame(X), as_labels(y, len(as_frame(X)))
        held = make_folds(labels, 3, seed, groups) == 0
        train, test = (frame[~held], labels[~held]), (frame[held], labels[held])
        grown = grow(*train)
        trees = [*(prune(grown, *train, confidence) for confidence in CONFIDENCES), grown]
        self.sizes = [tree.n_nodes for tree in trees]
        self.trained, self.held_out = (
            [tree.score(*part) for tree in trees] for part in (train, test)
        )
        self.start({"confidence": confidence_slider()})

    def draw(self) -> tuple[Scene, str]:
        i, scores = CONFIDENCES.index(self.value("confidence")), self.trained + self.held_out
        sizes = self.chart((0, 1.05 * max(self.sizes)), "nodes", "{:,.0f}")
        accuracy = self.chart(
            (min(scores) - 0.03, min(max(scores) + 0.03, 1)), "accuracy", "{:.0%}"
        )
        for chart, values, name in (
            (sizes, self.sizes, ""),
            (accuracy, self.trained, "training"),
            (accuracy, self.held_out, "held out"),
        ):
            chart.curve(range(len(CONFIDENCES)), values[:-1], MUTED)
            chart.dot(i, values[i], MARK, 5)
            x, y = chart.at(len(CONFIDENCES) - 1, values[-2])
            chart.write(x, y + (-11 if name == "training" else 12), name, SIZE, align="right")
        summary = (
            f"At confidence {CONFIDENCES[i]} the tree has {self.sizes[i]:,} nodes and gets "
            f"{self.held_out[i]:.1%} of the held-out third right. Unpruned: {self.sizes[-1]:,} "
            f"nodes, {self.held_out[-1]:.1%}."
        )
        charts = side_by_side(sizes, accuracy, WIDTH / 2 - 6)
        return stacked(WIDTH, [charts, paragraph(summary, WIDTH, 12)]), summary

    def chart(self, y_range: tuple[float, float], name: str, y_format: str) -> Chart:
        ticks = {float(i): f"{c:g}" for i, c in enumerate(CONFIDENCES) if i % 2 == 0}
        span = (-0.3, len(CONFIDENCES) - 0.7)
        return Chart(WIDTH / 2 - 6, 215, SIZE, span, y_range, "confidence", name, y_format, ticks)


def confidence_widget(X: Any, y: Any, seed: int = 0, groups: Any = None) -> Panel:
    """Move the confidence, and watch a tree's size and its accuracy on a held-out third."""
    return ConfidenceWidget(X, y, seed, groups)
