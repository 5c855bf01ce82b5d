"""From a file to rows of cells: text, workbooks, Weka's ARFF, and C4.5's .names and .data."""

import csv
import io
import os
import re
import unicodedata
import zipfile
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

import python_calamine as calamine
from charset_normalizer import from_bytes

from .cells import Cells, Doubt, Rows
from .header import find_table, tabulate

LARGEST_FILE = 100 * 2**20
# The first of these that fits a text decides how it is decoded. GB2312 holds GBK's everyday
# characters. The rest of GBK also fits much that is Western or Big5, so it comes after those.
DECODERS = {"utf_8": "utf_8", "utf_16": "utf_16", "gb2312": "gb18030", "cp1252": "cp1252"}
DECODERS |= {"big5": "", "gb18030": "gb18030"}  # Big5 is too like GBK to be taken on trust
LIKELY = ["gb18030", "big5", "cp1252", "cp1251", "shift_jis", "utf-8"]
ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", "c", "m", "i"}
NO_VALUE = re.compile(rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f[^>]*>([^<]*</f>)?(<v ?/>|<v></v>)?</c>')
# As in Weka, commas and any white space separate words, and % starts a comment.
ARFF_WORD = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}]|[^\s,{}%]+""")
ARFF_KINDS = dict.fromkeys(["numeric", "real", "integer"], "continuous")
ARFF_KINDS |= {"string": "nominal", "date": "date"}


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
    if is_uci and names.is_file() and (kinds := c45_kinds(read_text(names, encoding))):
        return declared_cells(kinds, dict(enumerate(map(c45_values, text.split("\n")), 1)), header)
    rows = text_rows(text, separator := separator or find_separator(text))
    if suffix == ".tab" and any(rows.get(2, ())) and set(rows.get(3, "?")) <= ORANGE_ROLES:
        raise ValueError("rows 2 and 3 are Orange's types and roles, not cases. Delete them.")
    table = find_table(rows, header, usually_none=is_uci)
    table.separator = separator
    return table


def read_text(file: Path, encoding: str | None) -> str:
    """Only the cells that are not ASCII are judged, so that English cannot outvote them."""
    content = file.read_bytes()
    lines = b",".join(line for line in content.splitlines() if not line.isascii())
    cells = dict.fromkeys(cell for cell in re.split(rb"[\t,;]", lines) if not cell.isascii())
    # Without padding, a lone € would count as noise. UTF-16, with its NULs, cannot be cut by bytes.
    sample = content if b"\0" in content else b" ".join(cell.ljust(7) for cell in cells)
    matches = from_bytes(sample, cp_isolation=list(DECODERS), threshold=100)
    # Valid Unicode is no accident, however odd its characters.
    fits = [e for m in matches for e in m.could_be_from_charset if "utf" in e or m.chaos < 0.2]
    try:
        text = content.decode(encoding or next((DECODERS[e] for e in DECODERS if e in fits), ""))
    except (LookupError, UnicodeError):
        problem = f"it is not text in {encoding}." if encoding else "its encoding is unclear."
        raise Doubt(problem, *product(["encoding"], LIKELY)) from None
    if "\0" in text:
        raise ValueError("it is not text, as it holds a NUL byte. Save it as CSV UTF-8 or xlsx.")
    return re.sub("\r\n?", "\n", unicodedata.normalize("NFC", text).removeprefix("\ufeff"))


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
            rows[line], line = tuple(map(str.strip, cells)), reader.line_num + 1
    except csv.Error:
        rows[line] = ()
    line, last = rows.popitem()
    if last != ("end",):
        raise ValueError(f'row {line} opens a quote (") that is never closed. Close or remove it.')
    return rows


def workbook_cells(file: Path, header: int | None, sheet: str | None) -> Cells:
    try:
        if file.suffix.lower() != ".xls":
            require_values(file)
        with calamine.load_workbook(file) as book:
            visible = calamine.SheetVisibleEnum.Visible
            shown = [s.name for s in book.sheets_metadata if s.visible == visible]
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
    text = unicodedata.normalize("NFC", text).strip()
    return text.removesuffix(".0") if isinstance(cell, float) else text


def require_values(file: Path) -> None:
    """Programs can write a formula without its result, which calamine gives as an empty cell."""
    with zipfile.ZipFile(file) as parts:
        if sum(part.file_size for part in parts.infolist()) > 2 * LARGEST_FILE:
            raise ValueError("it unpacks to over 200 MB. Read it with pandas instead.")
        xml = b"".join(map(parts.read, parts.namelist()))
    if b'fullCalcOnLoad="1"' in xml:  # then a 0 only holds the place
        xml = xml.replace(b"</f><v>0</v>", b"</f>")
    if cell := NO_VALUE.search(xml):
        raise ValueError(f"the formula in {cell[1].decode()} has no value. Save it in Excel.")


def declared_cells(kinds: list[tuple[str, Any]], rows: Rows, header: int | None = None) -> Cells:
    """`kinds` has each column's name, and its kind or the list of its values."""
    if not kinds:
        raise ValueError("it has no attributes.")
    body = {n: cells for n, cells in rows.items() if n > (header or 0) and any(cells)}
    table = tabulate([name for name, _ in kinds], body)
    table.declared = dict(kinds)
    table.columns = {k: v for k, v in table.columns.items() if table.declared[k] != "ignore"}
    return table


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.strip())


def arff_cells(text: str) -> Cells:
    kinds: list[tuple[str, Any]] = []
    rows: Rows = {}
    for number, line in enumerate(text.split("\n"), start=1):
        found = [word for word in ARFF_WORD.findall(line) if word[0] != "%"]
        words = [unescaped(word[1:-1]) if word[0] in "'\"" else word for word in found]
        if not found or found[0].lower() in ("@relation", "@data"):
            continue
        if found[0].lower() == "@attribute":
            kind = "".join(words[2:3]).split("[")[0].lower()
            if kind not in ARFF_KINDS and (kind, words[-1]) != ("{", "}"):
                raise ValueError(f"row {number} needs numeric, string, date, or values in braces.")
            kinds.append((words[1], ARFF_KINDS.get(kind, words[3:-1])))
        elif found[0] == "{" and len(words) % 2 == 0 and "".join(words[1:-1:2] or "0").isdecimal():
            # A sparse row leaves out zeros and first values.
            given = dict(zip(map(int, words[1:-1:2]), words[2:-1:2], strict=True))
            zeros = [kind[0] if isinstance(kind, list) else "0" for _, kind in kinds]
            rows[number] = [given.get(position, zero) for position, zero in enumerate(zeros)]
        else:
            rows[number] = words
    return declared_cells(kinds, rows)


def c45_values(line: str) -> list[str]:
    """The values between commas, without a | comment or a final full stop."""
    line = re.sub(r"(?<!\\)\.?\s*(\|.*)?$", "", line, count=1)
    return list(map(unescaped, re.split(r"(?<!\\),", line)))


def c45_kinds(names: str) -> list[tuple[str, Any]]:
    """A .names file lists the classes, then each `attribute: kind.` Prose declares nothing."""
    names = re.sub(r",\s+", ",", re.sub(r"(?<!\\)\|.*", "", names))
    entries = [entry for entry in re.split(r"(?<!\\)\.\s|\n", names) if entry.strip()]
    pairs = [re.split(r"(?<!\\):", entry) for entry in entries]
    if len(pairs) < 2 or len(pairs[0]) != 1 or any(len(pair) != 2 for pair in pairs[1:]):
        return []
    kinds: list[tuple[str, Any]] = []
    for name, rest in [*pairs[1:], ("class", entries[0])]:
        values = c45_values(rest)
        kind = re.sub(r"^discrete \d+$", "nominal", ",".join(values))
        is_kind = kind in ("continuous", "nominal", "ignore")
        kinds.append((unescaped(name), kind if is_kind else values))
    return kinds
