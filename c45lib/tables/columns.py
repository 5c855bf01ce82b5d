"""One column of a user's table: what kind it is, and its values as numbers."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from math import floor, log10
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from ..algorithm.table import value_range
from ..algorithm.tolerances import TINY_RANGE

NUMBERS, TEXT, BOOLEANS, DATES, NOTHING = "numbers", "text", "True and False", "dates", "nothing"
KINDS = {
    **dict.fromkeys(["integer", "floating", "mixed-integer-float", "decimal"], NUMBERS),
    **dict.fromkeys(["datetime64", "datetime", "date", "time", "period"], DATES),
    **dict.fromkeys(["timedelta64", "timedelta"], DATES),
    "string": TEXT,
    "bytes": TEXT,
    "interval": "intervals",
    "boolean": BOOLEANS,
    "empty": NOTHING,
    "complex": "complex numbers",
}


def kind_of(values: pd.Series | pd.Index) -> str:
    """What a column holds, whichever dtype it is stored in."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        values = values.dtype.categories
    inferred = infer_dtype(values)
    if values.dtype == object and inferred != "string":  # a blank may have swayed it
        objects = objects_in(values)[1]
        inferred = infer_dtype(objects[pd.notna(objects)])
    return KINDS.get(inferred, "mixed values")


def objects_in(column: pd.Series | pd.Index) -> tuple[NDArray | slice, NDArray]:
    """Which object each row holds, and those objects.

    The rows of a text column mostly share a few strings, and comparing their addresses is
    twice as quick as reading them. If a sample shares little, each row counts as its own.
    """
    cells = np.asarray(column)
    if len(cells) < 4000 or len(set(map(id, cells[:: len(cells) // 200]))) > 100:
        return slice(None), cells
    which, addresses = pd.factorize(np.frombuffer(cells.tobytes(), np.intp))
    rows = np.empty(len(addresses), np.intp)
    rows[which] = np.arange(len(cells))
    return which, cells[rows]


def require_usable(column: pd.Series, kind: str) -> None:
    """Refuse a column that is neither a measurement nor a set of labels."""
    name = column.name
    if kind == DATES:
        raise ValueError(
            f"Column {name!r} holds dates or times. Turn them into numbers or labels "
            "(the year, the weekday, ...) or drop the column."
        )
    if kind == "complex numbers":
        raise ValueError(f"Complex data not supported: column {name!r}. Use real numbers.")
    if kind == "mixed values":
        known = column.dropna()
        for row, value in known.items():
            if not isinstance(value, Hashable):
                raise TypeError(
                    f"Column {name!r}, row {row}, holds {value!r}. "
                    "Each argument must be a string or a number."
                )
        types = known.map(lambda v: kind_of(pd.Index([v], dtype=object)))
        row = int((types != types.mode()[0]).argmax())
        raise ValueError(
            f"Column {name!r} holds {types.mode()[0]}, but row {known.index[row]} has "
            f"{known.iloc[row]!r}. Correct it, or use astype(str) to make the column nominal."
        )


def factorize(column: pd.Series) -> tuple[NDArray, pd.Index]:
    """Each value's position, or -1, and the values: declared if categorical, else sorted."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array.codes, column.dtype.categories
    if column.dtype == object or getattr(column.dtype, "storage", None) == "python":
        which, objects = objects_in(column)
        codes, values = pd.factorize(objects, sort=True)
        return codes[which], pd.Index(values, dtype=column.dtype)
    return pd.factorize(column, sort=True)


def as_numbers(column: pd.Series) -> NDArray:
    if isinstance(column.dtype, np.dtype) and column.dtype != object:
        return column.to_numpy()
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    return column.to_numpy(dtype=float, na_value=np.nan)


def require_finite(values: NDArray, names: list[Any], rows: pd.Index) -> None:
    if np.isinf(values).any():
        column, row = np.argwhere(np.isinf(values))[0]
        raise ValueError(
            f"Column {names[column]!r} is infinite in row {rows[row]}. "
            "Replace infinities with a number, or with NaN for unknown."
        )


def all_numbers(frame: pd.DataFrame) -> bool:
    """If so the table can be taken whole, which is much quicker than column by column."""
    return all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in frame.dtypes)


@dataclass(frozen=True)
class Attribute:
    """A column as it was in training. `values` is empty for a continuous attribute."""

    name: Any
    kind: str
    values: tuple[Any, ...] = ()
    span: float = 0.0  # the range of a continuous attribute

    @classmethod
    def learn(cls, column: pd.Series, out: NDArray, nominal: bool = False) -> "Attribute":
        """Describe a training column, and write it to `out` as numbers."""
        kind = kind_of(column)
        if not isinstance(column.dtype, pd.CategoricalDtype):
            require_usable(column, kind)
            if kind == NUMBERS and not nominal:
                out[:] = as_numbers(column)
                return cls.measure([column.name], out[None], column.index)[0]
        codes, values = factorize(column)
        out[:] = codes
        out[codes < 0] = np.nan
        return cls(column.name, kind if len(values) else NOTHING, tuple(values.tolist()))

    @classmethod
    def measure(cls, names: list[Any], values: NDArray, rows: pd.Index) -> list["Attribute"]:
        """Describe continuous columns, a row of `values` each."""
        require_finite(values, names, rows)
        return [
            cls(name, NUMBERS if span or not np.isnan(column).all() else NOTHING, span=span)
            for name, column, span in zip(names, values, value_range(values).tolist(), strict=True)
        ]

    @cached_property
    def positions(self) -> dict[Any, int]:
        return {value: position for position, value in enumerate(self.values)}

    def encoder(self, column: pd.Series) -> Callable[[slice], Any]:
        """Check a later column, and return a function that gives any run of its rows as numbers.

        A nominal value that training never saw is unknown.
        """
        kind = kind_of(column)
        if self.kind == NOTHING or (kind != self.kind and not column.count()):
            return lambda rows: np.nan
        if kind != self.kind and self.kind != "mixed values":
            require_usable(column, kind)
            raise ValueError(
                f"Column {self.name!r} held {self.kind} in training but now holds {kind}, "
                f"such as {column.dropna().tolist()[0]!r}. Give it the same type as in training."
            )
        if not self.values:
            return as_numbers(column).__getitem__
        codes, values = factorize(column)
        found = np.array(
            [*(self.positions.get(value, np.nan) for value in values.tolist()), np.nan]
        )
        return lambda rows: found.take(codes[rows])

    def format(self, threshold: float) -> str:
        """Six decimals, as J48 prints; in a column of tiny range, the digits that it needs."""
        if 0 < self.span < TINY_RANGE and threshold:
            digits = floor(log10(abs(threshold))) - floor(log10(self.span)) + 7
            return f"{threshold:.{min(max(digits, 1), 17)}g}"
        rounded = Decimal(threshold + 0.0).quantize(
            Decimal("1e-6"), ROUND_HALF_UP, Context(prec=400)
        )
        return f"{rounded:f}".rstrip("0").rstrip(".")

    def outcome(self, branch: int, threshold: float) -> str:
        """What a branch says of this attribute: `= sunny`, `<= 75` or `> 75`."""
        if self.values:
            return f"= {self.values[branch]}"
        return f"{'>' if branch else '<='} {self.format(threshold)}"
