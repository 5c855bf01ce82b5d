"""Formats that declare their columns: Weka's ARFF, and C4.5's .names beside a .data file."""

import re
from typing import Any

from .cells import Cells, Rows
from .header import checked

# As in Weka, commas and any white space separate words, and % starts a comment.
ARFF_WORD = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}]|[^\s,{}%]+""")
ARFF_KINDS = dict.fromkeys(["numeric", "real", "integer"], "continuous")
ARFF_KINDS |= {"string": "nominal", "date": "date"}
C45_KINDS = ("continuous", "nominal", "ignore")


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.strip())


def declared_cells(kinds: list[tuple[str, Any]], rows: Rows, header: int | None = None) -> Cells:
    body: Rows = {n: cells for n, cells in rows.items() if n > (header or 0) and any(cells)}
    if not (kinds and body):
        raise ValueError("it has no attributes, or no rows of data.")
    table = Cells(checked([name for name, _ in kinds], body), body)
    table.declared = dict(kinds)
    table.columns = {k: v for k, v in table.columns.items() if table.declared[k] != "ignore"}
    return table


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


def c45_cells(names: str, text: str, header: int | None) -> Cells | None:
    """None if `names` is only prose. It should list the classes, then each `attribute: kind.`"""
    names = re.sub(r",\s+", ",", re.sub(r"(?<!\\)\|.*", "", names))
    entries = [entry for entry in re.split(r"(?<!\\)\.\s|\n", names) if entry.strip()]
    pairs = [re.split(r"(?<!\\):", entry) for entry in entries]
    if len(pairs) < 2 or len(pairs[0]) != 1 or any(len(pair) != 2 for pair in pairs[1:]):
        return None
    kinds: list[tuple[str, Any]] = []
    for name, rest in [*pairs[1:], ("class", entries[0])]:
        values = c45_values(rest)
        kind = re.sub(r"^discrete \d+$", "nominal", ",".join(values))
        kinds.append((unescaped(name), kind if kind in C45_KINDS else values))
    return declared_cells(kinds, dict(enumerate(map(c45_values, text.split("\n")), 1)), header)
