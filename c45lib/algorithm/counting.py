"""Counting a node's classes for each value of its nominal attributes."""

from math import isnan

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula
from .dividing import branch_of
from .table import Table

FEW_VALUES = 32  # counting this many costs less than finding out which of them occur


def codes_of(table: Table) -> NDArray:
    """[row, nominal attribute of few values]: the value, or one past the last if unknown."""
    few = np.flatnonzero((table.n_values > 0) & (table.n_values <= FEW_VALUES))
    codes = np.empty((len(table.classes), len(few)), np.uint8)
    write_codes(codes, table.values, table.n_values, few)
    return codes


@compiled
def write_codes(codes: NDArray, values: NDArray, n_values: NDArray, few: NDArray) -> None:
    for first in range(0, len(codes), 64):  # few enough rows to stay in the cache
        for place, a in enumerate(few):
            column, out = values[a, first : first + 64], codes[first:, place]
            n_branches = n_values[a]
            for i in range(len(column)):
                out[i] = branch_of(column[i], np.nan, n_branches)


@formula
def count_few_valued(
    codes: NDArray, n_values: NDArray, rows: NDArray, weights: NDArray, classes: NDArray,
    tally: NDArray, firsts: NDArray,
) -> int:  # fmt: skip
    """Count all the attributes in `codes` in one pass. Returns the lines of `tally` used.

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
    if len(rows) > len(line_of) / 8:  # whichever is less work
        for value in range(len(line_of)):
            line_of[value] = unseen
    else:
        for row in rows:
            if not isnan(column[row]):
                line_of[int(column[row])] = unseen
    for i, row in enumerate(rows):
        if not isnan(column[row]):
            code = np.uint32(column[row])
            if line_of[code] == unseen:
                line_of[code], used = used, used + 1
                for c in range(tally.shape[1]):
                    tally[used - 1, c] = 0.0
            tally[line_of[code], classes[row]] += weights[i]
    return used
