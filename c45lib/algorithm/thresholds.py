"""Lesson 3: turning a continuous attribute into a two-way test."""

from math import isnan, log2

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula
from .entropy import bits_saved, nlogn
from .tolerances import at_least, exceeds

LARGEST_MINIMUM = 25  # however large the node, a side of this many cases is enough
POSITION, MOVED, GAIN, LEFT, TERMS = range(5)  # three rows for the cuts, two for the classes


@formula
def smallest_side(known: float, n_classes: int, min_cases: float) -> float:
    """The least weight that a cut may leave on either side."""
    tenth = 0.1 * known / n_classes
    if at_least(min_cases, tenth):
        return min_cases
    return max(min_cases, LARGEST_MINIMUM if exceeds(tenth, LARGEST_MINIMUM) else tenth)


@formula
def set_unknown_aside(
    column: NDArray, order: NDArray, classes: NDArray, weights: NDArray, counts: NDArray
) -> NDArray:
    """Take the unknown cases, which sort last, out of `counts`. Return the others."""
    n = len(order)
    while n > 0 and isnan(column[order[n - 1]]):
        n -= 1
        counts[classes[order[n]]] -= weights[order[n]]
    return order[:n]


@compiled
def scan_cuts(
    column: NDArray, order: NDArray, classes: NDArray, weights: NDArray, counts: NDArray,
    total: float, smallest: float, gap: float, cuts: NDArray,
) -> int:  # fmt: skip
    """Move the sorted cases to the left side one by one, and score each gap on the way.

    Fills in the POSITION, MOVED and GAIN of each candidate in `cuts`, and returns how many.
    """
    known = all_terms = moved = 0.0
    for c in range(len(counts)):
        cuts[LEFT, c], cuts[TERMS, c] = 0.0, nlogn(counts[c])
        known, all_terms = known + counts[c], all_terms + cuts[TERMS, c]
    before, n_gaps = nlogn(known) - all_terms, np.uint64(0)
    for i in range(len(order) - 1):
        case, c = order[i], classes[order[i]]
        cuts[LEFT, c] = left = cuts[LEFT, c] + weights[case]
        moved += weights[case]
        # One class has changed, so only its terms in `total_bits` need working out again.
        term = nlogn(left) + nlogn(counts[c] - left)
        all_terms, cuts[TERMS, c] = all_terms + (term - cuts[TERMS, c]), term
        cuts[POSITION, n_gaps], cuts[MOVED, n_gaps], cuts[GAIN, n_gaps] = i, moved, all_terms
        n_gaps += np.uint64(column[case] + gap < column[order[i + 1]])  # else it is written over
    n_cuts = np.uint64(0)
    for g in range(n_gaps):
        moved = cuts[MOVED, g]
        if at_least(min(moved, known - moved), smallest):
            after = nlogn(moved) + nlogn(known - moved) - cuts[GAIN, g]
            cuts[POSITION, n_cuts], cuts[MOVED, n_cuts] = cuts[POSITION, g], moved
            cuts[GAIN, n_cuts] = bits_saved(before, after, known, total)
            n_cuts += np.uint64(1)
    return np.int64(n_cuts)


def room_for_cuts(n_rows: int, n_classes: int) -> NDArray:
    """The `cuts` that `scan_cuts` works in."""
    return np.empty((5, max(n_rows, n_classes)))


@formula
def penalty(n_cuts: int, total: float) -> float:
    """The MDL correction: bits to name one cut of `n_cuts`, shared among the cases."""
    return log2(n_cuts) / total


@formula
def midpoint(below: float, above: float) -> float:
    """Halfway between two neighbouring values, but never the upper one."""
    middle = below / 2 + above / 2
    return middle if middle < above else below


def observed_value(midpoints: NDArray, column: NDArray) -> NDArray:
    """For each midpoint, the largest value in the whole table that does not exceed it."""
    values = np.sort(column[~np.isnan(column)])
    return values[values.searchsorted(midpoints, "right") - 1]
