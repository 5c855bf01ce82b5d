"""Small parts that pictures and widgets share: tables, bars and charts, each as a scene."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from c45lib.display import amount
from c45lib.steps.scoring import entropy
from c45lib.tables.columns import factorize

from .colours import FAINT, INK, LINE, MARK_FILL, MUTED, class_colours
from .fonts import one_line, width_of, wrapped
from .scene import Box, Dot, Line, Scene, legend

ROW = 1.55  # the height of a line, in multiples of the font size


def paragraph(text: str, width: float, size: float, colour: str = INK, most: int = 4) -> Scene:
    lines = wrapped(text, width, size, most=most)
    scene = Scene(width, len(lines) * 1.35 * size)
    for i, line in enumerate(lines):
        scene.write(0, (i + 0.5) * 1.35 * size, line, size, colour)
    return scene


def stacked(width: float, parts: Sequence[Scene], gap: float = 6) -> Scene:
    scene = Scene(width, 0)
    for part in parts:
        scene.add(part, 0, scene.height + gap if scene.height else 0)
    return scene


def table(
    rows: Sequence[Sequence[object]], aligns: str, width: float, size: float,
    picked: Collection[int] = (),
) -> Scene:  # fmt: skip
    """The first row is the header. `aligns` has "<" or ">" for each column.

    `picked` rows, counting from the one under the header, are highlighted.
    """
    gap = 0.9 * size
    needs = [
        max(width_of(one_line(cell), size) for cell in column) for column in zip(*rows, strict=True)
    ]
    cap = max(needs)
    while sum(min(need, cap) + gap for need in needs) > width and cap > size:
        cap *= 0.97  # the widest columns give way first
    widths = [min(need, cap) for need in needs]
    scene = Scene(sum(widths) + gap * len(widths), len(rows) * ROW * size)
    scene.lines.append(Line([(0, ROW * size), (scene.width, ROW * size)], LINE, 0.6))
    for r, cells in enumerate(rows):
        x, top = gap / 2, r * ROW * size
        if r - 1 in picked:
            scene.boxes.append(Box(0, top, scene.width, ROW * size, MARK_FILL))
        for cell, room, align in zip(cells, widths, aligns, strict=True):
            at, side = (x, "left") if align == "<" else (x + room, "right")
            scene.write(at, top + ROW * size / 2, cell, size, INK if r else MUTED, side, width=room)
            x += room + gap
    return scene


def branch_bars(counts: pd.DataFrame, width: float, size: float, most: int = 14) -> Scene:
    """A bar for each of the largest branches, as long as its cases and divided by class."""
    numbers = counts.to_numpy(float)
    colours, sizes = class_colours(numbers.sum(axis=0).tolist()), numbers.sum(axis=1)
    shown = np.sort(np.argsort(-sizes, kind="stable")[:most])
    names = [one_line(counts.index[i]) for i in shown]
    notes = [f"{tally(row)}, entropy {entropy(row):.3f}" for row in numbers[shown].tolist()]
    left = min(max(width_of(name, size) for name in names), 0.3 * width) + 0.5 * size
    right = min(max(width_of(note, size) for note in notes), 0.55 * width) + 0.5 * size
    scene = legend(list(counts.columns), colours, width, size)
    pitch = (1.2 + 3 / max(len(shown), 3)) * size
    for i, name, note in zip(shown, names, notes, strict=True):
        y, length = scene.height + pitch / 2, (width - left - right) * sizes[i] / sizes.max()
        scene.write(left - 0.5 * size, y, name, size, align="right", width=left - 0.5 * size)
        scene.mix(left, y - 0.38 * pitch, length, 0.76 * pitch, numbers[i].tolist(), colours)
        scene.write(left + length + 0.5 * size, y, note, size, width=right - 0.5 * size)
        scene.height += pitch
    if rest := len(counts) - len(shown):
        scene.add(paragraph(f"and {rest:,} more branches", width, size, MUTED), 0, scene.height)
    scene.width = width
    return scene


def tally(weights: Sequence[float]) -> str:
    """Class counts as `9 : 5`, or just their total if there are many."""
    return (
        " : ".join(map(amount, weights)) if len(weights) <= 3 else f"{amount(sum(weights))} cases"
    )


class Chart(Scene):
    """Labelled axes. `at` turns a pair of values into a point of the scene."""

    def __init__(
        self, width: float, height: float, size: float, x_range: tuple[float, float],
        y_range: tuple[float, float], x_label: str, y_label: str, y_format: str = "{:g}",
        x_ticks: dict[float, str] | None = None,
    ) -> None:  # fmt: skip
        super().__init__(width, height)
        self.size, self.x_range, self.y_range = size, spread(*x_range), spread(*y_range)
        self.left, self.right = 3.6 * size, width - 1.5 * size
        self.top, self.bottom = 1.9 * size, height - (2.9 if x_label else 0.4) * size
        self.write(0, 0.7 * size, y_label, size, MUTED, width=width)
        for y in ticks(*self.y_range, 3) if y_format else []:
            level = self.at(0, y)[1]
            self.boxes.append(Box(self.left, level - 0.3, self.right - self.left, 0.6, FAINT))
            self.write(self.left - 0.4 * size, level, y_format.format(y), size, MUTED, "right")
        self.lines.append(Line([(self.left, self.bottom), (self.right, self.bottom)], LINE, 0.8))
        if x_label:
            usual = {x: f"{x:g}" for x in ticks(*self.x_range, int(width / size / 6))}
            for x, text in (x_ticks or usual).items():
                self.write(self.at(x, 0)[0], self.bottom + 0.9 * size, text, size, MUTED, "center")
            middle = (self.left + self.right) / 2
            self.write(
                middle, height - 0.7 * size, x_label, size, MUTED, "center", width=0.8 * width
            )

    def at(self, x: float, y: float) -> tuple[float, float]:
        (x0, x1), (y0, y1) = self.x_range, self.y_range
        return (
            self.left + (x - x0) / (x1 - x0) * (self.right - self.left),
            self.bottom - (y - y0) / (y1 - y0) * (self.bottom - self.top),
        )

    def curve(
        self, xs: Sequence[float], ys: Sequence[float], colour: str = INK, dashed: bool = False
    ) -> None:
        self.lines.append(Line(list(map(self.at, xs, ys)), colour, 1.0 if dashed else 1.6, dashed))

    def dot(self, x: float, y: float, colour: str, radius: float = 4) -> None:
        self.dots.append(Dot(*self.at(x, y), radius, colour))

    def upright(self, x: float, colour: str) -> None:
        self.curve([x, x], self.y_range, colour)


def spread(low: float, high: float) -> tuple[float, float]:
    return (low, high) if high > low else (low - 0.5, high + 0.5 + abs(high) * 1e-9)


def ticks(low: float, high: float, about: int) -> list[float]:
    found = MaxNLocator(max(about, 2), steps=[1, 2, 5, 10]).tick_values(low, high)
    return [
        tick + 0.0 for tick in found if low - 1e-9 * abs(low) <= tick <= high + 1e-9 * abs(high)
    ]


def distribution(
    values: NDArray, classes: NDArray, weights: NDArray, colours: list[str], name: str,
    width: float, height: float, size: float,
) -> Chart:  # fmt: skip
    """Where the known values lie: a dot per case if they are few, else stacked bars."""
    known = ~np.isnan(values)
    values, classes, weights = values[known], classes[known], weights[known]
    low, high = spread(values.min(), values.max()) if len(values) else (0, 1)
    span = low - 0.03 * (high - low), high + 0.03 * (high - low)
    bins = np.minimum((values - low) / (high - low) * 50, 49).astype(int)
    counts = np.zeros((50, len(colours)))
    np.add.at(counts, (bins, classes), weights)
    if len(values) <= 60 and np.bincount(bins, minlength=1).max() <= 4:
        chart, level = Chart(width, height, size, span, (0, 4), name, "cases", ""), np.zeros(50)
        for value, place, c in zip(values, bins, classes, strict=True):
            x, y = chart.at(value, 0)
            chart.dots.append(Dot(x, y - 6 - 10.5 * level[place], 5, colours[c]))
            level[place] += 1
        return chart
    chart = Chart(width, height, size, span, (0, counts.sum(axis=1).max()), name, "cases")
    for place, c in zip(*np.nonzero(counts), strict=True):
        x, top = chart.at(low + place / 50 * (high - low), counts[place, : c + 1].sum())
        right, bottom = chart.at(low + (place + 1) / 50 * (high - low), counts[place, :c].sum())
        chart.boxes.append(Box(x, top, right - x - 0.4, bottom - top, colours[c]))
    return chart


def fold_rows(
    folds: NDArray, y: pd.Series, width: float, size: float, scores: Sequence[float] = ()
) -> Scene:
    """A row per round: the training rows in grey, and the test fold divided by class."""
    classes, labels = factorize(y)
    counts = np.zeros((folds.max() + 1, len(labels)))
    np.add.at(counts, (folds, classes), 1)
    colours = class_colours(counts.sum(axis=0).tolist())
    notes = [tally(mix) for mix in counts.tolist()]
    for fold, score in enumerate(scores):
        notes[fold] += f", accuracy {score:.1%}"
    scene = legend(labels.tolist(), colours, width, size, ["coloured: tested; grey: trained on"])
    left, right = width_of("fold 00 ", size), max(width_of(note, size) for note in notes) + size
    scale, x = (width - left - right) / len(folds), left
    pitch = min(max(18 / len(counts), 1.2), 2.2) * size
    for fold, mix in enumerate(counts):
        middle = scene.height + pitch / 2
        scene.write(0, middle, f"fold {fold}", size, MUTED)
        scene.boxes.append(Box(left, middle - 0.4 * pitch, scale * len(folds), 0.8 * pitch, FAINT))
        scene.mix(x, middle - 0.4 * pitch, scale * mix.sum(), 0.8 * pitch, mix.tolist(), colours)
        scene.write(width, middle, notes[fold], size, align="right")
        x, scene.height = x + scale * mix.sum(), scene.height + pitch
    scene.width = width
    return scene
