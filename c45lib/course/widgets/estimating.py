"""Lessons 6 and 7: estimating a tree's errors, to prune it and to judge it."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import pandas as pd
from ipywidgets import Checkbox, IntSlider, SelectionSlider

from c45lib import C45Classifier, Tree, class_counts, cross_validate, grow, prune
from c45lib.folds import duplicate_groups, make_folds
from c45lib.steps.trees import decisions
from c45lib.tables.inputs import as_frame, as_labels, require_same_rows

from ..pictures import INK, MUTED, Graph, Label, TreeView, class_colours, fold_bars, to_svg
from .panel import TALLEST, Drawing, Panel, page, paragraph, stepper, table

MOST_FOLDS, MOST_SEEDS = 15, 20
CONFIDENCES = [0.0001, 0.001, 0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5]
CHOICES = {
    "leaf": "The node becomes a leaf.",
    "keep": "The subtree is kept.",
    "raise": "Its largest branch is raised in its place, and is pruned again.",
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
        decision = made[step - 1]
        errors = decision.as_leaf, decision.as_subtree, decision.as_branch
        ways = ["as one leaf", "as it is", "branch raised"]
        estimates = pd.DataFrame({"subtree": ways, "estimated errors": errors})
        working = table(estimates, list(CHOICES).index(decision.choice))
        summary = f"Decision {step} of {len(made)}, at {decision.where}. {CHOICES[decision.choice]}"
        return beside(decision.subtree, paragraph(summary) + working), summary

    confidences = SelectionSlider(options=sorted({*CONFIDENCES, start}), value=start)
    return Panel(draw, {"confidence": confidences, "step": slider}, *stepper(slider))


def confidence_widget(X: Any, y: Any, seed: int = 0, groups: Any = None) -> Panel:
    """Move the confidence, and watch a tree's size and its accuracy on a held-out third."""
    frame, labels = as_frame(X), as_labels(y, len(as_frame(X)))
    require_same_rows(X=X, y=y, groups=groups)
    held = make_folds(labels, 3, seed, groups) == 0
    train, test = (frame[~held], labels[~held]), (frame[held], labels[held])
    grown = grow(*train)
    trees = [*(prune(grown, *train, confidence) for confidence in CONFIDENCES), grown]
    sizes = [tree.n_nodes for tree in trees]
    trained, tested = ([100 * tree.score(*part) for tree in trees] for part in (train, test))
    ticks = {float(x): str(c) for x, c in enumerate(CONFIDENCES) if x % 2 == 0}
    xs = -0.3, len(CONFIDENCES) - 0.7
    ys = min(trained + tested) - 3, min(max(trained + tested) + 3, 100)

    def draw(confidence: float) -> Drawing:
        i = CONFIDENCES.index(confidence)
        left = Graph((28, 20), xs, (0, max(sizes) + 5), ["confidence", "nodes"], ticks)
        right = Graph((28, 20), xs, ys, ["confidence", "accuracy (%)"], ticks)
        for graph, values in (left, sizes), (right, trained), (right, tested):
            graph.trace(enumerate(values[:-1]), MUTED)
            graph.dot(i, values[i])
        for name, values, below in ("training", trained, -1), ("held out", tested, 1):
            x, y = right.at(xs[1], values[-2])
            right.labels.append(Label(x, y + below, name, INK, "right"))
        summary = (
            f"At confidence {confidence} the tree has {sizes[i]:,} nodes and gets {tested[i]:.1f}% "
            f"of the held-out third right. Unpruned: {sizes[-1]:,} nodes, {tested[-1]:.1f}%."
        )
        return page(to_svg(left) + paragraph(summary), to_svg(right), 50), summary

    return Panel(draw, {"confidence": SelectionSlider(options=CONFIDENCES, value=0.25)})


def folds_widget(X: Any, y: Any, model: Any = None, groups: Any = None) -> Panel:
    """Change how the folds are dealt, and see their scores. `groups` defaults to duplicate rows."""
    model, most = C45Classifier() if model is None else model, min(MOST_FOLDS, max(len(y), 2))
    kind, groups = ("duplicates", duplicate_groups(X)) if groups is None else ("groups", groups)

    def draw(k: int, seed: int, stratify: bool, grouped: bool) -> Drawing:
        result = cross_validate(model, X, y, k, seed, groups if grouped else None, stratify)
        summary = result.headline().replace("\n", ". ") + "."
        rows = fold_bars(class_counts(result.folds, y), 56, result.scores.tolist())
        return page(paragraph(summary) + to_svg(rows)), summary

    k = IntSlider(min(10, most), 2, most, continuous_update=False)
    seed = IntSlider(0, 0, MOST_SEEDS, continuous_update=False)
    boxes = {"stratify": Checkbox(True), f"keep {kind} together": Checkbox()}
    return Panel(draw, {"k": k, "seed": seed} | boxes)
