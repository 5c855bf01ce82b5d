"""How many digits of a threshold or a weight to print."""

from decimal import ROUND_CEILING, ROUND_HALF_UP, Context, Decimal
from math import floor, inf, isclose, log10

import numpy as np
from numpy.typing import NDArray

from ..algorithm.growing import TINY_RANGE


def rounded(number: float, decimals: int, rounding: str = ROUND_HALF_UP) -> str:
    digits = Decimal(number + 0.0).quantize(Decimal(10) ** -decimals, rounding, Context(prec=700))
    return f"{digits:f}".rstrip("0").rstrip(".") if decimals else f"{digits:f}"


def fewest_digits(threshold: float, column: NDArray | None = None) -> str:
    """A short threshold as it is, and a long one cut to what still divides `column` alike."""
    below = above = threshold
    if column is not None:
        below = column[column <= threshold].max(initial=-inf)
        above = column[column > threshold].min(initial=inf)

    def divides_alike(text: str) -> bool:
        return float(text) == threshold or below <= float(text) < above

    for text in (rounded(threshold, 6), f"{threshold:.6g}"):
        if isclose(float(text), threshold, rel_tol=1e-12) and divides_alike(text):
            return text
    ways = ROUND_HALF_UP, ROUND_CEILING
    texts = (rounded(threshold, decimals, way) for decimals in range(350) for way in ways)
    text = next(filter(divides_alike, texts))
    return "0" if text == "-0" else text


def j48_threshold(threshold: float, span: float) -> str:
    """Six decimals, as J48 prints; in a column whose `span` is tiny, the digits that it needs."""
    if 0 < span < TINY_RANGE and threshold:
        digits = floor(log10(abs(threshold))) - floor(log10(span)) + 7
        return f"{threshold:.{min(max(digits, 1), 17)}g}"
    return rounded(threshold, 6)


def j48_weight(weight: float) -> str:
    """Two decimals at most, as J48 prints them."""
    # The inner rounding keeps the order in which fractions were added out of the result.
    short = floor(round(100 * weight, 7) + 0.5) / 100
    if short < 1e7:
        return str(short)
    return np.format_float_scientific(short, trim="0", exp_digits=1).replace("e+", "E")
