"""Lessons 4 and 5: sending cases down a test, in fractions where a value is unknown."""

from math import isnan

from .compiling import compiled, formula, int64, per_node
from .nodes import LEAF, NONE
from .sorting import deal, deal_in_two, merge, next_line
from .tolerances import EPSILON, exceeds
from .working import WorkingTree, add_node, add_weights, children, make_room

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
    again = tree.nodes[index].is_divided
    # Fractional cases get written over, so a child with a test of its own needs them afresh.
    if again and (tree.is_complete or not has_subtrees(tree, index)):
        return
    gather(tree, index)
    group_by_branch(tree, index, purpose != PREDICTING)
    node, starts, sizes, counts = tree.nodes[index], tree.starts, tree.sizes, tree.by_branch
    n_branches, was, free, empty_line = node.n_branches, node.was, node.free, node.empty_line
    old, old_end = node.first_child + 0, node.first_child + node.n_children
    unknown_start, unknown_stop = starts[n_branches], starts[n_branches + 1]
    some_unknown, known = unknown_start < unknown_stop, 0.0
    if some_unknown and purpose == TRAINING:
        for branch in range(n_branches):
            sizes[branch] = counts[branch].sum() if starts[branch] < starts[branch + 1] else 0.0
            known += sizes[branch]
    first = tree.n_nodes
    for branch in range(n_branches):
        start, stop, earlier, share = starts[branch], starts[branch + 1], NONE, 0.0
        if old < old_end and tree.nodes[old].branch == branch:
            earlier, old = old, old + 1
        if some_unknown and purpose == TRAINING:
            share = share_of(sizes[branch], known, n_branches)
        elif some_unknown and earlier != NONE:
            share = tree.nodes[earlier].weight / tree.nodes[was].weight
        if start == stop and share == 0:
            continue
        new = add_node(tree, earlier)
        child = tree.nodes[new]
        child.branch, child.start, child.stop = branch, start, stop
        child.free, child.home, child.empty_line = free, free, empty_line
        child.unknown_start, child.unknown_stop, child.share = unknown_start, unknown_stop, share
        child.is_divided = again and earlier != NONE and tree.nodes[earlier].is_divided
        if purpose != PREDICTING:
            if share:
                add_weights(tree, new, counts[n_branches], share)
            if start < stop:
                add_weights(tree, new, counts[branch], 1.0)
            if child.weight < EPSILON:
                tree.n_nodes -= 1
    tree.nodes[index].first_child, tree.nodes[index].n_children = first, tree.n_nodes - first
    tree.nodes[index].is_divided = True


divide = per_node(make_children)


@formula
def has_subtrees(tree: WorkingTree, node: int) -> bool:
    found = False
    for child in children(tree, node):
        found |= tree.nodes[child].attribute != LEAF
    return found


@formula
def group_by_branch(tree: WorkingTree, index: int, count: bool) -> None:
    """Rearrange a node's cases in order of branch, the unknown ones last, and fill `starts`.

    With `count`, also fill `by_branch` for the branches that get any.
    """
    node, starts, classes, counts = tree.nodes[index], tree.starts, tree.classes, tree.by_branch
    column, threshold, n_branches = tree.values[node.attribute], node.threshold, node.n_branches
    all_rows, all_weights = tree.rows, tree.weights
    rows, weights = all_rows[node.start : node.stop], all_weights[node.start : node.stop]
    branches, moved_to, places = tree.branches, tree.moved_to, tree.places[: n_branches + 1]
    old_rows, old_weights = tree.spare_rows, tree.spare_weights
    codes, coded_at = tree.codes, tree.coded_at[node.attribute]
    for i in range(len(rows)):
        if coded_at != NONE:  # the codes stay in the cache, and the column would not
            branches[i] = codes[rows[i], coded_at]
        else:
            branches[i] = branch_of(column[rows[i]], threshold, n_branches)
        old_rows[i], old_weights[i] = rows[i], weights[i]
    for branch in range(len(places)):
        places[branch] = 0
    for i in range(len(rows)):
        places[branches[i]] += 1
    starts[0] = node.start
    for branch in range(len(places)):
        starts[branch + 1] = starts[branch] + places[branch]
        for c in range(counts.shape[1] if count and places[branch] else 0):
            counts[branch, c] = 0.0
        places[branch] = starts[branch]
    for i in range(len(rows)):
        branch, row, weight = branches[i], old_rows[i], old_weights[i]
        moved_to[i] = place = places[branch]
        places[branch], all_rows[place], all_weights[place] = place + 1, row, weight
        if count:
            counts[branch, classes[row]] += weight
    for _ in range(len(tree.order) - 1):  # the sorted lists follow suit
        line = next_line(tree.order, node.empty_line)
        cases, dealt = tree.order[line][node.start : node.stop], tree.order[node.empty_line]
        if starts[2] == node.stop:
            deal_in_two(cases, moved_to, starts, dealt)
        else:
            deal(cases, branches, moved_to, starts, places, dealt)
        node.empty_line = line


@compiled
def gather(tree: WorkingTree, index: int) -> None:
    """Copy a node's own cases and its fractions of the unknown ones to a stretch of their own.

    This waits until the node needs its cases, as most nodes are leaves and never do.
    """
    node = tree.nodes[index]
    if node.share == 0:
        return
    own, unknown = slice(node.start, node.stop), slice(node.unknown_start, node.unknown_stop)
    start = int64(node.home)
    middle = start + int64(node.stop - node.start)
    stop = middle + int64(node.unknown_stop - node.unknown_start)
    if stop > len(tree.rows):
        make_room(tree, stop)
    copy_stretch(tree, own, start, 1.0)
    copy_stretch(tree, unknown, middle, node.share)
    for _ in range(len(tree.order) - 1):
        line = next_line(tree.order, node.empty_line)
        cases, merged = tree.order[line], tree.order[node.empty_line][start:stop]
        merge(cases[own], start - own.start, cases[unknown], middle - unknown.start, merged)
        node.empty_line = line
    node.start, node.stop, node.free, node.share = start, stop, max(stop, node.free), 0.0


@formula
def copy_stretch(tree: WorkingTree, source: slice, start: int, share: float) -> None:
    rows, weights = tree.rows[source], tree.weights[source]
    new_rows, new_weights = tree.rows[start:], tree.weights[start:]
    for i in range(len(rows)):
        new_rows[i], new_weights[i] = rows[i], weights[i] * share
