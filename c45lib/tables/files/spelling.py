"""How cells are written: numbers (1234.5, 1,234.5, 1.234,5, 1 234,5), dates, units, unknowns."""

import re
import unicodedata

MISSING = ("?", "？", "-", "NA", "N/A", "#N/A", "NaN", "nan")
NOT_A_NUMBER = {"na", "n/a", "nan", "null"}  # unknown among numbers, but may be real labels
ERRORS = {"#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
SIGNS = {"+", "++", "±", "√", "✓"}  # beside one of these, a dash is a label
WITH_UNIT = re.compile(r"([$€£¥]?) ?[+-]?\d[\d.,]* ?([^\d\s.,+-][^\d]{0,9}|)")
DATE = re.compile(r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4})([ T].*)?")
ID = re.compile(r"(?i:(.*[ _.])?id|no\.?|nr|#|row|index|case|unnamed: 0)|.*[a-z]I[dD]|.*[编序学]号")
NUMBER = {  # by decimal mark
    ".": re.compile(r"[+-]?((\d+|[1-9]\d?\d?([, ']\d{3})+)(\.\d*)?|\.\d+)([eE][+-]?\d+)?"),
    ",": re.compile(r"[+-]?((\d+|[1-9]\d?\d?([. ']\d{3})+)(,\d*)?|,\d+)([eE][+-]?\d+)?"),
}


def normalised(cell: str) -> str:
    """Full-width digits, no-break spaces and the typesetter's minus become the plain ones."""
    return unicodedata.normalize("NFKC", cell).replace("−", "-").strip()


def marks_of(cell: str) -> str:
    """The decimal marks with which a cell is a number: none, one or both."""
    return "".join(mark for mark, style in NUMBER.items() if style.fullmatch(normalised(cell)))


def to_number(cell: str, decimal: str) -> float:
    thousands = "[, ']" if decimal == "." else "[. ']"
    return float(re.sub(thousands, "", normalised(cell)).replace(decimal, "."))


def codes_among(cells: list[str]) -> list[str]:
    """The cells with digits that a number would lose."""
    return [c for c in filter(str.isdecimal, cells) if len(c) > 15 or (c[0] == "0" and c != "0")]


def plain_numbers(cells: list[str]) -> list[float] | None:
    """The usual case, quickly: nothing but digits, points, signs and exponents."""
    try:
        return list(map(float, cells)) if re.fullmatch("[0-9.eE+-]*", "".join(cells)) else None
    except ValueError:
        return None
