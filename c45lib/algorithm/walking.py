"""Sending many cases down a whole subtree: to classify them, or to try raising it."""

from math import isnan

import numpy as np
from numpy.typing import NDArray

from .cases import Cases, with_fractions
from .compiling import compiled, formula
from .dividing import add_counts, branch_of, group_by_branch, share_of
from .estimating import confidence_and_z, estimate
from .nodes import ATTRIBUTE, BRANCH, CLASS_WEIGHTS, SIZE, THRESHOLD, WEIGHT, Node, pack
from .tolerances import majority

NO_VOTES, NO_CLASSES = np.empty((0, 0)), np.empty(0, np.uint16)
PREDICT, REPLACE, ADD = range(3)  # what `send_down` does with the cases that reach a leaf


def add_probabilities(tree: NDArray, values: NDArray, n_values: NDArray, votes: NDArray) -> None:
    """Add to `votes` the class probabilities that a packed tree gives each case."""
    if len(tree) == 1:
        votes += tree[0, CLASS_WEIGHTS:] / tree[0, WEIGHT]
        return
    rows, weights = np.arange(len(votes), dtype=np.uint32), np.ones(len(votes))
    send_down(tree, values, n_values, rows, weights, PREDICT, votes, NO_CLASSES, 0.0, 0.0)


def most_probable(votes: NDArray) -> NDArray:
    """The winning class in each row of `votes`."""
    winners = np.empty(len(votes), np.int64)
    fill_winners(votes, winners)
    return winners


@compiled
def fill_winners(votes: NDArray, winners: NDArray) -> None:
    for row in range(len(votes)):
        winners[row] = majority(votes[row])


def trial_errors(node: Node, branch: int, own: float, cases: Cases, confidence: float) -> float:
    """Estimated errors of a branch, now `own`, if it took all the `cases` of its parent `node`."""
    table, (rows, weights), mode = cases.table, cases.members(), REPLACE
    if table.is_complete and node.test:
        # With no unknown values the branch's own cases would land where they already are.
        attribute, n_branches, threshold, _ = node.test
        others, other_weights = np.empty_like(rows), np.empty_like(weights)
        n = other_branches(
            table.values[attribute], threshold, n_branches, branch,
            rows, weights, others, other_weights,
        )  # fmt: skip
        rows, weights, mode = others[:n], other_weights[:n], ADD
    errors = send_down(
        pack(node.branches[branch]), table.values, table.n_values, rows, weights,
        mode, NO_VOTES, table.classes, *confidence_and_z(confidence),
    )  # fmt: skip
    return own + errors if mode == ADD else errors


@compiled
def other_branches(
    column: NDArray, threshold: float, n_branches: int, branch: int,
    rows: NDArray, weights: NDArray, others: NDArray, other_weights: NDArray,
) -> int:  # fmt: skip
    """Copy out the cases that do not take `branch`, and return how many there are."""
    n = 0
    for i in range(len(rows)):
        others[n], other_weights[n] = rows[i], weights[i]
        n += branch_of(column[rows[i]], threshold, n_branches) != branch
    return n


@formula
def vote(
    votes: NDArray, rows: NDArray, weights: NDArray, start: int, stop: int, mix: NDArray
) -> None:
    for i in range(start, stop):
        for c in range(len(mix)):
            votes[rows[i], c] += weights[i] * mix[c]


@formula
def estimate_of(counts: NDArray, confidence: float, z: float) -> float:
    total = largest = 0.0
    for count in counts:
        total, largest = total + count, max(largest, count)
    return estimate(total, total - largest, confidence, z)


@compiled
def send_down(
    tree: NDArray, values: NDArray, n_values: NDArray, rows: NDArray, weights: NDArray,
    mode: int, votes: NDArray, classes: NDArray, confidence: float, z: float,
) -> float:  # fmt: skip
    """Walk a packed tree, dividing the cases at each test.

    To PREDICT, unknown values follow the training shares, and each leaf adds to the `votes`
    of its cases. In a trial the shares come from the cases that arrive, and the result is the
    estimated errors of the leaves.
    """
    n_classes = tree.shape[1] - CLASS_WEIGHTS
    counts, unknown, errors = np.zeros(n_classes), np.zeros(n_classes), 0.0
    # A node, the cases at its parent, its own span of them, where the unknown start, its share.
    waiting = [(0, rows, weights, 0, len(rows), len(rows), 0.0)]
    while waiting:
        node, rows, weights, start, stop, gaps, share = waiting.pop()
        here, here_weights = rows[start:stop], weights[start:stop]
        if share:
            here, here_weights = with_fractions(
                here, here_weights, rows[gaps:], weights[gaps:], share
            )
        a, threshold = int(tree[node, ATTRIBUTE]), tree[node, THRESHOLD]
        n_branches = n_values[a] if isnan(threshold) else 2
        rows, weights = np.empty(len(here), np.uint32), np.empty(len(here))
        starts = group_by_branch(
            values[a], threshold, n_branches, here, here_weights, rows, weights
        )
        gaps, known = np.int64(starts[n_branches]), 0.0
        unknown[:] = 0.0  # their class weights in a trial; what the leaves give them otherwise
        if mode != PREDICT and gaps < len(rows):
            known = weights[:gaps].sum()
            add_counts(unknown, classes, rows, weights, gaps, len(rows))
        child, end = node + 1, node + int(tree[node, SIZE])
        for branch in range(n_branches):
            start, stop = np.int64(starts[branch]), np.int64(starts[branch + 1])
            is_stored = child < end and tree[child, BRANCH] == branch
            reached = child if is_stored else node  # an empty leaf answers as its parent does
            if is_stored:
                child += int(tree[child, SIZE])
            share = 0.0
            if gaps < len(rows) and mode != PREDICT:
                share = share_of(weights[start:stop].sum(), known, n_branches)
            elif gaps < len(rows) and is_stored:
                share = tree[reached, WEIGHT] / tree[node, WEIGHT]
            if start == stop and not share:
                continue
            if is_stored and tree[reached, ATTRIBUTE] >= 0:
                waiting.append((reached, rows, weights, start, stop, gaps, share))
            elif mode == PREDICT:
                for c in range(n_classes):
                    counts[c] = tree[reached, CLASS_WEIGHTS + c] / tree[reached, WEIGHT]
                    unknown[c] += share * counts[c]
                vote(votes, rows, weights, start, stop, counts)
            else:
                for c in range(n_classes):
                    counts[c] = share * unknown[c]
                if mode == ADD and is_stored:
                    for c in range(n_classes):
                        counts[c] = tree[reached, CLASS_WEIGHTS + c]
                    errors -= estimate_of(counts, confidence, z)
                add_counts(counts, classes, rows, weights, start, stop)
                errors += estimate_of(counts, confidence, z)
        if mode == PREDICT:
            vote(votes, rows, weights, gaps, len(rows), unknown)
    return errors
