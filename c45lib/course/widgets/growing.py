"""Lessons 4 and 5: cases going down a tree, as it grows and when their values are unknown."""

from typing import Any

import numpy as np
import pandas as pd
from ipywidgets import Checkbox, IntSlider

from c45lib import C45Classifier, grow
from c45lib.display import counted
from c45lib.rules import flow, leaves_reached, rule_at
from c45lib.steps.rivals import inspect_table
from c45lib.tables.inputs import as_frame

from ..pictures import TreeView, to_svg
from .panel import TALLEST, Drawing, Panel, page, paragraph, rivals_table, stepper, table

MOST_LEVELS, MOST_BOXES = 2, 16


def growing_widget(X: Any, y: Any, **options: Any) -> Panel:
    """Step through the growth of a tree. The options are those of `C45Classifier` for growing."""
    if options.get("prune") or options.keys() & {"confidence", "subtree_raising"}:
        raise ValueError("This widget does not prune. Give pruning's options to pruning_widget.")
    tree = grow(X, y, None, collapse=False, **options)
    cases = tree.schema.table(X, y)
    paths = [path for path, _ in tree.root.walk(empty=True)]  # as `grow` reaches them

    def draw(step: int) -> Drawing:
        path = paths[step - 1]
        where = rule_at(tree, path) if path else "the root"
        report = inspect_table(tree, cases, path)
        size = counted(report.weights.sum(), "case")
        summary = f"Step {step:,} of {len(paths):,}, at {where}, with {size}. {report.reason}"
        # Start as near the root as leaves room for the node in hand and its branches.
        for first in range(max(len(path) - MOST_LEVELS, 0), len(path) + 1):
            view = TreeView(tree, path[:first], {path[:i]: 1.0 for i in range(len(path) + 1)})
            view.grown_to = path
            picture = view.fit(29, TALLEST)
            if view.shown.get(path if view.can_unfold(path) else path[:-1]):
                break
        right = paragraph(summary) + rivals_table(report.rivals, cases)
        return page(to_svg(picture), right, 51), summary

    slider = IntSlider(1, 1, len(paths))
    return Panel(draw, {"step": slider}, *stepper(slider))


def missing_values_widget(X: Any, y: Any, row: int = 0, blank: Any = ()) -> Panel:
    """Blank a case's values, and watch its fractions reach the leaves and add up."""
    frame, tree = as_frame(X), C45Classifier().fit(X, y).tree_
    if row not in range(len(frame)):
        raise ValueError(f"row must be from 0 to {len(frame) - 1}, not {row!r}.")
    shares = tree.importances()
    blank = set(map(tree.schema.position, [blank] if isinstance(blank, str) else blank))
    chosen = sorted(blank | {a for a in np.argsort(-shares)[:MOST_BOXES] if shares[a]})
    names = [tree.schema.names[a] for a in chosen]

    def draw(row: int, *ticked: bool) -> Drawing:
        case = frame.iloc[[row]].to_dict("records")[0]
        case |= {name: None for name, is_blank in zip(names, ticked, strict=True) if is_blank}
        view, rows = TreeView(tree, marked=flow(tree, case)), []
        leaves = leaves_reached(tree, view.marked)
        parts = np.array([[fraction, *np.multiply(fraction, mix)] for _, fraction, mix in leaves])
        for (path, *_), part in zip(leaves, parts, strict=True):
            test = view.node(path[:-1]).test
            rows.append([tree.condition(test, path[-1]) if test else "the root", *part])
        total = parts.sum(axis=0)
        working = pd.DataFrame([*rows, ["sum", *total]], columns=["leaf", "fraction", *tree.labels])
        values = ", ".join(f"{n} = {'?' if pd.isna(case[n]) else case[n]}" for n in names)
        answer = tree.labels[total[1:].round(9).argmax()]
        verdict = f"Prediction: {answer}, with probability {total[1:].max():.3f}."
        right = paragraph(values) + paragraph(verdict) + table(working, len(rows))
        summary = f"{values}. Leaves reached: {len(leaves)}. {verdict}"
        return page(to_svg(view.fit(33, TALLEST)), right, 58), summary

    boxes = {f"blank {tree.schema.names[a]}": Checkbox(a in blank) for a in chosen}
    return Panel(draw, {"row": IntSlider(row, 0, len(frame) - 1)} | boxes)
