"""Lesson 3: moving a cut along a continuous attribute."""

from typing import Any

import numpy as np

from c45lib.steps.scoring import candidate_thresholds, class_counts
from c45lib.tables.schema import as_frame, encode

from ..pictures.colours import INK, MARK, MUTED, class_colours
from ..pictures.parts import Chart, branch_bars, distribution, paragraph, stacked
from ..pictures.scene import Scene
from .panel import SIZE, Panel, menu, side_by_side, slider

MOST_POINTS = 400  # of the gain curve


class ThresholdWidget(Panel):
    def __init__(self, X: Any, y: Any, attribute: Any) -> None:
        super().__init__()
        self.X, self.y = as_frame(X), y
        self.schema, self.table = encode(X, y)
        self.usable = [a for a, column in enumerate(self.schema.attributes) if column.span > 0]
        names = [self.schema.names[a] for a in self.usable]
        if not names or (attribute is not None and attribute not in names):
            raise ValueError(f"Thresholds need a continuous attribute that varies. Found: {names}.")
        self.colours = class_colours(
            np.bincount(self.table.classes, minlength=self.table.n_classes).tolist()
        )
        self.current = -1
        first = 0 if attribute is None else names.index(attribute)
        self.start({"attribute": menu(names, first), "cut number": slider(1, 1, 1)})

    def draw(self) -> tuple[Scene, str]:
        a, control = self.usable[self.value("attribute")], self.controls["cut number"]
        attribute, column = self.schema.attributes[a], self.X.iloc[:, a]
        if a != self.current:
            self.current, self.cuts = a, candidate_thresholds(column, self.y)
            control.max = max(len(self.cuts), 1)
            control.value = (len(self.cuts) + 1) // 2
        cuts = self.cuts
        if cuts.empty:
            raise ValueError(f"The values of {attribute.name} are too close to cut between.")
        cut, best = cuts.iloc[control.value - 1], cuts.iloc[max(cuts["best"].argmax(), 0)]

        values, name, table = self.table.values[a], str(attribute.name), self.table
        cases = distribution(values, table.classes, table.weights, self.colours, "", 420, 90, SIZE)
        cases.upright(cut.midpoint, MARK)
        curve = Chart(420, 150, SIZE, cases.x_range, (0, 1.1 * best.gain or 1), name, "gain (bits)")
        drawn = cuts.iloc[:: 1 + len(cuts) // MOST_POINTS]
        curve.curve(drawn["midpoint"].tolist(), drawn["gain"].tolist(), MUTED)
        for point in drawn.itertuples() if len(cuts) <= 40 else []:
            curve.dot(point.midpoint, point.gain, INK, 2.2)
        curve.upright(cut.midpoint, MARK)
        curve.dot(cut.midpoint, cut.gain, MARK, 5)

        counts = class_counts(column, self.y, cut.threshold)
        counts.index = ["left", "right", "unknown"][: len(counts)]
        summary = (
            f"Cut {control.value:,} of {len(cuts):,}: {name} <= {attribute.format(cut.threshold)} "
            f"gains {cut.gain:.3f} bits."
        )
        if cut.best:
            summary += " No cut gains more."
        sides = branch_bars(counts, 288, SIZE)
        right = stacked(288, [sides, paragraph(summary, 288, 12)], 14)
        return side_by_side(stacked(420, [cases, curve]), right, 420), summary


def threshold_widget(X: Any, y: Any, attribute: Any = None) -> Panel:
    """Move the cut, and watch both sides and the point on the gain curve."""
    return ThresholdWidget(X, y, attribute)
