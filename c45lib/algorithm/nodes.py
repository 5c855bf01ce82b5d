"""What a tree is made of: an array of records for the loops, and `Node` to look at one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .tolerances import majority

LEAF = -1  # in place of an attribute
NONE = -1  # in place of a node
Path = tuple[int, ...]  # the branches taken from the root

NODE = np.dtype(
    [
        # The test. Branch 0 of a continuous one is "<= threshold"; a nominal one has NaN.
        ("attribute", np.int32),
        ("n_branches", np.int32),
        ("threshold", float),
        ("chosen_at", np.int32),  # the node where it was chosen, wherever pruning moves it
        # Children sit side by side, in order of branch. A branch that no case took has none,
        # so a test with thousands of values costs no more than its cases do.
        ("first_child", np.int32),
        ("n_children", np.int32),
        ("branch", np.int32),
        ("weight", float),
        ("errors", float),  # as a leaf, on its own cases
        # The rest only matters to a `WorkingTree`.
        ("was", np.int32),  # the node that this one is a fresh copy of
        ("is_divided", bool),  # its children were counted from the cases that it has now
        ("start", np.uint32),  # where its cases are
        ("stop", np.uint32),
        ("unknown_start", np.uint32),  # where its parent's unknown cases are
        ("unknown_stop", np.uint32),
        ("free", np.uint32),  # nothing from here on is in use by it or its ancestors
        ("home", np.uint32),  # where its cases and the unknown ones will be gathered
        ("empty_line", np.int32),  # among the sorted lists, along its own stretch
        ("estimate", float),  # of the errors of its subtree, once that is pruned
        ("share", float),  # of those unknown cases, until they have joined its own
    ],
    align=True,
)


def copy_of(records: NDArray) -> NDArray:
    """As bytes, since numpy copies records a field at a time."""
    return records.view(np.uint8).copy().view(NODE)


class Test(NamedTuple):
    """A question about one attribute."""

    attribute: int
    n_branches: int
    threshold: float
    chosen_at: int = NONE


class Node:
    """One node of a finished tree, and the way to those below it. NONE is an empty leaf."""

    def __init__(self, records: NDArray, all_class_weights: NDArray, index: int) -> None:
        self.records, self.all_class_weights, self.index = records, all_class_weights, index
        self.test: Test | None = None
        self.children, self.branch, self.weight, self.errors = range(0), 0, 0.0, 0.0
        if index != NONE:
            *test, first, count, self.branch, self.weight, self.errors = records.item(index)[:9]
            if test[0] != LEAF:
                self.test, self.children = Test(*test), range(first, first + count)

    @cached_property
    def class_weights(self) -> list[float]:
        return (self.all_class_weights[self.index] * (self.index != NONE)).tolist()

    @cached_property
    def majority(self) -> int:
        return majority(self.class_weights)

    @cached_property
    def branches(self) -> dict[int, Node]:
        """The children that have cases, by branch."""
        children = (Node(self.records, self.all_class_weights, i) for i in self.children)
        return {child.branch: child for child in children}

    def child(self, branch: int) -> Node:
        """The node at the end of a branch: an empty leaf if no case went that way."""
        return self.branches.get(branch) or Node(self.records, self.all_class_weights, NONE)

    def walk(self) -> Iterator[tuple[Path, Node]]:
        """This node and all below it that have cases, parents first."""
        to_visit: list[tuple[Path, Node]] = [((), self)]
        while to_visit:
            path, node = to_visit.pop()
            yield path, node
            if node.test:
                to_visit += [((*path, b), child) for b, child in reversed(node.branches.items())]

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.records, self.all_class_weights, self.index)
