"""Boxes, lines, dots and text, placed in points from the top left corner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .colours import FAINT, INK, LINE, MUTED, OTHERS
from .fonts import one_line, shortened, width_of


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = "none"
    edge: str = "none"
    thickness: float = 0.8
    dashed: bool = False
    key: str = ""  # makes it clickable in a widget


class Line(NamedTuple):
    points: Sequence[tuple[float, float]]
    colour: str = LINE
    thickness: float = 1.0
    dashed: bool = False


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Label(NamedTuple):
    x: float
    y: float  # of the middle of the line
    text: str
    size: float
    colour: str = INK
    align: str = "left"
    bold: bool = False


@dataclass
class Scene:
    """Lines are drawn over boxes, dots over lines, and labels over everything."""

    width: float
    height: float
    boxes: list[Box] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def write(
        self, x: float, y: float, text: object, size: float, colour: str = INK,
        align: str = "left", bold: bool = False, width: float | None = None,
    ) -> None:  # fmt: skip
        line = one_line(text) if width is None else shortened(text, width, size, bold)
        self.labels.append(Label(x, y, line, size, colour, align, bold))

    def mix(
        self, x: float, y: float, width: float, height: float,
        weights: Sequence[float], colours: Sequence[str],
    ) -> None:  # fmt: skip
        """A bar divided among the classes."""
        parts = dict.fromkeys(sorted(colours, key=lambda colour: colour == OTHERS), 0.0)
        for weight, colour in zip(weights, colours, strict=True):
            parts[colour] += weight
        total = sum(parts.values())
        if not total:
            self.boxes.append(Box(x, y, width, height, FAINT))
        for colour, weight in parts.items():
            if weight > 0:
                self.boxes.append(Box(x, y, width * weight / total, height, colour))
                x += width * weight / total

    def add(self, other: Scene, dx: float = 0, dy: float = 0) -> None:
        """Draw another scene in this one, which grows downward if it has to."""
        self.boxes += [box._replace(x=box.x + dx, y=box.y + dy) for box in other.boxes]
        self.dots += [dot._replace(x=dot.x + dx, y=dot.y + dy) for dot in other.dots]
        self.labels += [text._replace(x=text.x + dx, y=text.y + dy) for text in other.labels]
        for line in other.lines:
            self.lines.append(line._replace(points=[(x + dx, y + dy) for x, y in line.points]))
        self.height = max(self.height, dy + other.height)

    def padded(self, margin: float = 8) -> Scene:
        page = Scene(self.width + 2 * margin, self.height + 2 * margin)
        page.add(self, margin, margin)
        return page


def legend(
    names: Sequence[object], colours: Sequence[str], width: float, size: float,
    notes: Sequence[str] = (),
) -> Scene:  # fmt: skip
    """A swatch for each class, then any notes, on as many lines as they need."""
    entries = [(name, c) for name, c in zip(names, colours, strict=True) if c != OTHERS]
    if others := colours.count(OTHERS):
        entries.append(
            (f"{others} other classes" if others > 1 else names[colours.index(OTHERS)], OTHERS)
        )
    scene, x, y = Scene(0, 0), 0.0, 0.8 * size
    for name, colour in [*entries, *((note, "") for note in notes)]:
        indent = 1.3 * size if colour else 0
        text = shortened(name, min(width - indent, 24 * size) if colour else width, size)
        length = indent + width_of(text, size)
        if x and x + length > width:
            x, y = 0.0, y + 1.5 * size
        if colour:
            scene.boxes.append(Box(x, y - size / 2, size, size, colour))
        scene.write(x + indent, y, text, size, INK if colour else MUTED)
        scene.width = max(scene.width, x + length)
        x += length + 1.4 * size
    scene.height = y + 0.8 * size
    return scene
