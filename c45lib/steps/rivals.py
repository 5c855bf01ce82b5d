"""The work done at one node: comparing the tests, choosing one, and dividing the cases."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..algorithm import choosing, dividing
from ..algorithm.gain_ratio import find_many_valued
from ..algorithm.growing import stays_a_leaf
from ..algorithm.nodes import Path, Test
from ..algorithm.planting import plant
from ..algorithm.table import Table
from ..algorithm.thresholds import observed_value
from ..algorithm.working import WorkingTree, children_of, contents, weight_and_errors
from ..display import Listing
from ..options import Options
from ..tables.columns import Attribute
from ..tables.schema import Schema, as_frame, as_labels, encode
from ..tree import Tree, tree_of

WINNER = "wins"


@dataclass(frozen=True)
class NodeReport:
    """What growing sees at a node."""

    rows: NDArray  # positions in the table, in order
    weights: NDArray
    rivals: Listing
    reason: str  # why the winner wins, or why growth stops


def compare_tests(X: Any, y: Any, sample_weight: Any = None, **options: Any) -> Listing:
    """Each attribute's test for this table, its scores, and why it wins or loses.

    The options are those of `C45Classifier`. The gain shown is after the penalty.
    """
    schema, table = encode(X, y, sample_weight)
    return report(
        *plant(table, sort=True, watched=True), table, schema, Options(**options), 0
    ).rivals


def choose_test(
    X: Any, y: Any, sample_weight: Any = None, **options: Any
) -> tuple[Any, float | None] | None:
    """The attribute and threshold that `fit` would test first, or None if it would stop.

    >>> from c45lib import load_dataset
    >>> choose_test(*load_dataset("weather_nominal"))
    ('outlook', None)
    """
    rivals = compare_tests(X, y, sample_weight, **options)
    for name, threshold in rivals.loc[rivals["verdict"] == WINNER, "threshold"].items():
        return name, None if np.isnan(threshold) else float(threshold)
    return None


def divide(
    X: Any, y: Any, attribute: Any, threshold: float | None = None, sample_weight: Any = None
) -> dict[str, Listing]:
    """The cases that go down each branch of a test, with their class and `weight`.

    A case whose value is unknown goes down every branch, with a fraction of its weight.
    """
    frame = as_frame(X)
    if attribute not in frame.columns:
        raise ValueError(f"There is no attribute {attribute!r}. Choose from {list(frame)}.")
    schema, table = encode(frame[[attribute]], y, sample_weight, nominal=threshold is None)
    if threshold is not None and table.n_values[0]:
        raise ValueError(f"Column {attribute!r} is nominal, so it has no thresholds.")
    if threshold is None and not table.n_values[0]:
        raise ValueError(f"Column {attribute!r} has no known values.")
    cut = np.nan if threshold is None else threshold
    test = Test(0, int(table.n_values[0]) or 2, cut)
    working, root = plant(table)
    for field, value in test._asdict().items():
        contents(working)[0][root][field] = value
    children = children_by_branch(working, root)
    whole = Listing(frame)
    labels = as_labels(y)
    whole.insert(whole.shape[1], labels.name, labels.array, allow_duplicates=True)
    parts = {}
    for branch in range(test.n_branches):
        rows, weights = np.empty(0, int), np.empty(0)
        if branch in children:
            rows, weights = cases_at(working, children[branch])
        part = whole.take(rows)
        part.insert(part.shape[1], "weight", weights, allow_duplicates=True)
        parts[f"{attribute} {schema.attributes[0].outcome(branch, cut)}"] = part
    return parts


def inspect_node(
    model: Any, X: Any, y: Any, path: Path = (), sample_weight: Any = None
) -> NodeReport:
    """Look again at one node of a tree, given the table that it was trained on.

    `path` lists the branches from the root, counting from 0: (0, 1) is "first, then second".
    """
    tree = tree_of(model)
    return inspect_table(tree, tree.schema.table(X, y, sample_weight), tuple(path))


def inspect_table(tree: Tree, table: Table, path: Path) -> NodeReport:
    tree.along(path)
    working, node = plant(table, like=tree.root, sort=True, watched=True)
    for branch in path:
        children = children_by_branch(working, node)
        if branch not in children:
            nothing = Listing(columns=COLUMNS)
            reason = "No case comes this way, so the leaf takes its parent's class."
            return NodeReport(np.empty(0, int), np.empty(0), nothing, reason)
        node = children[branch]
    return report(working, node, table, tree.schema, tree.options, len(path))


def children_by_branch(
    working: WorkingTree, node: int, purpose: int = dividing.TRAINING
) -> dict[int, int]:
    dividing.divide(working, node, purpose)
    return children_of(working, node)


def cases_at(working: WorkingTree, node: int) -> tuple[NDArray, NDArray]:
    dividing.gather(working, node)
    nodes, _, rows, weights, _ = contents(working)
    span = slice(nodes[node]["start"], nodes[node]["stop"])
    order = rows[span].argsort()
    return rows[span][order].astype(int), weights[span][order]


COLUMNS = ["threshold", "cuts", "penalty", "gain", "split_info", "ratio", "verdict"]


def reason_to_stop(weight: float, errors: float, depth: int, options: Options) -> str | None:
    """Why no test is even tried at a node, if there is such a reason."""
    if stays_a_leaf(weight, errors, 0):
        return "all the cases have one class"
    if stays_a_leaf(weight, errors, options.min_cases):
        return "there are too few cases for two branches of min_cases"
    return "max_depth is reached" if depth == options.max_depth else None


def report(
    working: WorkingTree, node: int, table: Table, schema: Schema, options: Options, depth: int
) -> NodeReport:
    stop = reason_to_stop(*weight_and_errors(working, node), depth, options)
    found = choosing.choose_test(
        working, node, options.min_cases, options.mdl_correction, options.by_ratio
    )
    nodes, *_, offers = contents(working)
    winner = int(nodes[node]["attribute"]) if found and not stop else None
    rivals = Listing(offers, pd.Index(schema.names, name="attribute"))
    if not options.midpoint_thresholds:
        rivals["threshold"] = [
            cut if np.isnan(cut) else observed_value(cut, column)
            for cut, column in zip(offers["threshold"], table.values, strict=True)
        ]
    score = "ratio" if options.by_ratio else "gain"
    no_average = not (
        offers["offered"] & ~find_many_valued(table.n_values, len(table.classes))
    ).any()
    rivals["verdict"] = [
        "not tried" if stop else WINNER if a == winner else verdict(
            attribute, offers[a], None if winner is None else offers[winner], score, no_average
        )
        for a, attribute in enumerate(schema.attributes)
    ]  # fmt: skip
    reason = f"Growth stops: {stop or 'no test on offer gains anything'}."
    if winner is not None:
        reason = (
            f"{schema.names[winner]} wins: its {score}, {offers[winner][score]:.3f}, is the "
            "highest among the tests with at least average gain."
        )
    return NodeReport(*cases_at(working, node), rivals[COLUMNS], reason)


def verdict(attribute: Attribute, offer: Any, winner: Any, score: str, no_average: bool) -> str:
    """Why an offer lost."""
    if not offer["offered"]:
        if attribute.values:
            return "branches too small"
        if offer["penalty"]:
            return "penalty exceeds gain"
        return "no gain" if offer["cuts"] else "no cut allowed"
    if no_average:
        return "only ID-like tests on offer"
    if not offer["eligible"]:
        return "gain below average"
    if winner is None or not offer["gain"]:
        return "no gain"
    return "tied, but comes later" if np.isclose(offer[score], winner[score]) else f"lower {score}"
