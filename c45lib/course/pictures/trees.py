"""Drawing a tree so that it can be read."""

from collections.abc import Sequence
from math import inf
from typing import Any

from matplotlib.axes import Axes

from c45lib.options import is_count
from c45lib.rules import flow
from c45lib.tree import Tree, tree_of

from .rendering import POINTS_PER_INCH, room_in, to_axes
from .tree_view import TreeView

FONT_SIZES = (13, 11, 9)  # the largest at which nothing need be folded, or else the last
LARGEST_POSTER = 5000  # nodes


def plot_tree(
    model: Any,
    *,
    depth: int | None = None,
    subtree: Sequence[int] = (),
    case: Any = None,
    show_pruned: bool = False,
    poster: bool = False,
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
    font_size : in points. By default 9, or more for a small tree.
    page : the most width and height to use, in inches.
    ax : draw here, within its present size, and not on a new figure.
    """
    tree = tree_of(model)
    if depth is not None and not is_count(depth, 0):
        raise ValueError(f"depth must be None or a whole number, 0 or more, not {depth!r}.")
    if not min(*page, 1 if font_size is None else font_size) > 0:
        raise ValueError("font_size and page must be above 0.")
    if poster and ax:
        raise ValueError("A poster needs a figure of its own size. Leave out ax.")
    if show_pruned and not tree.before_pruning:
        raise ValueError("show_pruned needs a tree that has been pruned.")
    drawn = tree.before_pruning if show_pruned and tree.before_pruning else tree
    width, height = room_in(ax) if ax else (page[0] * POINTS_PER_INCH, page[1] * POINTS_PER_INCH)
    marked = {} if case is None else marks_for(flow(drawn, case))
    sizes = [font_size] if font_size else FONT_SIZES
    view = TreeView(drawn, sizes[-1], tuple(subtree))
    view.depth, view.marked = depth, marked
    view.removed = tests_in(drawn) - tests_in(tree) if show_pruned else set()
    if poster:
        view.unfold_all(LARGEST_POSTER)
    else:
        view.fit_largest(sizes, width, height, tallest=inf if marked and not ax else None)
    return to_axes(view.scene(width), ax)


def tests_in(tree: Tree) -> set[int]:
    return {node.test.chosen_at for _, node in tree.root.walk() if node.test}


def marks_for(reached: dict[tuple[int, ...], float]) -> dict[tuple[int, ...], str]:
    """A note for each node that a case reaches: how much of it, once it has been divided."""
    return {path: f"gets {w:.1%}" if w < 1 - 1e-9 else "" for path, w in reached.items()}
