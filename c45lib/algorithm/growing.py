"""Lesson 4: growing a tree by divide and conquer."""

from .cases import Cases
from .choosing import choose_test
from .dividing import divide
from .nodes import Node
from .options import Options
from .tolerances import COLLAPSE_SLACK, EPSILON, exceeds

DEEPEST = 500  # leaves half of Python's usual stack to whoever called us


def grow(cases: Cases, options: Options) -> Node:
    """Choose a test, divide the cases, and grow a tree for each branch."""
    leaf = Node(cases.class_weights)
    if reason_to_stop(leaf, len(cases.path), options):
        return leaf
    test = choose_test(cases, options)
    if test is None:
        return leaf
    branches = {}
    for branch, subset in divide(cases, test):
        branches[branch] = grow(subset, options)
    return Node(cases.class_weights, test, branches)


def reason_to_stop(leaf: Node, depth: int, options: Options) -> str | None:
    """Why no test need even be tried here, if there is such a reason."""
    if leaf.errors < EPSILON:
        return "all the cases have one class"
    if exceeds(2 * options.min_cases, leaf.weight):
        return "too few cases for two branches of min_cases"
    if depth == options.max_depth:
        return "max_depth is reached"
    if depth == DEEPEST:
        raise ValueError(f"The tree is over {DEEPEST} levels deep. Set max_depth to that or less.")
    return None


def collapse(node: Node) -> tuple[Node, float]:
    """Undo tests that put no training case right. Also returns the errors of the grown leaves."""
    if node.test is None:
        return node, node.errors
    branches, errors = {}, 0.0
    for branch, child in node.branches.items():
        branches[branch], below = collapse(child)
        errors += below
    if errors >= node.errors - COLLAPSE_SLACK:
        return Node(node.class_weights), errors
    if branches == node.branches:
        return node, errors
    return Node(node.class_weights, node.test, branches), errors
