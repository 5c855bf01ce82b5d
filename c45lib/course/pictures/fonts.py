"""How wide text is, and which fonts can draw it."""

import re
import unicodedata
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font, LoadFlags

BASE = "DejaVu Sans"  # ships with matplotlib, so a layout is the same on every machine
PREFERRED = re.compile(r"msyh|pingfang|hiragino sans gb|notosans(cjk|sc)|sourcehansans|wqy|simhei")
WIDE = 1.0  # the width of a Chinese character, or of anything else that BASE lacks


@cache
def base_font(bold: bool) -> FT2Font:
    properties = font_manager.FontProperties(family=[BASE], weight="bold" if bold else "normal")
    font = FT2Font(font_manager.findfont(properties))
    font.set_size(100, 72)
    return font


@cache
def advance(character: str, bold: bool) -> float:
    if not base_font(bold).get_char_index(ord(character)):
        return WIDE
    return (
        base_font(bold).load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance
        / 65536
        / 100
    )


def width_of(text: str, size: float, bold: bool = False) -> float:
    """In points."""
    return size * sum(advance(character, bold) for character in text)


def one_line(text: object) -> str:
    """Line breaks and other control characters become spaces."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in str(text))


def fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many characters from the start of `text` fit in `width`."""
    for n, character in enumerate(text):
        width -= size * advance(character, bold)
        if width < -1e-6:
            return n
    return len(text)


def shortened(text: object, width: float, size: float, bold: bool = False) -> str:
    """Cut from the middle, since long names often differ only at one end."""
    line = one_line(text)
    if fitting(line, width, size, bold) == len(line):
        return line
    half = (width - width_of("…", size, bold)) / 2
    tail = len(line) - fitting(line[::-1], half, size, bold)
    return f"{line[: fitting(line, half, size, bold)]}…{line[tail:]}"


def wrapped(
    text: object, width: float, size: float, bold: bool = False, most: int = 3
) -> list[str]:
    """At most `most` lines, broken after a space or a dash where there is one."""
    rest, lines = one_line(text), list[str]()
    while len(lines) < most - 1 and (n := max(fitting(rest, width, size, bold), 1)) < len(rest):
        n = max(rest.rfind(" ", 1, n + 1), *(rest.rfind(mark, 1, n) for mark in "-_/")) + 1 or n
        lines.append(rest[:n].rstrip())
        rest = rest[n:]
    return [*lines, shortened(rest, width, size, bold)] if rest or not lines else lines


@cache
def installed_fonts() -> list[str]:
    # Asked of the system, since matplotlib's own list misses fonts installed after it was made.
    paths = font_manager.findSystemFonts()
    return sorted(paths, key=lambda p: (not PREFERRED.search(p.lower()), "bold" in p.lower(), p))


FALLBACKS: dict[str, FT2Font] = {}


@cache
def family_for(character: str) -> str:
    """An installed font that has this character."""
    for family, font in [(BASE, base_font(False)), *FALLBACKS.items()]:
        if font.get_char_index(ord(character)):
            return family
    for path in installed_fonts():
        try:
            font = FT2Font(path)
            if font.get_char_index(ord(character)) and "lastresort" not in path.lower():
                font_manager.fontManager.addfont(path)
                FALLBACKS[font.family_name] = font
                return font.family_name
        except (OSError, RuntimeError, ValueError):
            continue  # a bitmap or broken font, which matplotlib could not draw with either
    return BASE


def as_typed(text: str) -> dict[str, Any]:
    """The matplotlib properties that draw `text` as it is, whatever its script or symbols."""
    families = dict.fromkeys([BASE, *map(family_for, text)])
    return {"family": list(families), "parse_math": False, "usetex": False}
