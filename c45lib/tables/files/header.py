"""Finding the table among a file's rows: its header, its width, and what is only a title."""

import re
from collections import Counter
from collections.abc import Sequence

from c45lib.options import is_count

from .cells import Cells, Row, tidy
from .numbers import looks_numeric

SAMPLE = 200  # rows from which to judge the layout
TOTAL = re.compile(r"(grand )?totals?:?|sum:?|average:?|mean:?|合计|总计|平均值?", re.IGNORECASE)


def used_width(cells: Sequence[str]) -> int:
    """The number of cells, not counting empty ones at the end."""
    return max((i + 1 for i, cell in enumerate(cells) if cell.strip()), default=0)


def find_table(all_rows: list[Row], header: int | bool | None) -> Cells:
    rows = [row for row in all_rows if any(map(str.strip, row[1]))]
    if not rows:
        raise ValueError("it is empty.")
    if header is False:
        width = Counter(used_width(cells) for _, cells in rows[:SAMPLE]).most_common(1)[0][0]
        line, names = None, [""] * width
    else:
        if header is None or header is True:
            position = find_header(rows)
        else:
            numbers = [number for number, _ in rows]
            if not is_count(header, 1) or header not in numbers:
                raise ValueError(f"header={header!r} is not the number of a row with text in it.")
            position = numbers.index(header)
        (line, first), rows = rows[position], rows[position + 1 :]
        names = [tidy(cell) for cell in first]
        if not rows:
            raise ValueError(f"it has a header in row {line}, but no rows of data.")
    names = settle_width(names, rows, line)
    if line and header is None:
        require_header(names, rows, line)
    if repeated := [name for name, n in Counter(names).items() if name and n > 1]:
        raise ValueError(f"row {line} names more than one column {repeated[0]!r}. Rename one.")
    require_no_total(rows)
    return Cells(names, rows)


def find_header(rows: list[Row]) -> int:
    """The first row that is not a title or a note: those fill few of the table's columns."""
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in rows[:SAMPLE]]
    usual = sorted(filled)[len(filled) * 2 // 3]
    first_full = next(i for i, n in enumerate(filled) if n >= usual)
    for i in range(first_full):
        set_apart = rows[first_full][0] - rows[i][0] > first_full - i  # by an empty row
        is_note = rows[i][1][0].startswith("#") or 2 * filled[i] <= usual
        over_row_numbers = not rows[i][1][0].strip() and filled[i] == usual - 1
        if over_row_numbers or not (is_note or (set_apart and filled[i] <= 2)):
            return i
    return first_full + (usual == 2 and is_two_part_title(rows[first_full:SAMPLE]))


def is_two_part_title(rows: list[Row]) -> bool:
    """Over two columns, "Visits, 2024" is as wide as the header. An empty row gives it away."""
    if len(rows) < 3 or rows[1][0] == rows[0][0] + 1:
        return False
    below = {cell for _, cells in rows[2:] for cell in cells}
    return not any(looks_numeric(cell) or cell in below for cell in rows[1][1] if cell)


def settle_width(names: list[str], rows: list[Row], line: int | None) -> list[str]:
    """Make every row as long as the header. Only empty cells at the end may differ."""
    lengths = Counter(len(cells) for _, cells in rows)
    usual = lengths.most_common(1)[0][0]
    least = used_width(names) if line else len(names)
    width = max(least, min(usual, len(names)) if line else usual)
    if lengths.keys() != {width}:
        for i, (number, cells) in enumerate(rows):
            if len(cells) < least or used_width(cells) > width:
                expected = f"the header in row {line} has" if line else "most rows have"
                raise ValueError(
                    f"row {number} has {len(cells)} cells, but {expected} {least}. Add or remove "
                    "a separator there, or put quotes around a value that contains one. "
                    "If the header is in another row, pass header=."
                )
            rows[i] = number, [*cells, *[""] * width][:width]
    return (names + [""] * width)[:width]


def require_header(names: list[str], rows: list[Row], line: int) -> None:
    """Refuse to take a row of data for the names, or a second header for data."""
    columns = list(zip(*(cells for _, cells in rows[:SAMPLE]), strict=True))
    numeric = [
        looks_numeric(name)
        for name, column in zip(names, columns, strict=True)
        if 2 * sum(map(looks_numeric, column)) > len(column)
    ]
    recurs = [
        name in map(tidy, column) for name, column in zip(names, columns, strict=True) if name
    ]
    for number, cells in rows if not any(numeric) and len(set(names)) == len(names) > 1 else []:
        if cells[0].strip() == names[0] and [tidy(cell) for cell in cells] == names:
            raise ValueError(
                f"row {number} repeats the header. Delete it, or pass header=False if the "
                "file has no header."
            )
    if (numeric and all(numeric)) or (not numeric and 2 * sum(recurs) > len(recurs)):
        raise ValueError(
            f"row {line} looks like data, not column names. Pass header=False if the file has "
            f"no header, or header={line} if those are the names."
        )


def require_no_total(rows: list[Row]) -> None:
    number, cells = rows[-1]
    label = cells[0].strip()
    is_summary = TOTAL.fullmatch(label) and len(rows) > 1 and any(map(looks_numeric, cells))
    if is_summary and not any(other[0].strip() == label for _, other in rows[:-1]):
        raise ValueError(f"row {number} is a summary ({label!r}), not a case. Delete that row.")
