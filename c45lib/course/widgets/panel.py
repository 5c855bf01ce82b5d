"""What every widget shares: controls above a page of HTML, and a still for before it is run."""

import re
from base64 import b64encode
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import pandas as pd
import traitlets

from c45lib.display import as_html, no_maths
from c45lib.sample import Sample
from c45lib.steps.rivals import WINNER
from c45lib.tables.digits import fewest_digits

TALLEST = 24  # ems, of a picture. Then a widget fits on a slide, under five lines of code.
Drawing = tuple[str, str]  # HTML, and its key numbers in words


class Canvas(anywidget.AnyWidget):
    """Shows HTML and reports clicks on nodes. It also styles and names its panel's controls."""

    _esm = Path(__file__).with_name("canvas.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)


class Panel(w.VBox):
    """Shows what `draw` returns for the values of the controls, which it is given in order."""

    def __init__(self, draw: Callable[..., Drawing], controls: dict, *extras: w.Widget) -> None:
        self.draw, self.controls, self.canvas = draw, controls, Canvas()
        self.show()  # a table that cannot be drawn at all is an error, not a message
        for name, control in controls.items():
            # ipywidgets typesets whatever lies between two dollar signs that it can see.
            control.description_allow_html, control.tooltip = True, name
            control.description = as_html(name).replace("$", "&#36;")
            control.observe(self.redraw, "value")
        bar = w.HBox([*controls.values(), *extras])
        super().__init__([bar, self.canvas], _dom_classes=["c45-panel"])

    def show(self) -> None:
        self.canvas.html, self.summary = self.draw(*(c.value for c in self.controls.values()))

    def redraw(self, _: Any = None) -> None:
        self.add_class("c45-busy")
        try:
            self.show()
        except ValueError as error:  # Jupyter would hide it in the log console
            self.canvas.html, self.summary = page(paragraph(error)), str(error)
        finally:
            self.remove_class("c45-busy")

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        stills = {"text/html": still(self.canvas.html), "text/plain": self.summary}
        return super()._repr_mimebundle_(**kwargs) | stills


def numbered(names: Any) -> list[tuple[str, int]]:
    """Options for a dropdown whose value is a position."""
    return [(str(name), i) for i, name in enumerate(names)]


def button(text: str, action: Callable[[], None]) -> w.Button:
    made = w.Button(description=text)
    made.on_click(lambda _: action())
    return made


def stepper(step: w.IntSlider) -> list[w.Button]:
    """Back and Next buttons for a slider, which stops them at its ends."""
    back = button("◀ Back", lambda: step.set_trait("value", step.value - 1))
    return [back, button("Next ▶", lambda: step.set_trait("value", step.value + 1))]


def paragraph(text: object) -> str:
    return f'<div style="margin:0.2em 0.3em">{as_html(text)}</div>'


def page(left: str, right: str = "", percent: int = 100) -> str:
    """One column or two, of a fixed height. An untrusted notebook keeps only inline styles."""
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
