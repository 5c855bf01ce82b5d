"""Lesson 1: entropy and information gain."""

import numpy as np
from numpy.typing import NDArray

from .compiling import formula
from .logarithm import log2
from .tolerances import EPSILON, Numbers


@formula
def n_log_n(n: float) -> float:
    """n * log2(n), taking 0 * log2(0) as 0."""
    return n * log2(n) if n >= EPSILON else 0.0


@formula
def look_up(n: float, table: NDArray) -> float:
    """`n_log_n`, from the table if n is a whole number in it: logarithms are most of a fit."""
    whole = int(n) & (len(table) - 1)  # its length is a power of two
    return table[np.uint32(whole)] if whole == n else n_log_n(n)


SMALL_NUMBERS = np.array([n_log_n(n) for n in range(8192)])


@formula
def nlogn(n: float) -> float:
    return look_up(n, SMALL_NUMBERS)


@formula
def total_bits(counts: Numbers) -> float:
    """Bits to name the class of all N cases: N log2 N - sum(n log2 n)."""
    total = terms = 0.0
    for n in counts:
        total += n
        terms += nlogn(n)
    return nlogn(total) - terms


def entropy(counts: Numbers) -> float:
    """Bits to name the class of one case: -sum(p log2 p).

    >>> entropy([4, 4])
    1.0
    """
    total = sum(counts)
    return float(total_bits(counts) / total) if total else 0.0


@formula
def bits_saved(before: float, after: float, known: float, total: float) -> float:
    """Bits saved per case. Only the share of cases with a known value saves any."""
    if known / total * (before - after) < EPSILON:
        return 0.0
    return (before - after) / total


@formula
def gain(counts: NDArray, branches: NDArray, total: float) -> float:
    """Information gain, from the class counts before a test and in each of its branches."""
    after = 0.0
    for branch in branches:
        after += total_bits(branch)
    return bits_saved(total_bits(counts), after, counts.sum(), total)
