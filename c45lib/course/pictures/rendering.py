"""A scene as a matplotlib figure, for paper, or as SVG, which a widget can redraw at once."""

from html import escape

from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from .colours import PAPER
from .fonts import BASE, as_typed
from .scene import Point, Scene

POINTS_PER_INCH = 72
MARGIN = 0.3  # ems, on every side
BASELINE = 0.35  # how far a line's baseline lies below its middle
ANCHORS = {"left": "start", "center": "middle", "right": "end"}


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
    points, edges, thicknesses, fills, dashed, _ = zip(*scene.shapes, strict=True)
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
