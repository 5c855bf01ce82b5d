"""Lesson 6: pruning by estimated errors, and by errors on a holdout."""

from math import inf
from typing import NamedTuple

from .cases import Cases
from .dividing import divide
from .estimating import confidence_and_z, estimate
from .nodes import Node, Path
from .options import Options
from .tolerances import PRUNING_SLACK, at_least
from .walking import trial_errors


class Step(NamedTuple):
    """One decision, for those who want to watch."""

    path: Path
    subtree: Node
    as_leaf: float
    as_subtree: float
    as_branch: float
    choice: str


def prune(
    node: Node, cases: Cases, options: Options, steps: list[Step] | None = None
) -> tuple[Node, float]:
    """Prune from the leaves upward. Returns the new subtree and its estimated errors."""
    leaf = Node(cases.class_weights)
    as_leaf = estimate(leaf.weight, leaf.errors, *confidence_and_z(options.confidence))
    if node.test is None:
        return leaf, as_leaf
    branches, errors = {}, {}
    for branch, subset in divide(cases, node.test):
        branches[branch], errors[branch] = prune(node.child(branch), subset, options, steps)
    subtree, as_subtree = Node(cases.class_weights, node.test, branches), sum(errors.values())
    largest, as_branch = try_raising(subtree, cases, options, as_leaf, errors)
    choice = decide(as_leaf, as_subtree, as_branch)
    if steps is not None:
        steps.append(Step(cases.path, subtree, as_leaf, as_subtree, as_branch, choice))
    if choice == "raise":
        return prune(largest, cases, options, steps)
    return (leaf, as_leaf) if choice == "leaf" else (subtree, as_subtree)


def decide(as_leaf: float, as_subtree: float, as_branch: float) -> str:
    """Take the simplest of the three, unless it is clearly worse."""
    if at_least(min(as_subtree, as_branch) + PRUNING_SLACK, as_leaf):
        return "leaf"
    if at_least(as_subtree + PRUNING_SLACK, as_branch):
        return "raise"
    return "keep"


def largest_branch(node: Node) -> int:
    """The branch with the most weight; the last of equals."""
    largest, record = 0, 0.0
    for branch, child in node.branches.items():
        if at_least(child.weight, record):
            largest, record = branch, child.weight
    return largest


def try_raising(
    node: Node, cases: Cases, options: Options, as_leaf: float, errors: dict[int, float]
) -> tuple[Node, float]:
    """The largest branch, and its estimated errors if it took all of the node's cases."""
    branch = largest_branch(node)
    largest = node.child(branch)
    if not options.subtree_raising:
        return largest, inf
    if largest.test is None:
        return largest, as_leaf
    return largest, trial_errors(node, branch, errors[branch], cases, options.confidence)


def prune_on_holdout(node: Node, holdout: Cases) -> tuple[Node, float]:
    """Reduced-error pruning. Returns the new subtree and its errors on the holdout."""
    leaf, as_leaf = Node(node.class_weights), errors_of(node.majority, holdout)
    if node.test is None:
        return leaf, as_leaf
    # A branch that no holdout case reaches has nothing to show for its tests.
    branches = {branch: Node(child.class_weights) for branch, child in node.branches.items()}
    as_subtree = 0.0
    for branch, subset in divide(holdout, node.test, like=node):
        if branch in branches:
            branches[branch], errors = prune_on_holdout(node.branches[branch], subset)
        else:
            errors = errors_of(node.majority, subset)
        as_subtree += errors
    if at_least(as_subtree, as_leaf):
        return leaf, as_leaf
    return Node(node.class_weights, node.test, branches), as_subtree


def errors_of(answer: int, cases: Cases) -> float:
    """The weight of the cases whose class is not `answer`."""
    return sum(cases.class_weights) - cases.class_weights[answer]
