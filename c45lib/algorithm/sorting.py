"""Lists of cases that are sorted once, by a continuous attribute, and kept in order after that."""

from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula
from .table import Table

# A case carries its value and class with it. In a tall table, fetching them from its row
# would take longer than scoring it.
CASE = np.dtype([("value", float), ("row", np.uint32), ("label", np.uint16)], align=True)


def sorted_cases(table: Table, room: int) -> NDArray:
    """A list for each continuous attribute, with unknown values last and `room` for cases."""
    continuous = np.flatnonzero(table.n_values == 0)
    lists = np.empty((len(continuous), room), CASE)
    # Few calls for a wide table, and little memory for a tall one.
    step = max(1, 2**16 // len(table.classes))
    for first in range(0, len(continuous) or 1, step):  # once at least, to compile with the rest
        attributes = continuous[first : first + step]
        columns = table.values[attributes]
        # NaN would sort last too, but it puts numpy on a much slower path.
        rows = np.fmin(columns, np.inf, out=columns).argsort()
        fill(lists[first:], rows, attributes, table.values, table.classes)
    return lists


@compiled
def fill(
    lists: NDArray, rows: NDArray, attributes: NDArray, values: NDArray, classes: NDArray
) -> None:
    for line, a in enumerate(attributes):
        for i in range(rows.shape[1]):
            case, row = lists[line, i], np.uint32(rows[line, i])
            case.value, case.row, case.label = values[a, row], row, classes[row]


@formula
def copy_case(case: Any, source: Any) -> None:
    """Field by field, since numba copies a whole record a byte at a time."""
    case.value, case.row, case.label = source.value, source.row, source.label


@formula
def copy_cases(cases: NDArray, source: NDArray) -> None:
    for i in range(len(source)):
        copy_case(cases[i], source[i])


@formula
def deal(
    cases: NDArray, row_branch: NDArray, starts: NDArray, places: NDArray, spare: NDArray
) -> None:
    """Put `cases` in order of branch, without changing their order within a branch."""
    for branch in range(len(places)):
        places[branch] = starts[branch] - starts[0]
    copy_cases(spare, cases)
    for i in range(len(cases)):
        branch = row_branch[spare[i].row]
        copy_case(cases[places[branch]], spare[i])
        places[branch] += 1


@formula
def deal_in_two(cases: NDArray, row_branch: NDArray, spare: NDArray) -> None:
    """`deal` for the usual two branches, where it can be done much faster."""
    first = second = np.uint64(0)
    for i in range(len(cases)):
        value, row, label = cases[i].value, cases[i].row, cases[i].label
        branch = np.uint64(row_branch[row])
        for case in (cases[first], spare[second]):  # only the place that moves on keeps it
            case.value, case.row, case.label = value, row, label
        first, second = first + np.uint64(1) - branch, second + branch
    copy_cases(cases[first:], spare[:second])


@formula
def merge(first: NDArray, second: NDArray, merged: NDArray) -> None:
    """Merge two sorted lists, keeping unknown values last. `second` may lie at the end of it."""
    i = j = np.uint64(0)
    while i < len(first) and j < len(second):
        from_first = (first[i].value <= second[j].value) | isnan(second[j].value)
        copy_case(merged[i + j], first[i] if from_first else second[j])
        i, j = i + np.uint64(from_first), j + np.uint64(not from_first)
    copy_cases(merged[i + j :], first[i:] if i < len(first) else second[j:])
