"""A tree under construction, with its cases: the one object that every compiled loop takes.

A node is a number, its position in `tree.nodes`. Its cases are one stretch of `tree.rows`,
and dividing them only rearranges that stretch.
"""

from typing import Annotated, Any

import numba
import numpy as np
from numba import types
from numpy.typing import NDArray

from .compiling import allocating, compiled, formula, int64, per_node
from .nodes import LEAF, NODE, NONE, Node, copy_of
from .sorting import CASE, copy_cases
from .structs import Struct
from .tolerances import at_least

OFFER = np.dtype(
    [(name, float) for name in ("threshold", "penalty", "gain", "split_info", "ratio", "score")]
    + [("first_size", np.uint32), ("n_sizes", np.uint32)]  # its branches' stretch of `sizes`
    + [("cuts", np.int32), ("offered", bool), ("eligible", bool)],
    align=True,
)

Floats = Annotated[NDArray, types.float64[::1]]
FloatTable = Annotated[NDArray, types.float64[:, ::1]]
Indices = Annotated[NDArray, types.uint32[::1]]


class WorkingTree(Struct):
    """Compiled code sees these fields. Python sees the nodes and cases through `contents`."""

    values: FloatTable
    n_values: Annotated[NDArray, types.int64[::1]]
    classes: Annotated[NDArray, types.uint16[::1]]
    codes: Annotated[NDArray, types.uint8[:, ::1]]
    coded_at: Annotated[NDArray, types.int64[::1]]  # each attribute's column of `codes`, or NONE
    firsts: Indices  # where each of those columns begins in `tally`
    gaps: Floats
    many_valued: Annotated[NDArray, types.boolean[::1]]
    is_complete: Annotated[bool, types.boolean]  # no value is unknown
    is_watched: Annotated[bool, types.boolean]  # score even the tests that cannot win

    nodes: Annotated[NDArray, numba.from_dtype(NODE)[::1]]
    class_weights: FloatTable  # a row per node
    n_nodes: Annotated[int, types.int64]

    rows: Indices
    weights: Floats
    order: Annotated[NDArray, numba.from_dtype(CASE)[:, ::1]]  # by each continuous attribute

    # Room to work in, which the loops would otherwise ask for at every node.
    offers: Annotated[NDArray, numba.from_dtype(OFFER)[::1]]
    cuts: FloatTable
    tally: FloatTable
    sizes: Floats  # of each branch, of one test or of all those on offer
    by_branch: FloatTable  # the class weights of each branch
    by_class: FloatTable  # two rows
    starts: Indices  # of each branch's stretch
    places: Indices  # a number for each branch or value
    branches: Indices  # of each of a node's cases
    moved_to: Indices  # likewise
    spare_rows: Indices
    spare_weights: Floats


def children_of(tree: WorkingTree, node: int) -> dict[int, int]:
    """A node's children, by branch."""
    nodes = contents(tree)[0]
    first, stop = nodes[node]["first_child"], nodes[node]["first_child"] + nodes[node]["n_children"]
    return dict(zip(nodes["branch"][first:stop].tolist(), range(first, stop), strict=True))


def finished(tree: WorkingTree, node: int) -> Node:
    """A copy of a subtree as it stands."""
    nodes, class_weights = contents(tree)[:2]
    return Node(copy_of(nodes), class_weights.copy(), node)


@allocating
def contents(tree: WorkingTree) -> tuple[NDArray, NDArray, NDArray, NDArray, NDArray]:
    """The nodes, their class weights, the rows, their weights, and the latest offers."""
    n = tree.n_nodes
    return tree.nodes[:n], tree.class_weights[:n], tree.rows, tree.weights, tree.offers


@compiled
def add_node(tree: WorkingTree, was: int) -> int:
    """A new node with no cases. It takes over the test and subtrees of `was`, if any."""
    index = tree.n_nodes
    if index == len(tree.nodes):
        make_room_for_nodes(tree)
    tree.n_nodes += 1
    node, class_weights = tree.nodes[index], tree.class_weights
    node.attribute, node.threshold, node.chosen_at = LEAF, np.nan, NONE
    node.n_branches = node.first_child = node.n_children = node.branch = node.empty_line = 0
    node.start = node.stop = node.unknown_start = node.unknown_stop = node.free = node.home = 0
    node.was, node.weight, node.errors, node.estimate, node.share = was, 0.0, 0.0, 0.0, 0.0
    node.is_divided = False
    if was != NONE:
        copy_test(node, tree.nodes[was])
    for c in range(class_weights.shape[1]):
        class_weights[index, c] = 0.0
    return index


@formula
def copy_test(node: Any, source: Any) -> None:
    node.attribute, node.n_branches = source.attribute, source.n_branches
    node.threshold, node.chosen_at = source.threshold, source.chosen_at
    node.first_child, node.n_children = source.first_child, source.n_children
    node.is_divided = False


@allocating
def make_room_for_nodes(tree: WorkingTree) -> None:
    nodes = np.empty(2 * len(tree.nodes) + 64, NODE)
    class_weights = np.empty((len(nodes), tree.class_weights.shape[1]))
    for i in range(len(tree.nodes)):
        nodes[i] = tree.nodes[i]
        for c in range(class_weights.shape[1]):
            class_weights[i, c] = tree.class_weights[i, c]
    tree.nodes, tree.class_weights = nodes, class_weights


@allocating
def make_room(tree: WorkingTree, needed: int) -> None:
    """Lengthen the arrays of cases: a case with an unknown value is in several places at once."""
    size = needed + needed // 2
    rows, weights = np.empty(size, np.uint32), np.empty(size)
    order = np.empty((len(tree.order), size), CASE)
    for i in range(len(tree.rows)):
        rows[i], weights[i] = tree.rows[i], tree.weights[i]
    for line in range(len(order)):
        copy_cases(order[line], tree.order[line], int64(0))
    tree.rows, tree.weights, tree.order = rows, weights, order


@formula
def add_weights(tree: WorkingTree, index: int, counts: NDArray, share: float) -> None:
    """Add a share of `counts` to a node's class weights, and so to its weight and errors."""
    class_weights, weight, largest = tree.class_weights[index], 0.0, 0.0
    for c in range(len(counts)):
        class_weights[c] += share * counts[c]
        weight, largest = weight + class_weights[c], max(largest, class_weights[c])
    tree.nodes[index].weight, tree.nodes[index].errors = weight, weight - largest


@per_node
def weight_and_errors(tree: WorkingTree, node: int) -> tuple[float, float]:
    return tree.nodes[node].weight, tree.nodes[node].errors


@formula
def children(tree: WorkingTree, node: int) -> range:
    first = tree.nodes[node].first_child
    return range(first, first + tree.nodes[node].n_children)


@formula
def largest_child(tree: WorkingTree, node: int) -> int:
    """The child with the most weight; the last of equals."""
    largest, record = node, 0.0
    for child in children(tree, node):
        if at_least(tree.nodes[child].weight, record):
            largest, record = child, tree.nodes[child].weight
    return largest


@per_node
def make_leaf(tree: WorkingTree, node: int) -> None:
    tree.nodes[node].attribute = LEAF
