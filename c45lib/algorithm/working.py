"""A tree under construction, with its cases: the one object that every compiled loop takes.

A node is a number, its position in `tree.nodes`. Its cases are one stretch of `tree.rows`,
and dividing them only rearranges that stretch.
"""

from typing import Annotated, Any, get_type_hints

import numba
import numpy as np
from numba import types
from numba.experimental import structref
from numpy.typing import NDArray

from .compiling import SIMPLE_TYPES, compiled, formula, per_node
from .gain_ratio import find_many_valued
from .nodes import LEAF, NODE, NONE, Node, copy_of
from .table import Table
from .thresholds import room_for_cuts

OFFER = np.dtype(
    [(name, float) for name in ("threshold", "penalty", "gain", "split_info", "ratio", "score")]
    + [("cuts", np.int32), ("offered", bool), ("eligible", bool)],
    align=True,
)

Floats = Annotated[NDArray, types.float64[::1]]
FloatTable = Annotated[NDArray, types.float64[:, ::1]]
Indices = Annotated[NDArray, types.uint32[::1]]


class WorkingTree(structref.StructRefProxy):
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
    order: Annotated[NDArray, types.uint32[:, ::1]]  # `rows`, sorted by each continuous attribute

    # Room to work in, which the loops would otherwise ask for at every node.
    offers: Annotated[NDArray, numba.from_dtype(OFFER)[::1]]
    cuts: FloatTable
    tally: FloatTable
    firsts: Indices  # where each attribute of few values begins in `tally`
    sizes: Floats
    row_weight: Floats
    row_branch: Indices
    spare_rows: Indices
    starts: Indices


@structref.register
class WorkingTreeType(types.StructRef):
    pass


FIELDS = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(WorkingTree, include_extras=True).items()
}
structref.define_proxy(WorkingTree, WorkingTreeType, list(FIELDS))
SIMPLE_TYPES[WorkingTree] = WorkingTreeType(list(FIELDS.items()))


def plant(
    table: Table, like: Node | None = None, sort: bool = False, watched: bool = False
) -> tuple[WorkingTree, int]:
    """A working tree and its root, which holds the whole table.

    The root is a leaf, or has the tests of `like`. Choosing tests needs the columns sorted.
    """
    n_attributes, n = table.values.shape
    widest = table.n_values.max() + 4  # the branches of any test, and some to spare
    nodes = copy_of(like.records) if like else np.zeros(0, NODE)
    tree = construct(
        table.values, table.n_values.copy(), table.classes,
        table.codes() if sort else np.empty((0, 0), np.uint8),
        table.gaps() if sort else np.empty(0), find_many_valued(table.n_values, n),
        not np.isnan(table.values.min()), watched,
        nodes, like.all_class_weights.copy() if like else np.empty((0, table.n_classes)),
        len(nodes),
        np.arange(n, dtype=np.uint32), table.weights.copy(),
        table.sorted_rows() if sort else np.empty((0, n), np.uint32),
        np.zeros(n_attributes, OFFER), room_for_cuts(n if sort else 0, table.n_classes),
        np.empty((table.n_values.sum() + n_attributes if sort else 0, table.n_classes)),
        np.empty(n_attributes, np.uint32), np.empty(widest),
        np.empty(n), np.empty(n, np.uint32), np.empty(n, np.uint32), np.empty(widest, np.uint32),
    )  # fmt: skip
    if tree._numba_type_ != SIMPLE_TYPES[WorkingTree]:  # the compiled loops take this on trust
        raise TypeError(f"The table's arrays have the wrong types: {tree._numba_type_}")
    return tree, add_root(tree, like.index if like else NONE, n)


def children_of(tree: WorkingTree, node: int) -> dict[int, int]:
    """A node's children, by branch."""
    nodes = contents(tree)[0]
    first, stop = nodes[node]["first_child"], nodes[node]["first_child"] + nodes[node]["n_children"]
    return dict(zip(nodes["branch"][first:stop].tolist(), range(first, stop), strict=True))


def finished(tree: WorkingTree, node: int) -> Node:
    """A copy of a subtree as it stands."""
    nodes, class_weights = contents(tree)[:2]
    return Node(copy_of(nodes), class_weights.copy(), node)


@compiled
def construct(*fields: Any) -> WorkingTree:
    return WorkingTree(*fields)


@compiled
def contents(tree: WorkingTree) -> tuple[NDArray, NDArray, NDArray, NDArray, NDArray]:
    """The nodes, their class weights, the rows, their weights, and the latest offers."""
    n = tree.n_nodes
    return tree.nodes[:n], tree.class_weights[:n], tree.rows, tree.weights, tree.offers


@compiled
def add_root(tree: WorkingTree, like: int, n_rows: int) -> int:
    """A new node that holds every row, and has the test of `like`."""
    root = add_node(tree, like)
    node = tree.nodes[root]
    node.stop = node.free = n_rows
    count_cases(tree, root, 0, n_rows)
    return root


@compiled
def add_node(tree: WorkingTree, was: int) -> int:
    """A new node with no cases. It takes over the test and subtrees of `was`, if any."""
    index = tree.n_nodes
    if index == len(tree.nodes):
        nodes = np.empty(2 * index + 64, NODE)
        for i in range(index):
            nodes[i] = tree.nodes[i]
        class_weights = np.empty((len(nodes), tree.class_weights.shape[1]))
        copy_into(class_weights, tree.class_weights)
        tree.nodes, tree.class_weights = nodes, class_weights
    tree.n_nodes += 1
    node, class_weights = tree.nodes[index], tree.class_weights
    node.attribute, node.threshold, node.chosen_at = LEAF, np.nan, NONE
    node.n_branches = node.first_child = node.n_children = node.branch = 0
    node.start = node.stop = node.unknown_start = node.unknown_stop = node.free = 0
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


@formula
def copy_into(larger: NDArray, smaller: NDArray) -> None:
    for i in range(smaller.shape[0]):
        for j in range(smaller.shape[1]):
            larger[i, j] = smaller[i, j]


@compiled
def make_room(tree: WorkingTree, needed: int) -> None:
    """Lengthen the arrays of cases: a case with an unknown value is in several places at once."""
    if needed > len(tree.rows):
        size = needed + needed // 2
        rows, weights = np.empty(size, np.uint32), np.empty(size)
        order = np.empty((len(tree.order), size), np.uint32)
        for i in range(len(tree.rows)):
            rows[i], weights[i] = tree.rows[i], tree.weights[i]
        copy_into(order, tree.order)
        tree.rows, tree.weights, tree.order = rows, weights, order


@compiled
def count_cases(tree: WorkingTree, index: int, start: int, stop: int) -> None:
    """Add a stretch of cases to a node's class weights, and so to its weight and errors."""
    counts, classes = tree.class_weights[index], tree.classes
    rows, weights = tree.rows[start:stop], tree.weights[start:stop]
    for i in range(len(rows)):
        counts[classes[rows[i]]] += weights[i]
    weight = largest = 0.0
    for count in counts:
        weight, largest = weight + count, max(largest, count)
    tree.nodes[index].weight, tree.nodes[index].errors = weight, weight - largest


@per_node
def weight_and_errors(tree: WorkingTree, node: int) -> tuple[float, float]:
    return tree.nodes[node].weight, tree.nodes[node].errors


@formula
def children(tree: WorkingTree, node: int) -> range:
    first = tree.nodes[node].first_child
    return range(first, first + tree.nodes[node].n_children)


@per_node
def make_leaf(tree: WorkingTree, node: int) -> None:
    tree.nodes[node].attribute = LEAF
