"""Our log2 against the C library's."""

import math

import numba
import numpy as np
import pytest

from c45lib.algorithm.logarithm import log2

STEPS = 1 + np.arange(1025) / 1024
NUMBERS = [
    *range(1, 3000),
    *STEPS,
    *np.nextafter(STEPS, 0),  # where the series has most to add
    *10 ** np.random.default_rng(0).uniform(-7, 15, 3000),
]


@pytest.mark.parametrize("ours", [log2, numba.njit(lambda x: log2(x))], ids=["plain", "compiled"])
def test_it_is_right_to_rounding(ours):
    expected = [math.log2(x) for x in NUMBERS]
    np.testing.assert_allclose([ours(x) for x in NUMBERS], expected, rtol=4e-16, atol=5e-16)
    assert [ours(2.0**power) for power in range(-30, 60)] == list(range(-30, 60))
