"""Messages about work in progress, which leave a notebook's checked output alone."""

import sys
import time
from collections.abc import Iterator
from typing import Any

PATIENCE = 1.0  # seconds before a run counts as long


class Notice:
    """One line of text that can be rewritten: a display in Jupyter, else standard error."""

    def __init__(self) -> None:
        self.handle: Any = None
        self.text = ""

    def show(self, text: str, end: str = "") -> None:
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            from IPython.display import display

            # nbval ignores an empty display, and every update to one.
            self.handle = self.handle or display({}, raw=True, display_id=True)
            self.handle.update({"text/plain": text} if text else {}, raw=True)
        else:
            start = "\r" if self.text else ""
            print(start + text.ljust(len(self.text)), end=end, file=sys.stderr, flush=True)
        self.text = text

    def clear(self) -> None:
        if self.text:
            self.show("", end="\r")
            self.handle = None  # the next line may belong to another cell


def with_progress(count: int, noun: str) -> Iterator[int]:
    """`range(count)`, saying how far it has got once it has taken a while."""
    notice, started = Notice(), time.monotonic()
    try:
        for done in range(count):
            if time.monotonic() - started > PATIENCE:
                notice.show(f"{noun} {done + 1} of {count} ...")
            yield done
    finally:
        notice.clear()
