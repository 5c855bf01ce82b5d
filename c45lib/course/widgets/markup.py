"""HTML for widgets. It is styled by attributes alone, which even an untrusted notebook keeps."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence

import pandas as pd

from c45lib.display import as_html
from c45lib.sample import Sample
from c45lib.steps.rivals import WINNER
from c45lib.tables.digits import fewest_digits

from ..pictures import LINE, MARK_FILL, PAPER

TALLEST = 24  # ems, of a picture. Then a widget fits on a slide, under five lines of code.
MOST_RIVALS = 24


def paragraph(text: object) -> str:
    return f'<div style="margin:0.2em 0.3em">{as_html(text)}</div>'


def page(left: str, right: str = "", percent: int = 100) -> str:
    """One column or two, which scroll. Its height is fixed, so that no control moves it."""
    column = '<div style="float:left;width:{}%;height:100%;overflow:auto">{}</div>'
    columns = column.format(percent, left) + column.format(100 - percent, right)
    style = f"height:{TALLEST + 1}em;line-height:1.3;background:{PAPER};color:black"
    return f'<div style="{style}">{columns}</div>'


def table(rows: Sequence[Iterable[object]], aligns: str, picked: int | None = None) -> str:
    """Row 0 is the header, and the `picked` row stands out. `aligns` has < or > for each column."""
    lines = []
    for r, row in enumerate(rows):
        tag, rule = (
            ("td", "") if r else ("th", f"border-bottom:1px solid {LINE};white-space:normal;")
        )
        cell = f'<{tag} style="{rule}padding:0 0.35em;text-align:{{}}">{{}}</{tag}>'
        sides = ("left" if align == "<" else "right" for align in aligns)
        cells = "".join(map(cell.format, sides, map(as_html, row)))
        lines.append(f'<tr style="background:{MARK_FILL if r == picked else PAPER}">{cells}</tr>')
    style = "border-collapse:collapse;margin:0.3em 0;font-size:1em;color:black;white-space:nowrap"
    return f'<table style="{style}">{"".join(lines)}</table>'


def rivals_table(rivals: pd.DataFrame, cases: Sample, picked: int | None = None) -> str:
    """The table that `compare_tests` returns, with one attribute picked out.

    If none is, it is brief: the winner, then the rest by gain, without split information.
    """
    tests = list(rivals.itertuples())
    if all(test.verdict == "not tried" for test in tests):
        return ""
    first = [a == picked or (picked is None and t.verdict == WINNER) for a, t in enumerate(tests)]
    kept = sorted(range(len(tests)), key=lambda a: (not first[a], -round(tests[a].gain, 9)))
    kept = kept[:MOST_RIVALS] if picked is None else sorted(kept[:MOST_RIVALS])
    scores = ["gain", "ratio"] if picked is None else ["gain", "split_info", "ratio"]
    rows = [["test", *(score.replace("_", " ") for score in scores), "verdict"]]
    for a in kept:
        test, column = tests[a], cases.values[a]
        cut = "" if pd.isna(test.threshold) else f" ≤ {fewest_digits(test.threshold, column)}"
        numbers = [f"{getattr(test, s):.3f}" if test.split_info > 0 else "–" for s in scores]
        rows.append([f"{test.Index}{cut}", *numbers, test.verdict])
    highlighted = next((r for r, a in enumerate(kept, start=1) if first[a]), None)
    rest = paragraph(f"and {len(tests) - len(kept):,} more") * (len(tests) > len(kept))
    return table(rows, f"<{'>' * len(scores)}<", highlighted) + rest


def still(html: str) -> str:
    """What a notebook shows until it is run. An untrusted one drops SVG, unless it is an image."""

    def image(svg: re.Match[str]) -> str:
        data = b64encode(svg[0].encode()).decode()
        return f'<img style="{svg[1]}" alt="" src="data:image/svg+xml;base64,{data}">'

    note = paragraph("This is a still picture. Run the cell to make it live.")
    html = re.sub(r'<svg style="(.*?)".*?</svg>', image, html)
    return f'<div style="font-size:90%"><i class="c45-run-me">{note}</i>{html}</div>'
