"""Counting a node's classes for each value of its nominal attributes."""

from math import isnan

import numpy as np
from numpy.typing import NDArray

from .compiling import formula
from .table import FEW_VALUES


@formula
def count_few_valued(
    codes: NDArray, n_values: NDArray, rows: NDArray, weights: NDArray, classes: NDArray,
    tally: NDArray, firsts: NDArray,
) -> int:  # fmt: skip
    """Count all the attributes in `Table.codes` in one pass. Returns the lines of `tally` used.

    Each attribute has a line per value, then one for unknown.
    """
    cells, width = tally.reshape(-1), np.uint32(tally.shape[1])
    attribute = used = 0
    for n in n_values:
        if 0 < n <= FEW_VALUES:
            firsts[attribute], attribute, used = used * width, attribute + 1, used + n + 1
    for cell in range(used * width):
        cells[cell] = 0.0
    for i in range(len(rows) if used else 0):
        case, of_class, weight = codes[rows[i]], cells[classes[rows[i]] :], weights[i]
        for attribute in range(len(case)):
            of_class[firsts[attribute] + case[attribute] * width] += weight
    return used


@formula
def count_many_valued(
    column: NDArray, rows: NDArray, weights: NDArray, classes: NDArray, tally: NDArray,
    line_of: NDArray,
) -> int:  # fmt: skip
    """Count one attribute, with a line only for the values that occur. Returns the lines used."""
    used, unseen = 0, len(line_of)
    for row in rows:
        if not isnan(column[row]):
            line_of[int(column[row])] = unseen
    for i, row in enumerate(rows):
        if not isnan(column[row]):
            value = int(column[row])
            if line_of[value] == unseen:
                line_of[value], used = used, used + 1
                for c in range(tally.shape[1]):
                    tally[used - 1, c] = 0.0
            tally[line_of[value], classes[row]] += weights[i]
    return used
