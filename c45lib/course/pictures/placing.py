"""A tree's nodes as cards, and placing them as closely as their outlines allow. In ems."""

from dataclasses import dataclass
from itertools import accumulate

from .colours import INK, LINE, MUTED, PAPER
from .fonts import width_of, wrapped
from .scene import Label, Point, Scene, Shape

LEADING, PADDING, BAR, WIDEST = 1.25, 0.4, 0.5, 13  # within a card
BESIDE, BELOW, THICKEST = 0.9, 1.5, 0.45  # between cards


@dataclass
class Card:
    """A box, under the label of the branch that leads to it."""

    key: str
    title: str
    details: list[str]
    class_weights: list[float]
    branch: str = ""
    fill: str = PAPER
    edge: str = MUTED
    link: str = LINE  # the colour of the line from its parent
    thickness: float = 0.07
    dashed: bool = False

    def measure(self) -> None:
        self.above = wrapped(self.branch, WIDEST, most=4) if self.branch else []
        self.titles = wrapped(self.title, WIDEST, bold=True)
        inside = [*(width_of(line, True) for line in self.titles), *map(width_of, self.details)]
        self.width = max([max(inside) + 2 * PADDING, *map(width_of, self.above)])
        self.height = LEADING * (len(self.above) + len(inside)) + PADDING + BAR

    def draw(self, scene: Scene, corner: Point, colours: list[str]) -> None:
        x, top, bottom = corner[0], corner[1] + LEADING * len(self.above), corner[1] + self.height
        box = x, top, self.width, bottom - top
        scene.box(*box, fill=self.fill)
        scene.mix((x, bottom - BAR), (self.width, BAR), self.class_weights, colours)
        scene.box(*box, edge=self.edge, thickness=self.thickness, dashed=self.dashed, key=self.key)
        for i, text in enumerate([*self.above, *self.titles, *self.details], -len(self.above)):
            middle = top + (i + 0.5) * LEADING + (PADDING / 2 if i >= 0 else -0.1)
            bold = 0 <= i < len(self.titles)
            scene.labels.append(Label(x + self.width / 2, middle, text, INK, "center", bold))


class Layout:
    """Siblings lie across the picture and levels along it: downward, or rightward if `sideways`.

    `cards` has each card's parent, as a position in the same list. Parents come first.
    """

    def __init__(self, cards: list[tuple[Card, int]], sideways: bool) -> None:
        self.cards, self.turn = cards, -1 if sideways else 1
        self.sizes = [(card.width, card.height)[:: self.turn] for card, _ in cards]
        self.children: list[list[int]] = [[] for _ in cards]
        self.levels = [0] * len(cards)
        self.bands = [self.sizes[0][1]] + [0.0] * len(cards)  # the longest card of each level
        for i, (_, parent) in enumerate(cards[1:], start=1):
            self.children[parent].append(i)
            level = self.levels[i] = self.levels[parent] + 1
            self.bands[level] = max(self.bands[level], self.sizes[i][1])
        self.starts = [0.0, *accumulate(band + BELOW for band in self.bands if band)]
        self.width, self.height = (self.place_across(), self.starts[-1] - BELOW)[:: self.turn]

    def place_across(self) -> float:
        """Find each card's middle, and return the room that they all take."""
        self.middles = middles = [0.0] * len(self.cards)  # at first, from the parent's
        outlines: dict[int, list[tuple[float, float]]] = {}  # a subtree's two sides at each level
        for i, children in reversed(list(enumerate(self.children))):
            joined: list[tuple[float, float]] = []
            for child in children:
                outline = outlines.pop(child)
                pairs = list(zip(joined, outline, strict=False))
                shift = middles[child] = max((a[1] - b[0] + BESIDE for a, b in pairs), default=0)
                joined[: len(pairs)] = [(a[0], b[1] + shift) for a, b in pairs]
                joined += [(left + shift, right + shift) for left, right in outline[len(pairs) :]]
            centre, half = middles[children[-1]] / 2 if children else 0, self.sizes[i][0] / 2
            for child in children:
                middles[child] -= centre
            outlines[i] = [(-half, half), *((a - centre, b - centre) for a, b in joined)]
        middles[0] = -min(left for left, _ in outlines[0])
        for i, (_, parent) in enumerate(self.cards[1:], start=1):
            middles[i] += middles[parent]
        return middles[0] + max(right for _, right in outlines[0])

    def draw(self, colours: list[str], spread: float) -> Scene:
        """`spread` widens the picture, by moving the cards apart."""
        scene = Scene(self.width * spread, self.height)
        across, along = (spread, 1)[:: self.turn]
        for i, (card, parent) in reversed(list(enumerate(self.cards))):
            middle, start = across * self.middles[i], along * self.starts[self.levels[i]]
            if i:  # a line slants only in the strip between two levels, so it crosses no text
                share = sum(card.class_weights) / (sum(self.cards[0][0].class_weights) or 1)
                level, thickness = self.levels[parent], 0.08 + THICKEST * share
                fork, top = across * self.middles[parent], along * self.starts[level]
                route = [(fork, top + self.sizes[parent][1]), (fork, top + self.bands[level])]
                route.append((middle, start - thickness / 2))
                scene.shapes.append(Shape([p[:: self.turn] for p in route], card.link, thickness))
            card.draw(scene, (middle - self.sizes[i][0] / 2, start)[:: self.turn], colours)
        return scene
