"""From a user's table to the algorithm's: what training learns of the columns, and their reuse."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..algorithm.growing import describe
from ..algorithm.parts import Table
from ..sample import Sample
from .columns import Attribute, all_numbers, factorize, require_finite, require_same_spelling
from .inputs import as_frame, as_labels, as_weights, as_whole_cases, has_names, require_same_rows

MAX_CLASSES = 1000
BLOCK = 2**15  # rows classified at a time: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Schema:
    """The attributes and classes of a training table, in their declared order."""

    attributes: tuple[Attribute, ...]
    classes: pd.Index
    named: bool
    n_rows: int

    @cached_property
    def described(self) -> NDArray:
        """The attributes as the algorithm takes them."""
        facts = np.array([(len(a.values), a.n_used, a.span) for a in self.attributes]).T
        return describe(facts[0].astype(np.int64), facts[1], facts[2], self.n_rows)

    @cached_property
    def names(self) -> list[Any]:
        return [attribute.name for attribute in self.attributes]

    def position(self, name: Any) -> int:
        if name not in self.names:
            raise ValueError(f"There is no attribute {name!r}. Choose from {self.names}.")
        return self.names.index(name)

    def select(self, X: Any) -> pd.DataFrame:
        """The training columns of a later table, matched by name if both have names."""
        frame = as_frame(X)
        if self.named and has_names(X):
            if absent := [name for name in self.names if name not in frame.columns]:
                raise ValueError(f"X lacks columns that the tree was trained on: {absent}.")
            return frame if list(frame.columns) == self.names else frame[self.names]
        if frame.shape[1] != len(self.names):
            wanted = f"C45Classifier is expecting {len(self.names)} features as input"
            raise ValueError(f"X has {frame.shape[1]} features, but {wanted}.")
        if self.named:
            warnings.warn(f"X has no column names: reading it as {self.names}.", stacklevel=4)
        return frame

    def blocks(self, frame: pd.DataFrame, size: int = BLOCK) -> Iterator[NDArray]:
        """The selected columns as numbers, `size` rows at a time."""
        if len(frame) <= size and all_numbers(frame) and not self.described["n_values"].any():
            columns = list(frame.to_numpy().T)
        else:
            columns = list(map(Attribute.encode, self.attributes, dict(frame.items()).values()))
        for start in range(0, len(frame), size):
            values = np.array([column[start : start + size] for column in columns], float)
            require_finite(values, self.names, frame.index[start : start + size])
            yield values

    def classes_of(self, y: Any, n_rows: int) -> NDArray:
        """Each row's position among the tree's classes, or -1 for one that it never saw."""
        codes, labels = factorize(as_labels(y, n_rows))
        require_same_spelling(labels[np.unique(codes)], self.classes, self.classes.name)
        return self.classes.astype(object).get_indexer(labels.astype(object))[codes]

    def table(self, X: Any, y: Any, sample_weight: Any = None) -> Sample:
        """A later table, whole. A row whose class the tree never saw gets no weight."""
        frame = self.select(X)
        classes = self.classes_of(y, len(frame))
        require_same_rows(X=X, y=y, sample_weight=sample_weight)
        if (classes < 0).all():
            raise ValueError(f"y has none of the tree's classes, {self.classes.tolist()}.")
        weights = as_whole_cases(as_weights(sample_weight, len(frame))) * (classes >= 0)
        return self.sample(next(self.blocks(frame, len(frame))), classes.clip(0), weights)

    def sample(self, values: NDArray, classes: Any = 0, weights: Any = 1.0) -> Sample:
        return Sample.of(Table(values, self.described, len(self.classes)), classes, weights)


def encode(
    X: Any, y: Any, sample_weight: Any = None, nominal: bool = False, scale: bool = False
) -> tuple[Schema, Sample]:
    """Learn the schema of a training table, and encode it. Rows of weight 0 play no part."""
    frame = as_frame(X)
    labels, weights = as_labels(y, len(frame)), as_weights(sample_weight, len(frame))
    require_same_rows(X=X, y=y, sample_weight=sample_weight)
    if not (kept := weights > 0).all():
        frame, labels, weights = frame[kept], labels[kept], weights[kept]
    codes, classes = factorize(labels)
    if len(classes) > MAX_CLASSES:
        found = f"Column {labels.name!r} has {len(classes):,} classes"
        raise ValueError(f"{found} and the limit is {MAX_CLASSES:,}. Is it an ID or a measurement?")
    if all_numbers(frame) and not nominal:
        # pandas gives a fresh array, or a view of the user's, which is copied if it is read-only.
        values = np.require(frame.to_numpy(float).T, requirements=["C", "W"])
        attributes = Attribute.measure(frame.columns.tolist(), values, frame.index)
    else:
        values = np.empty(frame.shape[::-1])
        pairs = zip(frame.items(), values, strict=True)
        attributes = [Attribute.learn(column, out, nominal) for (_, column), out in pairs]
    schema = Schema(tuple(attributes), classes.rename(labels.name), has_names(X), len(frame))
    return schema, schema.sample(values, codes, as_whole_cases(weights) if scale else weights)
