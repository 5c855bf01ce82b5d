"""From a column of text to numbers or labels, refusing to guess."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .numbers import (
    DATE,
    looks_numeric,
    normalised,
    plain_numbers,
    shared_unit,
    styles_of,
    to_number,
)

Row = tuple[int, Sequence[str]]  # its number in the file, and its cells

MISSING = ("?", "？", "NA", "N/A", "#N/A", "NaN", "nan")
NOT_A_NUMBER = {"na", "n/a", "nan", "null"}  # unknown among numbers, but may be real labels
CODE = re.compile(r"^(0\d+|\d{16,})$", re.MULTILINE)  # digits that a number would lose
FEW = 4  # so few values can be labels even if they look like "10kg"


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip()


class Cells:
    """A table whose columns are still text."""

    def __init__(self, names: list[str], rows: list[Row]) -> None:
        self.row_numbers = [number for number, _ in rows]
        self.separator = ""
        self.declared: dict[str, Any] = {}  # what an ARFF header says of each column
        self.columns: dict[str, NDArray] = {}
        grid = np.array([cells for _, cells in rows], dtype=object)
        for position, name in enumerate(names):
            cells = grid[:, position]
            if not name and (
                not "".join(cells).strip() or self.counts_rows(position, names, cells)
            ):
                continue
            name = name or f"column {position + 1}"
            if name in self.columns:
                raise ValueError(f"more than one column is named {name!r}. Rename one.")
            self.columns[name] = cells

    @staticmethod
    def counts_rows(position: int, names: list[str], cells: NDArray) -> bool:
        """Is this the unnamed first column of row numbers that pandas and R write?"""
        return position == 0 and any(names) and any(
            cells.tolist() == list(map(str, range(first, first + len(cells)))) for first in (0, 1)
        )  # fmt: skip

    @cached_property
    def decimal_mark(self) -> str | None:
        """The mark that the file's unambiguous numbers use, if they agree."""
        found = [styles_of(cell) for cells in self.columns.values() for cell in set(cells[:500])]
        marks = {next(iter(styles)) for styles in found if len(styles) == 1}
        return marks.pop() if len(marks) == 1 else None

    def parse(
        self, name: str, kind: str | None = None, missing: tuple[str, ...] = MISSING,
        decimal: str | None = None,
    ) -> pd.Series:  # fmt: skip
        """One column, as `kind` ("nominal" or "continuous") or as its cells suggest."""
        declared = self.declared.get(name)
        if isinstance(declared, list) and kind != "continuous":
            return pd.Series(pd.Categorical(self.columns[name], None).set_categories(declared))
        codes, found = pd.factorize(self.columns[name])
        cells = np.array(list(map(str.strip, found)), dtype=object)
        known = ~pd.Series(cells, dtype=object).isin(["", *missing]).to_numpy()
        column = Column(self, name, codes, known, cells[known].tolist())
        if declared == "continuous" and kind == "nominal":
            column.cells = [cell.removesuffix(".0") for cell in column.cells]
        kind = kind or declared
        if kind == "nominal":
            return column.labels()
        plain = plain_numbers(column.cells) if decimal != "," else None
        if plain is None and not kind and not column.is_mostly_numbers():
            column.require_labels()
            return column.booleans_or_labels()
        if not kind:
            column.require_no_codes()
        # Only where commas may be decimal marks can 1.234 mean over a thousand.
        if plain is None or (self.separator == ";" and not decimal and self.decimal_mark != "."):
            plain = column.numbers(decimal or ("." if declared else None))
        return column.spread(plain)


class Column:
    """The distinct known cells of a column, and which of them each row has."""

    def __init__(self, table: Cells, name: str, codes: NDArray, known: NDArray, cells: list[str]):
        self.table, self.name, self.cells = table, name, cells
        self.codes = np.where(known, known.cumsum() - 1, -1)[codes]

    def refuse(self, cell: str, problem: str) -> ValueError:
        row = self.table.row_numbers[int(np.argmax(self.codes == self.cells.index(cell)))]
        return ValueError(f"column {self.name!r}, row {row}: {cell!r} {problem}")

    @property
    def as_nominal(self) -> str:
        return f"pass nominal={[self.name]!r}"

    def is_mostly_numbers(self) -> bool:
        sample = [self.cells[code] for code in self.codes[self.codes >= 0][:2000]]
        numeric = {cell for cell in set(sample) if looks_numeric(cell)}
        return 2 * sum(cell in numeric for cell in sample) >= len(sample)

    def require_no_codes(self) -> None:
        if code := CODE.search("\n".join(self.cells)):
            raise self.refuse(
                code[0], f"would lose digits as a number. If it is a code, {self.as_nominal}; "
                f"if not, pass continuous={[self.name]!r}.",
            )  # fmt: skip

    def require_labels(self) -> None:
        """Refuse text that is probably meant as something else."""
        first = self.cells[0]
        if all(map(DATE.fullmatch, self.cells)):
            fix = f"Pass drop={[self.name]!r}, or to use dates as labels {self.as_nominal}."
            raise self.refuse(first, f"is a date, which C4.5 cannot use. {fix}")
        if len(self.cells) > FEW and (unit := shared_unit(self.cells)):
            raise self.refuse(
                first, f"has a unit. Remove {unit!r} from the cells, or {self.as_nominal}."
            )

    def booleans_or_labels(self) -> pd.Series:
        lowered = [normalised(cell).casefold().rstrip(".。") for cell in self.cells]
        if set(lowered) <= {"true", "false"}:
            values = pd.array([cell == "true" for cell in lowered], dtype="boolean")
            return pd.Series(values.take(self.codes, allow_fill=True))
        spelling: dict[str, str] = {}
        for cell, lower in zip(self.cells, lowered, strict=True):
            if (other := spelling.setdefault(lower, tidy(cell))) != tidy(cell):
                fix = f"Spell them alike or, if they differ, {self.as_nominal}."
                raise self.refuse(cell, f"is also written {other!r}. {fix}")
        return self.labels()

    def labels(self) -> pd.Series:
        values = np.array([*map(tidy, self.cells), None], dtype=object)
        return pd.Series(values[self.codes], dtype="str")

    def numbers(self, decimal: str | None) -> NDArray:
        possible = {decimal} if decimal else {".", ","}
        known = [cell for cell in self.cells if cell.lower() not in NOT_A_NUMBER]
        for cell in known:
            if not (styles := styles_of(cell)):
                raise self.refuse(
                    cell, "is not a number, as the others are. Correct it; if it means unknown, "
                    f"pass missing={[cell, '?', 'NA']!r}; if these are labels, {self.as_nominal}.",
                )  # fmt: skip
            if not possible & styles:
                raise self.refuse(
                    cell, f"does not use the decimal mark {possible.pop()!r}. Correct it."
                )
            possible &= styles
        doubtful = [cell for cell in known if "." in cell or "," in cell]
        mark = min(possible) if len(possible) == 1 or not doubtful else self.table.decimal_mark
        if mark is None and self.table.separator != ";" and "," not in "".join(doubtful):
            mark = "."
        if mark is None:
            raise self.refuse(
                doubtful[0], "can be read in two ways. Pass decimal='.' or decimal=','."
            )
        return np.array(
            [np.nan if c.lower() in NOT_A_NUMBER else to_number(c, mark) for c in self.cells]
        )

    def spread(self, numbers: NDArray) -> pd.Series:
        """A number for each row: integers if all are whole and known."""
        if np.isinf(numbers).any():
            raise self.refuse(
                self.cells[int(np.isinf(numbers).argmax())], "is too large. Correct it."
            )
        values = np.append(numbers, np.nan)[self.codes]
        whole = (values % 1 == 0).all() and np.abs(values).max() < 2**53
        return pd.Series(values.astype(np.int64) if whole else values)
