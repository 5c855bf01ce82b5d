"""HTML for widgets. Its layout is in attributes, which even an untrusted notebook keeps."""

import re
from base64 import b64encode
from math import inf

import pandas as pd

from c45lib.display import as_html, no_maths
from c45lib.sample import Sample
from c45lib.steps.rivals import WINNER
from c45lib.tables.digits import fewest_digits

TALLEST = 24  # ems, of a picture. Then a widget fits on a slide, under five lines of code.


def paragraph(text: object) -> str:
    return f'<div style="margin:0.2em 0.3em">{as_html(text)}</div>'


def page(left: str, right: str = "", percent: int = 100) -> str:
    """One column or two, which scroll. Its height is fixed, so that no control moves it."""
    column = '<div style="float:left;width:{}%;height:100%;overflow:auto">{}</div>'
    columns = column.format(percent, left) + column.format(100 - percent, right)
    style = f"height:{TALLEST + 1}em;line-height:1.3;background:white;color:black"
    return f'<div style="{style}">{columns}</div>'


def table(frame: pd.DataFrame, picked: int | None = None) -> str:
    """With three decimals, and a pointer at the row in position `picked`."""
    pointed = frame.set_axis(["▸" if row == picked else "" for row in range(len(frame))])
    finite = pointed.mask(pointed == inf)
    return no_maths(finite.to_html(float_format="{:.3f}".format, na_rep="–", border=0))


def rivals_table(rivals: pd.DataFrame, cases: Sample, picked: int | None = None) -> str:
    """The table that `compare_tests` returns, with one attribute picked out.

    If none is, it is brief: the winner, then the rest by gain, without split information.
    """
    if (rivals["verdict"] == "not tried").all():
        return ""
    shown = rivals[["gain", "split_info", "ratio"]].where(rivals["split_info"] > 0)
    shown["verdict"], tests = rivals["verdict"], []
    for (name, cut), column in zip(rivals["threshold"].items(), cases.values, strict=False):
        tests.append(str(name) if pd.isna(cut) else f"{name} ≤ {fewest_digits(cut, column)}")
    shown.insert(0, "test", tests)
    if picked is not None:
        return table(shown, picked)
    won = shown["verdict"] == WINNER
    brief = pd.concat([shown[won], shown[~won].sort_values("gain", ascending=False, kind="stable")])
    return table(brief.drop(columns="split_info"), 0 if won.any() else None)


def still(html: str) -> str:
    """What a notebook shows until it is run. An untrusted one drops SVG, unless it is an image."""

    def image(svg: re.Match[str]) -> str:
        data = b64encode(svg[0].encode()).decode()
        return f'<img style="{svg[1]}" alt="" src="data:image/svg+xml;base64,{data}">'

    note = paragraph("This is a still picture. Run the cell to make it live.")
    html = re.sub(r'<svg style="(.*?)".*?</svg>', image, html)
    return f'<div style="font-size:90%"><i class="c45-run-me">{note}</i>{html}</div>'
