"""Lesson 6: a pessimistic estimate of a leaf's errors, from its training cases alone."""

from math import sqrt
from statistics import NormalDist

import numpy as np

from .compiling import formula
from .tolerances import EPSILON


def confidence_and_z(confidence: float) -> tuple[float, float]:
    """The confidence, and the z that a normal variable exceeds that often.

    J48 holds both the confidence and its complement in 32 bits, so we round them likewise.
    """
    rounded = np.float32(confidence)
    return float(rounded), NormalDist().inv_cdf(float(np.float32(1) - rounded))


@formula
def upper_limit(n: float, errors: float, z: float) -> float:
    """The most errors that `n` cases plausibly stand for: Wilson's upper limit, times n."""
    h = errors + 0.5
    if h >= n:
        return max(n, errors)
    return n * (h + z * z / 2 + z * sqrt(h * (1 - h / n) + z * z / 4)) / (n + z * z)


@formula
def estimate(n: float, errors: float, confidence: float, z: float) -> float:
    """Errors to expect of a leaf that got `errors` of its `n` training cases wrong."""
    if n < EPSILON:
        return 0.0
    if errors >= 1:
        return upper_limit(n, errors, z)
    with_none = n * (1 - confidence ** (1 / n))
    # A fraction of an error lies on the line between no error and one.
    return with_none + errors * (upper_limit(n, 1.0, z) - with_none)
