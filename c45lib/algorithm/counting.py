"""Counting a node's classes for each value of its nominal attributes."""

from math import isnan

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula
from .dividing import branch_of
from .table import Table

FEW_VALUES = 32  # counting this many costs less than finding out which of them occur


def find_few_valued(n_values: NDArray) -> NDArray:
    """Which attributes are nominal, with few enough values to be counted together."""
    return (n_values > 0) & (n_values <= FEW_VALUES)


def codes_of(table: Table, few: NDArray) -> NDArray:
    """[row, attribute among `few`]: the branch that the row takes at that attribute's test."""
    codes = np.empty((len(table.classes), few.sum()), np.uint8)
    write_codes(codes, table.values, table.n_values, np.flatnonzero(few))
    return codes


def tally_starts(table: Table, few: NDArray) -> NDArray:
    """The cell of the tally where each of `few` starts, and where the last one ends.

    Each has a line per value, then one for unknown. A line has a cell per class.
    """
    return np.cumsum(np.append(0, table.n_values[few] + 1) * table.n_classes, dtype=np.uint32)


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
    codes: NDArray, rows: NDArray, weights: NDArray, classes: NDArray, tally: NDArray,
    firsts: NDArray,
) -> int:  # fmt: skip
    """Count all the attributes in `codes` in one pass. Returns the lines of `tally` used."""
    cells, width, used = tally.reshape(-1), np.uint32(tally.shape[1]), firsts[-1]
    for cell in range(used):
        cells[cell] = 0.0
    for i in range(len(rows) if used else 0):
        case, of_class, weight = codes[rows[i]], cells[classes[rows[i]] :], weights[i]
        for attribute in range(len(case)):
            of_class[firsts[attribute] + case[attribute] * width] += weight
    return used // width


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
