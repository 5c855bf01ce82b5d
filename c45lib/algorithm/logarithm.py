"""log2, written out so that it is compiled into the loops that use it.

Cases with unknown values make counts fractional, and their logarithms cannot be looked up.
A call to the C library for each one would hold up the whole loop.
"""

from math import log

import numpy as np

from .compiling import formula

STEPS = 1 + np.arange(1024) / 1024
LOG2_OF_STEP, LAST_BIT = np.log2(STEPS), 2.0**-52 / STEPS
PER_NAT = 1 / log(2)


@formula
def log2(x: float) -> float:
    """For a positive x, which a float's bits spell as 2**power * step * (1 + rest).

    The rest is under 1/1024, so four terms of the series for ln(1 + rest) are exact enough.

    >>> float(log2(8))
    3.0
    """
    bits = np.float64(x).view(np.int64)
    power, step = (bits >> 52) - 1023, (bits >> 42) & 1023
    rest = (bits & (2**42 - 1)) * LAST_BIT[step]
    nats = rest * (1 - rest * (1 / 2 - rest * (1 / 3 - rest / 4)))
    return power + LOG2_OF_STEP[step] + nats * PER_NAT
