"""X, y and the weights as users give them, refusing what makes no sense."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_list_like
from sklearn.utils import check_array, column_or_1d

from .columns import NUMBERS, kind_of, require_finite, require_usable

POSITION = "position"  # names the index of an array, whose rows have no labels of their own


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
        X = pd.DataFrame(array, copy=False).add_prefix("x").rename_axis(POSITION)
    if X.empty:
        raise ValueError(f"The table has no {'columns' if len(X) else 'rows'}.")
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
        require_usable(y, kind := kind_of(y))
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
    if (bad := ~np.isfinite(weights) | (weights < 0)).any():
        found = f"sample_weight is {weights[bad][0]} at position {bad.argmax()}"
        raise ValueError(f"{found}. Weights must be finite and not negative.")
    if not weights.any():
        raise ValueError("sample_weight is zero in every row. A weight counts cases.")
    return weights


def as_whole_cases(weights: NDArray) -> NDArray:
    """Weights that average under one case a row are scaled up to average one, keeping ratios."""
    if weights.sum() >= np.count_nonzero(weights):
        return weights
    shares = weights / weights.max()  # so that equal weights come to exactly 1
    return shares * (np.count_nonzero(shares) / shares.sum())


def require_same_rows(**given: Any) -> None:
    """Rows are paired by position, so refuse arguments whose labels say that they are not."""
    indexes = {k: v.index for k, v in given.items() if isinstance(v, pd.DataFrame | pd.Series)}
    labelled = [(name, index) for name, index in indexes.items() if index.name != POSITION]
    for name, index in labelled[1:]:
        first, rows = labelled[0]
        if not index.equals(rows) and index.isin(rows).all() and rows.isin(index).all():
            raise ValueError(
                f"{first} and {name} hold the same rows in different orders. Use "
                f"{name}.loc[{first}.index] or, to pair them by position, {name}.to_numpy()."
            )
