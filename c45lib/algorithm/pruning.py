"""Lesson 6: pruning by estimated errors, and by errors on a holdout."""

from collections.abc import Callable
from math import inf

from .compiling import per_node
from .dividing import HOLDOUT, divide
from .estimating import estimate
from .nodes import LEAF, NONE, Node
from .options import Options
from .tolerances import PRUNING_SLACK, at_least
from .walking import raising_trial
from .working import WorkingTree, contents, is_leaf, make_leaf, replace_test

Watcher = Callable[[int, float, float, float, str], None]


def prune(tree: WorkingTree, node: int, options: Options, watch: Watcher | None = None) -> float:
    """Prune a subtree from its leaves upward, and return its estimated errors."""
    as_leaf = leaf_estimate(tree, node, *options.pessimism)
    if is_leaf(tree, node):
        return as_leaf
    errors = {}
    for child in divide(tree, node):
        errors[child] = prune(tree, child, options, watch)
    as_subtree, as_branch, largest = sum(errors.values()), inf, largest_child(tree, node)
    if options.subtree_raising and not is_leaf(tree, largest):
        as_branch = raising_trial(tree, node, largest, errors[largest], *options.pessimism)
    choice = decide(as_leaf, as_subtree, as_branch)
    if watch:
        watch(node, as_leaf, as_subtree, as_branch, choice)
    if choice == "leaf":
        make_leaf(tree, node)
        return as_leaf
    if choice == "raise":
        replace_test(tree, node, largest)
        return prune(tree, node, options, watch)
    return as_subtree


def decide(as_leaf: float, as_subtree: float, as_branch: float) -> str:
    """Take the simplest of the three, unless it is clearly worse."""
    if at_least(min(as_subtree, as_branch) + PRUNING_SLACK, as_leaf):
        return "leaf"
    if at_least(as_subtree + PRUNING_SLACK, as_branch):
        return "raise"
    return "keep"


@per_node
def leaf_estimate(tree: WorkingTree, node: int, confidence: float, z: float) -> float:
    return estimate(tree.nodes[node].weight, tree.nodes[node].errors, confidence, z)


@per_node
def largest_child(tree: WorkingTree, index: int) -> int:
    """The child with the most weight; the last of equals."""
    node, largest, record = tree.nodes[index], index, 0.0
    for child in range(node.first_child, node.first_child + node.n_children):
        if at_least(tree.nodes[child].weight, record):
            largest, record = child, tree.nodes[child].weight
    return largest


def prune_on_holdout(holdout: WorkingTree, node: int, grown: Node, answer: int) -> float:
    """Reduced-error pruning. `node` holds the holdout cases that reach `grown`.

    Cuts back the records behind `grown`, and returns its errors on those cases.
    """
    answer = answer if grown.index == NONE else grown.majority
    class_weights = contents(holdout)[1][node]
    as_leaf = class_weights.sum() - class_weights[answer]
    if grown.test is None:
        return as_leaf
    as_subtree, unreached = 0.0, dict(grown.branches)
    for child in divide(holdout, node, HOLDOUT):
        branch = int(contents(holdout)[0][child]["branch"])
        as_subtree += prune_on_holdout(holdout, child, grown.child(branch), answer)
        unreached.pop(branch, None)
    for subtree in unreached.values():  # its tests have nothing to show for themselves
        grown.records[subtree.index]["attribute"] = LEAF
    if at_least(as_subtree, as_leaf):
        grown.records[grown.index]["attribute"] = LEAF
        return as_leaf
    return as_subtree
