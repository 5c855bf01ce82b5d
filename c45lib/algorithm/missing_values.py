"""Lesson 5: dividing and classifying cases, in fractions where a value is unknown."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled, formula
from .parts import EPSILON, Cases, Division, Table, Test
from .tree_array import Tree, counts_of, is_leaf, leaf, subtrees_of, test_of


@formula
def branch_of(value: float, test: Test) -> int:
    """The branch that a value takes, or one past the last if it is unknown."""
    if np.isnan(value):
        return test.n_branches
    return int(value) if np.isnan(test.threshold) else int(value > test.threshold)


@compiled
def divide(table: Table, cases: Cases, test: Test) -> Division:
    """Group the cases by branch, and give each branch its share of the known weight."""
    column, n = table.values[test.attribute], test.n_branches
    weights, sizes = np.zeros(n + 1), np.zeros(n + 1, np.int64)
    for case in cases:
        group = branch_of(column[case.row], test)
        weights[group] += case.weight
        sizes[group] += 1
    grouped, starts = np.empty_like(cases), np.cumsum(sizes)
    for place in range(len(cases) - 1, -1, -1):  # each group fills from its end to its start
        group = branch_of(column[cases[place].row], test)
        starts[group] -= 1
        grouped[starts[group]] = cases[place]
        grouped[starts[group]].place = place
    known = sum(weights[:n])
    shares = weights[:n] / known if known >= EPSILON else np.full(n, 1 / n)
    return Division(grouped, starts, shares * (shares > EPSILON), np.nonzero(shares)[0])


@formula
def follow(division: Division, branch: int) -> Cases:
    """The cases that go down a branch: its own, and its share of every unknown one."""
    starts, share = division.starts, division.shares[branch]
    own = division.cases[starts[branch] : starts[branch + 1]]
    unknown = division.cases[starts[-1] :]
    if share == 0 or len(unknown) == 0:
        return own
    cases = np.concatenate((own, unknown))
    cases["weight"][len(own) :] *= share
    return cases


@compiled
def classify(table: Table, cases: Cases, tree: Tree, votes: NDArray) -> None:
    """Send the cases down the tree, and add up in `votes` what the leaves say of each."""
    total = sum(counts_of(tree))
    if is_leaf(tree) or len(cases) == 0:
        for case in cases:
            for c, count in enumerate(counts_of(tree)):
                votes[case.row, c] += case.weight * count / total
        return
    division = divide(table, cases, test_of(tree))
    for branch, subtree in enumerate(subtrees_of(tree)):
        division.shares[branch] = sum(counts_of(subtree)) / total  # as in training
        judge = subtree if division.shares[branch] > 0 else leaf(counts_of(tree))
        classify(table, follow(division, branch), judge, votes)
