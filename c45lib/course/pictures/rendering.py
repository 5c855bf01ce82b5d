"""A scene as a matplotlib figure, for paper, or as SVG, which a widget can redraw at once."""

import io
from html import escape
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.figure import Figure

from .colours import PAPER
from .fonts import as_typed
from .scene import Scene

POINTS_PER_INCH = 72
BASELINE = 0.35  # how far a line's baseline lies below its middle, in text heights
DASHES = (0, (3, 2))
ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def room_in(ax: Axes) -> tuple[float, float]:
    """The width and height of an Axes, in points."""
    box = ax.get_window_extent()
    scale = POINTS_PER_INCH / ax.figure.dpi
    return box.width * scale, box.height * scale


def to_axes(scene: Scene, ax: Axes | None = None, figure: Any = None) -> Axes:
    """Draw at true size, on the given Axes or on a new figure that fits the scene."""
    if ax is None:
        if figure is None:
            from matplotlib.pyplot import figure
        inches = scene.width / POINTS_PER_INCH, scene.height / POINTS_PER_INCH
        ax = figure(figsize=inches, facecolor=PAPER, layout="none").add_axes((0, 0, 1, 1))
    width, height = room_in(ax)
    margin = (width - scene.width) / 2
    ax.set(xlim=(-margin, width - margin), ylim=(height, 0), xticks=[], yticks=[])
    ax.set_axis_off()
    boxes, lines, dots = scene.boxes, scene.lines, scene.dots
    corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h, *_ in boxes]
    diameters = [2 * dot.radius for dot in dots]
    for shapes in (
        boxes and PolyCollection(
            corners, facecolors=[box.fill for box in boxes], edgecolors=[box.edge for box in boxes],
            linewidths=[box.thickness for box in boxes],
            linestyles=[DASHES if box.dashed else "solid" for box in boxes], zorder=1,
        ),
        lines and LineCollection(
            [line.points for line in lines], colors=[line.colour for line in lines],
            linewidths=[line.thickness for line in lines], capstyle="round", joinstyle="round",
            linestyles=[DASHES if line.dashed else "solid" for line in lines], zorder=2,
        ),
        dots and EllipseCollection(
            diameters, diameters, 0, units="x", offsets=[dot[:2] for dot in dots],
            offset_transform=ax.transData, facecolors=[dot.colour for dot in dots], zorder=3,
        ),
    ):  # fmt: skip
        if not isinstance(shapes, list):
            ax.add_collection(shapes, autolim=False)
    for x, y, text, size, colour, align, bold in scene.labels:
        properties = as_typed(text)
        # A fallback font may have no bold, and matplotlib would complain of it.
        weight = "bold" if bold and len(properties["family"]) == 1 else "normal"
        ax.text(
            x, y + BASELINE * size, text, size=size, color=colour, ha=align, va="baseline",
            weight=weight, zorder=4, **properties,
        )  # fmt: skip
    return ax


def to_png(scene: Scene, dpi: int = 100) -> bytes:
    file = io.BytesIO()
    figure: Any = to_axes(scene, figure=Figure).figure
    figure.savefig(file, format="png", dpi=dpi, facecolor=PAPER, metadata={"Software": None})
    return file.getvalue()


def to_svg(scene: Scene, style: str) -> str:
    def dashes(dashed: bool) -> str:
        return ' stroke-dasharray="3 2"' if dashed else ""

    style = f"display:block;background:{PAPER};font-family:DejaVu Sans,Verdana,sans-serif;{style}"
    view = f"0 0 {scene.width:.0f} {scene.height:.0f}"
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" style="{style}">']
    for x, y, width, height, fill, edge, thickness, dashed, key in scene.boxes:
        click = f' data-key="{escape(key)}" pointer-events="all" cursor="pointer"' if key else ""
        parts.append(
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'fill="{fill}" stroke="{edge}" stroke-width="{thickness}"{dashes(dashed)}{click}/>'
        )
    parts.append('<g pointer-events="none" stroke-linecap="round" stroke-linejoin="round">')
    for points, colour, thickness, dashed in scene.lines:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        parts.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" '
            f'stroke-width="{thickness:.1f}"{dashes(dashed)}/>'
        )
    parts += [
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{r}" fill="{c}"/>' for x, y, r, c in scene.dots
    ]
    for x, y, text, size, colour, align, bold in scene.labels:
        parts.append(
            f'<text x="{x:.1f}" y="{y + BASELINE * size:.1f}" font-size="{size}" fill="{colour}" '
            f'text-anchor="{ANCHORS[align]}" font-weight="{"bold" if bold else "normal"}">'
            f"{escape(text)}</text>"
        )
    return "".join(parts) + "</g></svg>"
