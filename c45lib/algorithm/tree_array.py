"""A tree is one array with a row per node. Its subtrees follow it, and with it take SIZE rows."""

import numpy as np
from numpy.typing import NDArray

from ..compiling import formula
from .parts import Test

Tree = NDArray
BRANCH, SIZE, ATTRIBUTE, N_BRANCHES, THRESHOLD, CHOSEN_AT, COUNTS = range(7)  # the columns


@formula
def is_leaf(tree: Tree) -> bool:
    return tree[0, N_BRANCHES] == 0


@formula
def counts_of(tree: Tree) -> NDArray:
    return tree[0, COUNTS:]


@formula
def test_of(tree: Tree) -> Test:
    top = tree[0]
    return Test(int(top[ATTRIBUTE]), int(top[N_BRANCHES]), top[THRESHOLD], int(top[CHOSEN_AT]))


@formula
def leaf(counts: NDArray, size: int = 1) -> Tree:
    tree = np.zeros((size, COUNTS + len(counts)))
    tree[0, SIZE] = size
    for c, count in enumerate(counts):
        tree[0, COUNTS + c] = count
    return tree


@formula
def node(counts: NDArray, test: Test, branches: NDArray, subtrees: list[Tree]) -> Tree:
    tree, start = leaf(counts, 1 + sum([len(subtree) for subtree in subtrees])), 1
    tree[0, ATTRIBUTE], tree[0, N_BRANCHES], tree[0, THRESHOLD], tree[0, CHOSEN_AT] = test
    for i, subtree in enumerate(subtrees):
        for row in range(len(subtree)):
            for column in range(tree.shape[1]):
                tree[start + row, column] = subtree[row, column]
        tree[start, BRANCH] = branches[i]
        start += len(subtree)
    return tree


@formula
def subtrees_of(tree: Tree) -> list[Tree]:
    """One for each branch. Those that no case took are not stored, and get an empty leaf."""
    subtrees, start = [np.zeros((1, tree.shape[1]))] * int(tree[0, N_BRANCHES]), 1
    while start < len(tree):
        stop = start + int(tree[start, SIZE])
        subtrees[int(tree[start, BRANCH])] = tree[start:stop]
        start = stop
    return subtrees
