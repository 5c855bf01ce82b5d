"""Lists of cases that are sorted once, by a continuous attribute, and kept in order after that."""

from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula
from .table import Table

# A case carries its value and class, so that a scan reads memory in order. `place` is where its
# weight is: beside those of the node's other cases, however tall the table.
CASE = np.dtype([("value", float), ("place", np.uint32), ("label", np.uint16)], align=True)


def sorted_cases(table: Table, room: int) -> NDArray:
    """An empty line, then a list for each continuous attribute, with unknown values last.

    To rearrange a node's lists, each is written to the empty line and leaves its own empty in
    turn. So no list is copied back, and the lists start after the node's `empty_line`.
    """
    continuous = np.flatnonzero(table.n_values == 0)
    lists = np.empty((len(continuous) + 1, room), CASE)
    # Few calls for a wide table, and little memory for a tall one.
    step = max(1, 2**16 // len(table.classes))
    for first in range(0, len(continuous) or 1, step):  # once at least, to compile with the rest
        attributes = continuous[first : first + step]
        columns = table.values[attributes]
        # NaN would sort last too, but it puts numpy on a much slower path.
        rows = np.fmin(columns, np.inf, out=columns).argsort()
        fill(lists[first + 1 :], rows, attributes, table.values, table.classes)
    return lists


@compiled
def fill(
    lists: NDArray, rows: NDArray, attributes: NDArray, values: NDArray, classes: NDArray
) -> None:
    for line, a in enumerate(attributes):
        for i in range(rows.shape[1]):
            case, row = lists[line, i], np.uint32(rows[line, i])
            set_case(case, values[a, row], row, classes[row])


@formula
def next_line(lists: NDArray, line: int) -> int:
    """The line after `line`, going round from the last to the first."""
    return line + 1 if line + 1 < len(lists) else 0


@formula
def set_case(case: Any, value: float, place: Any, label: int) -> None:
    """Field by field, since numba copies a whole record a byte at a time."""
    case.value, case.place, case.label = value, place, label


@formula
def copy_cases(cases: NDArray, source: NDArray, shift: int) -> None:
    """Copy a list whose cases have all moved by `shift` places."""
    for i in range(len(source)):
        set_case(cases[i], source[i].value, source[i].place + shift, source[i].label)


@formula
def deal(
    cases: NDArray, branches: NDArray, moved_to: NDArray, starts: NDArray, turns: NDArray,
    dealt: NDArray,
) -> None:  # fmt: skip
    """Copy a node's list in order of branch, without changing its order within a branch.

    The node's i-th case took `branches[i]`, and its new place is `moved_to[i]`.
    """
    first = starts[0]
    for branch in range(len(turns)):
        turns[branch] = starts[branch]
    for case in cases:
        i = np.uint32(case.place - first)
        turn = turns[branches[i]]
        turns[branches[i]] = turn + 1
        set_case(dealt[turn], case.value, moved_to[i], case.label)


@formula
def deal_in_two(cases: NDArray, moved_to: NDArray, starts: NDArray, dealt: NDArray) -> None:
    """`deal` for the usual two branches, where it can be done much faster."""
    first, middle = starts[0], starts[1]
    left, right = np.uint64(first), np.uint64(middle)
    for case in cases:
        place = moved_to[np.uint32(case.place - first)]
        goes_right = np.uint64(place >= middle)
        set_case(dealt[left + goes_right * (right - left)], case.value, place, case.label)
        left, right = left + np.uint64(1) - goes_right, right + goes_right


@formula
def merge(
    first: NDArray, first_shift: int, second: NDArray, second_shift: int, merged: NDArray
) -> None:
    """Merge two sorted lists, unknown values last. The cases of each move by its shift."""
    i = j = np.uint64(0)
    while i < len(first) and j < len(second):
        from_first = (first[i].value <= second[j].value) | isnan(second[j].value)
        case = first[i] if from_first else second[j]
        shift = first_shift if from_first else second_shift
        set_case(merged[i + j], case.value, case.place + shift, case.label)
        i, j = i + np.uint64(from_first), j + np.uint64(not from_first)
    copy_cases(merged[i + j :], first[i:], first_shift)
    copy_cases(merged[i + j :], second[j:], second_shift)
