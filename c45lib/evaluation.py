"""Lesson 7: k-fold cross-validation and its report."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from .display import Listing, as_html, no_maths
from .folds import make_folds
from .progress import with_progress
from .tables.columns import factorize
from .tables.schema import as_frame, as_labels, has_names, require_same_rows


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """The result of `cross_validate`. Every figure comes from rows that a model had not seen."""

    actual: pd.Series
    predicted: NDArray
    folds: NDArray  # the fold of each row
    sizes: NDArray  # the nodes in each fold's tree; NaN for a model that is not a tree
    baseline: float  # the accuracy of always answering the training rows' commonest class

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

    Any scikit-learn classifier will do, and the same arguments give the same folds.

    >>> from c45lib import C45Classifier, load_dataset
    >>> round(cross_validate(C45Classifier(), *load_dataset("vote")).baseline, 3)  # 267 of 435
    0.614
    """
    labels = as_labels(y, len(as_frame(X)))
    require_same_rows(X, y)
    folds = make_folds(labels, k, seed, groups, stratify)
    return run_folds(model, X, labels, folds, with_progress(k, "Fold"))


def run_folds(
    model: Any, X: Any, y: pd.Series, folds: NDArray, each_fold: Iterable[int]
) -> CrossValidation:
    rows = as_frame(X) if has_names(X) else as_frame(X).to_numpy()
    predicted, sizes, commonest_right = y.to_numpy().copy(), [], 0
    classes = factorize(y)[0]
    for fold in each_fold:
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        fitted = clone(model).fit(rows.take(train, axis=0), y.take(train))
        predicted[test] = fitted.predict(rows.take(test, axis=0))
        sizes.append(count_nodes(fitted))
        commonest_right += np.sum(classes[test] == np.bincount(classes[train]).argmax())
    return CrossValidation(y, predicted, folds, np.array(sizes), float(commonest_right / len(y)))


def count_nodes(model: Any) -> float:
    """The size of our tree or scikit-learn's, even inside a search or a pipeline."""
    if hasattr(model, "best_estimator_"):
        return count_nodes(model.best_estimator_)
    if hasattr(model, "steps"):
        return count_nodes(model[-1])
    tree = getattr(model, "tree_", None)
    return getattr(tree, "n_nodes", getattr(tree, "node_count", np.nan))
