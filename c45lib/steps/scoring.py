"""Scoring one test, whether or not `fit` would offer it."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from ..algorithm import entropy as lesson_1
from ..algorithm import estimating, thresholds
from ..algorithm import gain_ratio as lesson_2
from ..algorithm.sorting import sorted_cases
from ..algorithm.table import Table
from ..algorithm.tolerances import first_clear_best
from ..display import Listing
from ..options import Options
from ..tables.schema import Schema, encode

UNKNOWN = "?"


def as_counts(counts: Any, dimensions: int = 1) -> NDArray:
    """Counts as an array. A column of labels is counted first."""
    if dimensions == 1 and np.ndim(counts) == 1:
        column = pd.Series(counts)
        if len(column) and (is_bool_dtype(column) or not is_numeric_dtype(column.infer_objects())):
            return column.value_counts(sort=False, dropna=False).to_numpy(float)
        from_table = column.index.name is None and column.index.dtype.kind == "i"
        if from_table and column.name not in (None, "count", "proportion"):
            raise ValueError(
                f"Column {column.name!r} could hold labels or counts. For labels pass "
                "column.value_counts(); for counts pass column.tolist()."
            )
    shape = "a list" if dimensions == 1 else "a column and y, or a row per branch"
    try:
        numbers = np.array(list(counts.values()) if isinstance(counts, dict) else counts, float)
    except (TypeError, ValueError):
        raise ValueError(f"Expected {shape} of counts.") from None
    if numbers.ndim != dimensions:
        raise ValueError(f"Expected {shape} of counts.")
    if not (np.isfinite(numbers) & (numbers >= 0)).all():
        raise ValueError(f"Counts must be finite and not negative, but got {numbers.tolist()}.")
    return numbers


def entropy(counts: Any) -> float:
    """Bits to name the class of one case: -sum(p log2 p). Takes counts, or a column of labels.

    >>> round(entropy([9, 5]), 3)
    0.94
    """
    return lesson_1.entropy(as_counts(counts).tolist())


def entropy_terms(counts: Any) -> Listing:
    """The working behind `entropy`: each class's share p, its surprise, and their product."""
    counts = pd.Series(counts)
    numbers = as_counts(counts)
    if not is_numeric_dtype(counts) or is_bool_dtype(counts):
        counts = counts.value_counts(sort=False, dropna=False)
    p = numbers / (numbers.sum() or 1)
    with np.errstate(divide="ignore"):
        surprise = np.log2(1 / p)
    terms = [0.0 - lesson_1.n_log_n(share) for share in p]
    return Listing({"count": counts, "p": p, "surprise": surprise, "p × surprise": terms})


def encode_column(
    column: Any, y: Any, sample_weight: Any, continuous: bool
) -> tuple[Schema, Table]:
    if np.ndim(column) != 1:
        raise ValueError("Expected one column, such as X['outlook'].")
    series = pd.Series(column)
    frame = series.to_frame("value" if series.name is None else series.name)
    schema, table = encode(frame, y, sample_weight, nominal=not continuous)
    if continuous and table.n_values[0]:
        raise ValueError(f"Column {schema.names[0]!r} is nominal, so it has no thresholds.")
    return schema, table


def class_counts(
    column: Any, y: Any, threshold: float | None = None, sample_weight: Any = None
) -> Listing:
    """A row per branch and a column per class. Unknown values, if any, make a last row "?".

    There is a branch for each value, unless a `threshold` cuts the column in two.
    """
    schema, counts = count_branches(column, y, threshold, sample_weight)
    attribute = schema.attributes[0]
    names = list(attribute.values)
    if threshold is not None:
        names = [attribute.outcome(branch, threshold) for branch in (0, 1)]
    index = pd.Index([*names, UNKNOWN], name=attribute.name)
    listing = Listing(
        counts.astype(int) if sample_weight is None else counts, index, schema.classes
    )
    return listing if counts[-1].any() else listing.iloc[:-1]


def count_branches(
    column: Any, y: Any, threshold: float | None, sample_weight: Any
) -> tuple[Schema, NDArray]:
    if threshold is not None and not np.isfinite(threshold):
        raise ValueError(f"The threshold must be a finite number, not {threshold}.")
    schema, table = encode_column(column, y, sample_weight, threshold is not None)
    values, n = table.values[0], table.n_values[0] if threshold is None else 2
    branches = np.where(np.isnan(values), n, values if threshold is None else values > threshold)
    cells = branches.astype(np.int64) * table.n_classes + table.classes
    return schema, np.bincount(cells, table.weights, (n + 1) * table.n_classes).reshape(n + 1, -1)


def known_and_total(
    column: Any, y: Any, threshold: float | None, sample_weight: Any
) -> tuple[NDArray, float]:
    """The class counts of each branch, and the weight of all cases, known or not."""
    if y is None:
        counts = as_counts(column, dimensions=2)
        unknown = isinstance(column, Listing) and column.index[-1] == UNKNOWN
    else:
        counts, unknown = count_branches(column, y, threshold, sample_weight)[1], True
    if not counts.sum():
        raise ValueError("There are no cases: every count is zero.")
    return counts[:-1] if unknown else counts, counts.sum()


def gain(
    column: Any, y: Any = None, threshold: float | None = None, sample_weight: Any = None
) -> float:
    """Entropy before a test less the mean entropy after it, times the share of known values.

    Takes a column and the classes, or a table of counts with a row per branch.

    >>> round(gain([[4, 1], [0, 3]]), 3)
    0.549
    """
    counts, total = known_and_total(column, y, threshold, sample_weight)
    return float(lesson_1.gain(counts.sum(axis=0), counts, total))


def split_info(
    column: Any, y: Any = None, threshold: float | None = None, sample_weight: Any = None
) -> float:
    """Bits to name the branch that a case takes. Takes branch sizes, or what `gain` takes.

    >>> split_info([4, 4])
    1.0
    """
    if y is None and threshold is not None:
        y = np.zeros(len(column))
    if y is None and np.ndim(column) < 2:
        column = as_counts(column)[:, None]
    counts, total = known_and_total(column, y, threshold, sample_weight)
    return float(lesson_2.split_info(counts.sum(axis=1), total))


def gain_ratio(
    column: Any, y: Any = None, threshold: float | None = None, sample_weight: Any = None
) -> float:
    """`gain` divided by `split_info`, or 0 if every case takes one branch.

    >>> round(gain_ratio([[4, 1], [0, 3]]), 3)
    0.575
    """
    test = column, y, threshold, sample_weight
    return lesson_2.gain_ratio(gain(*test), split_info(*test))


def candidate_thresholds(
    column: Any, y: Any, min_cases: int | None = None, sample_weight: Any = None
) -> Listing:
    """Every cut between neighbouring values, with its gain before the penalty.

    Given `min_cases`, only the cuts that `fit` would try. `best` marks the one it would take.

    >>> candidate_thresholds([1, 2, 4, 8], ["a", "a", "b", "b"])
       threshold  midpoint  left  right  gain   best
    0      1.000     1.500     1      3 0.311  False
    1      2.000     3.000     2      2 1.000   True
    2      4.000     6.000     3      1 0.311  False
    """
    _, table = encode_column(column, y, sample_weight, continuous=True)
    values, weights = table.values[0], table.weights
    counts = np.bincount(table.classes, weights, table.n_classes)
    _, order = sorted_cases(table, len(values))
    order = order[: thresholds.set_unknown_aside(order, weights, counts)]
    smallest = 0.0
    if min_cases is not None:
        checked = Options(min_cases=min_cases).min_cases
        smallest = float(thresholds.smallest_side(counts.sum(), table.n_classes, checked))
    cuts = thresholds.room_for_cuts(len(values), table.n_classes)
    n = thresholds.scan_cuts(order, weights, counts, weights.sum(), smallest, table.gaps()[0], cuts)
    positions, left = cuts[thresholds.POSITION, :n].astype(int), cuts[thresholds.MOVED, :n]
    below, above = order["value"][positions].tolist(), order["value"][positions + 1].tolist()
    middles = np.array(list(map(thresholds.midpoint, below, above)))
    gains = cuts[thresholds.GAIN, :n]
    kind = int if sample_weight is None else float
    return Listing(
        {
            "threshold": thresholds.observed_value(middles, values),
            "midpoint": middles,
            "left": left.astype(kind),
            "right": (counts.sum() - left).astype(kind),
            "gain": gains,
            "best": np.arange(n) == first_clear_best(gains.tolist()),
        }
    )


def estimate_errors(cases: float, errors: float, confidence: float = 0.25) -> float:
    """The errors to expect of a leaf that got `errors` of its training `cases` wrong.

    >>> round(estimate_errors(14, 5), 3)
    6.761
    """
    if not 0 <= errors <= cases < np.inf:
        raise ValueError(f"Expected 0 <= errors <= cases, but got {errors} errors in {cases}.")
    return float(estimating.estimate(cases, errors, *Options(confidence).pessimism))
