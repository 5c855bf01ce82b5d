"""Lesson 7: the folds and their scores."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import ipywidgets as w

from c45lib.classifier import C45Classifier
from c45lib.evaluation import CrossValidation, run_folds
from c45lib.folds import duplicate_groups, make_folds
from c45lib.tables.schema import as_frame, as_labels

from ..pictures.parts import fold_rows, paragraph, stacked
from ..pictures.scene import Scene
from .panel import SIZE, WIDTH, Panel, checkbox, labelled, slider

MOST_FOLDS, MOST_SEEDS = 15, 20


def announced(k: int, status: w.HTML) -> Iterator[int]:
    """`range(k)`, showing which fold is being fitted."""
    try:
        for fold in range(k):
            status.value = f"<b>Fitting {fold + 1} of {k} …</b>"
            yield fold
    finally:
        status.value = ""


class FoldsWidget(Panel):
    def __init__(self, X: Any, y: Any, model: Any, groups: Any) -> None:
        super().__init__()
        self.X, self.y, self.model = X, as_labels(y, len(as_frame(X))), model
        self.groups = duplicate_groups(X) if groups is None else groups
        self.grouping = "keep duplicates together" if groups is None else "keep groups together"
        self.status, self.result = w.HTML(), lru_cache(64)(self.evaluate)
        most = min(MOST_FOLDS, max(len(self.y), 2))
        controls = {
            "k": slider(min(10, most), 2, most, continuous_update=False),
            "seed": slider(0, 0, MOST_SEEDS, continuous_update=False),
            "stratify": checkbox(True),
            self.grouping: checkbox(),
        }
        controls["k"].layout.width = controls["seed"].layout.width = "190px"
        self.start(controls, [*(labelled(*item) for item in controls.items()), self.status])

    def evaluate(self, k: int, seed: int, stratify: bool, grouped: bool) -> CrossValidation:
        folds = make_folds(self.y, k, seed, self.groups if grouped else None, stratify)
        return run_folds(self.model, self.X, self.y, folds, announced(k, self.status))

    def draw(self) -> tuple[Scene, str]:
        result = self.result(*map(self.value, self.controls))
        summary = result.headline().replace("\n", ". ") + "."
        rows = fold_rows(result.folds, self.y, WIDTH, SIZE, result.scores.tolist())
        return stacked(WIDTH, [paragraph(summary, WIDTH, 12), rows]), summary


def folds_widget(X: Any, y: Any, model: Any = None, groups: Any = None) -> Panel:
    """Change k, the seed, stratification and grouping, and see the folds and their scores.

    Without `groups`, rows that are exact duplicates form the groups.
    """
    return FoldsWidget(X, y, C45Classifier() if model is None else model, groups)
