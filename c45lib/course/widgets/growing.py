"""Lessons 4 and 5: cases going down a tree, as it grows and when their values are unknown."""

from typing import Any

import numpy as np
import pandas as pd
from ipywidgets import Checkbox, IntSlider

from c45lib import C45Classifier, grow
from c45lib.display import counted
from c45lib.rules import flow, leaves_reached, rule_at
from c45lib.steps.rivals import NodeReport, inspect_table
from c45lib.tables.inputs import as_frame, as_labels

from ..pictures import Path, TreeView, to_svg
from .markup import TALLEST, page, paragraph, rivals_table, table
from .panel import Drawing, Panel, stepper

MOST_CASES, MOST_COLUMNS, MOST_LEVELS = 5, 4, 2
MOST_BOXES, MOST_LEAVES, MOST_CLASSES = 16, 6, 3


def growing_widget(X: Any, y: Any, **options: Any) -> Panel:
    """Step through the growth of a tree. The options are those of `C45Classifier` for growing."""
    if options.get("prune") or options.keys() & {"confidence", "subtree_raising"}:
        raise ValueError("This widget does not prune. Give pruning's options to pruning_widget.")
    tree = grow(X, y, None, collapse=False, **options)
    frame, labels, cases = as_frame(X), as_labels(y), tree.schema.table(X, y)
    paths: list[Path] = [()]  # in the order that `grow` reaches them
    for depth, _, _, branch, _ in tree.edges():
        paths.append((*paths[-1][:depth], branch))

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
        tables = first_cases(frame, labels, report) + rivals_table(report.rivals, cases)
        return page(to_svg(picture), paragraph(summary) + tables, 51), summary

    slider = IntSlider(1, 1, len(paths))
    return Panel(draw, {"step": slider}, *stepper(slider))


def first_cases(X: pd.DataFrame, y: pd.Series, report: NodeReport) -> str:
    """A node's first few cases, in the columns with the most gain. Fractions show their weight."""
    kept = sorted(np.argsort(-report.rivals["gain"].to_numpy(), kind="stable")[:MOST_COLUMNS])
    rows, rest = [[*X.columns[kept], y.name, "weight"]], len(report.rows) - MOST_CASES
    for i, case in enumerate(X.iloc[report.rows[:MOST_CASES], kept].itertuples(False)):
        rows.append([*map(as_shown, case), y.iloc[report.rows[i]], f"{report.weights[i]:.2f}"])
    aligns = "<" * (len(kept) + 1) + ">" * bool((report.weights < 1).any())
    return table(rows, aligns) * bool(kept) + paragraph(f"and {rest:,} more") * (rest > 0)


def as_shown(value: Any) -> str:
    return "?" if pd.isna(value) else f"{value:.15g}" if isinstance(value, float) else str(value)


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
        reached, lines = flow(tree, case), []
        view, leaves = TreeView(tree, marked=reached), leaves_reached(tree, reached)
        parts = np.array([[fraction, *np.multiply(fraction, mix)] for _, fraction, mix in leaves])
        for (path, *_), part in zip(leaves[:MOST_LEAVES], parts, strict=False):
            test = view.node(path[:-1]).test
            lines.append((tree.condition(test, path[-1]) if test else "the root", part))
        total, rest = parts.sum(axis=0), parts[MOST_LEAVES:]
        lines += [(f"{len(rest):,} more", rest.sum(axis=0))] * bool(len(rest)) + [("sum", total)]
        classes = sorted(np.argsort(-total[1:], kind="stable")[:MOST_CLASSES])
        rows = [["leaf", "fraction", *(tree.labels[c] for c in classes)]]
        rows += [[name, *(f"{p:.3f}" for p in (n[0], *n[1:][classes]))] for name, n in lines]
        values = ", ".join(f"{name} = {as_shown(case[name])}" for name in names)
        answer = tree.labels[total[1:].round(9).argmax()]
        verdict = f"Prediction: {answer}, with probability {total[1:].max():.3f}."
        right = paragraph(values) + table(rows, "<>>>>", len(lines)) + paragraph(verdict)
        summary = f"{values}. Leaves reached: {len(leaves)}. {verdict}"
        return page(to_svg(view.fit(33, TALLEST)), right, 58), summary

    boxes = {f"blank {tree.schema.names[a]}": Checkbox(a in blank) for a in chosen}
    return Panel(draw, {"row": IntSlider(row, 0, len(frame) - 1)} | boxes)
