"""The table as numbers, and the cases that reach one node."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula
from .gain_ratio import find_many_valued
from .nodes import Path
from .tolerances import SMALLEST_GAP, TINY_RANGE

WORTH_SORTING = 48  # a branch with under 1/48 of its parent's cases is quicker to sort afresh


def value_range(column: NDArray) -> float:
    """Largest less smallest known value; 0 if none is known."""
    return float(np.nan_to_num(float(np.fmax.reduce(column)) - float(np.fmin.reduce(column))))


class Table:
    """`values[a, row]` is a number, a nominal value's position, or NaN when unknown.

    `n_values[a]` counts a nominal attribute's values, and is 0 for a continuous one.
    """

    def __init__(self, values: NDArray, n_values: NDArray, classes: NDArray, n_classes: int):
        self.values, self.n_values = values, n_values
        self.classes, self.n_classes = classes, n_classes
        self.continuous = np.flatnonzero(n_values == 0)
        self.many_valued = find_many_valued(n_values, len(classes))
        self.sorted_columns: dict[int, NDArray] = {}
        # Working space for the compiled loops, which would otherwise ask for it at every node.
        self.weight_of = np.empty(len(classes))
        self.marked = np.zeros(len(classes), np.uint8)
        self.cuts = np.empty((3, len(classes)))

    @cached_property
    def gaps(self) -> NDArray:
        """How far apart two values of each attribute must be for a cut to fall between them."""
        ranges = np.array([value_range(column) for column in self.values])
        return SMALLEST_GAP * np.where(ranges < TINY_RANGE, ranges, 1.0)

    @cached_property
    def is_complete(self) -> bool:
        return not np.isnan(self.values.min())

    def sorted_column(self, attribute: int) -> NDArray:
        if attribute not in self.sorted_columns:
            self.sorted_columns[attribute] = np.sort(self.values[attribute])
        return self.sorted_columns[attribute]

    def cases(self, weights: NDArray) -> Cases:
        """All of the rows, as the root sees them."""
        class_weights = np.bincount(self.classes, weights, self.n_classes).tolist()
        return Cases(self, (), class_weights, np.arange(len(weights), dtype=np.uint32), weights)


class Cases:
    """Rows of the table, each with the weight that it has at this node."""

    __slots__ = ("table", "path", "class_weights", "rows", "weights", "fractions", "order")

    def __init__(
        self, table: Table, path: Path, class_weights: list[float], rows: NDArray, weights: NDArray
    ) -> None:
        self.table, self.path, self.class_weights = table, path, class_weights
        self.rows, self.weights = rows, weights
        # Most branches are leaves, which need neither of these to be worked out.
        self.fractions: tuple[NDArray, NDArray, float] | None = None  # unknown cases, and share
        self.order: NDArray | None = None  # the parent's `sorted_rows`, until it has its own

    def members(self) -> tuple[NDArray, NDArray]:
        """The rows and their weights, fractional cases included."""
        if self.fractions:
            self.rows, self.weights = with_fractions(self.rows, self.weights, *self.fractions)
            self.fractions = None
        return self.rows, self.weights

    def sorted_rows(self) -> NDArray:
        """The rows in the order of each continuous attribute, unknown values last.

        The root sorts. A branch inherits the order, and strikes out the rows it lacks.
        """
        table, rows, inherited = self.table, self.members()[0], self.order
        self.order = np.empty((len(table.continuous), len(rows)), np.uint32)
        if inherited is not None and inherited.shape[1] <= WORTH_SORTING * len(rows):
            keep_rows(inherited, rows, table.marked, self.order)
        else:
            step = max(1, 2**18 // len(rows))  # a few columns at a time, to bound the memory
            for first in range(0, len(table.continuous), step):
                block = table.values[table.continuous[first : first + step, None], rows]
                block[np.isnan(block)] = np.inf  # NaN puts numpy on a much slower sort
                self.order[first : first + step] = rows[block.argsort()]
        return self.order


@formula
def with_fractions(
    rows: NDArray, weights: NDArray, unknown_rows: NDArray, unknown_weights: NDArray, share: float
) -> tuple[NDArray, NDArray]:
    """A branch's own cases, and its share of each case whose value is unknown."""
    return np.concatenate((rows, unknown_rows)), np.concatenate((weights, unknown_weights * share))


@compiled
def keep_rows(order: NDArray, rows: NDArray, marked: NDArray, kept: NDArray) -> None:
    """Copy each line of `order` to `kept`, leaving out whatever is not in `rows`."""
    for row in rows:
        marked[row] = 1
    for line in range(len(order)):
        n = np.uint64(0)
        for i in range(order.shape[1]):
            if n == len(rows):
                break
            kept[line, n] = order[line, i]  # written over next time unless it is marked
            n += marked[order[line, i]]
    for row in rows:
        marked[row] = 0
