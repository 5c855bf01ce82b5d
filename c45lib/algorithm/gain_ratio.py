"""Lesson 2: split information, gain ratio and the average-gain filter."""

import numpy as np
from numpy.typing import NDArray

from .compiling import formula
from .entropy import total_bits
from .tolerances import AVERAGE_GAIN_SLACK, EPSILON, Numbers, first_clear_best


@formula
def split_info(branch_sizes: Numbers, total: float) -> float:
    """Bits to name the branch that a case takes. Unknown values are one more branch."""
    known = 0.0
    for size in branch_sizes:
        known += size
    bits = total_bits(branch_sizes) + total_bits((known, total - known))
    return bits / total if bits >= EPSILON else 0.0


@formula
def gain_ratio(gain: float, split_info: float) -> float:
    """Bits gained about the class for each bit spent on naming the branch."""
    return gain / split_info if split_info > 0 else 0.0


@formula
def average_gain(offers: NDArray, many_valued: NDArray) -> float:
    """Mean gain of the tests on offer, ID-like attributes apart. Infinite if there are none."""
    total, count = 0.0, 0
    for a in range(len(offers)):
        if offers[a].offered and not many_valued[a]:
            total += offers[a].gain
            count += 1
    return total / count if count else np.inf


@formula
def mark_eligible(offers: NDArray, many_valued: NDArray) -> None:
    """Only a test with at least average gain can win."""
    bar = average_gain(offers, many_valued) - AVERAGE_GAIN_SLACK
    for offer in offers:
        offer.eligible = offer.offered and offer.gain >= bar


@formula
def best_offer(offers: NDArray, by_ratio: bool) -> int:
    """The best ratio among the eligible tests; -1 if there is none."""
    for offer in offers:
        score = offer.ratio if by_ratio else offer.gain
        offer.score = score if offer.eligible else 0.0
    return first_clear_best(offers["score"])


def find_many_valued(n_values: NDArray, n_rows: int) -> NDArray:
    """Which attributes look like IDs: over four values, and three or more per ten rows."""
    many = (n_values > 4) & (0.3 * n_rows - n_values <= EPSILON)
    return many & ~many.all()
