"""The training table, as numbers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .tolerances import SMALLEST_GAP, TINY_RANGE


class Table(NamedTuple):
    values: NDArray  # [attribute, row]: a number, a nominal value's position, or NaN if unknown
    n_values: NDArray  # of each nominal attribute; 0 for a continuous one
    classes: NDArray  # of each row, as a position among the declared classes
    n_classes: int
    weights: NDArray

    def gaps(self) -> NDArray:
        """How far apart two values of each attribute must be for a cut to fall between them."""
        ranges = value_range(self.values) if 0 in self.n_values else np.zeros(len(self.values))
        return SMALLEST_GAP * np.where(ranges < TINY_RANGE, ranges, 1.0)


def value_range(values: NDArray) -> NDArray:
    """Largest less smallest known value along the last axis; 0 if none is known."""
    with np.errstate(over="ignore"):
        return np.fmax(np.fmax.reduce(values, axis=-1) - np.fmin.reduce(values, axis=-1), 0.0)
