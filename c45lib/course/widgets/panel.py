"""What every widget shares: controls above a picture, and a still for before it is run."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as w
import pandas as pd

from c45lib.display import as_html
from c45lib.steps.rivals import WINNER

from ..pictures.colours import MARK
from ..pictures.fonts import shortened
from ..pictures.parts import paragraph, table
from ..pictures.rendering import to_png, to_svg
from ..pictures.scene import Scene

WIDTH, SIZE = 720, 11  # points; the picture stretches to the width of the page
TREE_SIZES = (12, 11, 10)
MOST_RIVALS = 24


class Panel(w.VBox):
    """Subclasses give their controls to `start`, and describe their state in `draw`."""

    def start(self, controls: dict[str, w.Widget], bar: Sequence[w.Widget] | None = None) -> None:
        """`controls` redraw the picture. They are shown with their names, unless `bar` is given."""
        self.controls, self.drawing = controls, False
        self.picture = w.HTML(layout={"margin": "0"})
        self.summary, self.scene = "", Scene(WIDTH, 0)
        self.show(*self.draw())  # a table that cannot be drawn at all is an error, not a message
        if bar is None:
            bar = [labelled(name, control) for name, control in controls.items()]
        self.children = [row(bar), self.picture]
        for control in controls.values():
            control.observe(self.redraw, "value")

    def draw(self) -> tuple[Scene, str]:
        """The picture for the controls' present values, and its key numbers in words."""
        raise NotImplementedError

    def value(self, name: str) -> Any:
        return self.controls[name].value

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Change controls without redrawing for each."""
        before, self.drawing = self.drawing, True
        try:
            yield
        finally:
            self.drawing = before

    def redraw(self, _: Any = None) -> None:
        if not self.drawing:
            with self.quietly():
                try:
                    self.show(*self.draw())
                except ValueError as error:  # Jupyter would hide it in the log console
                    self.show(paragraph(str(error), WIDTH, SIZE, MARK), str(error))

    def show(self, scene: Scene, summary: str) -> None:
        self.scene, self.summary = scene.padded(), summary
        self.picture.value = to_svg(self.scene, "width:100%;max-width:1100px")

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        still = base64.b64encode(to_png(self.scene)).decode()
        return super()._repr_mimebundle_(**kwargs) | {
            "image/png": still,
            "text/plain": self.summary,
        }


def row(items: Sequence[w.Widget]) -> w.HBox:
    return w.HBox(list(items), layout={"flex_flow": "row wrap", "align_items": "center"})


def labelled(name: str, control: w.Widget) -> w.HBox:
    """A control with its name. Its own `description` would typeset dollar signs as maths."""
    label = w.HTML(as_html(shortened(name, 200, SIZE)))
    parts = [control, label] if isinstance(control, w.Checkbox) else [label, control]
    return w.HBox(parts, layout={"margin": "0 16px 0 0", "align_items": "center"})


def slider(value: int, low: int, high: int, **options: Any) -> w.IntSlider:
    return w.IntSlider(value, low, high, layout={"width": "260px"}, **options)


def checkbox(value: bool = False) -> w.Checkbox:
    return w.Checkbox(value, indent=False, layout={"width": "auto"})


def menu(names: Sequence[Any], first: int = 0) -> w.Dropdown:
    """Its value is a position in `names`."""
    options = [(str(name), i) for i, name in enumerate(names)]
    return w.Dropdown(options=options, value=first, layout={"width": "200px"})


def button(text: str, action: Any) -> w.Button:
    made = w.Button(description=text, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def stepper(step: w.IntSlider) -> list[w.Widget]:
    """Back and Next buttons for a slider, which stops them at its ends."""

    def move(by: int) -> None:
        step.value += by

    return [
        button("◀ Back", lambda: move(-1)),
        button("Next ▶", lambda: move(1)),
        labelled("step", step),
    ]


def side_by_side(left: Scene, right: Scene, split: float, height: float = 0) -> Scene:
    """`left` is centred in the first `split` points."""
    scene = Scene(WIDTH, height)
    scene.add(left, max((split - left.width) / 2, 0))
    scene.add(right, split + 12)
    return scene


def rivals_table(
    rivals: pd.DataFrame, width: float, size: float, picked: Any = None, brief: bool = False
) -> Scene:
    """The table that `compare_tests` returns. The winner is highlighted, unless another is.

    A `brief` one leaves out split information, and puts the winner first and the rest by gain.
    """
    pick = rivals.index == picked if picked is not None else rivals["verdict"] == WINNER
    ranked = rivals.assign(picked=pick).reset_index(drop=True)
    kept = ranked.sort_values(["picked", "gain"], ascending=False, kind="stable").index[
        :MOST_RIVALS
    ]
    kept = list(kept) if brief else sorted(kept)
    rows: list[list[str]] = [["test", "gain", "split info", "ratio", "verdict"]]
    for i, rival in ranked.loc[kept].iterrows():
        cut = "" if pd.isna(rival["threshold"]) else f" ≤ {rival['threshold']:g}"
        scored = rival["split_info"] > 0
        scores = [f"{rival[s]:.3f}" if scored else "–" for s in ("gain", "split_info", "ratio")]
        rows.append([f"{rivals.index[i]}{cut}", *scores, rival["verdict"]])
    if len(rivals) > len(kept):
        rows.append([f"{len(rivals) - len(kept):,} more", "", "", "", "with less gain"])
    highlighted = [r for r, i in enumerate(kept) if ranked["picked"][i]]
    if brief:
        return table([cells[:2] + cells[3:] for cells in rows], "<>><", width, size, highlighted)
    return table(rows, "<>>><", width, size, highlighted)
