"""One colour per class, from palettes made for colour-blind readers (Okabe and Ito; Tol)."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_hex, to_rgb

CLASSES = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#332288"]
OTHERS = "#BBBBBB"  # no palette keeps more than eight apart, so the rarest classes share this
INK, MUTED, LINE, FAINT, PAPER = "#1A1A1A", "#595959", "#8C8C8C", "#E4E4E4", "#FFFFFF"
MARK, MARK_FILL = "#882255", "#F6E4EE"  # what the reader should look at


def class_colours(class_weights: Sequence[float]) -> list[str]:
    """In declared order, so that a class has the same colour in every picture of a table."""
    heaviest = np.argsort(np.negative(class_weights), kind="stable")[: len(CLASSES)]
    colours = dict(zip(sorted(heaviest.tolist()), CLASSES, strict=False))
    return [colours.get(c, OTHERS) for c in range(len(class_weights))]


def tint(colour: str, strength: float = 0.22) -> str:
    """The colour thinned with white, as a ground for dark text."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))
