"""Drawing a tree so that it can be read."""

from collections.abc import Sequence
from itertools import product
from math import inf
from typing import Any

from matplotlib.axes import Axes

from c45lib.options import is_count
from c45lib.rules import flow
from c45lib.tree import tree_of

from .rendering import room_in, to_axes
from .tree_view import TreeView

FONT_SIZES = [13.0, 11.0, 9.0]  # the largest at which nothing need be folded, or else the last
LARGEST_PAGE, LARGEST_POSTER = 100, 5000  # nodes that are worth trying to draw whole


def plot_tree(
    model: Any,
    *,
    depth: int | None = None,
    subtree: Sequence[int] = (),
    case: Any = None,
    show_pruned: bool = False,
    poster: bool = False,
    sideways: bool | None = None,
    font_size: float | None = None,
    page: tuple[float, float] = (10, 7),
    ax: Axes | None = None,
) -> Axes:
    """Draw a fitted classifier or a tree, folding away what does not fit on the page.

    Save it with `ax.figure.savefig("tree.png")`, or as .svg or .pdf.

    Parameters
    ----------
    depth : the most tests to show on any path.
    subtree : the branches from the root to the node to start at, counting from 0.
    case : a row or a dict whose path to pick out. A long path makes the picture taller.
    show_pruned : draw the tree as grown, with what pruning removed in grey.
    poster : draw every node, on as large a figure as that takes.
    sideways : draw from left to right. By default, only if that alone shows the whole tree.
    font_size : in points. By default 9, or more for a small tree.
    page : the most width and height to use, in inches.
    ax : draw here, within its present size, and not on a new figure.
    """
    tree = tree_of(model)
    drawn = tree.before_pruning if show_pruned else tree
    if depth is not None and not is_count(depth, 0):
        raise ValueError(f"depth must be None or a whole number, 0 or more, not {depth!r}.")
    if not min(*page, 1 if font_size is None else font_size) > 0:
        raise ValueError("font_size and page must be above 0.")
    if poster and ax:
        raise ValueError("A poster needs a figure of its own size. Leave out ax.")
    if drawn is None:
        raise ValueError("show_pruned needs a tree that has been pruned.")
    view = TreeView(drawn, tuple(subtree), {} if case is None else flow(drawn, case))
    view.depth = inf if depth is None else depth
    if show_pruned:
        kept = {node.test.chosen_at for _, node in tree.root.walk() if node.test}
        view.removed = {p for p, n in drawn.root.walk() if n.test and n.test.chosen_at not in kept}
    is_whole = view.unfold_all(LARGEST_POSTER if poster else LARGEST_PAGE)
    if poster and not is_whole:
        raise ValueError(f"A poster holds {LARGEST_POSTER:,} nodes. Choose a depth or a subtree.")
    sizes = [font_size] if font_size else FONT_SIZES
    ways = [False, True] if sideways is None else [sideways]
    for view.sideways, size in product(ways, sizes) if is_whole and not poster else []:
        width, height = room_in(ax or page, size)
        if (scene := view.scene(width)).width <= width + 1e-9 and scene.height <= height:
            return to_axes(scene, size, ax)
    view.sideways, (width, height) = ways[0], room_in(ax or page, sizes[-1])
    scene = view.scene(width) if poster else view.fit(width, height, stretch=not ax)
    return to_axes(scene, sizes[-1], ax)
