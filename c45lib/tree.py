"""A finished tree: its nodes, with the names needed to print it and to classify with it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import floor
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from .algorithm.dividing import PREDICTING
from .algorithm.entropy import total_bits
from .algorithm.nodes import LEAF, Node, Path, Test
from .algorithm.planting import plant
from .algorithm.tolerances import EPSILON, exceeds
from .algorithm.walking import find_winners, send_down
from .options import Options
from .tables.columns import kind_of
from .tables.schema import Schema, as_labels, as_weights, require_same_rows

LINES_SHOWN = 30  # of a tree on a cell's last line


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """What `grow` and `prune` return, and what a fitted classifier keeps in `tree_`."""

    root: Node
    schema: Schema
    options: Options
    before_pruning: Tree | None = None

    @cached_property
    def n_nodes(self) -> int:
        return size_of(self.root)

    @cached_property
    def n_leaves(self) -> int:
        return self.n_nodes - sum(node.test is not None for _, node in self.root.walk())

    @cached_property
    def depth(self) -> int:
        return max(len(path) for path, _ in self.root.walk())

    def predict_proba(self, X: Any) -> NDArray:
        """A row per case and a column per class, in the order of `schema.classes`."""
        frame = self.schema.select(X)
        return np.concatenate([self.votes_for(values) for values in self.schema.blocks(frame)])

    def votes_for(self, values: NDArray) -> NDArray:
        """`predict_proba` for cases that are already encoded."""
        votes = np.zeros((values.shape[1], len(self.schema.classes)))
        if self.root.test is None:
            return votes + np.divide(self.root.class_weights, self.root.weight)
        send_down(*plant(self.schema.unlabelled(values), like=self.root), PREDICTING, votes)
        return votes

    def predict(self, X: Any) -> NDArray:
        """The most probable class of each case."""
        blocks = self.schema.blocks(self.schema.select(X))
        winners = np.concatenate([winners_of(self.votes_for(values)) for values in blocks])
        return self.schema.classes.to_numpy()[winners]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the cases that the tree gets right."""
        predicted = self.predict(X)
        labels = as_labels(y, len(predicted))
        require_same_rows(X, y)
        if (kind := kind_of(labels)) != (learned := kind_of(self.schema.classes)):
            raise ValueError(f"y holds {kind}, but the tree's classes are {learned}.")
        right = predicted == labels.to_numpy()
        return float(np.average(right, weights=as_weights(sample_weight, len(right))))

    def importances(self) -> NDArray:
        """Each attribute's share of the bits that the tree's tests save on its training cases."""
        saved = np.zeros(len(self.schema.attributes))
        for _, node in self.root.walk():
            if node.test:
                after = sum(total_bits(child.class_weights) for child in node.branches.values())
                saved[node.test.attribute] += max(total_bits(node.class_weights) - after, 0.0)
        return saved / saved.sum() if saved.any() else saved

    def name(self, test: Test) -> str:
        return str(self.schema.attributes[test.attribute].name)

    def outcome(self, test: Test, branch: int) -> str:
        return self.schema.attributes[test.attribute].outcome(branch, test.threshold)

    def condition(self, test: Test, branch: int) -> str:
        return f"{self.name(test)} {self.outcome(test, branch)}"

    def along(self, path: Path) -> list[Node]:
        """The nodes from the root to the end of `path`."""
        nodes = [self.root]
        for branch in path:
            test = nodes[-1].test
            if test is None or branch not in range(test.n_branches):
                raise ValueError(f"The tree has no node at {path}: branches count from 0.")
            nodes.append(nodes[-1].child(branch))
        return nodes

    def answer(self, node: Node, parent: Node) -> Any:
        """The class that a node predicts. An empty leaf takes its parent's."""
        return self.labels[(node if node.weight >= EPSILON else parent).majority]

    @cached_property
    def labels(self) -> list[Any]:
        return self.schema.classes.tolist()

    def edges(self) -> Iterator[tuple[int, Node, Test, int, Node]]:
        """(depth, parent, its test, branch, child) for every branch, empty ones too, in order."""

        def below(depth: int, node: Node) -> list[tuple[int, Node, Test, int]]:
            test = node.test
            return [(depth, node, test, b) for b in range(test.n_branches)][::-1] if test else []

        to_visit = below(0, self.root)
        while to_visit:
            depth, parent, test, branch = to_visit.pop()
            child = parent.child(branch)
            yield depth, parent, test, branch, child
            to_visit += below(depth + 1, child)

    def lines(self) -> Iterator[str]:
        def leaf(node: Node, parent: Node) -> str:
            errors = f"/{format_weight(node.errors)}" if exceeds(node.errors, 0.0) else ""
            return f": {self.answer(node, parent)} ({format_weight(node.weight)}{errors})"

        if self.root.test is None:
            yield leaf(self.root, self.root)
        for depth, parent, test, branch, child in self.edges():
            ending = "" if child.test else leaf(child, parent)
            yield "|   " * depth + self.condition(test, branch) + ending

    def to_text(self) -> str:
        """J48's branch lines. A leaf shows (cases) or (cases/errors)."""
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        shown = list(islice(self.lines(), LINES_SHOWN))
        if self.n_nodes - 1 > LINES_SHOWN:
            shown.append(f"... {self.n_nodes - 1 - LINES_SHOWN:,} more lines in to_text()")
        return "\n".join([f"Tree (nodes: {self.n_nodes:,}, leaves: {self.n_leaves:,})", *shown])


def winners_of(votes: NDArray) -> NDArray:
    """The position of the most probable class in each row."""
    winners = np.empty(len(votes), np.int64)
    find_winners(votes, winners)
    return winners


def size_of(node: Node) -> int:
    """How many nodes a subtree has, counting its root and its empty leaves."""
    tests = node.records[["attribute", "n_branches", "first_child", "n_children"]]
    size, to_visit = 1, [node.index] if node.test else []
    while to_visit:
        attribute, n_branches, first, count = tests.item(to_visit.pop())
        if attribute != LEAF:
            size += n_branches
            to_visit += range(first, first + count)
    return size


def format_weight(weight: float) -> str:
    """Two decimals at most, as J48 prints them."""
    # The inner rounding keeps the order in which fractions were added out of the result.
    rounded = floor(round(100 * weight, 7) + 0.5) / 100
    if rounded < 1e7:
        return str(rounded)
    return np.format_float_scientific(rounded, trim="0", exp_digits=1).replace("e+", "E")


def tree_of(model: Any) -> Tree:
    """The tree of a fitted classifier, or the tree itself."""
    if hasattr(model, "fit"):
        check_is_fitted(model)
    tree = getattr(model, "tree_", model)
    if not isinstance(tree, Tree):
        raise TypeError(f"Expected a fitted C45Classifier or a Tree, not {type(model).__name__}.")
    return tree
