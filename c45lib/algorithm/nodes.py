"""What a tree is made of."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from math import nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .tolerances import majority

Path = tuple[int, ...]  # the branches taken from the root

# The columns of a packed tree. The class weights follow.
ATTRIBUTE, THRESHOLD, BRANCH, SIZE, WEIGHT, CLASS_WEIGHTS = range(6)


class Test(NamedTuple):
    """A question about one attribute. Branch 0 of a continuous test is "<= threshold"."""

    attribute: int
    n_branches: int
    threshold: float = nan  # not a number for a nominal attribute
    grown_at: Path = ()  # identifies the test, wherever pruning moves it


class Node:
    """A leaf, or a test with its branches. A node is never changed once it is in a tree.

    Branches that no case took are left out of `branches`, so a test on an attribute with
    thousands of values costs no more than its cases do.
    """

    __slots__ = ("class_weights", "weight", "errors", "test", "branches", "packed")

    def __init__(
        self,
        class_weights: list[float],
        test: Test | None = None,
        branches: dict[int, Node] | None = None,
    ) -> None:
        self.class_weights = class_weights
        self.weight = sum(class_weights)
        self.errors = self.weight - max(class_weights)  # as a leaf, on its training cases
        self.test = test
        self.branches = dict(sorted(branches.items())) if branches else {}
        self.packed: bytes | None = None

    @property
    def majority(self) -> int:
        return majority(self.class_weights)

    def child(self, branch: int) -> Node:
        """The node at the end of a branch: an empty leaf if no case went that way."""
        return self.branches.get(branch) or Node([0.0] * len(self.class_weights))

    def walk(self) -> Iterator[tuple[Path, Node]]:
        """This node and all that are stored below it, parents first."""
        to_visit: list[tuple[Path, Node]] = [((), self)]
        while to_visit:
            path, node = to_visit.pop()
            yield path, node
            if node.test:
                to_visit += [((*path, b), child) for b, child in reversed(node.branches.items())]

    def __reduce__(self) -> tuple[Any, ...]:
        # As a list, since pickle would otherwise recurse several times for each level.
        return unlist, ([(n.class_weights, n.test, list(n.branches)) for _, n in self.walk()],)


def unlist(listed: list[tuple[list[float], Test | None, list[int]]]) -> Node:
    """Rebuild a tree from the list that `Node.__reduce__` made."""
    built: list[Node] = []
    for class_weights, test, branches in reversed(listed):
        built.append(Node(class_weights, test, {branch: built.pop() for branch in branches}))
    return built[0]


def pack(node: Node) -> NDArray:
    """The subtree as an array for compiled code to walk: a row per node, parents first."""
    row = struct.Struct(f"{CLASS_WEIGHTS + len(node.class_weights)}d")
    return np.frombuffer(packed_rows(node, 0, row)).reshape(-1, row.size // 8)


def packed_rows(node: Node, branch: int, row: struct.Struct) -> bytes:
    if node.test is None:
        return row.pack(-1, nan, branch, 1, node.weight, *node.class_weights)
    below = node.packed
    if below is None:
        # Pruning packs ever larger subtrees, so each keeps its rows until its parent has them.
        parts = []
        for b, child in node.branches.items():
            parts.append(packed_rows(child, b, row))
            child.packed = None
        below = node.packed = b"".join(parts)
    test, size = node.test, 1 + len(below) // row.size
    head = row.pack(test.attribute, test.threshold, branch, size, node.weight, *node.class_weights)
    return head + below
