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
from .gain_ratio import find_many_valued
from .nodes import LEAF, NODE, NONE, Node, copy_of
from .sorting import CASE, copy_cases, sorted_cases
from .structs import Struct
from .table import Table
from .thresholds import room_for_cuts
from .tolerances import at_least

OFFER = np.dtype(
    [(name, float) for name in ("threshold", "penalty", "gain", "split_info", "ratio", "score")]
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
    gaps: Floats
    many_valued: Annotated[NDArray, types.boolean[::1]]
    is_complete: Annotated[bool, types.boolean]  # no value is unknown
    is_watched: Annotated[bool, types.boolean]  # score even the tests that cannot be offered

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
    firsts: Indices  # where each attribute of few values begins in `tally`
    sizes: Floats
    by_branch: FloatTable
    by_class: FloatTable  # two rows
    places: Indices
    spare_weights: Floats
    branches: Indices
    moved_to: Indices
    spare_rows: Indices
    spare_cases: Annotated[NDArray, numba.from_dtype(CASE)[::1]]
    starts: Indices


def plant(
    table: Table, like: Node | None = None, sort: bool = False, watched: bool = False
) -> tuple[WorkingTree, int]:
    """A working tree and its root, which holds the whole table.

    The root is a leaf, or has the tests of `like`. Choosing tests needs the columns sorted.
    """
    (n_attributes, n), n_classes = table.values.shape, table.n_classes
    widest = table.n_values.max() + 4  # the branches of any test, and some to spare
    n_nodes = len(like.records) if like else 0
    is_complete = not np.isnan(table.values.min())
    # Memory costs nothing until it is used, so ask now for as much as the tree is likely to need.
    nodes = np.empty(n_nodes + min(2 * n, 2**20 // n_classes), NODE)
    class_weights = np.empty((len(nodes), n_classes))
    room = n if is_complete else 4 * n
    rows, weights = np.empty(room, np.uint32), np.empty(room)
    rows[:n], weights[:n] = np.arange(n), table.weights
    if like:
        nodes[:n_nodes].view(np.uint8)[:] = like.records.view(np.uint8)
        class_weights[:n_nodes] = like.all_class_weights
    fields = {
        "values": table.values,
        "n_values": table.n_values.copy(),
        "classes": table.classes,
        "codes": table.codes() if sort else np.empty((0, 0), np.uint8),
        "gaps": table.gaps() if sort else np.empty(0),
        "many_valued": find_many_valued(table.n_values, n),
        "is_complete": is_complete,
        "is_watched": watched,
        "nodes": nodes,
        "class_weights": class_weights,
        "n_nodes": n_nodes,
        "rows": rows,
        "weights": weights,
        "order": sorted_cases(table, room) if sort else np.empty((0, 0), CASE),
        "offers": np.zeros(n_attributes, OFFER),
        "cuts": room_for_cuts(n if sort and 0 in table.n_values else 0, n_classes),
        "tally": np.empty((table.n_values.sum() + n_attributes if sort else 0, n_classes)),
        "firsts": np.empty(n_attributes, np.uint32),
        "by_branch": np.empty((widest, n_classes)),
        "by_class": np.empty((2, n_classes)),
        "sizes": np.empty(widest),
        "starts": np.empty(widest, np.uint32),
        "places": np.empty(widest, np.uint32),
        "branches": np.empty(n, np.uint32),
        "moved_to": np.empty(n, np.uint32),
        "spare_weights": np.empty(n),
        "spare_rows": np.empty(n, np.uint32),
        "spare_cases": np.empty(n if sort else 0, CASE),
    }
    tree = WorkingTree(**fields)
    counts = np.bincount(table.classes, table.weights, n_classes)
    return tree, add_root(tree, like.index if like else NONE, counts)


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
def add_root(tree: WorkingTree, like: int, counts: NDArray) -> int:
    """A new node that holds every row, and has the test of `like`."""
    root = add_node(tree, like)
    node = tree.nodes[root]
    node.stop = node.free = len(tree.classes)
    add_weights(tree, root, counts, 1.0)
    return root


@compiled
def add_node(tree: WorkingTree, was: int) -> int:
    """A new node with no cases. It takes over the test and subtrees of `was`, if any."""
    index = tree.n_nodes
    if index == len(tree.nodes):
        make_room_for_nodes(tree)
    tree.n_nodes += 1
    node, class_weights = tree.nodes[index], tree.class_weights
    node.attribute, node.threshold, node.chosen_at = LEAF, np.nan, NONE
    node.n_branches = node.first_child = node.n_children = node.branch = 0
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
