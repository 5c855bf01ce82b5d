"""The other pictures: branches, folds, importances and decision regions."""

from typing import Any

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from numpy.typing import NDArray

from c45lib.steps.scoring import class_counts
from c45lib.tables.columns import Attribute
from c45lib.tables.schema import as_labels
from c45lib.tree import Tree, tree_of, winners_of

from .colours import CLASSES, MUTED, OTHERS, class_colours, tint
from .fonts import as_typed, shortened
from .parts import branch_bars, fold_rows
from .rendering import to_axes

WIDTH, SIZE = 620, 13  # points
MOST_BARS, MOST_DOTS, MOST_CELLS = 20, 5000, 400


def lesson_style() -> None:
    """Make this notebook's matplotlib figures wide and legible from the back of a room."""
    plt.rcParams.update(
        {
            "figure.figsize": (9, 3.2),
            "figure.constrained_layout.use": True,
            "font.size": 14,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.prop_cycle": f"cycler(color={CLASSES})",
            "legend.frameon": False,
        }
    )


def plot_branches(column: Any, y: Any, threshold: float | None = None) -> Axes:
    """A bar for each branch of a test, divided by class, with its counts and entropy."""
    return to_axes(branch_bars(class_counts(column, y, threshold), WIDTH, SIZE).padded())


def plot_folds(folds: Any, y: Any) -> Axes:
    """The rounds of a cross-validation, from the fold numbers that `make_folds` returns."""
    return to_axes(fold_rows(np.asarray(folds), as_labels(y, len(folds)), WIDTH, SIZE).padded())


def plain(label: object, width: float = 220) -> tuple[str, dict[str, Any]]:
    text = shortened(label, width, 12)
    return text, as_typed(text)


def name_ticks(axis: Any, labels: list[Any]) -> None:
    texts = [plain(label)[0] for label in labels]
    axis.set_ticks(range(len(texts)), texts, **as_typed("".join(texts)))


def plot_importances(model: Any, ax: Axes | None = None) -> Axes:
    """Each attribute's share of the information that the tree gains; the twenty largest."""
    tree = tree_of(model)
    shares = tree.importances()
    order = np.argsort(-shares, kind="stable")[:MOST_BARS][::-1]
    ax = ax or plt.subplots(figsize=(8, 0.9 + 0.28 * len(order)), layout="constrained")[1]
    bars = ax.barh(range(len(order)), shares[order], color=MUTED)
    ax.bar_label(bars, fmt="{:.0%}", padding=3)
    name_ticks(ax.yaxis, [tree.schema.names[a] for a in order])
    ax.set(xlabel="share of the information gained", xlim=(0, 1.15 * shares.max() or 1))
    return ax


def cell_edges(tree: Tree, a: int, values: NDArray) -> NDArray:
    """The boundaries along one axis within which the tree's answer cannot change."""
    attribute: Attribute = tree.schema.attributes[a]
    if attribute.values:
        if len(attribute.values) > 2 * MOST_BARS:
            raise ValueError(f"Column {attribute.name!r} has too many values to draw as an axis.")
        return np.arange(len(attribute.values) + 1) - 0.5
    if np.isnan(values).all():
        raise ValueError(f"Column {attribute.name!r} has no known values to draw.")
    low, high = np.nanmin(values), np.nanmax(values)
    pad = 0.04 * (high - low) or 0.5
    tests = (node.test for _, node in tree.root.walk())
    cuts = np.unique([t.threshold for t in tests if t and t.attribute == a])
    if len(cuts) > MOST_CELLS:  # finer than the picture can show
        cuts = np.linspace(low, high, MOST_CELLS)
    return np.array([low - pad, *cuts[(low - pad < cuts) & (cuts < high + pad)], high + pad])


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
    edges = [cell_edges(tree, a, table.values[a]) for a in pair]
    centres = np.meshgrid(*((edge[1:] + edge[:-1]) / 2 for edge in edges))
    grid = np.full((len(schema.names), centres[0].size), np.nan)
    grid[pair] = [centre.ravel() for centre in centres]
    answers = winners_of(tree.votes_for(grid)).reshape(centres[0].shape)

    ax = ax or plt.subplots(figsize=(8, 4), layout="constrained")[1]
    colours = class_colours(tree.root.class_weights)
    grounds = ListedColormap([tint(colour, 0.3) for colour in colours])
    ax.pcolormesh(*edges, answers, cmap=grounds, vmin=-0.5, vmax=len(colours) - 0.5)
    random = np.random.RandomState(0)
    rows = random.permutation(np.flatnonzero(table.weights))[:MOST_DOTS]
    points = []
    for a, axis in zip(pair, (ax.xaxis, ax.yaxis), strict=True):
        text, properties = plain(schema.names[a], 400)
        axis.set_label_text(text, **properties)
        if values := schema.attributes[a].values:
            name_ticks(axis, list(values))
        points.append(table.values[a, rows] + bool(values) * random.uniform(-0.3, 0.3, len(rows)))
    area = float(np.clip(8000 / len(rows), 5, 60))
    ax.scatter(points[0], points[1], area, np.array(colours)[table.classes[rows]], linewidths=0)
    entries = {c: plain(label, 140)[0] for c, label in zip(colours, tree.labels, strict=True)}
    if OTHERS in entries:
        entries[OTHERS] = "other classes"
    key = ax.legend([Patch(color=c) for c in entries], [" "] * len(entries), loc=(1.01, 0))
    for label, text in zip(key.get_texts(), entries.values(), strict=True):
        label.set(text=text, **as_typed(text))
    return ax
