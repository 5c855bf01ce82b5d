"""Shapes and text, placed in ems from the top left corner, so that one layout suits any size.

A scene becomes a matplotlib figure, for paper, or SVG, which a widget can redraw at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from .style import BASE, INK, MUTED, PAPER, as_typed, class_names, shortened, width_of

POINTS_PER_INCH = 72
MARGIN = 0.3  # ems, on every side
BASELINE = 0.35  # how far a line's baseline lies below its middle
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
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
        """A bar divided among the colours, in proportion to their weights."""
        (x, y), (width, height), total = at, size, sum(weights)
        for weight, colour in zip(weights, colours, strict=True):
            if weight:
                self.box(x, y, width * weight / total, height, fill=colour)
                x += width * weight / total


def legend(names: Sequence[object], colours: list[str], width: float, note: str = "") -> Scene:
    """A swatch for each class, then a note, on as many lines as they need."""
    entries = [(name, colour) for colour, name in class_names(names, colours).items()]
    scene, x = Scene(0, 1.8), 0.0
    for name, colour in entries + [(note, "")] * bool(note):
        indent, text = 1.3 if colour else 0, shortened(name, min(width - 2.5, 24))
        length = indent + 1.04 * width_of(text)  # small type comes out a little wide
        if x and x + length > width:
            x, scene.height = 0.0, scene.height + 1.5
        if colour:
            scene.box(x, scene.height - 1.6, 1, 1, fill=colour)
        scene.labels.append(Label(x + indent, scene.height - 1.1, text, INK if colour else MUTED))
        scene.width, x = max(scene.width, x + length), x + length + 1.2
    return scene


def room_in(page: Axes | Point, font_size: float) -> Point:
    """The largest scene that an Axes holds, or a page of so many inches."""
    inches = [side / page.figure.dpi for side in page.bbox.size] if isinstance(page, Axes) else page
    return tuple(side * POINTS_PER_INCH / font_size - 2 * MARGIN for side in inches)


def to_axes(scene: Scene, font_size: float, ax: Axes | None = None) -> Axes:
    """Draw at true size, on the given Axes or on a new figure that fits the scene."""
    if ax is None:
        size = [(s + 2 * MARGIN) * font_size / POINTS_PER_INCH for s in (scene.width, scene.height)]
        ax = plt.figure(figsize=size, facecolor=PAPER, layout="none").add_axes((0, 0, 1, 1))
    width, height = room_in(ax, font_size)
    spare = (width - scene.width) / 2 + MARGIN
    ax.set(xlim=(-spare, scene.width + spare), ylim=(height + MARGIN, -MARGIN))
    ax.set_axis_off()
    drawn = scene.shapes or [Shape([(0, 0)])]  # a collection cannot be empty
    points, edges, thicknesses, fills, dashed, _ = zip(*drawn, strict=True)
    shapes = PolyCollection(points, closed=False, edgecolors=edges, facecolors=fills)
    shapes.set_linewidth([font_size * thickness for thickness in thicknesses])
    shapes.set(linestyle=["--" if d else "-" for d in dashed], capstyle="round", joinstyle="round")
    ax.add_collection(shapes, autolim=False)
    for x, y, text, colour, align, bold in scene.labels:
        ax.text(x, y + BASELINE, text, size=font_size, c=colour, ha=align, **as_typed(text, bold))
    return ax


def to_svg(scene: Scene, style: str = "max-width:100%") -> str:
    """Its text is as large as the text around it. Browsers draw tiny type badly: hence the 20."""
    width, height = scene.width + 2 * MARGIN, scene.height + 2 * MARGIN
    parts = [
        f'<svg style="display:block;margin:auto;width:{width:.1f}em;{style}" '
        f'xmlns="http://www.w3.org/2000/svg" font-family="{BASE},Verdana,sans-serif" '
        f'viewBox="{-20 * MARGIN} {-20 * MARGIN} {20 * width:.0f} {20 * height:.0f}">'
        '<g font-size="20" stroke-linecap="round" stroke-linejoin="round">'
    ]
    for points, edge, thickness, fill, dashed, key in scene.shapes:
        path = " ".join(f"{20 * x:.1f},{20 * y:.1f}" for x, y in points)
        extras = ' stroke-dasharray="5 4"' * dashed + f' data-key="{key}"' * bool(key)
        stroke = f'stroke="{edge}" stroke-width="{20 * thickness:.1f}"'
        parts.append(f'<polyline points="{path}" fill="{fill}" {stroke}{extras}/>')
    for x, y, text, colour, align, bold in scene.labels:
        place = f'x="{20 * x:.1f}" y="{20 * (y + BASELINE):.1f}" text-anchor="{ANCHORS[align]}"'
        weight = ' font-weight="bold"' * bold
        parts.append(f'<text {place} fill="{colour}"{weight}>{escape(text)}</text>')
    return "".join(parts) + "</g></svg>"
