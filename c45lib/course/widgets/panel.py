"""What every widget shares: controls above a picture, and a still for before it is run."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from c45lib.display import as_html

from .markup import page, paragraph, still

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
