"""Placing cards as a tidy tree: each subtree as close to its neighbour as their outlines allow."""

from typing import NamedTuple

from .cards import Card
from .scene import Line, Scene

# In multiples of the font size.
BESIDE, BELOW, THICKEST = 1.1, 1.7, 0.5


class Slot(NamedTuple):
    """A card's place in the tree. Parents come before their children, and those in order."""

    card: Card
    parent: int  # a position in the same list; -1 for the root
    level: int


class Layout:
    def __init__(self, slots: list[Slot]) -> None:
        self.slots, self.size = slots, slots[0].card.size
        self.place_across()
        self.place_down()

    def place_across(self) -> None:
        children: list[list[int]] = [[] for _ in self.slots]
        for i, slot in enumerate(self.slots[1:], start=1):
            children[slot.parent].append(i)
        self.x = [0.0] * len(self.slots)  # at first, from the parent
        outlines: dict[int, list[tuple[float, float]]] = {}  # (left, right) at each level
        for i in reversed(range(len(self.slots))):
            joined: list[tuple[float, float]] = []
            for child in children[i]:
                outline = outlines.pop(child)
                pairs = list(zip(joined, outline, strict=False))
                shift = max((a[1] - b[0] + BESIDE * self.size for a, b in pairs), default=0.0)
                self.x[child] = shift
                joined[: len(pairs)] = [(a[0], b[1] + shift) for a, b in pairs]
                joined += [(left + shift, right + shift) for left, right in outline[len(pairs) :]]
            middle = self.x[children[i][-1]] / 2 if children[i] else 0.0
            for child in children[i]:
                self.x[child] -= middle
            half = self.slots[i].card.width / 2
            outlines[i] = [(-half, half), *((a - middle, b - middle) for a, b in joined)]
        self.x[0] = -min(left for left, _ in outlines[0])
        self.width = self.x[0] + max(right for _, right in outlines[0])
        for i, slot in enumerate(self.slots[1:], start=1):
            self.x[i] += self.x[slot.parent]

    def place_down(self) -> None:
        levels: dict[int, list[Card]] = {}
        for slot in self.slots:
            levels.setdefault(slot.level, []).append(slot.card)
        self.bands: list[tuple[float, float, float]] = []  # top of labels, of boxes; bottom
        y = 0.0
        for cards in levels.values():
            top = y + max(card.above_height for card in cards)
            self.height = top + max(card.box_height for card in cards)
            self.bands.append((y, top, self.height))
            y = self.height + BELOW * self.size

    def draw(self, colours: list[str]) -> Scene:
        scene = Scene(self.width, self.height)
        everyone = sum(self.slots[0].card.class_weights) or 1
        for x, (card, parent, level) in zip(self.x, self.slots, strict=True):
            card.draw(scene, x, self.bands[level][1], colours)
            if parent >= 0:
                # Lines slant only in the empty strip between two levels, so they cross no text.
                _, top, bottom = self.bands[level - 1]
                thickness = self.size * (0.08 + THICKEST * sum(card.class_weights) / everyone)
                start = top + self.slots[parent].card.box_height + thickness / 2
                end = self.bands[level][1] - card.above_height - thickness / 2
                points = [
                    (self.x[parent], start), (self.x[parent], max(start, bottom + thickness / 2)),
                    (x, self.bands[level][0] - thickness / 2), (x, end),
                ]  # fmt: skip
                scene.lines.append(Line(points, card.link, thickness))
        return scene
