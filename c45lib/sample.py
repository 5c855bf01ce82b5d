"""The way in to the algorithm: some cases of an encoded table, and each step as a method."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .algorithm import gain_ratio, growing, missing_values, parts, pruning, thresholds
from .algorithm.tree_array import ATTRIBUTE, CHOSEN_AT, SIZE, THRESHOLD
from .compiling import compiled, mending_cache
from .nodes import Node, Test
from .options import DEEPEST, Options

count_branches = compiled(gain_ratio.count_branches)


@dataclass(frozen=True, eq=False)
class Sample:
    table: parts.Table
    classes: NDArray  # of every row of the table
    cases: NDArray  # the rows in hand, with their weights here

    @classmethod
    def of(cls, table: parts.Table, classes: Any, weights: Any) -> Sample:
        cases = np.empty(table.values.shape[1], parts.CASE)
        cases["row"], cases["label"], cases["weight"] = np.arange(len(cases)), classes, weights
        cases = cases if np.all(weights) else cases[weights > 0]
        cases["place"] = np.arange(len(cases))
        return cls(table, classes, cases)

    @property
    def values(self) -> NDArray:
        return self.table.values

    @cached_property
    def counts(self) -> NDArray:
        return np.bincount(self.cases["label"], self.cases["weight"], self.table.n_classes) + 0.0

    @cached_property
    def order(self) -> NDArray:
        """A line for each continuous attribute."""
        continuous = np.flatnonzero(self.table.attributes["n_values"] == 0)
        order = np.empty((len(continuous), len(self.cases)), np.uint32)
        for line, attribute in enumerate(continuous):
            order[line] = thresholds.sort_cases(self.values[attribute], self.cases)
        return order

    def test(self, attribute: int, threshold: float = np.nan) -> Test:
        n_values = int(self.table.attributes["n_values"][attribute])
        return Test(attribute, n_values if np.isnan(threshold) else 2, float(threshold), 0)

    def sorted_values(self, attribute: int) -> NDArray:
        line = np.count_nonzero(self.table.attributes["n_values"][:attribute] == 0)
        return self.values[attribute].take(self.cases["row"]).take(self.order[line])

    @mending_cache
    def count(self, test: Test) -> NDArray:
        """The class counts of each branch, and last those of the unknown cases."""
        column, n_classes = self.values[test.attribute], self.table.n_classes
        return count_branches(column, self.cases, test, test.n_branches, n_classes)

    @mending_cache
    def cuts(self, min_cases: float) -> tuple[NDArray, float]:
        """The cuts of a table of one attribute, and the weight of its known cases."""
        column, order, gap = self.values[0], self.order[0], self.table.attributes["gap"][0]
        return thresholds.find_cuts(column, self.cases, order, self.counts, float(min_cases), gap)

    @mending_cache
    def contest(self, options: Options) -> tuple[list[parts.Offer], float, Test]:
        """Each attribute's offer, their average gain, and the test that wins."""
        settings = options.settings()
        offers = growing.make_offers(self.table, self.cases, self.order, settings)
        winner = gain_ratio.choose_test(self.table, offers, settings)
        return offers, gain_ratio.average_gain(self.table, offers), winner

    @mending_cache
    def divide(self, test: Test, only: int | None = None) -> dict[int, Sample]:
        """The cases of each branch that gets any, or of `only` one."""
        division = missing_values.divide(self.table, self.cases, test)
        branches = [branch for branch in division.branches.tolist() if only in (None, branch)]
        return {b: replace(self, cases=missing_values.follow(division, b)) for b in branches}

    @mending_cache
    def grow(self, options: Options, collapse: bool) -> tuple[Node, dict[int, NDArray]]:
        """The tree, and for each attribute the values on either side of its thresholds."""
        tree = growing.grow(self.table, self.cases, self.order, options.settings(), 0)
        tree[:, CHOSEN_AT] = starts = np.arange(len(tree))
        depths = starts - np.bincount(starts + tree[:, SIZE].astype(int)).cumsum()[:-1]
        if depths.max() > DEEPEST:
            raise ValueError(f"The tree is over {DEEPEST} levels deep. Set max_depth to that.")
        tests = np.flatnonzero((tree[:, SIZE] > 1) & ~np.isnan(tree[:, THRESHOLD]))
        tested, neighbours = tree[tests, ATTRIBUTE].astype(int), {}
        for attribute in set(tested.tolist()):
            cuts = tests[tested == attribute], THRESHOLD
            values = self.sorted_values(attribute)
            above = values.searchsorted(tree[cuts], "right")
            neighbours[attribute] = values[np.append(above - 1, above)]
            if not options.midpoint_thresholds:
                tree[cuts] = thresholds.observed_value(tree[cuts], values)
        if collapse:
            growing.collapse(tree)
        return Node(tree), neighbours

    @mending_cache
    def prune(self, node: Node, options: Options) -> Node:
        return Node(pruning.prune(self.table, self.cases, node.rows, options.settings()))

    @mending_cache
    def weigh(self, node: Node, options: Options) -> tuple[tuple[float, ...], str, Node]:
        """A subtree's three estimates, what pruning makes of them, and its largest branch."""
        estimates = pruning.estimates(self.table, self.cases, node.rows, options.settings())
        choice = ("leaf", "raise", "keep")[pruning.decide(*estimates)]
        return estimates, choice, Node(pruning.largest_branch(node.rows))

    @mending_cache
    def prune_on_holdout(self, node: Node) -> Node:
        tree = node.rows.copy()
        pruning.prune_on_holdout(self.table, self.cases, tree, 0)
        return Node(tree)

    @mending_cache
    def votes(self, node: Node) -> NDArray:
        votes = np.zeros((self.values.shape[1], self.table.n_classes))
        missing_values.classify(self.table, self.cases, node.voters, votes)
        return votes


@mending_cache
@compiled
def winners(votes: NDArray) -> NDArray:
    """The position of the most probable class in each row."""
    best = np.empty(len(votes), np.int64)
    for row in range(len(votes)):
        best[row] = parts.first_best(votes[row])
    return best
