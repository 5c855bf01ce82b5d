"""Lesson 2: split information, gain ratio, and choosing among the attributes' offers."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import formula
from .entropy import entropy, gain
from .missing_values import branch_of
from .parts import EPSILON, Cases, Numbers, Offer, Settings, Table, Test, at_least

GAIN_SLACK = 0.001  # a gain this far below the average still counts as average
NO_TEST = Test(-1, 0, np.nan, 0)


@formula
def split_info(sizes: Numbers) -> float:
    """Bits to name the branch that a case takes, given how many cases each branch has."""
    return entropy(sizes)


@formula
def gain_ratio(gain: float, split_info: float) -> float:
    """Bits gained about the class for each bit spent on naming the branch."""
    return gain / split_info if split_info > 0 else 0.0


@formula
def average_gain(table: Table, offers: list[Offer]) -> float:
    """The mean gain of the allowed tests, leaving out ID-like attributes."""
    gains = [o.gain for a, o in enumerate(offers) if o.allowed and not table.attributes[a].id_like]
    return sum(gains) / len(gains) if gains else np.inf


@formula
def choose_test(table: Table, offers: list[Offer], settings: Settings) -> Test:
    """The best ratio among the allowed tests that have at least average gain."""
    enough = average_gain(table, offers) - GAIN_SLACK
    best, record = NO_TEST, 0.0
    for offer in offers:
        score = gain_ratio(offer.gain, offer.split_info) if settings.by_ratio else offer.gain
        if offer.allowed and offer.gain >= enough and score > record + EPSILON:
            best, record = offer.test, score
    return best


@formula
def count_branches(column: NDArray, cases: Cases, test: Test, n: int, n_classes: int) -> NDArray:
    """Class counts in `n` lines for the branches, and a last one for the unknown cases."""
    counts = np.zeros((n + 1, n_classes))
    if n == test.n_branches:
        for case in cases:
            counts[np.uint64(branch_of(column[case.row], test)), case.label] += case.weight
        return counts
    # Values outnumber cases, as an ID's do, so each value takes the line of its last case.
    line_of = np.empty(test.n_branches + 1, np.int64)
    for i, case in enumerate(cases):
        line_of[branch_of(column[case.row], test)] = i
    line_of[-1] = n
    for case in cases:
        counts[line_of[branch_of(column[case.row], test)], case.label] += case.weight
    return counts


@formula
def offer_nominal(test: Test, counts: NDArray, total: float, min_cases: float) -> Offer:
    """A branch for each value, allowed if two of them hold `min_cases`."""
    known, sizes, large = np.zeros(counts.shape[1]), np.empty(len(counts)), 0
    for branch in range(len(counts) - 1):
        for c in range(len(known)):
            known[c] += counts[branch, c]
        sizes[branch] = sum(counts[branch])
        large += at_least(sizes[branch], min_cases)
    sizes[-1] = sum(counts[-1])  # the unknown cases count as one more branch
    gained = gain(entropy(known), counts[:-1], total)
    return Offer(test, large >= 2, gained, split_info(sizes), 0, 0.0)
