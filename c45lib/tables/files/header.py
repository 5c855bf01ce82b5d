"""Finding the table among a file's rows: its header, its width, and what is only a title."""

import re
from collections.abc import Sequence
from itertools import islice
from statistics import mode

from .cells import Cells, Doubt, Rows
from .spelling import MISSING, marks_of

SAMPLE = 200  # rows from which to judge the layout
GAPS = {"", "NULL", "null", *MISSING}
TOTAL = re.compile(r"(grand )?totals?:?|sum:?|average:?|mean:?|合计|总计|平均值?", re.IGNORECASE)


def find_table(rows: Rows, header: int | bool | None, usually_none: bool = False) -> Cells:
    """`usually_none` is for the kinds of file that seldom have a header."""
    if not (rows := {number: cells for number, cells in rows.items() if any(cells)}):
        raise ValueError("it is empty.")
    line = find_header(rows) if header is None or header is True else header
    if header is not False and line not in rows:
        raise Doubt(f"row {line!r} has no text to be the header.", ("header", find_header(rows)))
    names, body = rows.get(line, []), {n: cells for n, cells in rows.items() if n > line}
    if header is None and looks_like_data(names, body):
        if usually_none:
            return tabulate([], rows)
        fixes = ("header", False), ("header", line)
        raise Doubt(f"row {line} looks like data, not column names.", *fixes)
    if header is None and usually_none:
        raise Doubt(f"row {line} may be the column names.", ("header", line), ("header", False))
    return tabulate(names, body)


def find_header(rows: Rows) -> int:
    """The first row that is not a title or a note: those fill few of the table's columns."""
    lines = list(islice(rows, SAMPLE))
    filled = [sum(map(bool, rows[line])) for line in lines]
    usual = sorted(filled)[len(filled) * 2 // 3]
    full = next(i for i, n in enumerate(filled) if n >= usual)
    for i, line in enumerate(lines[:full]):
        set_apart = lines[full] - line > full - i  # by an empty row
        is_note = rows[line][0].startswith("#") or 2 * filled[i] <= usual
        over_row_numbers = not rows[line][0] and filled[i] == usual - 1
        if over_row_numbers or not (is_note or (set_apart and filled[i] <= 2)):
            return line
    # Over two columns, "Visits, 2024" is as wide as the header. An empty row gives it away.
    if usual == 2 and len(lines) > full + 2 and lines[full + 1] > lines[full] + 1:
        below = {cell for line in lines[full + 2 :] for cell in rows[line]}
        full += not any(marks_of(cell) or cell in below for cell in rows[lines[full + 1]] if cell)
    return lines[full]


def looks_like_data(names: Sequence[str], body: Rows) -> bool:
    """Are the names numbers wherever the columns are, or else mostly values of their columns?"""
    numeric, recurs = [], []
    for name, *column in zip(names, *islice(body.values(), SAMPLE), strict=False):
        known = [cell for cell in column if cell not in GAPS]
        if name not in GAPS and 2 * sum(map(bool, map(marks_of, known))) > len(known):
            numeric.append(bool(marks_of(name)))
        if name:
            recurs.append(name in GAPS or name in known)
    return all(numeric) if numeric else 2 * sum(recurs) > len(recurs)


def used_width(cells: Sequence[str]) -> int:
    """The number of cells, not counting empty ones at the end."""
    return max((i + 1 for i, cell in enumerate(cells) if cell), default=0)


def tabulate(names: Sequence[str], body: Rows) -> Cells:
    """The rows as columns. A row that is not a case is refused."""
    if not body:
        raise ValueError("it has column names, but no rows of data.")
    width = used_width(names) or mode(map(used_width, islice(body.values(), SAMPLE)))
    names = names or [""] * mode(map(len, body.values()))
    for number, cells in body.items():
        if len(cells) < width or any(cells[len(names) :]):
            raise ValueError(
                f"row {number} has {len(cells)} cells, but the table has {width} columns. Add "
                "or remove a separator, put quotes around a value, or choose another header."
            )
        if cells == names and not marks_of(cells[0]):
            raise ValueError(f"row {number} repeats the header. Delete that row.")
    is_summary = TOTAL.fullmatch(label := cells[0]) and any(map(marks_of, cells))
    if is_summary and [row[0] for row in body.values()].count(label) == 1 < len(body):
        raise ValueError(f"row {number} is a summary ({label!r}), not a case. Delete that row.")
    return Cells(names, body)
