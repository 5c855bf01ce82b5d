"""The other pictures: branches, folds, importances and decision regions."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from numpy.typing import NDArray

from c45lib.steps.scoring import class_counts
from c45lib.tree import Tree, tree_of

from .colours import CLASSES, MUTED, class_colours, tint
from .fonts import as_typed, shortened
from .graphs import branch_bars, fold_bars
from .rendering import to_axes
from .scene import class_names

WIDTH, SIZE = 48, 14  # ems; points, which a figure shows as 19 pixels
MOST_BARS, MOST_VALUES, MOST_DOTS, MOST_CELLS = 20, 40, 5000, 400


def lesson_style() -> None:
    """Make this notebook's matplotlib figures wide and legible from the back of a room."""
    plt.rc("figure", figsize=(9, 3.2))
    plt.rc("figure.constrained_layout", use=True)
    plt.rc("font", size=SIZE)
    plt.rc("axes.spines", top=False, right=False)
    plt.rc("axes", prop_cycle=f"cycler(color={CLASSES})")
    plt.rc("legend", frameon=False)


def plot_branches(column: Any, y: Any, threshold: float | None = None) -> Axes:
    """A bar for each branch of a test, divided by class, with its counts and entropy."""
    return to_axes(branch_bars(class_counts(column, y, threshold), WIDTH), SIZE)


def plot_folds(folds: Any, y: Any) -> Axes:
    """The rounds of a cross-validation, from the fold numbers that `make_folds` returns."""
    return to_axes(fold_bars(class_counts(folds, y), WIDTH), SIZE)


def plot_importances(model: Any, ax: Axes | None = None) -> Axes:
    """Each attribute's share of the information that the tree gains; the twenty largest."""
    tree = tree_of(model)
    shares = pd.Series(tree.importances(), tree.schema.names).nlargest(MOST_BARS)
    names = [shortened(name, 16) for name in shares.index]
    ax = ax or plt.subplots(figsize=(9, 1 + 0.3 * len(names)), layout="constrained")[1]
    ax.bar_label(ax.barh(range(len(names)), shares, color=MUTED), fmt=" {:.0%}", size=SIZE)
    ax.set_yticks(range(len(names)), names, **as_typed("".join(names)))
    ax.set_xlabel("share of the information gained", size=SIZE)
    ax.set(xlim=(0, 1.15 * shares.max() or 1), ylim=(len(names) - 0.4, -0.6))
    ax.tick_params(labelsize=SIZE)
    return ax


def cells_along(tree: Tree, a: int, values: NDArray) -> tuple[NDArray, Any]:
    """The boundaries on one axis within which the tree's answer is fixed, and a value in each."""
    attribute = tree.schema.attributes[a]
    if len(attribute.values) > MOST_VALUES or np.isnan(values).all():
        raise ValueError(f"Column {attribute.name!r} has too many values to draw, or none.")
    if attribute.values:
        return np.arange(len(attribute.values) + 1) - 0.5, attribute.values
    pad = 0.04 * (np.nanmax(values) - np.nanmin(values)) or 0.5
    low, high = np.nanmin(values) - pad, np.nanmax(values) + pad
    tests = (node.test for _, node in tree.root.walk())
    cuts = np.unique([t.threshold for t in tests if t and t.attribute == a])
    if len(cuts) > MOST_CELLS:  # finer than the picture can show
        cuts = np.linspace(low, high, MOST_CELLS)
    edges = np.array([low, *cuts[(low < cuts) & (cuts < high)], high])
    return edges, (edges[1:] + edges[:-1]) / 2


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
    edges, inside = zip(*(cells_along(tree, a, table.values[a]) for a in pair), strict=True)
    grid = pd.MultiIndex.from_product(inside, names=[schema.names[a] for a in pair]).to_frame(False)
    answers = schema.classes.get_indexer(tree.predict(grid.reindex(columns=schema.names)))

    ax = ax or plt.subplots(figsize=(9, 4), layout="constrained")[1]
    colours = class_colours(tree.root.class_weights)
    grounds = ListedColormap([tint(colour, 0.3) for colour in colours])
    answers = answers.reshape(len(inside[0]), -1).T
    ax.pcolormesh(*edges, answers, cmap=grounds, vmin=-0.5, vmax=len(colours) - 0.5)
    ax.tick_params(labelsize=SIZE)
    random = np.random.RandomState(0)
    rows = random.permutation(np.flatnonzero(table.weights))[:MOST_DOTS]
    points = table.values[pair][:, rows]
    for a, axis, along in zip(pair, (ax.xaxis, ax.yaxis), points, strict=True):
        name = shortened(schema.names[a], 24)
        axis.set_label_text(name, size=SIZE, **as_typed(name))
        if values := [shortened(value, 12) for value in schema.attributes[a].values]:
            axis.set_ticks(range(len(values)), values, **as_typed("".join(values)))
            along += random.uniform(-0.3, 0.3, len(rows))
    area = float(np.clip(8000 / len(rows), 5, 60))
    ax.scatter(points[0], points[1], area, np.array(colours)[table.classes[rows]], linewidths=0)
    names = class_names(tree.labels, colours)
    key = ax.legend([Patch(color=c) for c in names], [" "] * len(names), loc=(1.01, 0))
    for label, text in zip(key.get_texts(), names.values(), strict=True):
        label.set(text=shortened(text, 12), size=SIZE, **as_typed(str(text)))
    return ax
