"""From a file to rows of cells. Libraries do the decoding and the workbooks."""

import csv
import io
import os
import re
import zipfile
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

import python_calamine as calamine
from charset_normalizer import from_bytes

from .cells import Cells, Doubt, Rows
from .declared import arff_cells, c45_cells
from .header import find_table

LARGEST_FILE = 100 * 2**20
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # what Excel and Notepad save
LIKELY = ["gb18030", "big5", "cp1252", "cp1251", "shift_jis", "utf-8"]
VISIBLE = calamine.SheetVisibleEnum.Visible
ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", "c", "m", "i"}
NO_VALUE = re.compile(rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f[^>]*>([^<]*</f>)?(<v ?/>|<v></v>)?</c>')


def read_cells(
    file: Path, header: int | None, separator: str | None, encoding: str | None, sheet: str | None
) -> Cells:
    """The columns of a file, still as text."""
    file = Path(os.path.expanduser(file))  # Path's own method would raise for ~$book.xlsx
    if file.stat().st_size > LARGEST_FILE:
        raise ValueError("it holds over 100 MB. Read it with pandas instead.")
    if (suffix := file.suffix.lower()) in (".xlsx", ".xlsm", ".xls"):
        return workbook_cells(file, header, sheet)
    text = read_text(file, encoding)
    if suffix == ".arff":
        return arff_cells(text)
    is_uci, names = suffix in (".data", ".test"), file.with_suffix(".names")
    if (
        is_uci
        and names.is_file()
        and (table := c45_cells(read_text(names, encoding), text, header))
    ):
        return table
    rows = text_rows(text, separator := separator or find_separator(text))
    if suffix == ".tab" and any(rows.get(2, ())) and set(rows.get(3, "?")) <= ORANGE_ROLES:
        raise ValueError("rows 2 and 3 are Orange's types and roles, not cases. Delete them.")
    table = find_table(rows, header, usually_none=is_uci)
    table.separator = separator
    return table


def read_text(file: Path, encoding: str | None) -> str:
    # Valid Unicode is no accident, however odd its characters. The other matches come best first.
    matches = from_bytes(content := file.read_bytes(), cp_isolation=ENCODINGS, threshold=100)
    likely = [m.encoding for m in matches if m.encoding.startswith("utf") or m.chaos < 0.2]
    try:
        text = content.decode(encoding or min(likely, key=lambda e: e != "utf_8", default=""))
    except (LookupError, UnicodeError):
        problem = f"it is not text in {encoding}." if encoding else "its encoding is unclear."
        raise Doubt(problem, *product(["encoding"], LIKELY)) from None
    if "\0" in text:
        raise ValueError("it is not text, as it holds a NUL byte. Save it as CSV UTF-8 or xlsx.")
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))


def find_separator(text: str) -> str:
    """The one that cuts the most lines into the same number of cells. Spaces come last."""
    lines, scores = re.findall(r"\S.*", text[: 2**16])[:100], {}
    for mark in "\t;,| ":
        widths = Counter(map(len, csv.reader(lines, delimiter=mark, skipinitialspace=True)))
        scores[mark] = max((n for width, n in widths.items() if width > 1), default=0)
    return max(scores, key=lambda mark: scores[mark] / (2 if mark == " " else 1))


def text_rows(text: str, separator: str) -> Rows:
    if len(separator) != 1:
        raise ValueError(f"separator must be one character, not {separator!r}.")
    # The extra line comes out as a row of its own, unless an open quote swallows it.
    reader = csv.reader(io.StringIO(text + "\nend"), delimiter=separator, skipinitialspace=True)
    rows: Rows = {}
    line = 1
    try:
        for cells in reader:
            rows[line], line = tuple(cells), reader.line_num + 1
    except csv.Error:
        rows[line] = ()
    line, last = rows.popitem()
    if last != ("end",):
        raise ValueError(f'row {line} opens a quote (") that is never closed. Close or remove it.')
    return rows


def workbook_cells(file: Path, header: int | None, sheet: str | None) -> Cells:
    try:
        require_values(file)
        with calamine.load_workbook(file) as book:
            shown = [s.name for s in book.sheets_metadata if s.visible == VISIBLE]
            if sheet is not None and sheet not in book.sheet_names:
                raise Doubt(f"there is no sheet {sheet!r}.", *product(["sheet"], shown))
            names = shown if sheet is None else [sheet]
            pages = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"it is not a readable workbook ({error}). Save it as CSV.") from None
    # A sheet with one column is a note, and cannot hold both attributes and a class.
    page, *others = [p for p in pages if p.width > 1] or sorted(pages, key=lambda p: -p.height)[:1]
    if others:
        raise Doubt("it has several sheets.", *(("sheet", p.name) for p in [page, *others]))
    grid: Any = page.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, right) in page.merged_cell_ranges:
        rows = grid[top : bottom + 1]
        if rows and (left == right or sum(cell != "" for cell in rows[0]) > 1):  # or it is a title
            for row, column in product(rows, range(left, min(right + 1, len(rows[0])))):
                row[column] = rows[0][left]
    table = find_table({n: tuple(map(as_text, row)) for n, row in enumerate(grid, 1)}, header)
    table.stored = {as_text(cell) for row in grid for cell in row if isinstance(cell, float)}
    return table


def as_text(cell: object) -> str:
    text = cell.value if isinstance(cell, calamine.CellError) else str(cell)
    return text.removesuffix(".0") if isinstance(cell, float) else text


def require_values(file: Path) -> None:
    """Programs can write a formula without its result, which calamine gives as an empty cell."""
    if file.suffix.lower() != ".xls":
        with zipfile.ZipFile(file) as parts:
            if sum(part.file_size for part in parts.infolist()) > 2 * LARGEST_FILE:
                raise ValueError("it unpacks to over 200 MB. Read it with pandas instead.")
            xml = b"".join(map(parts.read, parts.namelist()))
        if b'fullCalcOnLoad="1"' in xml:  # then a 0 only holds the place
            xml = xml.replace(b"</f><v>0</v>", b"</f>")
        if cell := NO_VALUE.search(xml):
            raise ValueError(f"the formula in {cell[1].decode()} has no value. Save it in Excel.")
