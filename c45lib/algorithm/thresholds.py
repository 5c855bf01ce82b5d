"""Lesson 3: turning a continuous attribute into a two-way test."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled, formula
from .entropy import entropy, gain
from .gain_ratio import split_info
from .parts import EPSILON, Cases, Offer, Settings, Table, Test, at_least, first_best

LARGEST_MINIMUM = 25  # however large the node, a side of this many cases is enough
SORTED_CASE = np.dtype((np.record, [("value", "f8"), ("weight", "f8"), ("label", "u8")]))
CUT = np.dtype((np.record, [("threshold", "f8"), ("left", "f8"), ("gain", "f8")]))


@formula
def sort_cases(column: NDArray, cases: Cases) -> NDArray:
    """The cases' positions by rising value. Unknown values come last."""
    return np.argsort(np.fmin(column[cases["row"]], np.inf))  # NaN would slow numpy down


@formula
def keep_order(table: Table, cases: Cases, order: NDArray) -> NDArray:
    """`sort_cases` for each continuous attribute, picked out of the parent's `order`."""
    kept, n = np.empty(len(order) * len(cases) + 1, np.uint32), np.uint64(0)
    if len(order) == 0 or 50 * len(cases) < order.shape[1]:  # so few are sooner sorted afresh
        for a in np.nonzero(table.attributes["n_values"] == 0)[0]:
            for position in sort_cases(table.values[a], cases):
                kept[n], n = position, n + np.uint64(1)
        return kept[:-1].reshape(len(order), len(cases))
    positions = np.full(order.shape[1], len(cases), np.uint32)
    for position, case in enumerate(cases):
        positions[case.place] = position
    for place in order.ravel():
        kept[n] = position = positions[place]
        n += np.uint64(position < len(cases))
    return kept[:-1].reshape(len(order), len(cases))


@formula
def score_cuts(cases: NDArray, sides: NDArray, total: float, least: float, gap: float) -> NDArray:
    """Move the sorted cases from the right side to the left, and score each cut on the way."""
    before, known = entropy(sides[1]), sum(sides[1])
    cuts, n_cuts, left = np.empty(len(cases), CUT), 0, 0.0
    for i in range(len(cases) - 1):
        case, below, above = cases[i], cases[i].value, cases[i + 1].value
        sides[0, case.label] += case.weight
        sides[1, case.label] -= case.weight
        left += case.weight
        if below + gap < above and at_least(min(left, known - left), least):
            cut, middle = cuts[n_cuts], below / 2 + above / 2
            cut.threshold = middle if middle < above else below
            cut.left, cut.gain = left, gain(before, sides, total)
            n_cuts += 1
    return cuts[:n_cuts]


@compiled
def find_cuts(
    column: NDArray, cases: Cases, order: NDArray, counts: NDArray, min_cases: float, gap: float
) -> tuple[NDArray, float]:
    """`score_cuts` for the cases whose value is known, and their weight."""
    lined_up, sides, n = np.empty(len(order), SORTED_CASE), np.zeros((2, len(counts))), len(order)
    for i in range(n):
        case, copy = cases[order[i]], lined_up[i]
        copy.value, copy.weight, copy.label = column[case.row], case.weight, case.label
    for c, count in enumerate(counts):
        sides[1, c] = count
    while n and np.isnan(lined_up[n - 1].value):
        n -= 1
        sides[1, lined_up[n].label] -= lined_up[n].weight
    known = sum(sides[1])
    least = max(min_cases, min(0.1 * known / len(counts), LARGEST_MINIMUM)) if min_cases else 0.0
    n = n if at_least(n, 2 * least) else 0  # J48 counts rows here, whatever their weights
    return score_cuts(lined_up[:n], sides, sum(counts), least, gap), known


@formula
def best_cut(a: int, cuts: NDArray, known: float, total: float, settings: Settings) -> Offer:
    """Offer the cut with the best gain, less the penalty for having tried them all."""
    if len(cuts) == 0:
        return Offer(Test(a, 2, np.nan, 0), False, 0.0, 0.0, 0, 0.0)  # no cut is possible
    cut = cuts[first_best(cuts["gain"])]
    penalty = np.log2(len(cuts)) / total if settings.mdl_correction else 0.0
    net, split = cut.gain - penalty, split_info((cut.left, known - cut.left, total - known))
    return Offer(Test(a, 2, cut.threshold, 0), net >= EPSILON, net, split, len(cuts), penalty)


def observed_value(midpoints: NDArray | float, sorted_values: NDArray) -> NDArray:
    """For each midpoint, the largest value in the whole table that does not exceed it."""
    return sorted_values[sorted_values.searchsorted(midpoints, "right") - 1]
