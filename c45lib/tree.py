"""A finished tree: its nodes, with the names needed to print it and to classify with it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from .algorithm.entropy import entropy, gain
from .algorithm.parts import EPSILON
from .nodes import Node, Path, Test
from .options import Options
from .sample import winners
from .tables.columns import kind_of
from .tables.digits import fewest_digits, j48_threshold, j48_weight
from .tables.inputs import as_labels, as_weights, require_same_rows
from .tables.schema import Schema

LINES_SHOWN = 30  # of a tree on a cell's last line


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """What `grow` and `prune` return, and what a fitted classifier keeps in `tree_`."""

    root: Node
    schema: Schema
    options: Options
    neighbours: dict[int, NDArray]  # by attribute, the training values around its thresholds
    before_pruning: Tree | None = None
    printed: dict[Any, str] = field(default_factory=dict)  # thresholds, once worked out

    @property
    def n_nodes(self) -> int:
        return self.root.size

    @cached_property
    def n_leaves(self) -> int:
        return self.n_nodes - sum(node.test is not None for _, node in self.root.walk())

    @cached_property
    def depth(self) -> int:
        return max(len(path) for path, _ in self.root.walk())

    @cached_property
    def labels(self) -> list[Any]:
        return self.schema.classes.tolist()

    def predict_proba(self, X: Any) -> NDArray:
        """A row per case and a column per class, in the order of `schema.classes`."""
        blocks = self.schema.blocks(self.schema.select(X))
        return np.concatenate([self.schema.sample(values).votes(self.root) for values in blocks])

    def predict(self, X: Any) -> NDArray:
        """The most probable class of each case."""
        return self.schema.classes.to_numpy()[winners(self.predict_proba(X))]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the cases that the tree gets right."""
        predicted = winners(self.predict_proba(X))
        labels = as_labels(y, len(predicted))
        require_same_rows(X=X, y=y, sample_weight=sample_weight)
        if (kind := kind_of(labels)) != (learned := kind_of(self.schema.classes)):
            raise ValueError(f"y holds {kind}, but the tree's classes are {learned}.")
        actual = self.schema.classes_of(labels, len(labels))
        if (actual < 0).all() and labels.nunique() > 1:
            raise ValueError(f"y has none of the tree's classes, {self.labels}.")
        weights = as_weights(sample_weight, len(actual))
        return float(np.average(predicted == actual, weights=weights))

    def importances(self) -> NDArray:
        """Each attribute's share of the bits that the tree's tests save on its training cases."""
        saved = np.zeros(len(self.schema.attributes))
        for _, node in self.root.walk():
            if node.test:
                branches = np.array([child.class_weights for child in node.branches.values()])
                saved[node.test.attribute] += gain(entropy(branches.sum(axis=0)), branches, 1.0)
        return saved / saved.sum() if saved.any() else saved

    def name(self, test: Test) -> str:
        return str(self.schema.attributes[test.attribute].name)

    def threshold(self, test: Test, *values: float) -> str:
        """With the fewest digits that send the training values, and these, the same way."""
        if (key := (test.attribute, test.threshold, *values)) not in self.printed:
            column = np.append(self.neighbours[test.attribute], values)
            self.printed[key] = fewest_digits(test.threshold, column)
        return self.printed[key]

    def outcome(self, test: Test, branch: int, *values: float) -> str:
        threshold = "" if np.isnan(test.threshold) else self.threshold(test, *values)
        return self.schema.attributes[test.attribute].outcome(branch, threshold)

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

    def lines(self) -> Iterator[str]:
        for path, node in self.root.walk(empty=True):
            line = "|   " * (len(path) - 1)
            if path and (test := self.along(path)[-2].test):
                attribute = self.schema.attributes[test.attribute]
                shown = "" if attribute.values else j48_threshold(test.threshold, attribute.span)
                line += f"{attribute.name} {attribute.outcome(path[-1], shown)}"
            if node.test is None:
                errors = f"/{j48_weight(node.errors)}" if node.errors > EPSILON else ""
                line += f": {self.labels[node.majority]} ({j48_weight(node.weight)}{errors})"
            if line:
                yield line

    def to_text(self) -> str:
        """J48's branch lines. A leaf shows (cases) or (cases/errors)."""
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        shown = list(islice(self.lines(), LINES_SHOWN))
        if self.n_nodes - 1 > LINES_SHOWN:
            shown.append(f"... {self.n_nodes - 1 - LINES_SHOWN:,} more lines in to_text()")
        return "\n".join([f"Tree (nodes: {self.n_nodes:,}, leaves: {self.n_leaves:,})", *shown])


def tree_of(model: Any) -> Tree:
    """The tree of a fitted classifier, or the tree itself."""
    if hasattr(model, "fit") and not hasattr(model, "tree_"):
        check_is_fitted(model)
    if not isinstance(tree := getattr(model, "tree_", model), Tree):
        raise TypeError(f"Expected a fitted C45Classifier or a Tree, not {type(tree).__name__}.")
    return tree
