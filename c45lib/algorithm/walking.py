"""Sending many cases down a whole subtree: to classify them, or to try raising it."""

import numpy as np
from numpy.typing import NDArray

from .compiling import allocating, compiled, formula, int64, per_node
from .dividing import PREDICTING, TRAINING, gather, make_children
from .estimating import estimate
from .nodes import LEAF, NONE
from .tolerances import majority
from .working import WorkingTree, add_node, add_weights, children, largest_child


@allocating
def send_down(tree: WorkingTree, top: int, purpose: int, votes: NDArray) -> None:
    """Divide the cases at `top` again and again, until all have reached leaves.

    When predicting, each case's class probabilities are added up in `votes`.
    The nodes on the way are fresh copies, so the subtree itself is left as it was.
    """
    waiting = [top]
    while waiting:
        node = waiting.pop()
        make_children(tree, node, purpose)
        for child in children(tree, node):
            if tree.nodes[child].attribute != LEAF:
                waiting.append(child)
        if purpose == PREDICTING:
            vote_at_leaves(tree, node, votes)


@formula
def vote_at_leaves(tree: WorkingTree, index: int, votes: NDArray) -> None:
    """Give the cases that go from a node to a leaf their part of that leaf's class mix."""
    parent, n_classes = tree.nodes[index], votes.shape[1]
    mix, for_unknown = tree.by_class[0], tree.by_class[1]
    for c in range(n_classes):
        for_unknown[c] = 0.0
    for child in tree.nodes[parent.first_child :][: parent.n_children]:
        if child.attribute == LEAF:
            source = parent.was if child.was == NONE else child.was  # an empty leaf has no mix
            for c in range(n_classes):
                mix[c] = tree.class_weights[source, c] / tree.nodes[source].weight
                for_unknown[c] += child.share * mix[c]
            vote(tree, child.start, child.stop, mix, votes)
    vote(tree, tree.starts[parent.n_branches], parent.stop, for_unknown, votes)


@formula
def vote(tree: WorkingTree, start: int, stop: int, mix: NDArray, votes: NDArray) -> None:
    rows, weights = tree.rows[start:stop], tree.weights[start:stop]
    for i in range(len(rows)):
        for c in range(len(mix)):
            votes[rows[i], c] += weights[i] * mix[c]


@compiled
def find_winners(votes: NDArray, winners: NDArray) -> None:
    for row in range(len(votes)):
        winners[row] = majority(votes[row])


@per_node
def raising_trial(tree: WorkingTree, index: int, confidence: float, z: float) -> float:
    """The estimated errors of a node's largest branch if it took all of the node's cases."""
    branch = largest_child(tree, index)
    if tree.nodes[branch].attribute == LEAF:
        return np.inf  # that would only make the node a leaf, which is a choice already
    gather(tree, index)
    top = add_node(tree, branch)
    node, trial = tree.nodes[index], tree.nodes[top]
    trial.start, trial.stop, trial.free = node.start, node.stop, node.free
    if tree.is_complete:
        # With no unknown values its own cases would land where they are: send only the others.
        trial.stop = move_to_end(tree, tree.nodes[branch].start, tree.nodes[branch].stop, node.stop)
    send_down(tree, top, int64(TRAINING), tree.by_class[:0])
    errors = tree.nodes[branch].estimate if tree.is_complete else 0.0
    for reached in range(top + 1, tree.n_nodes):
        leaf = tree.nodes[reached]
        if leaf.attribute != LEAF:
            continue
        if tree.is_complete and leaf.was != NONE:
            old = tree.nodes[leaf.was]
            errors -= estimate(old.weight, old.errors, confidence, z)
            add_weights(tree, reached, tree.class_weights[leaf.was], 1.0)
        errors += estimate(leaf.weight, leaf.errors, confidence, z)
    tree.n_nodes = top
    return errors


@formula
def move_to_end(tree: WorkingTree, start: int, stop: int, end: int) -> int:
    """Swap a stretch of cases with those that follow it, up to `end`. Return its new start."""
    rows, weights = tree.rows[start:end], tree.weights[start:end]
    for i in range(int64(min(stop - start, end - stop))):
        rows[i], rows[-1 - i] = rows[-1 - i], rows[i]
        weights[i], weights[-1 - i] = weights[-1 - i], weights[i]
    return end - (stop - start)
