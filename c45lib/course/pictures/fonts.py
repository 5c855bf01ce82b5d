"""Which fonts draw text, and how wide it is. Lengths are in ems: multiples of the font size."""

import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from typing import Any

from matplotlib import font_manager
from matplotlib.ft2font import LoadFlags

BASE = "DejaVu Sans"  # ships with matplotlib, so a layout is the same on every machine
FALLBACKS = [
    *("Microsoft YaHei", "SimHei", "Microsoft JhengHei", "Malgun Gothic", "Nirmala UI"),  # Windows
    *("PingFang SC", "Hiragino Sans GB", "Heiti TC", "Arial Unicode MS"),  # macOS
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans CN"),  # Linux
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
]


@cache
def advance(character: str, bold: bool) -> float | None:
    """A character's width in the base font, or None if that lacks it."""
    style = font_manager.FontProperties(family=[BASE], weight="bold" if bold else "normal")
    font = font_manager.get_font(font_manager.findfont(style))
    if not font.get_char_index(ord(character)):
        return None
    font.set_size(100, 72)
    return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def width_of(text: str, bold: bool = False) -> float:
    """A Chinese character, or anything else that the base font lacks, is one em wide."""
    return sum(advance(character, bold) or 1 for character in text)


def fitting(text: str, width: float, bold: bool) -> int:
    """How many characters from the start of `text` fit in `width`."""
    return bisect_right(list(accumulate(advance(c, bold) or 1 for c in text)), width + 1e-6)


def wrapped(text: object, width: float, bold: bool = False, most: int = 3) -> list[str]:
    """At most `most` lines. The last loses its middle, as long names often differ at one end."""
    rest, lines = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", str(text)), list[str]()
    while (n := max(fitting(rest, width, bold), 1)) < len(rest):
        if len(lines) == most - 1:
            head, tail = (fitting(end, (width - 1) / 2, bold) for end in (rest, rest[::-1]))
            return [*lines, f"{rest[:head]}…{rest[len(rest) - tail :]}"]
        n = max(rest.rfind(" ", 1, n + 1), *(rest.rfind(mark, 1, n) for mark in "-_/")) + 1 or n
        lines.append(rest[:n].rstrip())
        rest = rest[n:]
    return [*lines, rest]


def shortened(text: object, width: float) -> str:
    return wrapped(text, width, most=1)[0]


def as_typed(text: str, bold: bool = False) -> dict[str, Any]:
    """The matplotlib properties that draw `text` as it is, whatever its script or symbols."""
    families = [BASE]
    if any(advance(character, bold) is None for character in text):
        # matplotlib complains of a family that is not installed, or that has no bold.
        installed, bold = font_manager.get_font_names(), False
        families += [family for family in FALLBACKS if family in installed]
    return {"family": families, "weight": 700 if bold else 400, "parse_math": False}
