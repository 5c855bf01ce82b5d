"""Lessons 6 and 7: accuracy on cases that a tree has not seen."""

from typing import Any

from ipywidgets import Checkbox, IntSlider, SelectionSlider

import c45lib as c45
from c45lib.tables.inputs import as_frame, as_labels

from ..pictures import INK, MUTED, Graph, Label, fold_bars, to_svg
from .markup import page, paragraph
from .panel import Drawing, Panel
from .pruning import CONFIDENCES

MOST_FOLDS, MOST_SEEDS = 15, 20


def confidence_widget(X: Any, y: Any, seed: int = 0, groups: Any = None) -> Panel:
    """Move the confidence, and watch a tree's size and its accuracy on a held-out third."""
    frame, labels = as_frame(X), as_labels(y, len(as_frame(X)))
    held = c45.make_folds(labels, 3, seed, groups) == 0
    train, test = (frame[~held], labels[~held]), (frame[held], labels[held])
    grown = c45.grow(*train)
    trees = [*(c45.prune(grown, *train, confidence) for confidence in CONFIDENCES), grown]
    sizes = [tree.n_nodes for tree in trees]
    trained, tested = ([tree.score(*part) for tree in trees] for part in (train, test))
    ticks = {float(x): str(c) for x, c in enumerate(CONFIDENCES) if x % 2 == 0}
    xs = -0.3, len(CONFIDENCES) - 0.7
    ys = min(trained + tested) - 0.03, min(max(trained + tested) + 0.03, 1)

    def draw(confidence: float) -> Drawing:
        i = CONFIDENCES.index(confidence)
        left = Graph((28, 20), xs, (0, max(sizes) + 5), "confidence", "nodes").mark(ticks)
        right = Graph((28, 20), xs, ys, "confidence", "accuracy").mark(ticks, "{:.0%}")
        for graph, values in (left, sizes), (right, trained), (right, tested):
            graph.trace(enumerate(values[:-1]), MUTED)
            graph.dot(i, values[i])
        for name, values, below in ("training", trained, -1), ("held out", tested, 1):
            x, y = right.at(xs[1], values[-2])
            right.labels.append(Label(x, y + below, name, INK, "right"))
        left.add(right, 29, 0)
        summary = (
            f"At confidence {confidence} the tree has {sizes[i]:,} nodes and gets {tested[i]:.1%} "
            f"of the held-out third right. Unpruned: {sizes[-1]:,} nodes, {tested[-1]:.1%}."
        )
        return page(to_svg(left) + paragraph(summary)), summary

    return Panel(draw, {"confidence": SelectionSlider(options=CONFIDENCES, value=0.25)})


def folds_widget(X: Any, y: Any, model: Any = None, groups: Any = None) -> Panel:
    """Change how the folds are dealt, and see their scores. `groups` defaults to duplicate rows."""
    model, most = c45.C45Classifier() if model is None else model, min(MOST_FOLDS, max(len(y), 2))
    kind, groups = ("duplicates", c45.duplicate_groups(X)) if groups is None else ("groups", groups)

    def draw(k: int, seed: int, stratify: bool, grouped: bool) -> Drawing:
        result = c45.cross_validate(model, X, y, k, seed, groups if grouped else None, stratify)
        summary = result.headline().replace("\n", ". ") + "."
        rows = fold_bars(c45.class_counts(result.folds, y), 56, result.scores.tolist())
        return page(paragraph(summary) + to_svg(rows)), summary

    k = IntSlider(min(10, most), 2, most, continuous_update=False)
    seed = IntSlider(0, 0, MOST_SEEDS, continuous_update=False)
    boxes = {"stratify": Checkbox(True), f"keep {kind} together": Checkbox()}
    return Panel(draw, {"k": k, "seed": seed} | boxes)
