"""Lesson 4: growing a tree by divide and conquer."""

import numpy as np

from ..options import Options
from .choosing import choose_test
from .compiling import allocating, formula, per_node
from .dividing import TRAINING, divide
from .nodes import LEAF
from .planting import plant
from .sorting import CASE
from .table import Table
from .thresholds import observed_value
from .tolerances import COLLAPSE_SLACK, EPSILON, exceeds
from .working import WorkingTree, children, contents, largest_child, weight_and_errors

DEEPEST = 500  # leaves half of Python's usual stack to whoever called us
TOO_DEEP = f"The tree is over {DEEPEST} levels deep. Set max_depth to {DEEPEST} or less."


def grow(tree: WorkingTree, node: int, options: Options, depth: int = 0) -> None:
    """Turn a leaf into a subtree: choose a test, divide the cases, grow each branch."""
    if depth == options.max_depth:
        return
    if not choose_test(tree, node, options.min_cases, options.mdl_correction, options.by_ratio):
        return
    if depth == DEEPEST:
        raise ValueError(TOO_DEEP)
    divide(tree, node, TRAINING)
    for child in children_to_grow(tree, node, options.min_cases):
        grow(tree, child, options, depth + 1)


@formula
def stays_a_leaf(weight: float, errors: float, min_cases: float) -> bool:
    """All the cases have one class, or they are too few to fill two branches."""
    return errors < EPSILON or exceeds(2 * min_cases, weight)


@per_node
@allocating
def children_to_grow(tree: WorkingTree, node: int, min_cases: float) -> list[int]:
    """The children that do not stay leaves.

    The largest comes last, so that it can gather its cases over its parent's, unless those are
    the table's own. Otherwise every level of a lopsided tree would keep a copy of them.
    """
    nodes, largest = tree.nodes, largest_child(tree, node)
    if nodes[node].start >= len(tree.classes):
        nodes[largest].home = nodes[node].start
    waiting = [
        child
        for child in children(tree, node)
        if not stays_a_leaf(nodes[child].weight, nodes[child].errors, min_cases)
    ]
    for i in range(len(waiting)):
        if waiting[i] == largest:
            waiting[i], waiting[-1] = waiting[-1], largest
    return waiting


def grow_from(table: Table, options: Options) -> tuple[WorkingTree, int]:
    """Grow a tree for a table, then move its thresholds from midpoints to observed values."""
    tree, root = plant(table, sort=True)
    if not stays_a_leaf(*weight_and_errors(tree, root), options.min_cases):
        grow(tree, root, options)
    stop_sorting(tree)
    if not options.midpoint_thresholds:
        nodes = contents(tree)[0]
        attributes, thresholds = nodes["attribute"], nodes["threshold"]
        for a in np.unique(attributes[~np.isnan(thresholds)]):
            tested = attributes == a
            thresholds[tested] = observed_value(thresholds[tested], table.values[a])
    return tree, root


@allocating
def stop_sorting(tree: WorkingTree) -> None:
    """Only choosing tests needs the sorted lists, and dividing is much quicker without."""
    tree.order = np.empty((0, 0), CASE)


@allocating
def collapse(tree: WorkingTree) -> None:
    """Undo every test whose leaves get no more training cases right than one leaf would."""
    leaf_errors = np.zeros(tree.n_nodes)
    for index in range(tree.n_nodes - 1, -1, -1):  # children come after their parents
        node = tree.nodes[index]
        if node.attribute == LEAF:
            leaf_errors[index] = node.errors
            continue
        leaf_errors[index] = leaf_errors[node.first_child :][: node.n_children].sum()
        if leaf_errors[index] >= node.errors - COLLAPSE_SLACK:
            node.attribute = LEAF
