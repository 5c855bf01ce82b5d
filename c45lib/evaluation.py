"""Lesson 7: k-fold cross-validation and its report."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from .classifier import C45Classifier
from .display import Listing, as_html, no_maths
from .folds import make_folds
from .progress import with_progress
from .tables.columns import factorize
from .tables.inputs import as_frame, as_labels, has_names, require_same_rows

CELLS_AT_ONCE = 40_000_000  # folds run side by side while their tables hold no more than this


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """The result of `cross_validate`. Every figure comes from rows that a model had not seen."""

    actual: pd.Series
    predicted: NDArray
    folds: NDArray  # the fold of each row
    sizes: NDArray  # the nodes in each fold's tree; NaN for a model that is not a tree

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the table's commonest class."""
        return float(self.actual.value_counts(normalize=True).max())

    @property
    def right(self) -> NDArray:
        return self.predicted == self.actual.to_numpy()

    @property
    def accuracy(self) -> float:
        """The share of all rows that were classified correctly."""
        return float(self.right.mean())

    @property
    def scores(self) -> NDArray:
        """The accuracy of each fold."""
        return np.bincount(self.folds, self.right) / np.bincount(self.folds)

    @property
    def spread(self) -> float:
        """The standard deviation of the folds' accuracies."""
        return float(self.scores.std(ddof=1))

    @property
    def per_fold(self) -> Listing:
        columns = {"rows": np.bincount(self.folds), "accuracy": self.scores, "nodes": self.sizes}
        return Listing(columns).rename_axis("fold")

    @property
    def confusion(self) -> Listing:
        """A row for each actual class and a column for each predicted one."""
        actual, classes = factorize(self.actual)
        predicted = classes.astype(object).get_indexer(pd.Index(self.predicted, dtype=object))
        counts = np.zeros((len(classes), len(classes)), int)
        np.add.at(counts, (actual, predicted), 1)
        return Listing(counts, classes.rename("actual"), classes.rename("predicted"))

    @property
    def per_class(self) -> Listing:
        """Precision: of those given this class, the share that have it. Recall: the converse."""
        confusion = self.confusion
        hits, rows = confusion.to_numpy().diagonal(), confusion.sum(axis=1)
        columns = {"rows": rows, "precision": hits / confusion.sum(), "recall": hits / rows}
        return Listing(columns).rename_axis("class")

    def headline(self) -> str:
        lines = [
            f"{len(self.sizes)}-fold accuracy {self.accuracy:.1%}, "
            f"against a majority-class baseline of {self.baseline:.1%}",
            f"Folds: {self.scores.min():.1%} to {self.scores.max():.1%}, "
            f"standard deviation {100 * self.spread:.1f} points",
        ]
        if not np.isnan(self.sizes).any():
            lines.append(
                f"Trees: {self.sizes.mean():,.0f} nodes on average, "
                f"from {self.sizes.min():,} to {self.sizes.max():,}"
            )
        return "\n".join(lines)

    def tables(self) -> list[pd.DataFrame]:
        """The three tables of the report. Folds run across the page."""
        folds = Listing([[f"{s:.1%}" for s in self.scores], self.sizes], ["accuracy", "nodes"])
        return [folds.dropna().rename_axis(columns="fold"), self.confusion, self.per_class]

    def __repr__(self) -> str:
        return "\n\n".join([self.headline(), *map(repr, self.tables())])

    def _repr_html_(self) -> str:
        first, *others = map(as_html, self.headline().splitlines())
        tables = "".join(
            '<div style="display:inline-block;vertical-align:top;margin-right:2em">'
            + no_maths(table.to_html(border=0, float_format="{:.3f}".format, max_cols=30))
            + "</div>"
            for table in self.tables()
        )
        return f"<p><b>{first}</b><br>{'. '.join(others)}.</p>{tables}"


def cross_validate(
    model: Any, X: Any, y: Any, k: int = 10, seed: int = 0, groups: Any = None,
    stratify: bool = True,
) -> CrossValidation:  # fmt: skip
    """Test each of k folds with a fresh copy of `model`, fitted on the other folds.

    Any object with `fit` and `predict` will do, and the same arguments give the same folds.

    >>> from c45lib import C45Classifier, load_dataset
    >>> round(cross_validate(C45Classifier(), *load_dataset("vote")).baseline, 3)  # 267 of 435
    0.614
    """
    if isinstance(model, type):
        raise TypeError(f"Pass a model, not its class: {model.__name__}(), with the brackets.")
    if not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(f"A model needs the methods fit and predict, and {model!r:.80} lacks one.")
    frame = as_frame(X)
    labels = as_labels(y, len(frame)).set_axis(frame.index)
    require_same_rows(X=X, y=y, groups=groups)
    folds = make_folds(labels.array, k, seed, groups, stratify)
    rows = frame if has_names(X) else frame.to_numpy()
    classes, predicted = pd.Index(labels.unique(), dtype=object), labels.to_numpy().copy()

    def test_fold(fold: int) -> float:
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        fresh = clone(model, safe=False)
        fresh.fit(rows.take(train, axis=0), labels.take(train))
        answers = np.asarray(fresh.predict(rows.take(test, axis=0)), dtype=object).ravel()
        if len(answers) != len(test):
            raise ValueError(f"predict gave {len(answers)} answers for {len(test)} rows.")
        if (strange := classes.get_indexer(answers) < 0).any():
            raise ValueError(f"predict gave {answers[strange][0]!r}, which is not a class in y.")
        predicted[test] = answers
        return count_nodes(fresh)

    # Our fits leave Python's lock to others. Another model may not be safe on threads.
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, CELLS_AT_ONCE // frame.size or 1))
    try:
        results = (pool.map if type(model) is C45Classifier else map)(test_fold, range(k))
        sizes = [next(results) for _ in with_progress(k, "Fold")]
    finally:
        pool.shutdown(cancel_futures=True)
    return CrossValidation(labels, predicted, folds, np.array(sizes))


def count_nodes(model: Any) -> float:
    """The size of our tree or scikit-learn's, even inside a search or a pipeline."""
    if hasattr(model, "best_estimator_"):
        return count_nodes(model.best_estimator_)
    if hasattr(model, "steps"):
        return count_nodes(model[-1])
    tree = getattr(model, "tree_", None)
    return getattr(tree, "n_nodes", getattr(tree, "node_count", np.nan))
