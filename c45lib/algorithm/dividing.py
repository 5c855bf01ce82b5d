"""Lessons 4 and 5: sending cases down a test, in fractions where a value is unknown."""

from collections.abc import Iterator
from math import isnan

import numpy as np
from numpy.typing import NDArray

from .cases import Cases
from .compiling import compiled, formula
from .nodes import Node, Test
from .tolerances import EPSILON, exceeds


def divide(cases: Cases, test: Test, like: Node | None = None) -> Iterator[tuple[int, Cases]]:
    """Each branch that gets any weight, with its cases.

    Unknown cases are shared out as the known ones are or, given `like`, as that node's were.
    """
    table, (rows, weights), order = cases.table, cases.members(), cases.order
    grouped_rows, grouped_weights = np.empty_like(rows), np.empty_like(weights)
    shares = np.zeros(test.n_branches)
    if like:
        for branch, child in like.branches.items():
            shares[branch] = child.weight / like.weight
    spans = np.empty((test.n_branches, 3), np.int64)
    counts = np.empty((test.n_branches, table.n_classes))
    n, unknown = describe_branches(
        table.values[test.attribute], test.threshold, table.classes, rows, weights,
        like is None, grouped_rows, grouped_weights, shares, spans, counts,
    )  # fmt: skip
    cases.order = None
    for (branch, start, stop), class_weights in zip(
        spans[:n].tolist(), counts[:n].tolist(), strict=True
    ):
        subset = Cases(
            table, (*cases.path, branch), class_weights,
            grouped_rows[start:stop], grouped_weights[start:stop],
        )  # fmt: skip
        if unknown < len(rows) and shares[branch]:
            subset.fractions = grouped_rows[unknown:], grouped_weights[unknown:], shares[branch]
        subset.order, n = order, n - 1
        if n == 0:
            order = None  # the largest branch comes last, and may free its parent's sorted rows
        yield branch, subset


@formula
def branch_of(value: float, threshold: float, n_branches: int) -> int:
    """The branch that a value takes. Unknown values go to `n_branches`, past the last."""
    if isnan(value):
        return n_branches
    return int(value) if isnan(threshold) else int(value > threshold)


@formula
def share_of(branch_weight: float, known_weight: float, n_branches: int) -> float:
    """The fraction of each unknown case that a branch receives."""
    share = branch_weight / known_weight if known_weight >= EPSILON else 1 / n_branches
    return share if exceeds(share, 0.0) else 0.0


@compiled
def group_by_branch(
    column: NDArray, threshold: float, n_branches: int, rows: NDArray, weights: NDArray,
    grouped_rows: NDArray, grouped_weights: NDArray,
) -> NDArray:  # fmt: skip
    """Copy the cases in order of branch, the unknown ones last. Return where each group starts."""
    branches = np.empty(len(rows), np.uint32)
    starts = np.zeros(n_branches + 3, np.uint32)
    for i in range(len(rows)):
        branches[i] = branch_of(column[rows[i]], threshold, n_branches)
        starts[branches[i] + 2] += 1
    for branch in range(n_branches):
        starts[branch + 2] += starts[branch + 1]
    places = starts[1:]  # as the cases are placed, each group's start moves to the next one's
    for i in range(len(rows)):
        place = places[branches[i]]
        grouped_rows[place], grouped_weights[place] = rows[i], weights[i]
        places[branches[i]] = place + 1
    return starts


@formula
def add_counts(
    counts: NDArray, classes: NDArray, rows: NDArray, weights: NDArray, start: int, stop: int
) -> None:
    """Add the cases from `start` to `stop` to the weights of their classes."""
    for i in range(start, stop):
        counts[classes[rows[i]]] += weights[i]


@compiled
def describe_branches(
    column: NDArray, threshold: float, classes: NDArray, rows: NDArray, weights: NDArray,
    find_shares: bool, grouped_rows: NDArray, grouped_weights: NDArray,
    shares: NDArray, spans: NDArray, counts: NDArray,
) -> tuple[int, int]:  # fmt: skip
    """Fill in the (branch, start, stop) and class weights of each branch, the largest last.

    Returns how many branches have any weight, and where the unknown cases start.
    """
    n_branches, n_classes = counts.shape
    starts = group_by_branch(
        column, threshold, n_branches, rows, weights, grouped_rows, grouped_weights
    )
    first_unknown = starts[n_branches]
    unknown = np.zeros(n_classes)
    add_counts(unknown, classes, grouped_rows, grouped_weights, first_unknown, starts[-2])
    known = grouped_weights[:first_unknown].sum()
    largest = 0
    for branch in range(n_branches):
        if starts[branch + 1] - starts[branch] > starts[largest + 1] - starts[largest]:
            largest = branch
    n = 0
    for step in range(1, n_branches + 1):
        branch = (largest + step) % n_branches
        start, stop = starts[branch], starts[branch + 1]
        if find_shares and first_unknown < len(rows):
            shares[branch] = share_of(grouped_weights[start:stop].sum(), known, n_branches)
        if start == stop and shares[branch] == 0:
            continue
        for c in range(n_classes):
            counts[n, c] = shares[branch] * unknown[c]
        add_counts(counts[n], classes, grouped_rows, grouped_weights, start, stop)
        spans[n, 0], spans[n, 1], spans[n, 2] = branch, start, stop
        n += counts[n].sum() >= EPSILON
    return n, first_unknown
