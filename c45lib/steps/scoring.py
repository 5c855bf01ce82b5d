"""Scoring one test, whether or not `fit` would offer it."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from ..algorithm import entropy as lesson_1
from ..algorithm import gain_ratio as lesson_2
from ..algorithm import pruning as lesson_6
from ..algorithm.parts import first_best
from ..algorithm.thresholds import observed_value
from ..display import Listing
from ..nodes import Test
from ..options import Options
from ..sample import Sample
from ..tables.digits import fewest_digits
from ..tables.schema import Schema, encode

Cut = float | None
LONG = 8  # so many counts, of so few kinds as labels have, are more likely to be labels


class Unknown(str):
    """The label of the row of unknown cases, which a real value "?" is not."""


def as_counts(counts: Any, dimensions: int = 1) -> NDArray:
    """Counts as an array. A column of labels is counted first."""
    if dimensions == 1 and np.ndim(counts) == 1:
        column = pd.Series(counts)
        if len(column) and (is_bool_dtype(column) or not is_numeric_dtype(column.infer_objects())):
            return column.value_counts(sort=False, dropna=False).to_numpy(float)
        unlabelled = column.index.name is None and column.index.dtype.kind == "i"
        repetitive = len(column) >= LONG and 1 < column.nunique() <= len(column) / 4
        from_table = column.name is not None or (repetitive and not (column % 1).any())
        if unlabelled and from_table and column.name not in ("count", "proportion"):
            raise ValueError(
                "These numbers look like labels, but could be labels or counts. For labels pass "
                "pd.Series(numbers).value_counts(); for counts pass dict(enumerate(numbers))."
            )
    numbers = np.array(list(counts.values()) if isinstance(counts, dict) else counts, object)
    if numbers.ndim != dimensions or not all(isinstance(n, Real) for n in numbers.flat):
        shape = "a list" if dimensions == 1 else "a column and y, or a row per branch"
        raise ValueError(f"Expected {shape} of counts.")
    numbers = numbers.astype(float)
    if not (np.isfinite(numbers) & (numbers >= 0)).all():
        raise ValueError(f"Counts must be finite and not negative, but got {numbers.tolist()}.")
    return numbers


def bits(counts: Any) -> float:
    """`entropy`, for numbers that are known to be counts."""
    return float(lesson_1.entropy(enlarged(np.asarray(counts, float))))


def enlarged(counts: NDArray) -> NDArray:
    """Only shares matter to a score, but the algorithm takes tiny counts for rounding errors."""
    return counts / counts.sum() * 1000 if 0 < counts.sum() < 1 else counts


def entropy(counts: Any) -> float:
    """Bits to name the class of one case: -sum(p log2 p). Takes counts, or a column of labels.

    >>> round(entropy([9, 5]), 3)
    0.94
    """
    return bits(as_counts(counts))


def entropy_terms(counts: Any) -> Listing:
    """The working behind `entropy`: each class's share p, its surprise, and their product."""
    numbers, counts = as_counts(counts), pd.Series(counts)
    if not is_numeric_dtype(counts) or is_bool_dtype(counts):
        counts = counts.value_counts(sort=False, dropna=False)
    p = numbers / (numbers.sum() or 1)
    with np.errstate(divide="ignore"):
        surprise = np.log2(1 / p)
    terms = [0.0 - lesson_1.n_log_n(share) for share in p]
    return Listing({"count": counts, "p": p, "surprise": surprise, "p × surprise": terms})


def one_test(
    column: Any, y: Any, threshold: Cut, sample_weight: Any, name: Any = "value"
) -> tuple[Schema, Sample, Test]:
    """A table of one column, and its test: a branch per value, unless there is a threshold."""
    if np.ndim(column) != 1:
        raise ValueError("Expected one column, such as X['outlook'].")
    if threshold is not None and not np.isfinite(threshold):
        raise ValueError(f"The threshold must be a finite number, not {threshold}.")
    if isinstance(column, pd.Series):
        X = column.to_frame(name if column.name is None else column.name)
    else:
        X = {name: pd.Series(column)}  # not a DataFrame, whose row labels would be checked
    schema, table = encode(X, y, sample_weight, nominal=threshold is None)
    if threshold is not None and schema.attributes[0].values:
        raise ValueError(f"Column {schema.names[0]!r} is nominal, so it has no thresholds.")
    return schema, table, table.test(0, np.nan if threshold is None else threshold)


def class_counts(column: Any, y: Any, threshold: Cut = None, sample_weight: Any = None) -> Listing:
    """A row per branch and a column per class. Unknown values, if any, make a last row "?".

    There is a branch for each value, unless a `threshold` cuts the column in two.
    """
    schema, table, test = one_test(column, y, threshold, sample_weight)
    attribute, counts = schema.attributes[0], table.count(test)
    names = list(attribute.values)
    if threshold is not None:
        names = [attribute.outcome(b, fewest_digits(threshold, table.values[0])) for b in (0, 1)]
    index = pd.Index([*names, Unknown("?")], dtype=object, name=attribute.name)
    listing = Listing(counts.astype(int if sample_weight is None else float), index, schema.classes)
    return listing if counts[-1].any() else listing.iloc[:-1]


def scores(column: Any, y: Any, threshold: Cut, sample_weight: Any) -> tuple[float, float]:
    """The gain and the split information of a test on a column, or of a table of counts."""
    if y is None:
        counts = as_counts(column, dimensions=2)
        unknown = isinstance(column, Listing) and isinstance(column.index[-1], Unknown)
    else:
        _, table, test = one_test(column, y, threshold, sample_weight)
        counts, unknown = table.count(test), True
    if not counts.sum():
        raise ValueError("There are no cases: every count is zero.")
    counts = enlarged(counts)
    known = counts[:-1] if unknown else counts
    gained = lesson_1.gain(lesson_1.entropy(known.sum(axis=0)), known, counts.sum())
    return float(gained), float(lesson_2.split_info(counts.sum(axis=1)))


def gain(column: Any, y: Any = None, threshold: Cut = None, sample_weight: Any = None) -> float:
    """Entropy before a test less the mean entropy after it, times the share of known values.

    Takes a column and the classes, or a table of counts with a row per branch.

    >>> round(gain([[4, 1], [0, 3]]), 3)
    0.549
    """
    return scores(column, y, threshold, sample_weight)[0]


def split_info(
    column: Any, y: Any = None, threshold: Cut = None, sample_weight: Any = None
) -> float:
    """Bits to name the branch that a case takes. Takes branch sizes, or what `gain` takes.

    >>> split_info([4, 4])
    1.0
    """
    if y is None and threshold is not None:
        y = np.zeros(len(column))
    if y is None and np.ndim(column) < 2:
        column = as_counts(column)[:, None]
    return scores(column, y, threshold, sample_weight)[1]


def gain_ratio(
    column: Any, y: Any = None, threshold: Cut = None, sample_weight: Any = None
) -> float:
    """`gain` divided by `split_info`, or 0 if every case takes one branch.

    >>> round(gain_ratio([[4, 1], [0, 3]]), 3)
    0.575
    """
    return lesson_2.gain_ratio(*scores(column, y, threshold, sample_weight))


def candidate_thresholds(
    column: Any, y: Any, min_cases: int | None = None, sample_weight: Any = None
) -> Listing:
    """Every cut between neighbouring values, with its gain before the penalty.

    Given `min_cases`, only the cuts that `fit` would try. `best` marks the one it would take.
    """
    table = one_test(column, y, 0.0, sample_weight)[1]
    least = 0 if min_cases is None else Options(min_cases=min_cases).settings().min_cases
    cuts, known = table.cuts(least)
    kind, gains = int if sample_weight is None else float, cuts["gain"]
    listing = Listing({"threshold": observed_value(cuts["threshold"], table.sorted_values(0))})
    listing = listing.assign(midpoint=cuts["threshold"], left=cuts["left"].astype(kind))
    best = (np.arange(len(cuts)) == first_best(gains)) & (gains > 0)
    return listing.assign(right=(known - cuts["left"]).astype(kind), gain=gains, best=best)


def estimate_errors(cases: float, errors: float, confidence: float = 0.25) -> float:
    """The errors to expect of a leaf that got `errors` of its training `cases` wrong.

    >>> round(estimate_errors(14, 5), 3)
    6.761
    """
    if not 0 <= errors <= cases < np.inf:
        raise ValueError(f"Expected 0 <= errors <= cases, but got {errors} errors in {cases}.")
    return float(lesson_6.estimate_errors(cases, errors, Options(confidence).settings()))
