"""Shapes and text, placed in ems from the top left corner, so that one layout suits any size."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .colours import FAINT, INK, MUTED, OTHERS
from .fonts import shortened, width_of

Point = tuple[float, ...]  # (x, y), or (width, height)


class Shape(NamedTuple):
    """A line through some points, which may be filled. One that stays at a point is a dot."""

    points: Sequence[Point]
    edge: str = "none"
    thickness: float = 0.07
    fill: str = "none"
    dashed: bool = False
    key: str = ""  # makes it clickable in a widget


class Label(NamedTuple):
    x: float
    y: float  # of the middle of the line
    text: str
    colour: str = INK
    align: str = "left"
    bold: bool = False


@dataclass
class Scene:
    """Later shapes cover earlier ones, and labels cover them all."""

    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def box(self, x: float, y: float, width: float, height: float, **style: Any) -> None:
        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
        self.shapes.append(Shape(corners, **style))

    def mix(self, at: Point, size: Point, weights: Sequence[float], colours: list[str]) -> None:
        """A bar divided among the classes. Those that share grey come last, as one part."""
        parts = dict.fromkeys(sorted(colours, key=lambda colour: colour == OTHERS), 0.0)
        for weight, colour in zip(weights, colours, strict=True):
            parts[colour] += weight
        (x, y), (width, height), total = at, size, sum(weights)
        for colour, weight in parts.items() if total else [(FAINT, 1)]:
            if length := width * weight / (total or 1):
                self.box(x, y, length, height, fill=colour)
                x += length

    def add(self, other: "Scene", dx: float, dy: float) -> None:
        """Draw another scene in this one, which grows if it has to."""
        for points, *style in other.shapes:
            self.shapes.append(Shape._make([[(x + dx, y + dy) for x, y in points], *style]))
        self.labels += [label._replace(x=label.x + dx, y=label.y + dy) for label in other.labels]
        self.width = max(self.width, dx + other.width)
        self.height = max(self.height, dy + other.height)


def legend(names: Sequence[object], colours: list[str], width: float, *notes: str) -> Scene:
    """A swatch for each class, then any notes, on as many lines as they need."""
    entries = [(name, colour) for colour, name in class_names(names, colours).items()]
    scene, x = Scene(0, 1.8), 0.0
    for name, colour in [*entries, *((note, "") for note in notes if note)]:
        indent, text = 1.3 if colour else 0, shortened(name, min(width - 2.5, 24))
        length = indent + 1.04 * width_of(text)  # small type comes out a little wide
        if x and x + length > width:
            x, scene.height = 0.0, scene.height + 1.5
        if colour:
            scene.box(x, scene.height - 1.6, 1, 1, fill=colour)
        scene.labels.append(Label(x + indent, scene.height - 1.1, text, INK if colour else MUTED))
        scene.width, x = max(scene.width, x + length), x + length + 1.2
    return scene


def class_names(names: Sequence[object], colours: list[str]) -> dict[str, object]:
    """What each colour stands for."""
    shared = {OTHERS: f"{colours.count(OTHERS)} other classes"} if colours.count(OTHERS) > 1 else {}
    return dict(zip(colours, names, strict=True)) | shared
