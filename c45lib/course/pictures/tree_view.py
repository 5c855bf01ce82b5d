"""Which parts of a tree to show, and which to fold into a box."""

import heapq
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

import numpy as np

from c45lib.algorithm.nodes import Node, Path
from c45lib.display import amount, counted
from c45lib.tree import Tree, size_of

from .cards import Card, Key
from .colours import FAINT, LINE, MARK, MUTED, class_colours, tint
from .placing import Layout, Slot
from .scene import Scene, legend

MARGIN = 6  # points
CRUMB = 5  # a branch this many times lighter than one that had no room stays folded too


class TreeView:
    """A tree from the node `top` down, with some of its branches unfolded."""

    def __init__(self, tree: Tree, size: float, top: Path = ()) -> None:
        self.tree, self.size, self.top = tree, size, top
        self.colours = class_colours(tree.root.class_weights)
        self.shown: dict[Path, int] = {}  # how many of a node's branches are unfolded
        self.marked: dict[Path, str] = {}  # nodes to pick out, each with a note
        self.is_pending: Callable[[Path], bool] = lambda _: False  # growing has yet to reach it
        self.removed: set[int] = set()  # tests that pruning took away, by `chosen_at`
        self.depth: int | None = None
        self.nodes = {top[:i]: node for i, node in enumerate(tree.along(top))}
        self.cards: dict[tuple[Key, int], Card] = {}
        self.rankings: dict[Path, list[int]] = {}

    def node(self, path: Path) -> Node:
        if path not in self.nodes:
            self.nodes[path] = self.node(path[:-1]).child(path[-1])
        return self.nodes[path]

    def ranking(self, path: Path) -> list[int]:
        """A node's branches in the order that they unfold: marked ones, then the heaviest."""
        if path not in self.rankings:
            node = self.node(path)
            weights = np.zeros(node.test.n_branches if node.test else 0)
            weights[list(node.branches)] = [child.weight for child in node.branches.values()]
            weights[[p[-1] for p in self.marked if p and p[:-1] == path]] += node.weight + 1
            self.rankings[path] = np.argsort(-weights, kind="stable").tolist()
        return self.rankings[path]

    def show_more(self, path: Path, more: int) -> None:
        """Unfold further branches of a node. A last one takes no more room than its box."""
        count, limit = self.shown.get(path, 0) + more, len(self.ranking(path))
        self.shown[path] = limit if count >= limit - 1 else count

    def can_unfold(self, path: Path) -> bool:
        within = self.depth is None or len(path) - len(self.top) < self.depth
        return within and not self.is_pending(path) and self.node(path).test is not None

    def fit(self, width: float, height: float, tallest: float | None = None) -> None:
        """Unfold the branches with the most cases, for as long as the picture fits.

        A marked path unfolds first, and may take the picture up to `tallest`.
        """
        height -= self.key_to_colours(width, folded=True).height + 3 * MARGIN
        queue = [(False, 0.0, self.top)] if self.can_unfold(self.top) else []
        lightest = 0.0
        while queue:
            ordinary, minus_weight, path = heapq.heappop(queue)
            if ordinary and -minus_weight < lightest:
                break
            before = self.shown.get(path, 0)
            self.show_more(path, 1)
            layout = Layout(self.slots())
            limit = height if ordinary or tallest is None else tallest
            if layout.width > width - 2 * MARGIN or layout.height > limit:
                self.shown[path] = before
                lightest = max(lightest, -minus_weight / CRUMB)
                continue
            height = max(height, layout.height)
            ranking, count = self.ranking(path), self.shown[path]
            for i, branch in enumerate(ranking[before : count + 1], start=before):
                child = (*path, branch)
                priority = child not in self.marked, -self.node(child).weight
                if i == count:
                    heapq.heappush(queue, (*priority, path))
                elif self.can_unfold(child):
                    heapq.heappush(queue, (*priority, child))

    def fit_largest(
        self, sizes: Sequence[float], width: float, height: float, tallest: float | None = None
    ) -> None:
        """`fit` at the first font size that leaves nothing folded, or else at the last."""
        for self.size in sizes:
            self.shown, self.cards = {}, {}
            self.fit(width, height, tallest)
            cards = [slot.card for slot in self.slots()]
            if not any(c.key.rest or (c.dashed and self.can_unfold(c.key.path)) for c in cards):
                return

    def unfold_all(self, most: float = inf) -> None:
        to_visit, count = [self.top], 1
        while to_visit:
            if self.can_unfold(path := to_visit.pop()):
                self.shown[path] = len(self.ranking(path))
                to_visit += [(*path, branch) for branch in self.ranking(path)]
                if (count := count + self.shown[path]) > most:
                    raise ValueError(f"A poster holds {most:,} nodes. Choose a depth or a subtree.")

    def slots(self) -> list[Slot]:
        slots: list[Slot] = []
        to_visit = [(Key(self.top), -1, 0)]
        while to_visit:
            key, parent, level = to_visit.pop()
            count = self.shown.get(key.path, 0)
            state = key, count if key.rest else bool(count)
            if state not in self.cards:
                self.cards[state] = (
                    self.rest_card(key, count) if key.rest else self.card(key, count)
                )
            slots.append(Slot(self.cards[state], parent, level))
            if count and not key.rest:
                ranking = self.ranking(key.path)
                keys = [Key((*key.path, branch)) for branch in sorted(ranking[:count])]
                keys += [Key(key.path, rest=True)] * (count < len(ranking))
                to_visit += [(child, len(slots) - 1, level + 1) for child in reversed(keys)]
        return slots

    def card(self, key: Key, unfolded: int) -> Card:
        tree, path = self.tree, key.path
        node, parent = self.node(path), self.node(path[:-1])
        details, style = [counted(node.weight, "case")], dict[str, Any]()
        if self.is_pending(path):
            title, style = "?", {"edge": LINE}
        elif node.test is None:
            title = str(tree.answer(node, parent))
            details += [f"{amount(node.errors)} wrong"] * (node.errors >= 0.005)
            colour = self.colours[(node if node.weight else parent).majority]
            style = {"fill": tint(colour), "edge": colour}
        elif unfolded:
            title = tree.name(node.test)
        else:
            title, style = f"+{size_of(node):,} nodes", {"dashed": True}
        if path and parent.test:
            sign, value = tree.outcome(parent.test, path[-1]).split(" ", 1)
            style["branch"] = {"=": value, "<=": f"≤ {value}", ">": f"> {value}"}[sign]
            if path == self.top:
                style["branch"] = f"{tree.name(parent.test)} {sign.replace('<=', '≤')} {value}"
            style["share"] = node.weight / parent.weight
        style |= self.pruning_style(path)
        if path in self.marked:
            style |= {"edge": MARK, "link": MARK, "thickness": 2, "note": self.marked[path]}
        return Card(key, self.size, title, details, node.class_weights, **style)

    def pruning_style(self, path: Path) -> dict[str, Any]:
        """Grey for a test that pruning removed, and for the leaves that went with it."""
        test = self.node(path).test or self.node(path[:-1]).test
        if test is None or test.chosen_at not in self.removed:
            return {}
        return {
            "fill": FAINT,
            "edge": LINE,
            "ink": MUTED,
            "note": "pruned" * bool(self.node(path).test),
        }

    def rest_card(self, key: Key, count: int) -> Card:
        node, ranking = self.node(key.path), self.ranking(key.path)
        shown = [node.child(branch) for branch in ranking[:count]]
        weights = np.subtract(node.class_weights, np.sum([n.class_weights for n in shown], axis=0))
        weights = weights.clip(0)
        hidden = size_of(node) - 1 - sum(map(size_of, shown))
        details = [f"in {len(ranking) - count:,} branches", counted(weights.sum(), "case")]
        return Card(
            key, self.size, f"+{hidden:,} nodes", details, weights.tolist(),
            share=weights.sum() / node.weight, dashed=True,
        )  # fmt: skip

    def key_to_colours(self, width: float, folded: bool) -> Scene:
        notes = ["dashed: folded away"] * folded
        notes += ["grey: removed by pruning"] * bool(self.removed)
        return legend(self.tree.labels, self.colours, width - 2 * MARGIN, self.size, notes)

    def scene(self, width: float) -> Scene:
        """The picture under its legend, which wraps at `width`."""
        slots = self.slots()
        picture = Layout(slots).draw(self.colours)
        key = self.key_to_colours(width, any(slot.card.dashed for slot in slots))
        scene = Scene(max(picture.width, key.width) + 2 * MARGIN, 0)
        scene.add(key, MARGIN, MARGIN)
        scene.add(picture, (scene.width - picture.width) / 2, scene.height + MARGIN)
        scene.height += MARGIN
        return scene
