"""Lesson 7: k-fold cross-validation and its report."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from .classifier import C45Classifier
from .display import Listing, Notice, as_html, no_maths
from .folds import make_folds
from .tables.columns import factorize
from .tables.inputs import as_frame, as_labels, has_names, require_same_rows

PATIENCE = 1.0  # seconds before a run shows its progress
CELLS_AT_ONCE = 40_000_000  # folds run side by side while their tables hold no more than this


class CrossValidation:
    """The result of `cross_validate`. Every figure comes from rows that a model had not seen."""

    def __init__(self, y: pd.Series, answers: NDArray, folds: NDArray, sizes: NDArray) -> None:
        """`answers` are positions among the classes, and `sizes` NaN if the model is no tree."""
        actual, classes = factorize(y)
        self.predicted, self.folds, self.sizes = classes.to_numpy()[answers], folds, sizes
        self.accuracy = float(np.mean(answers == actual))
        self.baseline = float(np.bincount(actual).max() / len(y))
        self.scores = np.bincount(folds, answers == actual) / np.bincount(folds)
        self.spread = float(self.scores.std(ddof=1))
        by_fold = {"rows": np.bincount(folds), "accuracy": self.scores, "nodes": sizes}
        self.per_fold = Listing(by_fold).rename_axis("fold")
        counts = np.zeros((len(classes), len(classes)), int)
        np.add.at(counts, (actual, answers), 1)
        self.confusion = Listing(counts, classes.rename("actual"), classes.rename("predicted"))
        hits, rows = counts.diagonal(), self.confusion.sum(axis=1)
        by_class = {"rows": rows, "precision": hits / self.confusion.sum(), "recall": hits / rows}
        self.per_class = Listing(by_class).rename_axis("class")
        across = Listing([[f"{s:.1%}" for s in self.scores], sizes], ["accuracy", "nodes"])
        self.tables = across.dropna().rename_axis(columns="fold"), self.confusion, self.per_class

    def headline(self) -> str:
        scores, sizes = self.scores, self.sizes
        text = f"{len(sizes)}-fold accuracy {self.accuracy:.1%}, against a majority-class baseline "
        text += f"of {self.baseline:.1%}\nFolds: {scores.min():.1%} to {scores.max():.1%}, "
        text += f"standard deviation {100 * self.spread:.1f} points"
        if not np.isnan(sizes).any():
            text += f"\nTrees: {sizes.mean():,.0f} nodes on average, "
            text += f"from {sizes.min():,} to {sizes.max():,}"
        return text

    def __repr__(self) -> str:
        return "\n\n".join([self.headline(), *map(repr, self.tables)])

    def _repr_html_(self) -> str:
        first, *others = map(as_html, self.headline().splitlines())
        tables = "".join(
            '<div style="display:inline-block;vertical-align:top;margin-right:2em">'
            + no_maths(table.to_html(border=0, float_format="{:.3f}".format, max_cols=30))
            + "</div>"
            for table in self.tables
        )
        return f"<p><b>{first}</b><br>{'. '.join(others)}.</p>{tables}"


def cross_validate(
    model: Any, X: Any, y: Any, k: int = 10, seed: int = 0, groups: Any = None,
    stratify: bool = True,
) -> CrossValidation:  # fmt: skip
    """Test each of k folds with a fresh copy of `model`, fitted on the other folds.

    Any object with `fit` and `predict` will do, and the same arguments give the same folds.
    """
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(f"Pass an object with fit and predict, like C45Classifier(), not {model}.")
    frame = as_frame(X)
    labels = as_labels(y, len(frame)).set_axis(frame.index)
    require_same_rows(X=X, y=y, groups=groups)
    folds = make_folds(labels.array, k, seed, groups, stratify)
    rows = frame if has_names(X) else frame.to_numpy()
    classes, answers = factorize(labels)[1].astype(object), np.empty(len(labels), int)

    def test_fold(fold: int) -> float:
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        fresh = clone(model, safe=False)
        fresh.fit(rows.take(train, axis=0), labels.take(train))
        given = np.asarray(fresh.predict(rows.take(test, axis=0)), dtype=object).ravel()
        if len(given) != len(test):
            raise ValueError(f"predict gave {len(given)} answers for {len(test)} rows.")
        answers[test] = classes.get_indexer(given)
        if (strange := answers[test] < 0).any():
            raise ValueError(f"predict gave {given[strange][0]!r}, which is not a class in y.")
        return count_nodes(fresh)

    sizes, notice, started = [], Notice(), time.monotonic()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, CELLS_AT_ONCE // frame.size or 1))
    try:
        # Our fits leave Python's lock to other threads. Another model may not be safe on them.
        for size in (pool.map if type(model) is C45Classifier else map)(test_fold, range(k)):
            sizes.append(size)
            if time.monotonic() - started > PATIENCE:
                notice.show(f"Fold {len(sizes)} of {k} ...")
    finally:
        pool.shutdown(cancel_futures=True)
        notice.show("")
    return CrossValidation(labels, answers, folds, np.array(sizes))


def count_nodes(model: Any) -> float:
    """The size of our tree or scikit-learn's, even inside a search or a pipeline."""
    if hasattr(model, "best_estimator_"):
        return count_nodes(model.best_estimator_)
    if hasattr(model, "steps"):
        return count_nodes(model[-1])
    tree = getattr(model, "tree_", None)
    return getattr(tree, "n_nodes", getattr(tree, "node_count", np.nan))
