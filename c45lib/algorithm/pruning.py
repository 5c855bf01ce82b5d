"""Lesson 6: pruning by estimated errors, and by errors on a holdout."""

from collections.abc import Callable
from math import inf

from ..options import Options
from .compiling import allocating, per_node
from .dividing import HOLDOUT, TRAINING, divide
from .estimating import estimate
from .nodes import LEAF, NONE, Node
from .tolerances import PRUNING_SLACK, at_least
from .walking import raising_trial
from .working import (
    WorkingTree,
    children,
    children_of,
    contents,
    copy_test,
    largest_child,
    make_leaf,
)

Watcher = Callable[[int, float, float, float, str], None]


def prune(tree: WorkingTree, node: int, options: Options, watch: Watcher | None = None) -> None:
    """Prune the subtrees below a test, then make it a leaf, raise a branch, or keep it."""
    divide(tree, node, TRAINING)
    for child in subtrees(tree, node):
        prune(tree, child, options, watch)
    confidence, z = options.pessimism
    as_leaf, as_subtree = estimates(tree, node, confidence, z)
    as_branch = raising_trial(tree, node, confidence, z) if options.subtree_raising else inf
    choice = decide(as_leaf, as_subtree, as_branch)
    if watch:
        watch(node, as_leaf, as_subtree, as_branch, choice)
    if choice == "leaf":
        make_leaf(tree, node)
    elif choice == "raise":
        raise_largest(tree, node)
        prune(tree, node, options, watch)


def prune_from(
    tree: WorkingTree, root: int, options: Options, watch: Watcher | None = None
) -> None:
    if contents(tree)[0][root]["attribute"] != LEAF:
        prune(tree, root, options, watch)


def decide(as_leaf: float, as_subtree: float, as_branch: float) -> str:
    """Take the simplest of the three, unless it is clearly worse."""
    if at_least(min(as_subtree, as_branch) + PRUNING_SLACK, as_leaf):
        return "leaf"
    if at_least(as_subtree + PRUNING_SLACK, as_branch):
        return "raise"
    return "keep"


@per_node
@allocating
def subtrees(tree: WorkingTree, node: int) -> list[int]:
    """The children that are not leaves."""
    return [child for child in children(tree, node) if tree.nodes[child].attribute != LEAF]


@per_node
def estimates(tree: WorkingTree, index: int, confidence: float, z: float) -> tuple[float, float]:
    """A node's estimated errors as one leaf, and as the subtree that it is."""
    node, as_subtree = tree.nodes[index], 0.0
    for i in children(tree, index):
        child = tree.nodes[i]
        if child.attribute == LEAF:
            child.estimate = estimate(child.weight, child.errors, confidence, z)
        as_subtree += child.estimate
    node.estimate = as_subtree
    return estimate(node.weight, node.errors, confidence, z), as_subtree


@per_node
def raise_largest(tree: WorkingTree, node: int) -> None:
    """Give a node the test and subtrees of its largest child. It keeps its own cases."""
    copy_test(tree.nodes[node], tree.nodes[largest_child(tree, node)])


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
    divide(holdout, node, HOLDOUT)
    for branch, child in children_of(holdout, node).items():
        as_subtree += prune_on_holdout(holdout, child, grown.child(branch), answer)
        unreached.pop(branch, None)
    for subtree in unreached.values():  # its tests have nothing to show for themselves
        grown.records[subtree.index]["attribute"] = LEAF
    if at_least(as_subtree, as_leaf):
        grown.records[grown.index]["attribute"] = LEAF
        return as_leaf
    return as_subtree
