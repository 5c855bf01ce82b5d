"""Which parts of a tree to show, and which to fold into a box."""

import heapq
from functools import cache
from math import inf

import numpy as np

from c45lib.display import amount, counted
from c45lib.tree import Path, Tree

from .colours import FAINT, LINE, MARK, class_colours, tint
from .placing import Card, Layout
from .scene import Scene, legend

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

    def unfold_all(self, most: int) -> bool:
        """Unfold every branch, unless that makes over `most` nodes. Says whether it did."""
        paths = [self.top]
        for path in paths:
            if self.can_unfold(path):
                paths += [(*path, branch) for branch in self.ranking(path)]
            if len(paths) > most:
                return False
        self.shown = {path: len(self.ranking(path)) for path in filter(self.can_unfold, paths)}
        return True

    def fit(self, width: float, height: float, stretch: bool = False) -> Scene:
        """Unfold the branches with the most cases, for as long as the picture fits.

        Marked paths unfold first. With `stretch`, they may go as deep as they need.
        """
        room = [width, height - self.key(width, folded=True).height]
        queue = [(not self.marked, 0.0, self.top)] if self.can_unfold(self.top) else []
        self.shown, lightest = {}, 0.0
        while queue and not (queue[0][0] and -queue[0][1] < lightest):
            ordinary, minus_weight, path = heapq.heappop(queue)
            before = self.shown.get(path, 0)
            self.show_more(path, 1)
            layout = self.layout()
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

    def layout(self) -> Layout:
        cards, paths = [], [(self.top, -1)]
        for i, (path, parent) in enumerate(paths):
            count = self.shown.get(path, 0)
            cards.append((self.card(path, count, self.shown.get(path[:-1]), i == 0), parent))
            if count:
                branches = sorted(self.ranking(path)[:count])
                branches += [REST] * (count < len(self.ranking(path)))
                paths += [((*path, branch), i) for branch in branches]
        return Layout(cards, self.sideways)

    def make_card(self, path: Path, unfolded: int, siblings: int | None, is_top: bool) -> Card:
        tree, parent, is_rest = self.tree, self.node(path[:-1]), REST in path
        branches = self.ranking(path[:-1])[siblings:] if is_rest else []
        nodes = [parent.child(branch) for branch in branches] or [self.node(path)]
        node, weight = nodes[0], sum(node.weight for node in nodes)
        mix = np.sum([node.class_weights for node in nodes], axis=0).tolist()
        card = Card(key_of(path), "?", [counted(weight, "case")], mix)
        if is_rest or (node.test and not unfolded and path <= self.grown_to):
            card.title, card.dashed = f"+{sum(node.size for node in nodes):,} nodes", True
            card.details[:0] = [f"in {len(nodes):,} branches"] * is_rest
        elif node.test and unfolded:
            card.title = tree.name(node.test)
        elif path <= self.grown_to:
            card.title = str(tree.answer(node, parent))
            card.details += [f"{amount(node.errors)} wrong"] * (node.errors >= 0.005)
            card.edge = self.colours[(node if node.answers else parent).majority]
            card.fill = tint(card.edge)
        if path and parent.test:
            share = weight / parent.weight
            outcome = "others" if is_rest else tree.outcome(parent.test, path[-1])
            outcome = "≤" + outcome[2:] if outcome.startswith("<=") else outcome
            name = f"{tree.name(parent.test)} {outcome}" if is_top else outcome.removeprefix("= ")
            card.branch = name + (" (<1%)" if 0 < share < 0.005 else f" ({share:.0%})")
        if (path if node.test and not is_rest else path[:-1]) in self.removed:
            card.fill, card.edge = FAINT, LINE
            card.details += ["pruned"] * (path in self.removed)
        if path in self.marked:
            card.edge, card.link, card.thickness = MARK, MARK, 0.17
            card.details += [f"gets {self.marked[path]:.1%}"] * (self.marked[path] < 1 - 1e-9)
        card.measure()
        return card

    def key(self, width: float, folded: bool) -> Scene:
        notes = "dashed: folded away" * folded, "grey: removed by pruning" * bool(self.removed)
        return legend(self.tree.labels, self.colours, width, *notes)

    def scene(self, width: float) -> Scene:
        """The picture under its legend, which wraps at `width`. A narrow tree spreads a little."""
        layout = self.layout()
        picture = layout.draw(self.colours, spread=min(max(width / layout.width, 1), MOST_SPREAD))
        scene = self.key(width, any(card.dashed for card, _ in layout.cards))
        scene.add(picture, max(scene.width - picture.width, 0) / 2, scene.height)
        return scene
