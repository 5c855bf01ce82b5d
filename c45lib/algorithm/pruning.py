"""Lesson 6: pruning by estimated errors, and by errors on a pruning set."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled, formula
from . import tree_array
from .missing_values import divide, follow
from .parts import EPSILON, Cases, Settings, Table, at_least, count_classes, first_best
from .tree_array import Tree, counts_of, is_leaf, leaf, node, subtrees_of, test_of

PRUNING_SLACK = 0.1  # the simpler tree wins unless it is this many errors worse
LEAF, RAISE, KEEP = range(3)


@formula
def upper_limit(n: float, errors: float, z: float) -> float:
    """The most errors that `n` cases plausibly stand for: n times U."""
    h = errors + 0.5
    if h >= n:  # a tiny leaf, which may be all wrong
        return max(n, errors)
    return n * (h + z * z / 2 + z * np.sqrt(h * (1 - h / n) + z * z / 4)) / (n + z * z)


@formula
def estimate_errors(n: float, errors: float, settings: Settings) -> float:
    """Errors to expect of a leaf that got `errors` of its `n` training cases wrong."""
    if n < EPSILON:
        return 0.0
    if errors >= 1:
        return upper_limit(n, errors, settings.z)
    with_none = n * (1 - settings.confidence ** (1 / n))
    # A fraction of an error lies on the line between no error and one.
    return with_none + errors * (upper_limit(n, 1.0, settings.z) - with_none)


@formula
def leaf_estimate(counts: NDArray, settings: Settings) -> float:
    return estimate_errors(sum(counts), sum(counts) - max(counts), settings)


@formula
def largest_branch(tree: Tree) -> Tree:
    """The subtree with the most cases, or the last of equals."""
    subtrees, largest = subtrees_of(tree), 0
    for branch, subtree in enumerate(subtrees):
        if at_least(sum(counts_of(subtree)), sum(counts_of(subtrees[largest]))):
            largest = branch
    return subtrees[largest]


@compiled
def try_cases(table: Table, cases: Cases, tree: Tree, settings: Settings) -> float:
    """The estimate that a subtree would have if it held these cases in place of its own."""
    if is_leaf(tree):
        return leaf_estimate(count_classes(cases, table.n_classes), settings)
    division, subtrees = divide(table, cases, test_of(tree)), subtrees_of(tree)
    errors = 0.0
    for branch in division.branches:
        errors += try_cases(table, follow(division, branch), subtrees[branch], settings)
    return errors


@compiled
def estimates(table: Table, cases: Cases, tree: Tree, settings: Settings) -> tuple[float, ...]:
    """A subtree's errors as one leaf, as it is, and with its largest branch raised."""
    as_it_is, raised = 0.0, np.inf
    for row in range(len(tree)):
        if is_leaf(tree[row:]):
            as_it_is += leaf_estimate(counts_of(tree[row:]), settings)
    largest = largest_branch(tree)
    if settings.subtree_raising and not is_leaf(largest):
        raised = try_cases(table, cases, largest, settings)
    return leaf_estimate(counts_of(tree), settings), as_it_is, raised


@formula
def decide(as_leaf: float, as_it_is: float, raised: float) -> int:
    """Take the simplest of the three, unless it is clearly worse."""
    if at_least(min(as_it_is, raised) + PRUNING_SLACK, as_leaf):
        return LEAF
    if at_least(as_it_is + PRUNING_SLACK, raised):
        return RAISE
    return KEEP


@compiled
def prune(table: Table, cases: Cases, tree: Tree, settings: Settings) -> Tree:
    """Prune each branch, then make a leaf, raise the largest branch, or keep the test."""
    counts = count_classes(cases, table.n_classes)
    if is_leaf(tree):
        return leaf(counts)
    test, subtrees = test_of(tree), subtrees_of(tree)
    division = divide(table, cases, test)
    pruned = []
    for branch in division.branches:
        pruned.append(prune(table, follow(division, branch), subtrees[branch], settings))
    tree = node(counts, test, division.branches, pruned)
    choice = decide(*estimates(table, cases, tree, settings))
    if choice == LEAF:
        return leaf(counts)
    if choice == RAISE:
        return prune(table, cases, largest_branch(tree), settings)
    return tree


def prune_on_holdout(table: Table, cases: Cases, tree: Tree, answer: int) -> float:
    """Reduced-error pruning, in place. Returns the errors that are left on these cases."""
    answer = first_best(counts_of(tree)) if counts_of(tree).any() else answer
    errors = cases["weight"][cases["label"] != answer].sum()
    if is_leaf(tree):
        return errors
    division, as_it_is = divide(table, cases, test_of(tree)), 0.0
    for branch, subtree in enumerate(subtrees_of(tree)):
        division.shares[branch] = sum(counts_of(subtree)) / sum(counts_of(tree))
        as_it_is += prune_on_holdout(table, follow(division, branch), subtree, answer)
    if at_least(as_it_is, errors):
        tree[0, tree_array.N_BRANCHES] = 0
    return errors if is_leaf(tree) else as_it_is
