"""Lesson 4: growing a tree by divide and conquer."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled
from .gain_ratio import NO_TEST, choose_test, count_branches, offer_nominal
from .missing_values import divide, follow
from .parts import EPSILON, Cases, Offer, Settings, Table, Test, at_least, count_classes
from .thresholds import best_cut, find_cuts, keep_order
from .tree_array import COUNTS, N_BRANCHES, SIZE, Tree, leaf, node

SMALLEST_GAP = 1e-5  # no threshold falls between values this close
TINY_RANGE = 0.01  # a column narrower than this has its smallest gap scaled down to match
FACTS = np.dtype([("n_values", "i8"), ("gap", "f8"), ("id_like", "?")], align=True)
COLLAPSE_SLACK = 0.001  # a subtree must save more training errors than this


def describe(n_values: NDArray, n_used: NDArray, ranges: NDArray, n_rows: int) -> NDArray:
    """`Table.attributes`. An ID-like one has over four values in use, and three per ten rows."""
    gaps = SMALLEST_GAP * np.where(ranges < TINY_RANGE, ranges, 1.0)
    many = (n_used > 4) & (n_used > 0.3 * n_rows - EPSILON)
    return np.rec.fromarrays([n_values, gaps, many & ~many.all()], FACTS)


@compiled
def make_offers(table: Table, cases: Cases, order: NDArray, settings: Settings) -> list[Offer]:
    """Each attribute's one test for these cases."""
    counts = count_classes(cases, table.n_classes)
    total, least, line = sum(counts), settings.min_cases, 0
    offers = []
    for a, attribute in enumerate(table.attributes):
        column, n, gap = table.values[a], attribute.n_values, attribute.gap
        if n:
            test = Test(a, n, np.nan, 0)
            branches = count_branches(column, cases, test, min(n, len(cases)), len(counts))
            offers.append(offer_nominal(test, branches, total, least))
        else:
            cuts, known = find_cuts(column, cases, order[line], counts, least, gap)
            offers.append(best_cut(a, cuts, known, total, settings))
            line += 1
    return offers


@compiled
def grow(table: Table, cases: Cases, order: NDArray, settings: Settings, depth: int) -> Tree:
    """Choose a test, divide the cases, and grow a tree in each branch."""
    counts = count_classes(cases, table.n_classes)
    is_pure = at_least(max(counts), sum(counts))
    too_few = not at_least(sum(counts), 2 * settings.min_cases)
    if is_pure or too_few or depth == settings.max_depth:
        return leaf(counts)
    order = keep_order(table, cases, order)
    test = choose_test(table, make_offers(table, cases, order, settings), settings)
    if test.attribute == NO_TEST.attribute:
        return leaf(counts)
    division = divide(table, cases, test)
    subtrees = []
    for branch in division.branches:
        subtrees.append(grow(table, follow(division, branch), order, settings, depth + 1))
    return node(counts, test, division.branches, subtrees)


def collapse(tree: Tree) -> None:
    """Undo every test whose leaves get no more training cases right than one leaf would."""
    errors = tree[:, COUNTS:].sum(axis=1) - tree[:, COUNTS:].max(axis=1)
    running = np.append(0, np.cumsum(errors * (tree[:, SIZE] == 1)))  # over the leaves so far
    errors_below = running[np.arange(len(tree)) + tree[:, SIZE].astype(int)] - running[:-1]
    tree[errors_below >= errors - COLLAPSE_SLACK, N_BRANCHES] = 0
