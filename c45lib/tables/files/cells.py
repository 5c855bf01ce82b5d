"""From columns of text to numbers or labels, refusing to guess."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from . import spelling
from .spelling import MISSING, NOT_A_NUMBER, codes_among, marks_of, normalised, tidy, to_number

Rows = dict[int, Sequence[str]]  # the cells of each row, by its number in the file
Choices = dict[str, Any]  # read_table's nominal, continuous, drop, missing and decimal
Fix = tuple[str, Any]  # an argument of read_table, and its value
FEW = 4  # so few values can look like "10kg", count upward or all differ by chance


class Doubt(ValueError):
    """A problem, and the arguments of `read_table` that each settle it, the likeliest first."""

    def __init__(self, problem: str, *fixes: Fix) -> None:
        super().__init__(f"{problem} Pass {' or '.join(written(*fix) for fix in fixes)}.")
        self.problem, self.fixes = problem, fixes


def written(argument: str, value: Any) -> str:
    return f"{argument}={list(value) if isinstance(value, tuple) else value!r}"


def nearly_unique(column: pd.Series) -> bool:
    """Names, IDs and free text have about as many values as rows."""
    return column.nunique() > max(FEW, 0.7 * column.count())


class Cells:
    """A table whose columns are still text. Each is kept as codes into its distinct cells."""

    def __init__(self, names: list[str], rows: Rows) -> None:
        self.rows, self.has_header, self.separator = list(rows), any(names), ""
        self.declared: dict[str, Any] = {}  # what the file says of a column: a kind, or its values
        self.stored: set[str] = set()  # the cells that a workbook holds as numbers
        self.columns: dict[str, tuple[np.ndarray, pd.Series]] = {}
        for position, column in enumerate(np.array(list(rows.values()), dtype=object).T):
            if (name := names[position] or f"column {position + 1}") in self.columns:
                raise ValueError(f"more than one column is named {name!r}. Rename one.")
            codes, cells = pd.factorize(column)
            if names[position] or any(map(str.strip, cells)):
                self.columns[name] = codes, pd.Series(list(map(str.strip, cells)), dtype=object)

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that the file's unambiguous numbers use."""
        sample = {cell for _, cells in self.columns.values() for cell in cells[:500]}
        return set(map(marks_of, sample - self.stored)) & {".", ","}

    def row_numbers(self) -> pd.Index | None:
        """The first column, if it counts the rows, or is named as an ID and never repeats."""
        name = next(iter(self.columns))
        cells = [cell.removesuffix(".0") for cell in self.columns[name][1].tolist()]
        if len(cells) < len(self.rows) or not all(map(str.isdecimal, cells)):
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
        names, index = list(self.columns), self.row_numbers()
        alone = len(set(names) - set(choices["drop"])) <= 2  # with the class
        if index is None or names[0] in named or (alone and index.name):
            index = pd.RangeIndex(len(self.rows))
        else:
            del names[0]
        columns, doubts, left = {}, [], names[::-1]
        while left:
            try:
                if (name := left.pop()) not in choices["drop"]:
                    columns[name] = Column(self, name, choices).parse().set_axis(index)
            except Doubt as doubt:
                doubts.append(doubt)
                key, value = doubt.fixes[0]
                if key in ("missing", "decimal"):  # these bear on every column, so start again
                    choices, columns, left = choices | {key: value}, {}, names[::-1]
                else:
                    choices, left = choices | {key: choices[key] + value}, [*left, name]
        return pd.DataFrame(columns, index), doubts, choices


class Column:
    """The distinct known cells of a column, and what to make of them."""

    def __init__(self, table: Cells, name: str, choices: Choices) -> None:
        self.table, self.name, self.choices = table, name, choices
        (self.codes, cells), self.declared = table.columns[name], table.declared.get(name)
        self.chosen = next((key for key in ("nominal", "continuous") if name in choices[key]), "")
        self.values = self.declared if isinstance(self.declared, list) else []
        # A usual marker is a label where the file declares it, and so is a dash beside a plus.
        labels = {*self.values, "-"} if cells[:50].isin(spelling.SIGNS).any() else set(self.values)
        self.known = cells[~cells.isin({"", *choices["missing"]} - (labels & set(MISSING)))]
        self.cells: list[str] = self.known.tolist()

    def doubt(self, cell: str, problem: str, *fixes: Fix) -> Doubt:
        """Besides `fixes`, a column can be read as labels or left out."""
        column = self.known.reindex(self.codes)
        keys = ["drop", "nominal"] if nearly_unique(column) else ["nominal", "drop"]
        rest = [(key, (self.name,)) for key in (["drop"] if self.chosen else keys)]
        where = f"column {self.name!r}, row {self.table.rows[np.argmax(column == cell)]}"
        return Doubt(f"{where}: {cell!r} {problem}.", *dict.fromkeys([*fixes, *rest]))

    def refuse(self, strays: list[str], problem: str) -> None:
        """Doubt any cells that do not belong. One or two may stand for unknown."""
        if strays:
            unknown = [("missing", (*self.choices["missing"], *strays))]
            would_help = len(strays) < 3 and not set(strays) & set(self.choices["missing"])
            raise self.doubt(strays[0], problem, *(unknown if would_help else []))

    def parse(self) -> pd.Series:
        """A value for each row. Numbers are integers if all are whole and known."""
        kind, plain = self.chosen or self.declared, spelling.plain_numbers(self.cells)
        if self.values and kind != "continuous":
            self.refuse([c for c in self.cells if c not in self.values], "is not a declared value")
            values: Any = pd.Categorical(self.cells, self.values)
        elif kind == "nominal":
            values = list(map(tidy, self.cells))
        elif kind == "continuous" or plain is not None or self.is_mostly_numbers():
            values = self.numbers(plain)
        else:
            values = self.text()
        column = pd.Series(values, self.known.index).reindex(self.codes)
        is_whole = column.dtype == float and ((column % 1 == 0) & (column.abs() < 2**53)).all()
        return column.astype("int64") if is_whole else column

    def is_mostly_numbers(self) -> bool:
        """Are at least half of the rows numbers, or most of the different cells?"""
        rows = np.bincount(self.codes)[self.known.index]
        numbers = np.array([marks_of(cell) != "" for cell in self.cells])
        words = ~numbers & [cell.lower() not in NOT_A_NUMBER for cell in self.cells]
        return rows[numbers].sum() >= rows[words].sum() or numbers.sum() > words.sum()

    def text(self) -> Any:
        """Booleans or labels, unless the text is probably meant as something else."""
        self.refuse([c for c in self.cells if c in spelling.ERRORS], "is a spreadsheet's error")
        if self.declared == "date" or all(map(spelling.DATE.fullmatch, self.cells)):
            raise self.doubt(self.cells[0], "is a date", ("drop", (self.name,)))
        amounts = [spelling.WITH_UNIT.fullmatch(normalised(cell)) for cell in self.cells]
        units = {"".join(amount.groups()) for amount in amounts if amount}
        if all(amounts) and len(units - {""}) == 1 and (len(self.cells) > FEW or "" in units):
            raise self.doubt(max(self.cells, key=len), f"has a unit, {max(units)!r}, to remove")
        lowered = [normalised(cell).casefold().rstrip(".。") for cell in self.cells]
        if set(lowered) <= {"true", "false"}:
            return pd.array([cell == "true" for cell in lowered], dtype="boolean")
        first: dict[str, str] = {}
        for cell, lower in zip(self.cells, lowered, strict=True):
            if first.setdefault(lower, tidy(cell)) != tidy(cell):
                raise self.doubt(cell, f"is also written {first[lower]!r}")
        return list(map(tidy, self.cells))

    def numbers(self, plain: list[float] | None) -> np.ndarray:
        cells = self.cells if plain else [c for c in self.cells if c.lower() not in NOT_A_NUMBER]
        self.refuse([] if plain else [c for c in cells if not marks_of(c)], "is not a number")
        if not (self.chosen or self.declared) and (codes := codes_among(cells)):
            doubt = self.doubt(codes[0], "would lose digits as a number")
            raise Doubt(doubt.problem, *doubt.fixes, ("continuous", (self.name,)))
        typed = [c for c in cells if ("." in c or "," in c) and c not in self.table.stored]
        mark = self.choices["decimal"] or (self.decimal_mark(typed) if typed else ".")
        if not plain or mark == ",":
            if wrong := [cell for cell in typed if mark not in marks_of(cell)]:
                raise self.doubt(wrong[0], f"does not use the decimal mark {mark!r}")
            read = {c: to_number(c, "." if c in self.table.stored else mark) for c in cells}
            plain = [read.get(cell, np.nan) for cell in self.cells]
        values = np.array(plain, float)
        self.refuse(self.known[np.isinf(values)].tolist(), "is too large")
        unknown = [to_number(m, marks_of(m)[0]) for m in self.choices["missing"] if marks_of(m)]
        return np.where(np.isin(values, unknown), np.nan, values)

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
