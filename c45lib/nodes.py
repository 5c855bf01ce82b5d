"""One node of the algorithm's array, as an object to walk."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .algorithm import missing_values, tree_array
from .algorithm.parts import Test, first_best
from .algorithm.tree_array import BRANCH, COUNTS, N_BRANCHES, SIZE

Path = tuple[int, ...]  # the branches taken from the root
UNSAID = -1


class Node:
    """The top row of `rows`. `stated` has a class for each row, if someone has set them by hand."""

    def __init__(self, rows: NDArray, stated: NDArray | None = None) -> None:
        self.rows, self.stated = rows, stated
        self.test = None if tree_array.is_leaf(rows) else tree_array.test_of(rows)
        self.class_weights: list[float] = rows[0, COUNTS:].tolist()
        self.weight = sum(self.class_weights)

    @classmethod
    def leaf(cls, counts: NDArray) -> Node:
        return cls(tree_array.leaf(counts))

    @classmethod
    def join(cls, counts: NDArray, test: Test, branches: dict[int, Node]) -> Node:
        subtrees = [node.rows for node in branches.values()]
        return cls(tree_array.node(counts, test, np.array([*branches]), subtrees))

    @property
    def answers(self) -> bool:
        """Has it a class of its own? An empty leaf has not, unless one was stated."""
        return self.weight > 0 or self.stated is not None

    @property
    def mix(self) -> list[float]:
        """The probability that it gives each class."""
        counts = self.voters[0, COUNTS:]
        return (counts / counts.sum()).tolist()

    @cached_property
    def majority(self) -> int:
        """The class that it answers: the heaviest, and of equals the one declared first."""
        if self.stated is not None and self.stated[0] != UNSAID:
            return int(self.stated[0])
        return first_best(self.rows[0, COUNTS:])

    @property
    def errors(self) -> float:
        return self.weight - self.class_weights[self.majority]

    @cached_property
    def branches(self) -> dict[int, Node]:
        """The children that have cases, by branch."""
        children, start = {}, 1
        while self.test and start < len(self.rows):
            span = slice(start, start := start + int(self.rows[start, SIZE]))
            stated = None if self.stated is None else self.stated[span]
            children[int(self.rows[span.start, BRANCH])] = Node(self.rows[span], stated)
        return children

    def child(self, branch: int) -> Node:
        """The node at the end of a branch: an empty leaf if no case went that way."""
        return self.branches.get(branch) or Node.leaf(np.zeros(len(self.class_weights)))

    def shares(self, case: NDArray) -> dict[int, float]:
        """The fraction of an encoded case that each branch gets."""
        if self.test is None:
            return {}
        branch = missing_values.branch_of(case[self.test.attribute], self.test)
        if branch < self.test.n_branches:
            return {branch: 1.0}
        return {b: node.weight / self.weight for b, node in self.branches.items() if node.weight}

    def walk(self) -> Iterator[tuple[Path, Node]]:
        """This node and all below it that have cases, parents first."""
        to_visit: list[tuple[Path, Node]] = [((), self)]
        while to_visit:
            path, node = to_visit.pop()
            yield path, node
            to_visit += [((*path, b), child) for b, child in reversed(node.branches.items())]

    @cached_property
    def size(self) -> int:
        """The nodes from here down, with the empty leaves. Rows under a leaf do not count."""
        starts, n_branches = np.arange(len(self.rows)), self.rows[:, N_BRANCHES]
        hidden_until = np.maximum.accumulate((starts + self.rows[:, SIZE]) * (n_branches == 0))
        return int(1 + n_branches[0] + n_branches[1:][hidden_until[:-1] <= starts[1:]].sum())

    @cached_property
    def voters(self) -> NDArray:
        """The rows to classify with. A leaf with a stated class that is not its own says that."""
        rows = self.rows if self.stated is None else self.rows.copy()
        for row, stated in enumerate([] if self.stated is None else self.stated):
            counts = rows[row, COUNTS:]
            if stated != UNSAID and (stated != first_best(counts) or not counts.any()):
                counts[:] = max(counts.sum(), 1e-12) * (np.arange(len(counts)) == stated)
        return np.require(rows, requirements="W")  # joblib may have mapped it read-only

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.rows, self.stated)
