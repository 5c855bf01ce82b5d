"""Lesson 3: turning a continuous attribute into a two-way test."""

from math import isnan, log2

import numpy as np
from numpy.typing import NDArray

from .compiling import allocating, compiled, formula, int64
from .entropy import bits_saved, look_up, n_log_n
from .tolerances import at_least, exceeds

LARGEST_MINIMUM = 25  # however large the node, a side of this many cases is enough
# The rows of `cuts`: three for the cuts, two for the classes, and n log n for any count.
POSITION, MOVED, GAIN, LEFT, TERMS, TABLE = range(6)


@formula
def smallest_side(known: float, n_classes: int, min_cases: float) -> float:
    """The least weight that a cut may leave on either side."""
    tenth = 0.1 * known / n_classes
    if at_least(min_cases, tenth):
        return min_cases
    return max(min_cases, LARGEST_MINIMUM if exceeds(tenth, LARGEST_MINIMUM) else tenth)


@compiled
def set_unknown_aside(order: NDArray, weights: NDArray, counts: NDArray) -> int:
    """Take the unknown cases, which sort last, out of `counts`. Return how many are left."""
    n = len(order)
    while n > 0 and isnan(order[n - 1].value):
        n -= 1
        counts[order[n].label] -= weights[order[n].place]
    return n


@compiled
def scan_cuts(
    order: NDArray, weights: NDArray, counts: NDArray,
    total: float, smallest: float, gap: float, cuts: NDArray,
) -> int:  # fmt: skip
    """Move the sorted cases to the left side one by one, and score each gap on the way.

    Fills in the POSITION, MOVED and GAIN of each candidate in `cuts`, and returns how many.
    """
    positions, sizes, gains = cuts[POSITION], cuts[MOVED], cuts[GAIN]
    left, terms, table = cuts[LEFT], cuts[TERMS], cuts[TABLE]

    def nlogn(n: float) -> float:
        return look_up(n, table)

    known = all_terms = moved = 0.0
    for c in range(len(counts)):
        left[c], terms[c] = 0.0, nlogn(counts[c])
        known, all_terms = known + counts[c], all_terms + terms[c]
    before, n = nlogn(known) - all_terms, np.uint64(0)
    for i in range(len(order) - 1):
        case = order[i]
        c, weight = case.label, weights[case.place]
        left[c] += weight
        moved += weight
        # Only class c has changed, so only its n log n terms need working out again.
        term = nlogn(left[c]) + nlogn(counts[c] - left[c])
        all_terms += term - terms[c]
        terms[c] = term
        # Note the totals, and keep the note if there is a gap before the next value.
        positions[n], sizes[n], gains[n] = i, moved, all_terms
        n += np.uint64(case.value + gap < order[i + 1].value)
    n_cuts = np.uint64(0)
    for note in range(n):
        moved = sizes[note]
        if at_least(min(moved, known - moved), smallest):
            after = nlogn(moved) + nlogn(known - moved) - gains[note]
            positions[n_cuts], sizes[n_cuts] = positions[note], moved
            gains[n_cuts] = bits_saved(before, after, known, total)
            n_cuts += np.uint64(1)
    return int64(n_cuts)


@allocating
def room_for_cuts(n_rows: int, n_classes: int) -> NDArray:
    """The `cuts` that `scan_cuts` works in."""
    cuts = np.empty((6, 2 << int(log2(max(n_rows, n_classes)))))
    for n in range(cuts.shape[1]):
        cuts[TABLE, n] = n_log_n(float(n))
    return cuts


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
