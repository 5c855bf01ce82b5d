"""C4.5 as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from .options import Options
from .steps.trees import grown, pruned
from .tree import tree_of


class C45Classifier(ClassifierMixin, BaseEstimator, Options):
    """The C4.5 decision tree, as Weka's J48 builds it.

    Text, category and boolean columns are nominal, and numbers are continuous. Missing
    values need no filling in.

    Parameters
    ----------
    confidence : up to 0.5. Smaller values prune harder.
    min_cases : a test needs two branches that hold at least this many cases.
    prune : whether to prune by estimated errors. Useless tests are collapsed either way.
    subtree_raising : whether pruning may replace a node with its largest branch.
    mdl_correction : whether a continuous attribute pays for the cuts that it tried.
    midpoint_thresholds : cut halfway between values, rather than at an observed value.
    criterion : "gain_ratio", or "gain" to choose tests as ID3 does.
    max_depth : the most tests on any path, or None.
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow, collapse and prune. A weight counts cases, unless they average under 1."""
        tree, table = grown(X, y, sample_weight, Options(**self.get_params()), collapse=True)
        self.tree_, schema = pruned(tree, table) if self.prune else tree, tree.schema

        # The tree keeps the declared classes; scikit-learn wants those present, sorted.
        present = np.flatnonzero(table.counts)
        labels = schema.classes.to_numpy()
        self._class_columns = present[np.argsort(labels[present])]
        self.classes_ = labels[self._class_columns]
        self.n_features_in_ = len(schema.names)
        self.__dict__.pop("feature_names_in_", None)
        if schema.named and all(isinstance(name, str) for name in schema.names):
            self.feature_names_in_ = np.array(schema.names, dtype=object)
        return self

    def predict(self, X: Any) -> NDArray:
        """The most probable class of each row."""
        return tree_of(self).predict(X)

    def predict_proba(self, X: Any) -> NDArray:
        """A row per case and a column per class, in the order of `classes_`."""
        return tree_of(self).predict_proba(X).take(self._class_columns, axis=1)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the rows, by weight, that are classified correctly."""
        return tree_of(self).score(X, y, sample_weight)

    def to_text(self) -> str:
        """J48's branch lines. A leaf shows (cases) or (cases/errors)."""
        return tree_of(self).to_text()

    @property
    def feature_importances_(self) -> NDArray:
        """Each attribute's share of the information that the tree's tests gain."""
        return tree_of(self).importances()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, str]:
        # Plain text, because an untrusted notebook strips the styles from scikit-learn's HTML.
        tree = f"\n{self.tree_!r}" if hasattr(self, "tree_") else ", not fitted yet"
        return {"text/plain": f"{self!r}{tree}"}

    @property
    def _repr_html_(self) -> None:
        raise AttributeError("_repr_html_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        return tags
