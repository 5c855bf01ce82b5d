"""Rows of bars and small graphs. As scenes they redraw at once, where matplotlib would lag."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from c45lib.display import amount
from c45lib.steps.scoring import bits

from .colours import FAINT, LINE, MARK, MUTED, class_colours
from .fonts import shortened, width_of
from .scene import Label, Point, Scene, Shape, legend

BINS, MOST_DOTS, TALLEST_PILE = 50, 60, 4


class Bar(NamedTuple):
    name: object
    weights: list[float]  # one for each colour
    note: str
    start: float | None = None  # where it lies along a grey track, if it has one


def bar_rows(top: Scene, rows: list[Bar], colours: list[str], width: float) -> Scene:
    """Each bar between its name and its note, under `top`. The more rows, the closer they lie."""
    names = [shortened(row.name, 0.3 * width) for row in rows]
    left = max(map(width_of, names)) + 0.5
    room = max(width - left - max(width_of(row.note) for row in rows) - 0.5, 1)
    scale = room / (max((row.start or 0) + sum(row.weights) for row in rows) or 1)
    scene, pitch = Scene(width, 0), min(max(18 / len(rows), 1.2), 2.1)
    scene.add(top, 0, 0)
    for name, (_, weights, note, start) in zip(names, rows, strict=True):
        y, length = scene.height + pitch / 2, scale * sum(weights)
        if start is not None:
            scene.box(left, y - 0.4 * pitch, room, 0.8 * pitch, fill=FAINT)
        corner = left + scale * (start or 0), y - 0.4 * pitch
        scene.mix(corner, (length, 0.8 * pitch), weights, colours)
        scene.labels.append(Label(left - 0.5, y, name, align="right"))
        scene.labels.append(Label(left + (length if start is None else room) + 0.5, y, note))
        scene.height += pitch
    return scene


def tally(weights: list[float]) -> str:
    """Class counts as `9 : 5`, or just their total if there are many."""
    return " : ".join(map(amount, weights)) if len(weights) < 4 else f"{amount(sum(weights))} cases"


def branch_bars(counts: pd.DataFrame, width: float, most: int = 14) -> Scene:
    """A bar for each of the largest branches in a table from `class_counts`."""
    numbers = counts.to_numpy(float)
    colours = class_colours(numbers.sum(axis=0).tolist())
    shown = sorted((-numbers.sum(axis=1)).argsort(kind="stable")[:most])
    mixes = zip(counts.index[shown], numbers[shown].tolist(), strict=True)
    rows = [Bar(name, mix, f"{tally(mix)}, entropy {bits(mix):.3f}") for name, mix in mixes]
    rest = f"{len(counts) - most:,} more branches not shown" * (len(counts) > most)
    return bar_rows(legend(list(counts), colours, width, rest), rows, colours, width)


def fold_bars(counts: pd.DataFrame, width: float, scores: Sequence[float] = ()) -> Scene:
    """A row per round: the training rows in grey, and the test fold divided by class."""
    colours, rows, start = class_colours(counts.sum().tolist()), list[Bar](), 0.0
    for fold, mix in zip(counts.index, counts.to_numpy().tolist(), strict=True):
        note = tally(mix) + (f", accuracy {scores[fold]:.1%}" if scores else "")
        rows.append(Bar(f"fold {fold}", mix, note, start))
        start += sum(mix)
    key = legend(list(counts), colours, width, "coloured: tested; grey: trained on")
    return bar_rows(key, rows, colours, width)


class Graph(Scene):
    """Labelled axes over a range of x and of y. `mark` gives them their ticks."""

    def __init__(self, size: Point, xs: Point, ys: Point, x_name: str, y_name: str) -> None:
        super().__init__(size[0], size[1])
        self.xs, self.ys, self.bottom = xs, ys, self.height - (2.6 if x_name else 1.4)
        self.trace([(xs[0], ys[0]), (xs[1], ys[0])], LINE, 0.07)
        name = shortened(x_name, self.width - 5)
        self.labels.append(Label(self.width / 2 + 1, self.height - 0.6, name, MUTED, "center"))
        self.labels.append(Label(0, 0.6, shortened(y_name, self.width), MUTED))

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

    def mark(self, x_ticks: dict[float, str] | None = None, y_format: str = "{:,g}") -> "Graph":
        for x, text in (x_ticks or ticks(self.xs, int(self.width / 6))).items():
            self.labels.append(Label(self.at(x, 0)[0], self.bottom + 0.8, text, MUTED, "center"))
        for y in ticks(self.ys, int(self.height / 3)) if y_format else []:
            self.shapes.insert(0, Shape([self.at(x, y) for x in self.xs], FAINT))
            self.labels.append(Label(3, self.at(0, y)[1], y_format.format(y), MUTED, "right"))
        return self


def ticks(span: Point, about: int) -> dict[float, str]:
    found = MaxNLocator(about, steps=[1, 2, 5, 10]).tick_values(*span)
    return {tick + 0.0: f"{tick + 0.0:.12g}" for tick in found if span[0] <= tick <= span[1]}


def distribution(table: Any, a: int, weights: Any, colours: list[str], title: str) -> Graph:
    """Where the cases with weight lie on attribute `a`: as dots if they are few, else as bars."""
    known = (weights > 0) & ~np.isnan(table.values[a])
    values, classes, weights = table.values[a, known], table.classes[known], weights[known]
    low, high = (values.min(), values.max()) if len(values) else (0, 0)
    pad = max(0.02 * (high - low), 1e-12 * abs(high)) or 0.5  # even huge values have room between
    xs, edges = (low - pad, high + pad), np.linspace(low - pad, high + pad, BINS + 1).tolist()
    bins, counts = np.digitize(values, edges[1:-1]), np.zeros((BINS, len(colours)))
    np.add.at(counts, (bins, classes), weights)
    if len(values) <= MOST_DOTS and np.bincount(bins, minlength=1).max() <= TALLEST_PILE:
        graph = Graph((30, 6.8), xs, (0, TALLEST_PILE), "", title).mark(y_format="")
        for i, (value, c) in enumerate(zip(values, classes, strict=True)):
            graph.dot(value, 0.6 + np.sum(bins[:i] == bins[i]), colours[c])
        return graph
    tops = counts.cumsum(axis=1)
    graph = Graph((30, 6.8), xs, (0, tops.max()), "", title).mark()
    for b, c in zip(*np.nonzero(counts), strict=True):
        x, top = graph.at(edges[b], tops[b, c])
        right, bottom = graph.at(edges[b + 1], tops[b, c] - counts[b, c])
        graph.box(x, top, 0.9 * (right - x), bottom - top, fill=colours[c])
    return graph
