"""Drawing a tree so that it can be read: which parts to show, and which to fold into a box."""

import heapq
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import inf
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from c45lib.display import amount, counted
from c45lib.options import is_count
from c45lib.rules import flow
from c45lib.tree import Path, Tree, tree_of

from .placing import Card, Layout
from .scene import Scene, legend, room_in, to_axes
from .style import FAINT, LINE, MARK, PALE, class_colours

FONT_SIZES = [13.0, 11.0, 9.0]  # the largest at which nothing need be folded, or else the last
LARGEST_PAGE, LARGEST_POSTER = 100, 5000  # nodes that are worth trying to draw whole
REST = -1  # ends the path of the box that holds a node's folded branches
MOST_SPREAD = 1.4  # times its least width, for a tree with room to spare
CRUMB = 5  # a branch this many times lighter than one that had no room stays folded too


def key_of(path: Path) -> str:
    return "/" + "/".join(map(str, path))


class TreeView:
    """A tree from the node `top` down, with some of its branches unfolded."""

    def __init__(self, tree: Tree, top: Path = (), marked: dict[Path, float] | None = None) -> None:
        self.tree, self.top, self.sideways, self.depth = tree, top, False, inf
        self.colours = class_colours(tree.root.class_weights)
        self.marked = marked or {}  # nodes to pick out, with the share of a case that each gets
        self.shown: dict[Path, int] = {}  # how many of a node's branches are unfolded
        self.removed: set[Path] = set()  # the tests that pruning took away
        self.grown_to: tuple[float, ...] = (inf,)  # growing has yet to reach any later path
        self.node = cache(lambda path: tree.along(path)[-1])
        self.ranking, self.card = cache(self.rank), cache(self.make_card)

    def rank(self, path: Path) -> list[int]:
        """A node's branches in the order that they unfold: marked ones, then the heaviest."""
        node = self.node(path)
        branches = range(node.test.n_branches if node.test else 0)
        return sorted(
            branches, key=lambda b: ((*path, b) not in self.marked, -node.child(b).weight)
        )

    def can_unfold(self, path: Path) -> bool:
        within = len(path) - len(self.top) < self.depth and path <= self.grown_to
        return within and self.node(path).test is not None

    def show_more(self, path: Path, more: int) -> None:
        """Unfold further branches of a node. A last one takes no more room than its box."""
        count, limit = self.shown.get(path, 0) + more, len(self.ranking(path))
        self.shown[path] = limit if count >= limit - 1 else count

    def unfold_all(self) -> int:
        """Unfold every branch within the depth, and return the number of nodes then shown."""
        for below, node in self.node(self.top).walk():
            if node.test and len(below) < self.depth:
                self.shown[self.top + below] = node.test.n_branches
        return 1 + sum(self.shown.values())

    def fit(self, width: float, height: float, stretch: bool = False) -> Scene:
        """Unfold the branches with the most cases, for as long as the picture fits.

        Marked paths unfold first. With `stretch`, they may go as deep as they need.
        """
        room = [width, height - legend(self.tree.labels, self.colours, width).height]
        queue = [(not self.marked, 0.0, self.top)] if self.can_unfold(self.top) else []
        self.shown, lightest = {}, 0.0
        while queue and not (queue[0][0] and -queue[0][1] < lightest):
            ordinary, minus_weight, path = heapq.heappop(queue)
            before = self.shown.get(path, 0)
            self.show_more(path, 1)
            layout = Layout(self.cards(self.top), self.sideways)
            needs, along = (layout.width, layout.height), int(not self.sideways)
            if stretch and not ordinary and needs[1 - along] <= room[1 - along]:
                room[along] = max(room[along], needs[along])
            if needs[0] > room[0] or needs[1] > room[1]:
                self.shown[path], lightest = before, max(lightest, -minus_weight / CRUMB)
                continue
            for i, branch in enumerate(self.ranking(path)[before : self.shown[path] + 1], before):
                child, is_folded = (*path, branch), i == self.shown[path]
                if is_folded or self.can_unfold(child):
                    priority = child not in self.marked, -self.node(child).weight
                    heapq.heappush(queue, (*priority, path if is_folded else child))
        return self.scene(width)

    def cards(self, path: Path) -> Card:
        """A node's card, with the cards of its unfolded branches under it."""
        count = self.shown.get(path, 0)
        card = self.card(path, count, self.shown.get(path[:-1]))
        card.children, ranking = [], self.ranking(path) if count else []
        for branch in sorted(ranking[:count]) + [REST] * (count < len(ranking)):
            card.children.append(self.cards((*path, branch)))
        return card

    def make_card(self, path: Path, unfolded: int, siblings: int | None) -> Card:
        """The card of a node with so many branches unfolded, and so many of its parent's."""
        tree, parent, is_rest = self.tree, self.node(path[:-1]), REST in path
        branches = self.ranking(path[:-1])[siblings:] if is_rest else []
        nodes = [parent.child(branch) for branch in branches] or [self.node(path)]
        node, weight = nodes[0], sum(node.weight for node in nodes)
        mix = np.sum([node.class_weights for node in nodes], axis=0).tolist()
        card = Card(key_of(path), "?", [counted(weight, "case")], mix, self.colours)
        if is_rest or (node.test and not unfolded and path <= self.grown_to):
            card.title, card.dashed = f"+{sum(node.size for node in nodes):,} nodes", True
        elif node.test and unfolded:
            card.title = tree.name(node.test)
        elif path <= self.grown_to:
            card.title = str(tree.labels[node.majority])
            card.details += [f"{amount(node.errors)} wrong"] * (node.errors >= 0.005)
            card.edge = self.colours[node.majority]
            card.fill = card.edge + PALE
        if path and parent.test:
            share = weight / parent.weight
            outcome = f"{len(nodes):,} others" if is_rest else tree.outcome(parent.test, path[-1])
            outcome = "≤" + outcome[2:] if outcome.startswith("<=") else outcome
            name = f"{tree.name(parent.test)} {outcome}" if path == self.top else outcome
            percent = "<1%" if 0 < share < 0.005 else f"{share:.0%}"
            card.branch = f"{name.removeprefix('= ')} ({percent})"
        if (path if node.test and not is_rest else path[:-1]) in self.removed:
            card.fill, card.edge = FAINT, LINE
            card.details += ["pruned"] * (path in self.removed)
        if path in self.marked:
            card.edge, card.link, card.thickness = MARK, MARK, 0.17
            card.details += [f"gets {self.marked[path]:.1%}"] * (self.marked[path] < 1 - 1e-9)
        card.measure()
        return card

    def scene(self, width: float) -> Scene:
        """The picture under its legend, which wraps at `width`. A narrow tree spreads a little."""
        layout = Layout(self.cards(self.top), self.sideways)
        spread = min(max(width / layout.width, 1), MOST_SPREAD)
        return layout.draw(legend(self.tree.labels, self.colours, width), spread)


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
    n_nodes = view.unfold_all()
    if poster and n_nodes > LARGEST_POSTER:
        raise ValueError(f"A poster holds {LARGEST_POSTER:,} nodes. Choose a depth or a subtree.")
    sizes = [font_size] if font_size else FONT_SIZES
    ways = [False, True] if sideways is None else [sideways]
    for view.sideways, size in (
        product(ways, sizes) if n_nodes <= LARGEST_PAGE and not poster else []
    ):
        width, height = room_in(ax or page, size)
        if (scene := view.scene(width)).width <= width + 1e-9 and scene.height <= height:
            return to_axes(scene, size, ax)
    view.sideways, (width, height) = ways[0], room_in(ax or page, sizes[-1])
    scene = view.scene(width) if poster else view.fit(width, height, stretch=not ax)
    return to_axes(scene, sizes[-1], ax)
