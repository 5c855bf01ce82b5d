"""Jupyter runs this file as it starts, because the launcher names this folder to it."""

from pathlib import Path
from typing import Any

from traitlets.config import Config

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Save a widget as its still. The link to the live one would be dead on the next day.

    Jupyter signs the notebook after this, so it stays trusted. The open page is not changed.
    """
    if model["type"] != "notebook":
        return
    for cell in model["content"]["cells"]:
        for output in cell.get("outputs", []):
            forms = output.get("data", {})
            if forms.keys() - {LIVE_WIDGET, "text/plain"}:
                forms.pop(LIVE_WIDGET, None)


config = globals().get("c", Config())  # Jupyter supplies `c`; a plain import does not
config.ContentsManager.pre_save_hook = keep_stills
config.LabApp.extra_labextensions_path = [str(Path(__file__).with_name("extensions"))]
