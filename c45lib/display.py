"""How text, tables and notices appear in a notebook."""

import html
import re
import sys
from collections.abc import Callable
from typing import Any

import pandas as pd


def as_html(text: object) -> str:
    """Text that stays text in a page."""
    return no_maths(html.escape(str(text)))


def no_maths(markup: str) -> str:
    """Jupyter typesets whatever lies between dollars, unless a tag comes between them."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", markup)


def amount(weight: float) -> str:
    """A number of cases, which may be fractional: 1,060 or 253.41."""
    return f"{weight:,.2f}".rstrip("0").rstrip(".")


def counted(weight: float, noun: str) -> str:
    """`1 case`, `2.5 cases`."""
    return f"{amount(weight)} {noun}{'' if amount(weight) == '1' else 's'}"


class Text(str):
    """A string that shows without quotes on a cell's last line."""

    def __repr__(self) -> str:
        return str(self)


class Listing(pd.DataFrame):
    """A DataFrame that shows three decimals, and its text whole and as typed."""

    @property
    def _constructor(self) -> Any:
        return type(self)

    def shown(self, render: Callable[[], Any]) -> Any:
        with pd.option_context(
            "display.max_colwidth", None, "display.float_format", "{:.3f}".format,
            "display.width", 200, "display.max_columns", 40,
        ):  # fmt: skip
            return render()

    def __repr__(self) -> str:
        return self.shown(super().__repr__)

    def _repr_html_(self) -> str | None:
        markup = self.shown(super()._repr_html_)  # type: ignore[misc]
        return markup and no_maths(markup)


class Notice:
    """A passing line of text: a display in Jupyter, else on standard error."""

    text, handle = "", None

    def show(self, text: str) -> None:
        """Replace the line. With no text, take it away."""
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel") and (text or self.text):
            # nbval ignores an empty display, and every update to one.
            handle = self.handle or ipython.display.display({}, raw=True, display_id=True)
            handle.update({"text/plain": text} if text else {}, raw=True)
            self.handle = handle if text else None
        elif text or self.text:
            print(text.ljust(len(self.text)), end="\r", file=sys.stderr, flush=True)
        self.text = text
