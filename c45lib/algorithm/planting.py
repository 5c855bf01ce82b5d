"""Setting up a `WorkingTree` for a table: all the memory that the loops will work in."""

import numpy as np
from numpy.typing import NDArray

from .compiling import compiled
from .counting import codes_of, find_few_valued, tally_starts
from .gain_ratio import find_many_valued
from .nodes import NODE, NONE, Node
from .sorting import CASE, sorted_cases
from .table import Table
from .thresholds import room_for_cuts
from .working import OFFER, WorkingTree, add_node, add_weights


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
    few = find_few_valued(table.n_values) & sort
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
        "codes": codes_of(table, few) if sort else np.empty((0, 0), np.uint8),
        "coded_at": np.where(few, few.cumsum() - 1, NONE),
        "firsts": tally_starts(table, few),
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
        "by_branch": np.empty((widest, n_classes)),
        "by_class": np.empty((2, n_classes)),
        "sizes": np.empty(table.n_values.sum() + 2 * n_attributes),
        "starts": np.empty(widest, np.uint32),
        "places": np.empty(widest, np.uint32),
        "branches": np.empty(n, np.uint32),
        "moved_to": np.empty(n, np.uint32),
        "spare_weights": np.empty(n),
        "spare_rows": np.empty(n, np.uint32),
    }
    tree = WorkingTree(**fields)
    counts = np.bincount(table.classes, table.weights, n_classes)
    return tree, add_root(tree, like.index if like else NONE, counts)


@compiled
def add_root(tree: WorkingTree, like: int, counts: NDArray) -> int:
    """A new node that holds every row, and has the test of `like`."""
    root = add_node(tree, like)
    node = tree.nodes[root]
    node.stop = node.free = len(tree.classes)
    add_weights(tree, root, counts, 1.0)
    return root
