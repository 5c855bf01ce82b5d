"""Lesson 1: entropy and information gain."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import formula
from .parts import EPSILON, Numbers

WORKED_OUT = np.arange(2**16) * np.log2(np.arange(2**16).clip(1))


@formula
def n_log_n(n: float) -> float:
    """n * log2(n), taking 0 * log2(0) as 0. Most counts are small whole numbers: look those up."""
    whole = int(n) % len(WORKED_OUT)
    if whole == n:
        return WORKED_OUT[whole]
    return n * np.log2(n) if n >= EPSILON else 0.0


@formula
def entropy(counts: Numbers) -> float:
    """Bits to name the class of one case, given how many cases each class has."""
    total = terms = 0.0
    for n in counts:
        total += n
        terms += n_log_n(n)
    return (n_log_n(total) - terms) / total if total > 0 else 0.0


@formula
def gain(before: float, branches: NDArray, total: float) -> float:
    """How far the entropy falls from `before`, on average over all `total` cases."""
    saved = 0.0
    for counts in branches:
        saved += sum(counts) * (before - entropy(counts))
    return saved / total if saved > EPSILON else 0.0
