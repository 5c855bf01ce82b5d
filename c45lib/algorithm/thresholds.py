"""Lesson 3: turning a continuous attribute into a two-way test."""

from math import isnan, log2

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula
from .entropy import bits_saved, nlogn, total_bits
from .tolerances import at_least, exceeds

LARGEST_MINIMUM = 25  # however large the node, a side of this many cases is enough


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

    Fills the rows of `cuts` with (position, weight on the left, gain). Returns how many.
    """
    known, before = counts.sum(), total_bits(counts)
    left, terms = np.zeros(len(counts)), np.zeros(len(counts))
    moved, all_terms, n_cuts = 0.0, nlogn(known) - before, 0
    for c in range(len(counts)):
        terms[c] = nlogn(counts[c])
    for i in range(len(order) - 1):
        case = order[i]
        c = classes[case]
        left[c] += weights[case]
        moved += weights[case]
        # One class has changed, so only its terms in `total_bits` need working out again.
        term = nlogn(left[c]) + nlogn(counts[c] - left[c])
        all_terms += term - terms[c]
        terms[c] = term
        is_gap = column[case] + gap < column[order[i + 1]]
        if is_gap and at_least(min(moved, known - moved), smallest):
            after = nlogn(moved) + nlogn(known - moved) - all_terms
            cuts[0, n_cuts], cuts[1, n_cuts] = i, moved
            cuts[2, n_cuts] = bits_saved(before, after, known, total)
            n_cuts += 1
    return n_cuts


@formula
def penalty(n_cuts: int, total: float) -> float:
    """The MDL correction: bits to name one cut of `n_cuts`, shared among the cases."""
    return log2(n_cuts) / total


def midpoint(below: float, above: float) -> float:
    """Halfway between two neighbouring values, but never the upper one."""
    middle = below / 2 + above / 2
    return middle if middle < above else below


def observed_threshold(middle: float, sorted_column: NDArray) -> float:
    """The largest value in the whole table that does not exceed the midpoint."""
    return float(sorted_column[sorted_column.searchsorted(middle, "right") - 1])
