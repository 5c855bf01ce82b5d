"""From a user's table to the algorithm's, refusing what makes no sense on the way."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_list_like
from sklearn.utils import check_array, column_or_1d

from ..algorithm.table import Table
from .columns import (
    NUMBERS,
    Attribute,
    all_numbers,
    factorize,
    kind_of,
    require_finite,
    require_usable,
)

MAX_CLASSES = 1000
SHARES_FROM = 10  # from this many rows, weights that add up to 1 are no accident
BLOCK = 2**14  # rows classified at a time: few enough to stay in the processor's cache


def as_frame(X: Any) -> pd.DataFrame:
    """A DataFrame from whatever table was given. Unnamed columns become x0, x1, ..."""
    if has_names(X) and isinstance(X, Mapping) and not any(map(is_list_like, X.values())):
        X = [X]  # one case
    if has_names(X) and not isinstance(X, pd.DataFrame):  # dicts, or another library's table
        X = pd.DataFrame({name: X[name] for name in X.columns} if hasattr(X, "columns") else X)
    elif isinstance(X, pd.Series):
        raise ValueError("X must be a table, not one column or row. Use table[['name']].")
    elif not isinstance(X, pd.DataFrame):
        cells = np.array(X, dtype=object) if isinstance(X, list | tuple) else X
        array = check_array(cells, dtype=None, ensure_all_finite=False, ensure_min_samples=0)
        X = pd.DataFrame(array, copy=False).add_prefix("x")
    if len(X) == 0:
        raise ValueError("The table has no rows.")
    if X.shape[1] == 0:
        raise ValueError("The table has no columns.")
    if not X.columns.is_unique:
        name = X.columns[X.columns.duplicated()][0]
        raise ValueError(f"More than one column is named {name!r}. Rename or drop one.")
    return X


def has_names(X: Any) -> bool:
    first = X[0] if isinstance(X, list) and X else X
    return hasattr(X, "columns") or (isinstance(first, Mapping) and not hasattr(X, "shape"))


def as_labels(y: Any, n_rows: int | None = None) -> pd.Series:
    """The class column, checked."""
    if y is None:
        raise ValueError("C4.5 requires y to be passed, but the target y is None.")
    if isinstance(y, str):
        raise ValueError(f"y must be the class column, not its name. Use y = X.pop({y!r}).")
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if not isinstance(y, pd.Series | pd.Categorical):
        y = np.array(y, dtype=object) if isinstance(y, list | tuple) else np.asarray(y)
        y = pd.Series(y if y.ndim == 1 else column_or_1d(y, warn=True))
    y = pd.Series(y).infer_objects()
    y.name = "class" if y.name is None else y.name
    if n_rows is not None and len(y) != n_rows:
        raise ValueError(f"X has {n_rows} rows but y has {len(y)}. They must be the same length.")
    if len(y) == 0:
        raise ValueError("The table has no rows.")
    if missing := len(y) - y.count():
        raise ValueError(
            f"The class is missing (NaN) in {missing} of {len(y)} rows, first in row "
            f"{y.index[y.isna()][0]}. Set them aside: X[y.notna()], y[y.notna()]."
        )
    if not isinstance(y.dtype, pd.CategoricalDtype):
        kind = kind_of(y)
        require_usable(y, kind)
        if kind == NUMBERS:
            require_classes(y)
    return y


def require_classes(y: pd.Series) -> None:
    """Refuse measurements: fractions, or scattered whole numbers that hardly repeat."""
    values = y.unique().astype(float)
    if np.isinf(values).any():
        require_finite(y.to_numpy(float)[None], [y.name], y.index)
    scattered = len(values) > max(20, len(y) / 5) and np.ptp(values) > 2 * len(values)
    if scattered or (values % 1).any():
        raise ValueError(
            f"Column {y.name!r} holds continuous measurements ({values[0]:g}, ...), but C4.5 "
            "classifies. Cut them into classes with pd.cut, or if they really are labels, "
            "use astype('category')."
        )


def as_weights(sample_weight: Any, n_rows: int) -> NDArray:
    if sample_weight is None:
        return np.ones(n_rows)
    try:
        weights = np.asarray(sample_weight).astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"sample_weight must hold numbers: {error}") from None
    if weights.shape != (n_rows,):
        raise ValueError(f"sample_weight has shape {weights.shape}, but X has {n_rows} rows.")
    bad = ~np.isfinite(weights) | (weights < 0)
    if bad.any():
        raise ValueError(
            f"sample_weight is {weights[bad][0]} at position {bad.argmax()}. "
            "Weights must be finite and not negative."
        )
    if weights.sum() < 1e-5:
        raise ValueError("sample_weight is zero, or nearly, in every row. A weight counts cases.")
    if n_rows >= SHARES_FROM and np.isclose(weights.sum(), 1):
        return weights * n_rows  # shares, as boosting passes: one case in all could never be split
    return weights


def require_same_rows(X: Any, y: Any) -> None:
    """Rows are paired by position, so refuse a y that was visibly shuffled apart from X."""
    if (
        isinstance(X, pd.DataFrame | pd.Series)
        and isinstance(y, pd.Series)
        and not X.index.equals(y.index)
        and not any(index.equals(pd.RangeIndex(len(index))) for index in (X.index, y.index))
        and X.index.isin(y.index).all()
    ):
        raise ValueError("X and y hold the same rows in different orders. Use y.loc[X.index].")


@dataclass(frozen=True)
class Schema:
    """The attributes and classes of a training table, in their declared order."""

    attributes: tuple[Attribute, ...]
    classes: pd.Index
    named: bool

    @cached_property
    def n_values(self) -> NDArray:
        return np.array([len(attribute.values) for attribute in self.attributes], np.int64)

    @cached_property
    def names(self) -> list[Any]:
        return [attribute.name for attribute in self.attributes]

    def position(self, name: Any) -> int:
        if name not in self.names:
            raise ValueError(f"There is no attribute {name!r}. Choose from {self.names}.")
        return self.names.index(name)

    def select(self, X: Any) -> pd.DataFrame:
        """The training columns of a later table, matched by name if both have names."""
        frame = as_frame(X)
        if self.named and has_names(X):
            if absent := [name for name in self.names if name not in frame.columns]:
                raise ValueError(f"X lacks columns that the tree was trained on: {absent}.")
            return frame if list(frame.columns) == self.names else frame[self.names]
        if frame.shape[1] != len(self.names):
            raise ValueError(
                f"X has {frame.shape[1]} features, but C45Classifier is expecting "
                f"{len(self.names)} features as input."
            )
        if self.named:
            warnings.warn(f"X has no column names: reading it as {self.names}.", stacklevel=4)
        return frame

    def blocks(self, frame: pd.DataFrame, size: int = BLOCK) -> Iterator[NDArray]:
        """The selected columns as numbers, `size` rows at a time."""
        whole = len(frame) <= size and all_numbers(frame) and not self.n_values.any()
        pairs = zip(self.attributes, frame.items(), strict=True)
        encoders = [] if whole else [attribute.encoder(column) for attribute, (_, column) in pairs]
        for start in range(0, len(frame), size):
            values = np.empty((len(self.names), min(size, len(frame) - start)))
            if whole:
                values[:] = frame.to_numpy().T
            for line, encoder in enumerate(encoders):
                values[line] = encoder(slice(start, start + size))
            require_finite(values, self.names, frame.index[start : start + size])
            yield values

    def table(self, X: Any, y: Any = None, sample_weight: Any = None) -> Table:
        """A later table, whole. A row whose class the tree never saw gets no weight."""
        frame = self.select(X)
        values = next(self.blocks(frame, len(frame)))
        table = self.unlabelled(values)
        if y is None:
            return table
        codes, labels = factorize(as_labels(y, len(frame)))
        require_same_rows(X, y)
        classes = self.classes.astype(object).get_indexer(labels.astype(object))[codes]
        if (classes < 0).all():
            raise ValueError(f"y has none of the tree's classes, {self.classes.tolist()}.")
        weights = as_weights(sample_weight, len(frame)) * (classes >= 0)
        return table._replace(classes=classes.clip(0).astype(np.uint16), weights=weights)

    def unlabelled(self, values: NDArray) -> Table:
        n = values.shape[1]
        return Table(values, self.n_values, np.zeros(n, np.uint16), len(self.classes), np.ones(n))


def encode(
    X: Any, y: Any, sample_weight: Any = None, nominal: bool = False
) -> tuple[Schema, Table]:
    """Learn the schema of a training table, and encode its rows."""
    frame = as_frame(X)
    labels = as_labels(y, len(frame))
    require_same_rows(X, y)
    codes, classes = factorize(labels)
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"Column {labels.name!r} has {len(classes):,} classes and the limit is "
            f"{MAX_CLASSES:,}. Is it an ID or a measurement?"
        )
    if all_numbers(frame) and not nominal:
        # pandas gives a fresh array, or a read-only view of the user's, which this copies.
        values = np.require(frame.to_numpy(float).T, requirements=["C", "W"])
        attributes = Attribute.measure(frame.columns.tolist(), values, frame.index)
    else:
        values = np.empty(frame.shape[::-1])
        pairs = zip(frame.items(), values, strict=True)
        attributes = [Attribute.learn(column, out, nominal) for (_, column), out in pairs]
    schema = Schema(tuple(attributes), classes.rename(labels.name), has_names(X))
    weights = as_weights(sample_weight, len(frame))
    return schema, Table(values, schema.n_values, codes.astype(np.uint16), len(classes), weights)
