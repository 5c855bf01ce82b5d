"""The pictures other than trees: rows of bars, small graphs, and decision regions."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from c45lib.display import amount
from c45lib.steps.scoring import bits, class_counts
from c45lib.tree import tree_of

from . import style
from .scene import Label, Point, Scene, Shape, legend, to_axes
from .style import FAINT, LINE, MARK, MUTED, as_typed, class_colours, shortened, width_of

WIDTH, SIZE = 48, 14  # ems; points, which a figure shows as 19 pixels
MOST_BARS, MOST_PILED, MOST_SCATTERED = 14, 150, 5000
PILES, CELLS, MOST_VALUES = 50, 300, 40  # along an axis
Bar = tuple[object, Sequence[float], str]  # a name, a weight for each colour, and a note


def lesson_style() -> None:
    """Make this notebook's matplotlib figures wide and legible from the back of a room."""
    plt.rc("figure", figsize=(9, 3.2))
    plt.rc("figure.constrained_layout", use=True)
    plt.rc("font", size=SIZE)
    plt.rc("axes.spines", top=False, right=False)
    plt.rc("axes", prop_cycle=f"cycler(color={style.CLASSES})")
    plt.rc("legend", frameon=False)


def bar_rows(scene: Scene, rows: Sequence[Bar], colours: list[str], width: float) -> Scene:
    """Add bars under a legend, each between its name and its note. Many lie closer than few."""
    names = [shortened(name, 0.3 * width) for name, _, _ in rows]
    left = max(map(width_of, names)) + 0.5
    room = max(width - left - max(width_of(note) for _, _, note in rows) - 0.5, 1)
    scale = room / (max(sum(weights) for _, weights, _ in rows) or 1)
    scene.width, pitch = width, min(max(18 / len(rows), 1.2), 2.1)
    for name, (_, weights, note) in zip(names, rows, strict=True):
        y, length = scene.height + pitch / 2, scale * sum(weights)
        scene.mix((left, y - 0.4 * pitch), (length, 0.8 * pitch), weights, colours)
        scene.labels.append(Label(left - 0.5, y, name, align="right"))
        scene.labels.append(Label(left + length + 0.5, y, note))
        scene.height += pitch
    return scene


def tally(weights: list[float]) -> str:
    """Class counts as `9 : 5`, or just their total if there are many."""
    return " : ".join(map(amount, weights)) if len(weights) < 4 else f"{amount(sum(weights))} cases"


def branch_bars(counts: pd.DataFrame, width: float) -> Scene:
    """A bar for each of the largest branches in a table from `class_counts`."""
    colours = class_colours(counts.sum().tolist())
    largest = counts[counts.sum(axis=1).rank(method="first", ascending=False) <= MOST_BARS]
    mixes = largest.itertuples()
    rows = [(name, mix, f"{tally(mix)}, entropy {bits(mix):.3f}") for name, *mix in mixes]
    rest = f"{len(counts) - MOST_BARS:,} more branches not shown" * (len(counts) > MOST_BARS)
    return bar_rows(legend(list(counts), colours, width, rest), rows, colours, width)


def fold_bars(counts: pd.DataFrame, width: float, scores: Sequence[float] = ()) -> Scene:
    """A row per round: the training rows in grey, and the test fold divided by class."""
    colours, sizes, rows = class_colours(counts.sum().tolist()), counts.to_numpy().sum(axis=1), []
    for i, (fold, *mix) in enumerate(counts.itertuples()):
        note = tally(mix) + (f", accuracy {scores[fold]:.1%}" if scores else "")
        rows.append((f"fold {fold}", [sizes[:i].sum(), *mix, sizes[i + 1 :].sum()], note))
    key = legend(list(counts), colours, width, "coloured: tested; grey: trained on")
    return bar_rows(key, rows, [FAINT, *colours, FAINT], width)


def plot_branches(column: Any, y: Any, threshold: float | None = None) -> Axes:
    """A bar for each branch of a test, divided by class, with its counts and entropy."""
    return to_axes(branch_bars(class_counts(column, y, threshold), WIDTH), SIZE)


def plot_folds(folds: Any, y: Any) -> Axes:
    """The rounds of a cross-validation, from the fold numbers that `make_folds` returns."""
    return to_axes(fold_bars(class_counts(folds, y), WIDTH), SIZE)


def plot_importances(model: Any) -> Axes:
    """Each attribute's share of the information that the tree gains; the twenty largest."""
    tree = tree_of(model)
    shares = pd.Series(tree.importances(), tree.schema.names).nlargest(20)
    rows = [(name, [share], f"{share:.0%}") for name, share in shares.items()]
    title = legend([], [], WIDTH, "share of the information gained")
    return to_axes(bar_rows(title, rows, [MUTED], WIDTH), SIZE)


class Graph(Scene):
    """Labelled axes over a range of x and of y. `x_ticks` has the text to put at each place."""

    def __init__(
        self, size: Point, xs: Point, ys: Point, names: Sequence[str], x_ticks: Any = None
    ) -> None:
        super().__init__(size[0], size[1])
        self.xs, self.ys, self.bottom = xs, ys, self.height - (2.6 if names[0] else 1.4)
        self.trace([(xs[0], ys[0]), (xs[1], ys[0])], LINE, 0.07)
        x_name, y_name = (shortened(name, self.width - 2) for name in names)
        self.labels.append(Label(self.width / 2 + 1, self.height - 0.6, x_name, MUTED, "center"))
        self.labels.append(Label(0, 0.6, y_name, MUTED))
        for x, text in (x_ticks or ticks(xs, int(self.width / 6))).items():
            self.labels.append(Label(self.at(x, 0)[0], self.bottom + 0.8, text, MUTED, "center"))
        for y, text in ticks(ys, int(self.height / 3)).items():
            self.shapes.insert(0, Shape([self.at(x, y) for x in xs], FAINT))
            self.labels.append(Label(3, self.at(0, y)[1], text, MUTED, "right"))

    def at(self, x: float, y: float) -> Point:
        (x0, x1), (y0, y1) = self.xs, self.ys
        across, down = (x - x0) / (x1 - x0), (y1 - y) / (y1 - y0)
        return 3.4 + across * (self.width - 5), 1.8 + down * (self.bottom - 1.8)

    def trace(self, points: Iterable[Point], colour: str, thickness: float = 0.13) -> None:
        self.shapes.append(Shape([self.at(x, y) for x, y in points], colour, thickness))

    def dot(self, x: float, y: float, colour: str = MARK, diameter: float = 0.8) -> None:
        self.trace([(x, y)] * 2, colour, diameter)

    def upright(self, x: float) -> "Graph":
        self.trace([(min(max(x, self.xs[0]), self.xs[1]), y) for y in self.ys], MARK)
        return self


def ticks(span: Point, about: int) -> dict[float, str]:
    found = MaxNLocator(about, steps=[1, 2, 5, 10]).tick_values(*span)
    return {tick + 0.0: f"{tick + 0.0:,.12g}" for tick in found if span[0] <= tick <= span[1]}


def padded(values: NDArray) -> tuple[float, float]:
    """The range of the known values, with a margin in which even huge ones have room."""
    low, high = (0, 0) if np.isnan(values).all() else (np.nanmin(values), np.nanmax(values))
    pad = max(0.02 * (high - low), 1e-12 * abs(high)) or 0.5
    return low - pad, high + pad


def dot_piles(values: NDArray, classes: NDArray, colours: list[str], name: str) -> Graph:
    """Where the cases with known values lie, as piles of dots. A dot may stand for several."""
    cases = pd.DataFrame({"kind": classes, "value": values}).dropna().sort_values(["kind", "value"])
    each, xs = 1 + len(cases) // MOST_PILED, padded(values)
    dots = cases.iloc[each // 2 :: each]
    places = dots.groupby(np.digitize(dots["value"], np.linspace(*xs, PILES))).cumcount()
    tallest = max([3, *places]) + 1
    title = f"cases by {name}" + f", {each:,} to a dot" * (each > 1)
    graph = Graph((30, 6.8), xs, (0, each * tallest), ["", title])
    for (kind, value), place in zip(dots.itertuples(index=False), places, strict=True):
        graph.dot(value, each * (place + 0.6), colours[kind], max(3.2 / tallest, 0.4))
    return graph


def plot_regions(
    model: Any, X: Any, y: Any, attributes: Any = None, ax: Axes | None = None
) -> Axes:
    """The class that the tree gives each point of a plane, under the cases.

    `attributes` names the two axes; by default, the two most important. Any other
    attribute is taken as unknown, so the tree weighs up all of its branches.
    """
    tree = tree_of(model)
    schema, table = tree.schema, tree.schema.table(X, y)
    pair = sorted(np.argsort(-tree.importances(), kind="stable")[:2].tolist())
    pair = pair if attributes is None else [schema.position(name) for name in attributes]
    if len(set(pair)) != 2 or len(pair) != 2:
        raise ValueError("Decision regions need two different attributes.")
    axes, points = [schema.attributes[a] for a in pair], table.values[pair]
    if np.isnan(points).all(axis=1).any() or any(len(a.values) > MOST_VALUES for a in axes):
        raise ValueError(f"One of {[a.name for a in axes]} has too many values, or none.")
    steps = [a.values or np.linspace(*padded(points[i]), CELLS) for i, a in enumerate(axes)]
    grid = pd.MultiIndex.from_product(steps, names=[a.name for a in axes]).to_frame(False)
    answers = schema.classes.get_indexer(tree.predict(grid.reindex(columns=schema.names)))

    ax = ax or plt.subplots(figsize=(9, 4), layout="constrained")[1]
    colours, random = class_colours(tree.root.class_weights), np.random.RandomState(0)
    rows = random.permutation(len(table.classes))[:MOST_SCATTERED]
    spans: Any = []
    for attribute, axis, along in zip(axes, (ax.xaxis, ax.yaxis), points, strict=True):
        name = shortened(attribute.name, 24)
        axis.set_label_text(name, size=SIZE, **as_typed(name))
        if values := [shortened(value, 12) for value in attribute.values]:
            axis.set_ticks(range(len(values)), values, **as_typed("".join(values)))
            along += random.uniform(-0.3, 0.3, len(along))
        spans += (-0.5, len(values) - 0.5) if values else padded(along)
    grounds = to_rgba_array(colours, 0.3)[answers].reshape(len(steps[0]), -1, 4).swapaxes(0, 1)
    ax.imshow(grounds, extent=spans, origin="lower", aspect="auto", interpolation="nearest")
    area = float(np.clip(8000 / len(rows), 5, 60))
    ax.scatter(points[0, rows], points[1, rows], area, np.take(colours, table.classes[rows]), lw=0)
    ax.tick_params(labelsize=SIZE)
    names = style.class_names(tree.labels, colours)
    key = ax.legend([Patch(color=c) for c in names], [" "] * len(names), loc=(1.01, 0))
    for label, text in zip(key.get_texts(), names.values(), strict=True):
        label.set(text=shortened(text, 12), size=SIZE, **as_typed(str(text)))
    return ax
