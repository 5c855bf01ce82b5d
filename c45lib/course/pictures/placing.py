"""A tree's nodes as cards, and placing them as closely as their outlines allow. In ems."""

from collections import defaultdict
from dataclasses import dataclass, field

from .scene import Label, Point, Scene, Shape
from .style import INK, LINE, MUTED, PAPER, width_of, wrapped

LEADING, PADDING, BAR, WIDEST = 1.25, 0.4, 0.5, 13  # within a card
BESIDE, BELOW, THICKEST = 0.9, 1.5, 0.45  # between cards


@dataclass
class Card:
    """A box, under the label of the branch that leads to it."""

    key: str
    title: str
    details: list[str]
    class_weights: list[float]
    colours: list[str]
    branch: str = ""
    fill: str = PAPER
    edge: str = MUTED
    link: str = LINE  # the colour of the line from its parent
    thickness: float = 0.07
    dashed: bool = False
    children: list["Card"] = field(default_factory=list)
    offset: float = 0  # of its middle from its parent's

    def measure(self) -> None:
        self.above = wrapped(self.branch, WIDEST, most=4) if self.branch else []
        self.titles = wrapped(self.title, 0.9 * WIDEST)
        inside = [*(width_of(line, True) for line in self.titles), *map(width_of, self.details)]
        self.width = max([max(inside) + 2 * PADDING, *map(width_of, self.above)])
        self.height = LEADING * (len(self.above) + len(inside)) + PADDING + BAR

    def draw(self, scene: Scene, corner: Point) -> None:
        x, top, bottom = corner[0], corner[1] + LEADING * len(self.above), corner[1] + self.height
        box = x, top, self.width, bottom - top
        scene.box(*box, fill=self.fill)
        scene.mix((x, bottom - BAR), (self.width, BAR), self.class_weights, self.colours)
        scene.box(*box, edge=self.edge, thickness=self.thickness, dashed=self.dashed, key=self.key)
        for i, text in enumerate([*self.above, *self.titles, *self.details], -len(self.above)):
            middle = top + (i + 0.5) * LEADING + (PADDING / 2 if i >= 0 else -0.1)
            bold = 0 <= i < len(self.titles)
            scene.labels.append(Label(x + self.width / 2, middle, text, INK, "center", bold))


class Layout:
    """Siblings lie across the picture and levels along it: downward, or rightward if `sideways`."""

    def __init__(self, top: Card, sideways: bool) -> None:
        self.top, self.turn = top, -1 if sideways else 1  # [::turn] makes (x, y) (across, along)
        self.bands = defaultdict[int, float](float)  # the longest card of each level
        lefts, rights = zip(*self.pack(top, 0), strict=True)
        self.left, along = min(lefts), sum(self.bands.values()) + BELOW * (len(lefts) - 1)
        self.width, self.height = (max(rights) - self.left, along)[:: self.turn]

    def pack(self, card: Card, level: int) -> list[Point]:
        """Set the offsets under a card, and return its subtree's two sides at each level."""
        breadth, length = (card.width, card.height)[:: self.turn]
        self.bands[level] = max(self.bands[level], length)
        joined: list[Point] = []
        for child in card.children:
            outline = self.pack(child, level + 1)
            pairs = list(zip(joined, outline, strict=False))
            shift = child.offset = max((a[1] - b[0] + BESIDE for a, b in pairs), default=0)
            joined[: len(pairs)] = [(a[0], b[1] + shift) for a, b in pairs]
            joined += [(left + shift, right + shift) for left, right in outline[len(pairs) :]]
        centre = card.children[-1].offset / 2 if card.children else 0
        for child in card.children:
            child.offset -= centre
        return [(-breadth / 2, breadth / 2), *((a - centre, b - centre) for a, b in joined)]

    def draw(self, scene: Scene, spread: float) -> Scene:
        """Add the cards at the foot of a scene. `spread` moves them apart, to widen the picture."""
        across, along = (spread, 1)[:: self.turn]

        def place(card: Card, level: int, middle: float, start: float) -> None:
            (breadth, length), band = (card.width, card.height)[:: self.turn], self.bands[level]
            for child in card.children:
                share = sum(child.class_weights) / (sum(self.top.class_weights) or 1)
                thickness = 0.08 + THICKEST * share
                to = middle + across * child.offset, start + along * (band + BELOW)
                # A line slants only in the strip between two levels, so it crosses no text.
                route = [(middle, start + length), (middle, start + band), (to[0], to[1] - 0.2)]
                scene.shapes.append(Shape([p[:: self.turn] for p in route], child.link, thickness))
                place(child, level + 1, *to)
            card.draw(scene, (middle - breadth / 2, start)[:: self.turn])

        scene.width = max(scene.width, spread * self.width)
        side, start = ((scene.width - spread * self.width) / 2, scene.height)[:: self.turn]
        place(self.top, 0, side - across * self.left, start)
        scene.height += self.height
        return scene
