"""Lesson 6: pruning one node at a time."""

from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import Any

from ipywidgets import IntSlider, SelectionSlider

from c45lib import C45Classifier, Tree, prune
from c45lib.steps.trees import decisions

from ..pictures import LINE, MARK, Bar, TreeView, bar_rows, class_colours, legend, to_svg
from .markup import TALLEST, page, paragraph
from .panel import Drawing, Panel, stepper

CONFIDENCES = [0.0001, 0.001, 0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5]
CHOICES = {
    "leaf": ("as one leaf", "The node becomes a leaf."),
    "keep": ("as it is", "The subtree is kept."),
    "raise": ("branch raised", "Its largest branch is raised in its place, and is pruned again."),
}


def pruning_widget(X: Any, y: Any, **options: Any) -> Panel:
    """Step upward through a tree, comparing three estimates. The options are `C45Classifier`'s."""
    fitted = C45Classifier(**options).fit(X, y).tree_
    grown, settings, cases = fitted.before_pruning, fitted.options, fitted.schema.table(X, y)
    if grown is None:
        raise ValueError("With prune=False there is no pruning to show. Leave it out.")
    made_at = lru_cache(1)(lambda c: decisions(grown, cases, replace(settings, confidence=c)))
    slider, start = IntSlider(1, 1, 1), settings.confidence

    def beside(tree: Tree, right: str) -> str:
        view = TreeView(tree)
        view.colours = class_colours(grown.root.class_weights)
        return page(to_svg(view.fit(32, TALLEST)), right, 56)

    def draw(confidence: float, step: int) -> Drawing:
        made = made_at(confidence)
        slider.max = len(made) + 1
        if step > len(made):
            tree = prune(grown, X, y, confidence, settings.subtree_raising)
            summary = f"Pruning is done. Nodes: {grown.n_nodes:,} before, and {tree.n_nodes:,} now."
            return beside(tree, paragraph(summary)), summary
        decision, rows = made[step - 1], []
        estimates = decision.as_leaf, decision.as_subtree, decision.as_branch
        for (choice, (name, _)), errors in zip(CHOICES.items(), estimates, strict=True):
            parts = [0, errors] if choice == decision.choice else [errors, 0]
            rows += [Bar(name, parts, f"{errors:,.2f}")] * (errors < inf)
        where = f"Decision {step:,} of {len(made):,}, at {decision.where}."
        outcome, told = CHOICES[decision.choice][1], ", ".join(f"{r.name} {r.note}" for r in rows)
        picture = bar_rows(legend([], [], 24, "Estimated errors"), rows, [LINE, MARK], 24)
        right = paragraph(where) + to_svg(picture) + paragraph(outcome)
        return beside(decision.subtree, right), f"{where} Estimated errors: {told}. {outcome}"

    confidences = SelectionSlider(options=sorted({*CONFIDENCES, start}), value=start)
    return Panel(draw, {"confidence": confidences, "step": slider}, *stepper(slider))
