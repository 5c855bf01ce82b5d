"""One node of the algorithm's array, as an object to walk."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .algorithm import tree_array
from .algorithm.parts import Test, first_best
from .algorithm.tree_array import ATTRIBUTE, BRANCH, CHOSEN_AT, COUNTS, N_BRANCHES, SIZE

Path = tuple[int, ...]  # the branches taken from the root
STATED = -1  # as CHOSEN_AT, marks a leaf whose class was set by hand. That is its ATTRIBUTE.


class Node:
    def __init__(self, rows: NDArray) -> None:
        self.rows, self.test = rows, None if tree_array.is_leaf(rows) else tree_array.test_of(rows)
        self.class_weights: list[float] = rows[0, COUNTS:].tolist()
        self.weight = sum(self.class_weights)
        stated = rows[0, CHOSEN_AT] == STATED
        self.majority = int(rows[0, ATTRIBUTE]) if stated else first_best(rows[0, COUNTS:])
        self.errors = self.weight - self.class_weights[self.majority]

    @classmethod
    def leaf(cls, counts: NDArray, stated: int | None = None) -> Node:
        rows = tree_array.leaf(counts)
        if stated is not None and (stated != first_best(counts) or not counts.any()):
            rows[0, [CHOSEN_AT, ATTRIBUTE]] = STATED, stated
        return cls(rows)

    @classmethod
    def join(cls, counts: NDArray, test: Test, branches: dict[int, Node]) -> Node:
        subtrees = [node.rows for node in branches.values()]
        return cls(tree_array.node(counts, test, np.array([*branches]), subtrees))

    @cached_property
    def branches(self) -> dict[int, Node]:
        """The children that have cases, by branch."""
        children, start = {}, 1
        while self.test and start < len(self.rows):
            stop = start + int(self.rows[start, SIZE])
            children[int(self.rows[start, BRANCH])], start = Node(self.rows[start:stop]), stop
        return children

    def child(self, branch: int) -> Node:
        """The node at the end of a branch. If no case went there, it answers as this one would."""
        if branch in self.branches:
            return self.branches[branch]
        empty = Node.leaf(np.zeros(len(self.class_weights)))
        empty.majority, empty.voters = self.majority, self.rows[:1]
        return empty

    def walk(self, path: Path = (), empty: bool = False) -> Iterator[tuple[Path, Node]]:
        """This node and all below it, parents first, with or without the `empty` leaves."""
        yield path, self
        for branch in range(self.test.n_branches) if empty and self.test else self.branches:
            yield from self.child(branch).walk((*path, branch), empty)

    @cached_property
    def size(self) -> int:
        """The nodes from here down, with the empty leaves. Rows under a leaf do not count."""
        starts, n_branches = np.arange(len(self.rows)), self.rows[:, N_BRANCHES]
        hidden_until = np.maximum.accumulate((starts + self.rows[:, SIZE]) * (n_branches == 0))
        return int(1 + n_branches[0] + n_branches[1:][hidden_until[:-1] <= starts[1:]].sum())

    @cached_property
    def voters(self) -> NDArray:
        """The rows to classify with, in which a stated class has all of its leaf's weight."""
        rows = self.rows.copy()
        for row in np.flatnonzero(rows[:, CHOSEN_AT] == STATED):
            counts = rows[row, COUNTS:]
            counts[:] = max(counts.sum(), 1e-12) * (np.arange(len(counts)) == rows[row, ATTRIBUTE])
        return rows

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.rows,)
