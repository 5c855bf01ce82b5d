"""Lessons 4 and 5: sending cases down a test, in fractions where a value is unknown."""

from math import isnan

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled, formula, int64, per_node
from .nodes import NONE
from .tolerances import EPSILON, exceeds
from .working import WorkingTree, add_node, count_cases, make_room

# Why the cases are being divided.
TRAINING = 0  # unknown cases are shared out as the known ones are
HOLDOUT = 1  # they are shared out as the training cases were
PREDICTING = 2  # likewise, and there are no classes to count


@formula
def branch_of(value: float, threshold: float, n_branches: int) -> int:
    """The branch that a value takes. Unknown values go to `n_branches`, past the last."""
    if isnan(threshold):  # a nominal test
        return int(value if value < n_branches else float(n_branches))
    return (value > threshold) + isnan(value) * 2


@formula
def share_of(branch_weight: float, known_weight: float, n_branches: int) -> float:
    """The fraction of each unknown case that a branch receives."""
    share = branch_weight / known_weight if known_weight >= EPSILON else 1 / n_branches
    return share if exceeds(share, 0.0) else 0.0


@compiled
def make_children(tree: WorkingTree, index: int, purpose: int) -> None:
    """Send a node's cases down its test, to a child for each branch that gets any.

    The children are new nodes, which take over the subtrees of any earlier ones.
    """
    if tree.nodes[index].is_divided:
        return
    gather(tree, index)
    group_by_branch(tree, index)
    node, starts, weights = tree.nodes[index], tree.starts, tree.weights
    n_branches, was, free = node.n_branches, node.was, node.free
    old, old_end = node.first_child + 0, node.first_child + node.n_children
    unknown_start, unknown_stop = starts[n_branches], starts[n_branches + 1]
    unknown, known = NONE, 0.0
    if unknown_start < unknown_stop:
        unknown, known = add_node(tree, int64(NONE)), weights[starts[0] : unknown_start].sum()
        if purpose != PREDICTING:
            count_cases(tree, unknown, int64(unknown_start), int64(unknown_stop))
    first = tree.n_nodes
    for branch in range(n_branches):
        start, stop, earlier, share = starts[branch], starts[branch + 1], NONE, 0.0
        if old < old_end and tree.nodes[old].branch == branch:
            earlier, old = old, old + 1
        if unknown != NONE and purpose == TRAINING:
            share = share_of(weights[start:stop].sum(), known, n_branches)
        elif unknown != NONE and earlier != NONE:
            share = tree.nodes[earlier].weight / tree.nodes[was].weight
        if start == stop and share == 0:
            continue
        new = add_node(tree, earlier)
        child = tree.nodes[new]
        child.branch, child.start, child.stop, child.free = branch, start, stop, free
        child.unknown_start, child.unknown_stop, child.share = unknown_start, unknown_stop, share
        if purpose != PREDICTING:
            if share:
                for c in range(tree.class_weights.shape[1]):
                    tree.class_weights[new, c] = share * tree.class_weights[unknown, c]
            count_cases(tree, new, int64(start), int64(stop))
            if child.weight < EPSILON:
                tree.n_nodes -= 1
    tree.nodes[index].first_child, tree.nodes[index].n_children = first, tree.n_nodes - first
    tree.nodes[index].is_divided = tree.is_complete  # fractional cases get written over


divide = per_node(make_children)


@formula
def group_by_branch(tree: WorkingTree, index: int) -> None:
    """Rearrange a node's cases in order of branch, the unknown ones last, and fill `starts`.

    The sorted lists are dealt out in the same way, and so stay sorted within each branch.
    """
    node, branches, starts = tree.nodes[index], tree.row_branch, tree.starts
    column, threshold, n_branches = tree.values[node.attribute], node.threshold, node.n_branches
    rows, weights = tree.rows[node.start : node.stop], tree.weights[node.start : node.stop]
    row_weight, spare, n_first, n_second = tree.row_weight, tree.spare_rows, 0, 0
    for i in range(len(rows)):
        branch = branch_of(column[rows[i]], threshold, n_branches)
        branches[rows[i]], row_weight[rows[i]] = branch, weights[i]
        n_first, n_second = n_first + (branch == 0), n_second + (branch == 1)
    sizes = np.zeros(n_branches + 1, np.uint32)
    two_way = n_first + n_second == len(rows)
    if two_way:
        sizes[0], sizes[1] = n_first, n_second
    else:
        for row in rows:
            sizes[branches[row]] += 1
    starts[0] = node.start
    for branch in range(n_branches + 1):
        starts[branch + 1] = starts[branch] + sizes[branch]
    for line in range(-1, len(tree.order)):
        cards = rows if line < 0 else tree.order[line][node.start : node.stop]
        if two_way:
            deal_in_two(cards, branches, spare)
        else:
            deal(cards, branches, spare, starts, sizes)
    for i in range(len(rows)):
        weights[i] = row_weight[rows[i]]


@formula
def deal(
    rows: NDArray, branches: NDArray, spare: NDArray, starts: NDArray, places: NDArray
) -> None:
    """Put `rows` in order of branch, without changing their order within a branch."""
    for branch in range(len(places)):
        places[branch] = starts[branch] - starts[0]
    for i in range(len(rows)):
        spare[i] = rows[i]
    for i in range(len(rows)):
        place = places[branches[spare[i]]]
        places[branches[spare[i]]], rows[place] = place + 1, spare[i]


@formula
def deal_in_two(rows: NDArray, branches: NDArray, spare: NDArray) -> None:
    """`deal` for the usual two branches, where it can be done three times as fast."""
    first = second = np.uint64(0)
    for i in range(len(rows)):
        row = rows[i]
        branch = np.uint64(branches[row])
        rows[first] = spare[second] = row  # only the place that moves on keeps it
        first, second = first + np.uint64(1) - branch, second + branch
    for i in range(second):
        rows[first + i] = spare[i]


@compiled
def gather(tree: WorkingTree, index: int) -> None:
    """Copy a node's own cases and its fractions of the unknown ones to a stretch of their own.

    This waits until the node needs its cases, as most nodes are leaves and never do.
    """
    node = tree.nodes[index]
    if node.share == 0:
        return
    n_own, n_unknown = int64(node.stop - node.start), node.unknown_stop - node.unknown_start
    start, stop = int64(node.free), node.free + n_own + int64(n_unknown)
    make_room(tree, stop)
    rows, weights = tree.rows, tree.weights
    for i in range(n_own):
        rows[start + i], weights[start + i] = rows[node.start + i], weights[node.start + i]
    for i in range(int64(n_unknown)):
        rows[start + n_own + i] = rows[node.unknown_start + i]
        weights[start + n_own + i] = weights[node.unknown_start + i] * node.share
    line = 0
    for a in range(len(tree.values) if len(tree.order) else 0):
        if tree.n_values[a] == 0:
            order, line = tree.order[line], line + 1
            unknown = order[node.unknown_start : node.unknown_stop]
            merge(order[node.start : node.stop], unknown, tree.values[a], order[start:stop])
    node.start, node.stop, node.free, node.share = start, stop, stop, 0.0


@formula
def merge(first: NDArray, second: NDArray, column: NDArray, merged: NDArray) -> None:
    """Merge two lists of rows that are sorted by `column`, keeping unknown values last."""
    i = j = np.uint64(0)
    while i < len(first) and j < len(second):
        a, b = column[first[i]], column[second[j]]
        from_first = (a <= b) | isnan(b)
        merged[i + j] = first[i] if from_first else second[j]
        i, j = i + np.uint64(from_first), j + np.uint64(not from_first)
    for rest in range(i, np.uint64(len(first))):
        merged[rest + j] = first[rest]
    for rest in range(j, np.uint64(len(second))):
        merged[np.uint64(len(first)) + rest] = second[rest]
