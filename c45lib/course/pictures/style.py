"""The colours and the type of every picture. Lengths are in ems: multiples of the font size."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.ft2font import LoadFlags

# From palettes made for colour-blind readers (Okabe and Ito; Tol).
CLASSES = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#332288"]
OTHERS = "#BBBBBB"  # no palette keeps more than eight apart, so the rarest classes share this
INK, MUTED, LINE, FAINT, PAPER = "#1A1A1A", "#595959", "#8C8C8C", "#E4E4E4", "#FFFFFF"
MARK = "#882255"  # what the reader should look at
PALE = "40"  # an opacity to put after a colour, which makes it a ground for dark text
BASE = "DejaVu Sans"  # ships with matplotlib, so a layout is the same on every machine
FALLBACKS = [
    *("Microsoft YaHei", "SimHei", "Microsoft JhengHei", "Malgun Gothic", "Nirmala UI"),  # Windows
    *("PingFang SC", "Hiragino Sans GB", "Heiti TC", "Arial Unicode MS"),  # macOS
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans CN"),  # Linux
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
]


def class_colours(class_weights: Sequence[float]) -> list[str]:
    """In declared order, so that a class has the same colour in every picture of a table."""
    heaviest = np.argsort(np.negative(class_weights), kind="stable")[: len(CLASSES)]
    colours = dict(zip(sorted(heaviest.tolist()), CLASSES, strict=False))
    return [colours.get(c, OTHERS) for c in range(len(class_weights))]


def class_names(names: Sequence[object], colours: list[str]) -> dict[str, object]:
    """What each colour stands for."""
    shared = {OTHERS: f"{colours.count(OTHERS)} other classes"} if colours.count(OTHERS) > 1 else {}
    return dict(zip(colours, names, strict=True)) | shared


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


def wrapped(text: object, width: float, most: int = 3) -> list[str]:
    """At most `most` lines of about `width`. Long names differ at one end, so lose their middle."""
    whole = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", str(text))
    characters = max(int(width * len(whole) / (width_of(whole) or 1)), 4)
    lines, half = textwrap.wrap(whole, characters) or [""], characters // 2
    if len(lines) > most:
        lines[most - 1 :] = [f"{lines[most - 1][: half - 1]}…{whole[-half:]}"]
    return lines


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
