"""Numbers as they are written: 1234.5, 1,234.5, 1.234,5, 1 234,5."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray


def pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?")


STYLES = {".": pattern(".", ","), ",": pattern(",", ".")}  # by decimal mark
PLAIN = re.compile(r"[0-9.eE+\- ]*")
WITH_UNIT = re.compile(r"([$€£¥]?) ?[+-]?\d[\d.,]* ?([^\d\s.,+-][^\d]{0,9})?")
DATE = re.compile(r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4})([ T].*)?")


def normalised(cell: str) -> str:
    """Full-width digits, no-break spaces and the typesetter's minus become the plain ones."""
    return unicodedata.normalize("NFKC", cell).replace("−", "-").strip()


def styles_of(cell: str) -> set[str]:
    """The decimal marks with which a cell is a number."""
    cell = normalised(cell)
    return {mark for mark, style in STYLES.items() if style.fullmatch(cell)}


def looks_numeric(cell: str) -> bool:
    return bool(styles_of(cell))


def plain_numbers(cells: list[str]) -> NDArray | None:
    """The usual case, quickly: nothing but digits, points, signs and exponents."""
    try:
        return np.array(cells, float) if PLAIN.fullmatch("".join(cells)) else None
    except ValueError:
        return None


def to_number(cell: str, decimal: str) -> float:
    thousands = "[, ']" if decimal == "." else "[. ']"
    return float(re.sub(thousands, "", normalised(cell)).replace(decimal, "."))


def shared_unit(cells: list[str]) -> str | None:
    """The unit or currency sign, if every cell is a number with the same one."""
    units = set()
    for cell in cells:
        match = WITH_UNIT.fullmatch(normalised(cell))
        if not match:
            return None
        units.add(match[1] + (match[2] or ""))
    return units.pop() if len(units) == 1 else None
