"""From columns of text to numbers or labels, refusing to guess."""

from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from . import spelling
from .spelling import MISSING, NOT_A_NUMBER, codes_among, marks_of, normalised, to_number

Rows = dict[int, Sequence[str]]  # each row's cells, stripped, by its number in the file
Choices = dict[str, Any]  # read_table's nominal, continuous, drop, missing and decimal
Fix = tuple[str, Any]  # an argument of read_table, and its value
FEW = 4  # so few values can look like "10kg", count upward or all differ by chance


class Doubt(ValueError):
    """A problem, and the arguments of `read_table` that each settle it, the likeliest first."""

    def __init__(self, problem: str, *fixes: Fix) -> None:
        super().__init__(f"{problem} Pass {' or '.join(f'{k}={v!r}' for k, v in fixes)}.")
        self.problem, self.fixes = problem, fixes


def nearly_unique(column: pd.Series) -> bool:
    """Names, IDs and free text have about as many values as rows."""
    return column.nunique() > max(FEW, 0.7 * column.count())


class Cells:
    """A table whose columns are still text, indexed by the rows' numbers in the file."""

    def __init__(self, names: Sequence[str], rows: Rows) -> None:
        self.lines, self.has_header, self.separator = pd.Index(list(rows)), any(names), ""
        self.declared: dict[str, Any] = {}  # what the file says of a column: a kind, or its values
        self.stored: set[str] = set()  # the cells that a workbook holds as numbers
        self.columns: dict[str, pd.Series] = {}
        for number, column in enumerate(zip_longest(names, *rows.values(), fillvalue=""), 1):
            if (name := column[0] or f"column {number}") in self.columns:
                raise ValueError(f"more than one column is named {name!r}. Rename one.")
            if any(column):
                self.columns[name] = pd.Series(column[1:], self.lines, dtype=object)

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that the file's unambiguous numbers use."""
        sample = {cell for column in self.columns.values() for cell in column.unique()[:500]}
        return set(map(marks_of, sample - self.stored)) & {".", ","}

    def row_numbers(self) -> pd.Index | None:
        """The first column, if it counts the rows, or is named as an ID and never repeats."""
        name = next(iter(self.columns))
        cells = [cell.removesuffix(".0") for cell in self.columns[name].unique()]
        if len(cells) < len(self.lines) or not all(map(str.isdecimal, cells)):
            return None
        numbers, unnamed = list(map(int, cells)), self.has_header and name == "column 1"
        counts = len(cells) > FEW and numbers[0] <= 1 and set(np.diff(numbers)) == {1}
        if not (unnamed or spelling.ID.fullmatch(name) or (counts and not self.declared)):
            return None
        return pd.Index(cells if codes_among(cells) else numbers, name=None if unnamed else name)

    def typed(self, choices: Choices) -> tuple[pd.DataFrame, list[Doubt], Choices]:
        """The table and the choices that take each doubt's first suggestion, and the doubts."""
        if choices["decimal"] not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {choices['decimal']!r}.")
        named = choices["nominal"] + choices["continuous"] + choices["drop"]
        if absent := set(named) - set(self.columns):
            raise ValueError(f"there is no column {min(absent)!r}. It has {list(self.columns)}.")
        if both := set(choices["nominal"]) & set(choices["continuous"]):
            raise ValueError(f"column {min(both)!r} cannot be both nominal and continuous.")
        names, index = [n for n in self.columns if n not in choices["drop"]], self.row_numbers()
        is_only_attribute = index is not None and index.name and len(names) <= 2
        if index is None or is_only_attribute or next(iter(self.columns)) in named:
            index = pd.RangeIndex(len(self.lines))
        else:
            del names[0]
        columns, doubts = {}, []
        for name in names:
            try:
                columns[name] = Column(self, name, choices).parse().set_axis(index)
            except Doubt as doubt:
                doubts.append(doubt)
                key, value = doubt.fixes[0]
                is_whole_value = key in ("missing", "decimal")
                choices = choices | {key: value if is_whole_value else choices[key] + value}
        if not doubts:
            return pd.DataFrame(columns, index), [], choices
        table, further, choices = self.typed(choices)  # a suggestion can uncover another doubt
        return table, doubts + further, choices


class Column:
    """The distinct known cells of a column, and what to make of them."""

    def __init__(self, table: Cells, name: str, choices: Choices) -> None:
        self.table, self.name, self.choices = table, name, choices
        self.rows, declared = table.columns[name], table.declared.get(name)
        self.chosen = next((key for key in ("nominal", "continuous") if name in choices[key]), "")
        self.kind = self.chosen or declared
        self.values = declared if isinstance(declared, list) else []
        self.codes, cells = pd.factorize(self.rows)
        unknown = {"", *choices["missing"]} - set(self.values).intersection(MISSING)
        others = set(cells[:50]) - unknown
        if others & spelling.SIGNS or (len(others) == 1 and self.kind == "nominal"):
            unknown.discard("-")  # it is the opposite of the other value
        self.known = np.flatnonzero(~cells.isin(unknown))
        self.cells: list[str] = cells[self.known].tolist()

    def doubt(self, cell: str, problem: str, *fixes: Fix) -> Doubt:
        """Besides `fixes`, a column can be read as labels or left out."""
        known = self.rows[self.rows.isin(self.cells)]
        keys = ["drop", "nominal"] if nearly_unique(known) else ["nominal", "drop"]
        rest = [(key, [self.name]) for key in (["drop"] if self.chosen else keys)]
        where = f"column {self.name!r}, row {(self.rows == cell).idxmax()}"
        return Doubt(f"{where}: {cell!r} {problem}.", *fixes, *(f for f in rest if f not in fixes))

    def refuse(self, strays: list[str], problem: str) -> None:
        """Doubt any cells that do not belong. One or two may stand for unknown."""
        if strays:
            unknown = [("missing", self.choices["missing"] + strays)]
            would_help = len(strays) < 3 and not set(strays) & set(self.choices["missing"])
            raise self.doubt(strays[0], problem, *(unknown if would_help else []))

    def parse(self) -> pd.Series:
        """A value for each row. Numbers are integers if all are whole and known."""
        plain = spelling.plain_numbers(self.cells)
        if self.values and self.kind != "continuous":
            self.refuse([c for c in self.cells if c not in self.values], "is not a declared value")
            values: Any = pd.Categorical(self.cells, self.values)
        elif self.kind == "nominal":
            values = self.cells
        elif self.kind == "continuous" or plain is not None or self.is_mostly_numbers():
            values = self.numbers(plain)
        else:
            values = self.labels()
        column = pd.Series(values, self.known).reindex(self.codes)
        is_whole = column.dtype == float and ((column % 1 == 0) & (column.abs() < 2**53)).all()
        return column.astype("int64") if is_whole else column

    def is_mostly_numbers(self) -> bool:
        """Are at least half of the rows numbers, or most of the different cells?"""
        numbers = set(filter(marks_of, self.cells))
        words = {cell for cell in self.cells if cell.lower() not in NOT_A_NUMBER} - numbers
        by_rows = self.rows.isin(numbers).sum() >= self.rows.isin(words).sum()
        return by_rows or len(numbers) > len(words)

    def labels(self) -> Any:
        """Booleans or labels, unless the text is probably meant as something else."""
        self.refuse([c for c in self.cells if c in spelling.ERRORS], "is a spreadsheet's error")
        if self.kind == "date" or all(map(spelling.DATE.fullmatch, self.cells)):
            raise self.doubt(self.cells[0], "is a date", ("drop", [self.name]))
        if len(self.cells) == 1 and "-" not in self.cells and (self.rows == "-").any():
            raise self.doubt("-", f"may be the opposite of {self.cells[0]!r}, and not unknown")
        amounts = [spelling.WITH_UNIT.fullmatch(normalised(cell)) for cell in self.cells]
        units = {"".join(amount.groups()) for amount in amounts if amount}
        if all(amounts) and len(units - {""}) == 1 and (len(self.cells) > FEW or "" in units):
            raise self.doubt(max(self.cells, key=len), f"has a unit, {max(units)!r}, to remove")
        lowered = [normalised(cell).casefold().rstrip(".。") for cell in self.cells]
        if set(lowered) <= {"true", "false"}:
            return pd.array([cell == "true" for cell in lowered], dtype="boolean")
        first: dict[str, str] = {}
        for cell, lower in zip(self.cells, lowered, strict=True):
            if first.setdefault(lower, cell) != cell:
                raise self.doubt(cell, f"is also written {first[lower]!r}")
        return self.cells

    def numbers(self, plain: list[float] | None) -> np.ndarray:
        """`plain` holds the values already, if they are written as Python would write them."""
        cells = self.cells if plain else [c for c in self.cells if c.lower() not in NOT_A_NUMBER]
        self.refuse([] if plain else [c for c in cells if not marks_of(c)], "is not a number")
        if not self.kind and (codes := codes_among(cells)):
            doubt = self.doubt(codes[0], "would lose digits as a number")
            raise Doubt(doubt.problem, *doubt.fixes, ("continuous", [self.name]))
        typed = [c for c in cells if ("." in c or "," in c) and c not in self.table.stored]
        mark = self.choices["decimal"] or (self.decimal_mark(typed) if typed else ".")
        if not plain or mark == ",":
            if wrong := [cell for cell in typed if mark not in marks_of(cell)]:
                raise self.doubt(wrong[0], f"does not use the decimal mark {mark!r}")
            read = {c: to_number(c, "." if c in self.table.stored else mark) for c in cells}
            plain = [read.get(cell, np.nan) for cell in self.cells]
        self.refuse([self.cells[i] for i in np.flatnonzero(np.isinf(plain))], "is too large")
        unknown = [to_number(m, marks_of(m)[0]) for m in self.choices["missing"] if marks_of(m)]
        return np.where(np.isin(plain, unknown), np.nan, plain)

    def decimal_mark(self, cells: list[str]) -> str:
        """1.234 may be over a thousand. The column's other numbers tell, or else the file's."""
        if mark := next((m for m in map(marks_of, cells) if len(m) == 1), None):
            return mark
        marks = self.table.decimal_marks
        if not marks and self.table.separator != ";" and "," not in "".join(cells):
            return "."
        if len(marks) != 1:
            fixes = [] if marks else [("decimal", "."), ("decimal", ",")]
            raise self.doubt(cells[0], "can be read in two ways", *fixes)
        return min(marks)
