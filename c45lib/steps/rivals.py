"""The work done at one node: comparing the tests, choosing one, and dividing the cases."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..algorithm.gain_ratio import GAIN_SLACK, gain_ratio
from ..algorithm.parts import Offer, at_least
from ..algorithm.thresholds import observed_value
from ..display import Listing
from ..nodes import Path
from ..options import Options
from ..sample import Sample
from ..tables.digits import fewest_digits
from ..tables.inputs import as_frame, as_labels
from ..tables.schema import Schema, encode
from ..tree import Tree, tree_of
from .scoring import one_test
from .trees import training_table

WINNER = "wins"
COLUMNS = ["threshold", "cuts", "penalty", "gain", "split_info", "ratio", "verdict"]


@dataclass(frozen=True)
class NodeReport:
    """What growing sees at a node."""

    rows: NDArray  # positions in the table, in order
    weights: NDArray
    rivals: Listing
    reason: str  # why the winner wins, or why growth stops


def compare_tests(X: Any, y: Any, sample_weight: Any = None, **options: Any) -> Listing:
    """Each attribute's test for this table, its scores after the penalty, and a verdict."""
    schema, table = encode(X, y, sample_weight)
    return report(table, table, schema, Options(**options), ()).rivals


def choose_test(
    X: Any, y: Any, sample_weight: Any = None, **options: Any
) -> tuple[Any, float | None] | None:
    """The attribute and threshold that `fit` would test here, or None if it would stop."""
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
    whole = Listing(as_frame(X))
    if attribute not in whole.columns:
        raise ValueError(f"There is no attribute {attribute!r}. Choose from {list(whole)}.")
    column = whole[attribute] if isinstance(X, pd.DataFrame) else whole[attribute].array
    schema, table, test = one_test(column, y, threshold, sample_weight, attribute)
    if not test.n_branches:
        raise ValueError(f"Column {attribute!r} has no known values.")
    whole.insert(whole.shape[1], schema.classes.name, as_labels(y).array, allow_duplicates=True)
    whole = whole if sample_weight is None else whole[np.asarray(sample_weight, float) > 0]
    taken, parts = table.divide(test), {}
    shown = "" if threshold is None else fewest_digits(threshold, table.values[0])
    for branch in range(test.n_branches):
        cases = taken[branch].cases if branch in taken else table.cases[:0]
        cases = cases[cases["row"].argsort()]
        part = whole.take(cases["row"])
        part.insert(part.shape[1], "weight", cases["weight"], allow_duplicates=True)
        parts[f"{attribute} {schema.attributes[0].outcome(branch, shown)}"] = part
    return parts


def inspect_node(
    model: Any, X: Any, y: Any, path: Path = (), sample_weight: Any = None
) -> NodeReport:
    """Look again at one node of a tree, given the table that it was trained on.

    `path` lists the branches from the root, counting from 0: (0, 1) is "first, then second".
    """
    tree = tree_of(model)
    return inspect_table(tree, training_table(tree, X, y, sample_weight), tuple(path))


def inspect_table(tree: Tree, table: Sample, path: Path) -> NodeReport:
    cases, (*above, node) = table, tree.along(path)
    for parent, branch in zip(above, path, strict=True):
        assert parent.test
        if not (taken := cases.divide(parent.test, branch)):
            reason = "No case comes this way, so the leaf takes its parent's class."
            return NodeReport(np.empty(0, int), np.empty(0), Listing(columns=COLUMNS), reason)
        cases = taken[branch]
    found = report(cases, table, tree.schema, tree.options, path)
    if test := node.test:  # after raising, its threshold may be another value in the same gap
        values, cut = table.values[test.attribute, found.rows], found.rivals.iat[test.attribute, 0]
        if ((values <= cut) == (values <= test.threshold)).all() and not np.isnan(cut):
            found.rivals.iat[test.attribute, 0] = test.threshold
    return found


def reason_to_stop(counts: NDArray, depth: int, options: Options) -> str | None:
    """Why no test is even tried at a node, if there is such a reason."""
    if at_least(counts.max(), counts.sum()):
        return "all the cases have one class"
    if not at_least(counts.sum(), 2 * options.min_cases):
        return "there are too few cases for two branches of min_cases"
    return "max_depth is reached" if depth == options.max_depth else None


def report(cases: Sample, whole: Sample, schema: Schema, options: Options, at: Path) -> NodeReport:
    stop = reason_to_stop(cases.counts, len(at), options)
    offers, average, winner = cases.contest(options)
    score = "gain" if options.criterion == "gain" else "ratio"
    ratios = [gain_ratio(offer.gain, offer.split_info) for offer in offers]
    scores = ratios if score == "ratio" else [offer.gain for offer in offers]
    best = scores[winner.attribute] if winner.n_branches and not stop else None
    rows = []
    for a, offer in enumerate(offers):
        threshold, nominal = offer.test.threshold, bool(schema.attributes[a].values)
        if offer.cuts and not options.midpoint_thresholds:
            threshold = float(observed_value(threshold, whole.sorted_values(a)))
        said = WINNER if a == winner.attribute else verdict(offer, nominal, average, score)
        if said.startswith("lower") and (best is None or at_least(scores[a], best)):
            said = "no gain" if best is None else "tied, but comes later"
        figures = offer.cuts, offer.penalty, offer.gain, offer.split_info, ratios[a]
        rows.append((threshold, *figures, "not tried" if stop else said))
    reason = f"Growth stops: {stop or 'no test on offer gains anything'}."
    if best is not None:
        reason = (
            f"{schema.names[winner.attribute]} wins: its {score}, {best:.3f}, is the "
            "highest among the tests with at least average gain."
        )
    rivals = Listing(rows, pd.Index(schema.names, name="attribute"), COLUMNS)
    by_row = cases.cases[cases.cases["row"].argsort()]
    return NodeReport(by_row["row"].astype(int), by_row["weight"], rivals, reason)


def verdict(offer: Offer, nominal: bool, average: float, score: str) -> str:
    """Why an offer lost."""
    if not offer.allowed:
        if nominal:
            return "branches too small"
        if offer.penalty and offer.gain + offer.penalty > 0:
            return "penalty exceeds gain"
        return "no gain" if offer.cuts else "no cut allowed"
    if np.isinf(average):
        return "only ID-like tests on offer"
    if offer.gain < average - GAIN_SLACK:
        return "gain below average"
    return f"lower {score}" if offer.gain else "no gain"
