"""From a file to rows of cells. Libraries do the decoding, dialects, workbooks and ARFF."""

import csv
import io
import zipfile
from pathlib import Path
from typing import Any

from .cells import Cells
from .header import Row, find_table

LARGEST_FILE = 100 * 2**20
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]  # what Excel and Notepad save
SEPARATORS = [",", ";", "\t", "|"]
SAMPLE = 60  # lines from which to tell the separator


def read_cells(
    file: Path,
    header: int | bool | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Cells:
    """The columns of a file, still as text."""
    require_size(file.stat().st_size, LARGEST_FILE)
    return cells_from(file.read_bytes(), file.suffix, header, separator, encoding, sheet)


def cells_from(
    content: bytes,
    suffix: str,
    header: int | bool | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Cells:
    require_size(len(content), LARGEST_FILE)
    suffix = suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{suffix} workbooks cannot be read. Save it as .xlsx or .csv.")
    if suffix in (".xlsx", ".xlsm"):
        return find_table(workbook_rows(content, sheet), header)
    text = decode(content, encoding)
    if suffix == ".arff":
        return arff_cells(text)
    if "\0" in text:
        row = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"it is not text: row {row} holds a NUL byte. Save it as CSV UTF-8.")
    uci = suffix == ".data"
    separator = separator or find_separator(text, [*SEPARATORS, " "] if uci else SEPARATORS)
    table = find_table(text_rows(text, separator), False if uci and header is None else header)
    table.separator = separator
    return table


def require_size(size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(
            f"it holds {size / 2**20:,.0f} MB and the limit is {limit // 2**20} MB. "
            "Read it with pandas, and pass the DataFrame to fit."
        )


def decode(content: bytes, encoding: str | None) -> str:
    import chardet

    found = (
        encoding
        or chardet.detect(content, max_bytes=LARGEST_FILE, include_encodings=ENCODINGS)["encoding"]
    )
    try:
        return content.decode(found or "").removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        tried = encoding or "UTF-8, UTF-16, GBK or Windows-1252"
        raise ValueError(
            f"it is not text in {tried}. Save it as CSV UTF-8, or pass encoding=."
        ) from None


def find_separator(text: str, separators: list[str]) -> str:
    from clevercsv import Detector

    lines = [line for line in text[: 2**16].splitlines() if line.strip()][:SAMPLE]
    # ", " would count as evidence for a space.
    sample = "\n".join(lines).replace(", ", ",")
    dialect = Detector().detect(sample, delimiters=separators, method="consistency")
    return dialect.delimiter if dialect and dialect.delimiter else ","


def text_rows(text: str, separator: str) -> list[Row]:
    if len(separator) != 1:
        raise ValueError(f"separator must be one character, not {separator!r}.")
    # The extra line comes out as a row of its own, unless an open quote swallows it.
    lines = [*io.StringIO(text, newline=None), "\n", "end"]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            rows.append((line, tuple(cells)))
            line = reader.line_num + 1
    except csv.Error:
        rows.append((line, ()))
    line, last = rows.pop()
    if last != ("end",):
        raise ValueError(f'row {line} opens a quote (") that is never closed. Close or remove it.')
    return rows


def workbook_rows(content: bytes, sheet: str | None) -> list[Row]:
    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        require_size(unpacked, 2 * LARGEST_FILE)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError):
        raise ValueError(
            "it is not an xlsx workbook, or it has a password. Save it again as .xlsx or .csv."
        ) from None
    if sheet is not None and sheet not in book.sheetnames:
        raise ValueError(f"there is no sheet {sheet!r}. It has {book.sheetnames}.")
    filled = {}
    for page in book.worksheets if sheet is None else [book[sheet]]:
        page.reset_dimensions()  # some programs write them wrongly
        rows = [[as_text(cell) for cell in row] for row in page.values]
        width = max(map(len, rows), default=0)
        if any(map(any, rows)):
            filled[page.title] = [row + [""] * (width - len(row)) for row in rows]
    # A sheet with one column is a note, and cannot hold both attributes and a class.
    filled = {name: rows for name, rows in filled.items() if len(rows[0]) > 1} or filled
    if len(filled) > 1:
        raise ValueError(f"it has several sheets, {list(filled)}. Choose one with sheet=.")
    return list(enumerate(next(iter(filled.values()), []), start=1))


def as_text(cell: Any) -> str:
    return "" if cell is None else str(cell)


def arff_cells(text: str) -> Cells:
    import arff

    try:
        relation = arff.load(io.StringIO(text, newline=None))
    except arff.BadAttributeType as error:
        raise ValueError(f"{error} Use numeric, string, or a list of values in braces.") from None
    except (arff.ArffException, ValueError) as error:
        raise ValueError(f"{error} Correct that line of the ARFF file.") from None
    names = [name for name, _ in relation["attributes"]]
    rows: list[Row] = [
        (n, [as_text(cell) for cell in row]) for n, row in enumerate(relation["data"], start=1)
    ]
    if not rows:
        raise ValueError("it has no rows of data.")
    table = Cells(names, rows)
    table.declared = {
        name: kind if isinstance(kind, list) else "nominal" if kind == "STRING" else "continuous"
        for name, kind in relation["attributes"]
    }
    return table
