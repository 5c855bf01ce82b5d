"""Lesson 5: dividing and classifying cases, in fractions where a value is unknown."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled, formula
from .parts import EPSILON, Cases, Division, Table, Test
from .tree_array import Tree, counts_of, is_leaf, leaf, subtrees_of, test_of


@formula
def branch_of(value: float, test: Test) -> int:
    """The branch that a value takes, or one past the last if it is unknown."""
    if np.isnan(test.threshold):  # a nominal test. No comparison with NaN is true.
        return int(value if value < test.n_branches else float(test.n_branches))
    return (value > test.threshold) + 2 * np.isnan(value)


@formula
def group_by_branch(column: NDArray, cases: Cases, test: Test) -> tuple[Cases, NDArray, NDArray]:
    """The cases in order of branch, and the start and the weight of each group."""
    weights, sizes = np.zeros(test.n_branches + 1), np.zeros(test.n_branches + 1, np.int64)
    for case in cases:
        group = branch_of(column[case.row], test)
        weights[group] += case.weight
        sizes[group] += 1
    grouped, starts = np.empty_like(cases), np.cumsum(sizes)
    for place in range(len(cases) - 1, -1, -1):  # each group fills from its end to its start
        group = branch_of(column[cases[place].row], test)
        starts[group] -= 1
        case, copy = cases[place], grouped[starts[group]]
        copy.weight, copy.row, copy.place, copy.label = case.weight, case.row, place, case.label
    return grouped, starts, weights


@compiled
def divide(table: Table, cases: Cases, test: Test) -> Division:
    """Group the cases by branch, and give each branch its share of the known weight."""
    grouped, starts, weights = group_by_branch(table.values[test.attribute], cases, test)
    known, n = sum(weights[:-1]), test.n_branches
    shares = weights[:-1] / known if known >= EPSILON else np.full(n, 1 / n)
    branches = np.nonzero(shares)[0]  # the numbers of those that get any cases
    shares = shares * (shares > EPSILON)  # a tiny share is a rounding error, and becomes 0
    return Division(grouped, starts, shares, branches)


@compiled
def follow(division: Division, branch: int) -> Cases:
    """The cases that go down a branch: its own, and its share of every unknown one."""
    starts, share = division.starts, division.shares[branch]
    own = division.cases[starts[branch] : starts[branch + 1]]
    unknown = division.cases[starts[-1] :]
    if share == 0 or len(unknown) == 0:
        return own
    cases = np.concatenate((own, unknown))
    for case in cases[len(own) :]:
        case.weight *= share
    return cases


@compiled
def classify(table: Table, cases: Cases, tree: Tree, chances: NDArray) -> None:
    """Send the cases down the tree, and add up in `chances` what the leaves say of each."""
    total = sum(counts_of(tree))
    if is_leaf(tree) or len(cases) == 0:
        for case in cases:
            for c, count in enumerate(counts_of(tree)):
                chances[case.row, c] += case.weight / total * count
        return
    division = divide(table, cases, test_of(tree))
    for branch, subtree in enumerate(subtrees_of(tree)):
        division.shares[branch] = sum(counts_of(subtree)) / total  # as in training
        judge = subtree if division.shares[branch] > 0 else leaf(counts_of(tree))
        classify(table, follow(division, branch), judge, chances)
