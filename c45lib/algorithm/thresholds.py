"""Lesson 3: turning a continuous attribute into a two-way test."""

from math import isnan, log2

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula, int64, prefetch
from .entropy import bits_saved, nlogn
from .tolerances import at_least, exceeds

LARGEST_MINIMUM = 25  # however large the node, a side of this many cases is enough
LOOK_AHEAD = 32  # cases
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
    positions, sizes, gains = cuts[POSITION], cuts[MOVED], cuts[GAIN]
    left, terms = cuts[LEFT], cuts[TERMS]
    known = all_terms = moved = 0.0
    for c in range(len(counts)):
        left[c], terms[c] = 0.0, nlogn(counts[c])
        known, all_terms = known + counts[c], all_terms + terms[c]
    before, n = nlogn(known) - all_terms, np.uint64(0)
    for i in range(len(order) - 1):
        case = order[i]
        c = classes[case]
        left[c] += weights[case]
        moved += weights[case]
        # Only class c has changed, so only its n log n terms need working out again.
        term = nlogn(left[c]) + nlogn(counts[c] - left[c])
        all_terms += term - terms[c]
        terms[c] = term
        # Note the totals, and keep the note if there is a gap before the next value.
        positions[n], sizes[n], gains[n] = i, moved, all_terms
        n += np.uint64(column[case] + gap < column[order[i + 1]])
        # In a tall table, waiting for memory would take longer than all of the above.
        soon = order[np.uint64(min(i + LOOK_AHEAD, len(order) - 1))]
        prefetch(column, soon)
        prefetch(classes, soon)
        prefetch(weights, soon)
    n_cuts = np.uint64(0)
    for note in range(n):
        moved = sizes[note]
        if at_least(min(moved, known - moved), smallest):
            after = nlogn(moved) + nlogn(known - moved) - gains[note]
            positions[n_cuts], sizes[n_cuts] = positions[note], moved
            gains[n_cuts] = bits_saved(before, after, known, total)
            n_cuts += np.uint64(1)
    return int64(n_cuts)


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
