"""What the steps pass to one another: the table, cases, tests, offers and settings."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import formula

EPSILON = 1e-6  # J48 takes weights or scores this close as equal: the rest is rounding
Numbers = NDArray | tuple[float, ...]
Cases = NDArray  # of CASE. `label` is the class, and `place` the position in the parent's cases.
CASE = np.dtype((np.record, [("weight", "f8"), ("row", "u4"), ("place", "u4"), ("label", "u4")]))


class Table(NamedTuple):
    values: NDArray  # [attribute, row]: a number, a nominal value's position, or NaN if unknown
    attributes: NDArray  # the `n_values` (0 if continuous), `gap` and `id_like` of each
    n_classes: int


class Test(NamedTuple):
    attribute: int
    n_branches: int
    threshold: float  # NaN for a nominal test
    chosen_at: int  # its row in the grown tree, wherever pruning moves it


class Offer(NamedTuple):
    test: Test
    allowed: bool
    gain: float
    split_info: float
    cuts: int  # how many were tried
    penalty: float  # for those; already taken from the gain


class Division(NamedTuple):
    cases: Cases  # in a group for each branch, and a last one for the unknown cases
    starts: NDArray  # of those groups
    shares: NDArray  # the fraction of an unknown case that each branch gets
    branches: NDArray  # those that get any cases


class Settings(NamedTuple):
    min_cases: float
    max_depth: int
    by_ratio: bool
    mdl_correction: bool
    subtree_raising: bool
    confidence: float
    z: float  # a normal variable exceeds z with probability `confidence`


@formula
def at_least(a: float, b: float) -> bool:
    return b - a < EPSILON


@formula
def first_best(scores: NDArray) -> int:
    """The position of the highest score, or of the earliest among equals."""
    best, record = 0, 0.0
    for position, score in enumerate(scores):
        if score > record + EPSILON:
            best, record = position, score
    return best


@formula
def count_classes(cases: Cases, n_classes: int) -> NDArray:
    counts = np.zeros(n_classes)
    for case in cases:
        counts[case.label] += case.weight
    return counts
