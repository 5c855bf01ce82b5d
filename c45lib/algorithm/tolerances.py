"""How close is equal. These are J48's figures, and a tree can depend on each of them."""

from collections.abc import Sequence

from numpy.typing import NDArray

from .compiling import formula

Numbers = Sequence[float] | NDArray

EPSILON = 1e-6  # weights or scores this close are equal: the rest is rounding
SMALLEST_GAP = 1e-5  # no threshold falls between values this close
TINY_RANGE = 0.01  # a column narrower than this has its smallest gap scaled down to match
AVERAGE_GAIN_SLACK = 1e-3  # a gain this far below the average still counts as average
COLLAPSE_SLACK = 1e-3  # a subtree must save more training errors than this
PRUNING_SLACK = 0.1  # the simpler tree wins unless it is this many errors worse


@formula
def exceeds(a: float, b: float) -> bool:
    """Is `a` larger than `b` by more than rounding?"""
    return a - b > EPSILON


@formula
def at_least(a: float, b: float) -> bool:
    """Is `a` as large as `b`, give or take rounding?"""
    return b - a < EPSILON


@formula
def first_clear_best(scores: Numbers) -> int:
    """Position of the highest score, the earliest of near-equals; -1 if none is above zero.

    >>> first_clear_best([0.2, 0.5, 0.5000001])
    1
    """
    best, record = -1, 0.0
    for position in range(len(scores)):
        if exceeds(scores[position], record):
            best, record = position, scores[position]
    return best


@formula
def majority(class_weights: Numbers) -> int:
    """The heaviest class. Ties go to the class that was declared first."""
    return max(first_clear_best(class_weights), 0)
