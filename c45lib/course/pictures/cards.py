"""What one node of a drawn tree says, and how much room it takes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from c45lib.algorithm.nodes import Path

from .colours import INK, LINE, MUTED, PAPER
from .fonts import width_of, wrapped
from .scene import Box, Scene

# In multiples of the font size.
LEADING, PADDING, BAR, WIDEST = 1.3, 0.45, 0.6, 13


class Key(NamedTuple):
    """A node, or with `rest` the branches of that node that are not shown."""

    path: Path
    rest: bool = False

    def __str__(self) -> str:
        return "/" + "/".join(map(str, self.path)) + "+" * self.rest

    @classmethod
    def parse(cls, text: str) -> "Key":
        return cls(tuple(int(b) for b in text.rstrip("+").split("/") if b), text.endswith("+"))


@dataclass
class Card:
    """A box, under the label of the branch that leads to it."""

    key: Key
    size: float
    title: str
    details: list[str]
    class_weights: list[float]
    branch: str = ""  # the outcome that leads here
    share: float = 1.0  # of its parent's cases
    note: str = ""  # a last line, in the colour of its edge
    fill: str = PAPER
    edge: str = MUTED
    ink: str = INK
    link: str = LINE  # the colour of the line from its parent
    thickness: float = 0.8
    dashed: bool = False
    above: list[str] = field(init=False)
    inside: list[tuple[str, bool, str]] = field(init=False)

    def __post_init__(self) -> None:
        size, widest = self.size, WIDEST * self.size
        percent = "<1%" if 0 < self.share < 0.005 else f"{self.share:.0%}"
        self.above = wrapped(self.branch, widest, size) if self.branch else []
        if self.above and width_of(f"{self.above[-1]} ({percent})", size) <= widest:
            self.above[-1] += f" ({percent})"
        elif self.key.path or self.key.rest:
            self.above += [f"({percent})"] if self.branch or self.key.rest else []
        self.inside = [(line, True, self.ink) for line in wrapped(self.title, widest, size, True)]
        self.inside += [(line, False, self.ink) for line in self.details]
        self.inside += [(self.note, True, self.edge)] if self.note else []
        self.box_width = (
            max(width_of(t, size, bold) for t, bold, _ in self.inside) + 2 * PADDING * size
        )
        self.width = max([self.box_width, *(width_of(line, size) for line in self.above)])
        self.above_height = (LEADING * len(self.above) + 0.15) * size if self.above else 0.0
        self.box_height = (LEADING * len(self.inside) + PADDING + BAR) * size

    def draw(self, scene: Scene, x: float, top: float, colours: list[str]) -> None:
        """`x` is its middle, and `top` the top of its box."""
        size, left = self.size, x - self.box_width / 2
        for i, line in enumerate(self.above):
            y = top - self.above_height + (i + 0.5) * LEADING * size
            scene.write(x, y, line, size, self.ink, "center")
        box = Box(left, top, self.box_width, self.box_height)
        scene.boxes.append(box._replace(fill=self.fill))
        bar = BAR * size
        scene.mix(
            left, top + self.box_height - bar, self.box_width, bar, self.class_weights, colours
        )
        scene.boxes.append(
            box._replace(
                edge=self.edge, thickness=self.thickness, dashed=self.dashed, key=str(self.key)
            )
        )
        for i, (line, bold, colour) in enumerate(self.inside):
            y = top + (PADDING / 2 + (i + 0.5) * LEADING) * size
            scene.write(x, y, line, size, colour, "center", bold)
