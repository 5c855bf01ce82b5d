"""One column of a user's table: what kind it is, and its values as numbers."""

import unicodedata
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from .digits import fewest_digits

NUMBERS, TEXT, BOOLEANS, DATES, NOTHING = "numbers", "text", "True and False", "dates", "nothing"
KINDS = {
    **dict.fromkeys(["integer", "floating", "mixed-integer-float", "decimal"], NUMBERS),
    **dict.fromkeys(["datetime64", "datetime", "date", "time", "period"], DATES),
    **dict.fromkeys(["timedelta64", "timedelta"], DATES),
    **dict.fromkeys(["string", "bytes"], TEXT),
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
        inferred = infer_dtype(values.dropna())
    return KINDS.get(inferred, "mixed values")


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
    return pd.factorize(column, sort=True)


def require_same_spelling(found: Iterable[Any], trained: Iterable[Any], name: Any) -> None:
    """Refuse a new label that is an old one but for letter case, spaces or a final full stop."""

    def plain(label: object) -> str:
        return unicodedata.normalize("NFKC", str(label)).casefold().strip().rstrip(".。")

    spellings, known = {plain(label): label for label in trained}, set(trained)
    for label in (label for label in found if label not in known):
        if plain(label) in spellings:
            raise ValueError(
                f"Column {name!r} has {label!r}, where training had {spellings[plain(label)]!r}. "
                "Spell them alike or, if they differ, declare both in training, as categories."
            )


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
    n_used: int = 0  # how many of the values occur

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
        used = len(pd.unique(codes[codes >= 0])) if len(values) > 4 else len(values)
        return cls(column.name, kind if len(values) else NOTHING, tuple(values.tolist()), 0.0, used)

    @classmethod
    def measure(cls, names: list[Any], values: NDArray, rows: pd.Index) -> list["Attribute"]:
        """Describe continuous columns, a row of `values` each."""
        require_finite(values, names, rows)
        with np.errstate(over="ignore"):
            spans = np.fmax.reduce(values, axis=1) - np.fmin.reduce(values, axis=1)
        return [
            cls(name, NOTHING) if np.isnan(span) else cls(name, NUMBERS, span=span)
            for name, span in zip(names, spans.tolist(), strict=True)
        ]

    @cached_property
    def positions(self) -> dict[Any, int]:
        return {value: position for position, value in enumerate(self.values)}

    def encode(self, column: pd.Series) -> NDArray:
        """A later column, checked, as numbers. A value that training never saw is unknown."""
        kind = kind_of(column)
        if self.kind == NOTHING or (kind != self.kind and not column.count()):
            return np.full(len(column), np.nan)
        if kind != self.kind and self.kind != "mixed values":
            require_usable(column, kind)
            raise ValueError(
                f"Column {self.name!r} held {self.kind} in training but now holds {kind}, "
                f"such as {column.dropna().tolist()[0]!r}. Give it the same type as in training."
            )
        if not self.values:
            return as_numbers(column)
        codes, values = factorize(column)
        found = np.array([self.positions.get(value, np.nan) for value in values.tolist()])
        if np.isnan(found).any():
            require_same_spelling(column.dropna().unique(), self.values, self.name)
        return np.append(found, np.nan).astype(np.float32).take(codes)

    def outcome(self, branch: int, threshold: float | str) -> str:
        """What a branch says of this attribute: `= sunny`, `<= 75` or `> 75`."""
        if self.values:
            return f"= {self.values[branch]}"
        shown = threshold if isinstance(threshold, str) else fewest_digits(threshold)
        return f"{'>' if branch else '<='} {shown}"
