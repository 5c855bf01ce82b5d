"""Lesson 7: dealing the rows into folds."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .options import is_count
from .tables.inputs import as_frame, as_labels, require_same_rows


def make_folds(
    y: Any, k: int = 10, seed: int = 0, groups: Any = None, stratify: bool = True
) -> NDArray:
    """The fold, from 0 to k - 1, in which each row is tested.

    Stratified folds each have about the table's class mix. Rows of one group share a fold.
    """
    labels = as_labels(y)
    require_same_rows(y=y, groups=groups)
    classes = pd.factorize(labels)[0] if stratify else np.zeros(len(labels), int)
    if not is_count(seed, 0) or seed >= 2**32:
        raise ValueError(f"seed must be a whole number from 0 to 2**32 - 1, not {seed!r}.")
    random = np.random.RandomState(seed)  # unlike default_rng, fixed across numpy versions
    if groups is not None and (np.ndim(groups) != 1 or len(groups) != len(classes)):
        raise ValueError(f"groups must give one label for each of the {len(classes)} rows.")
    group, names = pd.factorize(pd.Series(range(len(classes)) if groups is None else groups))
    if (group < 0).any():
        raise ValueError(f"groups has no label at position {group.argmin()}. Every row needs one.")
    if not is_count(k, 2):
        raise ValueError(f"k must be a whole number, 2 or more, not {k!r}.")
    if k > len(names):
        things = "rows" if groups is None else "groups"
        raise ValueError(f"k={k} folds need {k} {things}, but there are only {len(names)}.")
    if groups is None:
        return deal(classes, k, random.permutation(len(classes)))
    counts = np.zeros((len(names), classes.max() + 1))
    np.add.at(counts, (group, classes), 1)
    return deal_groups(counts, k, random.permutation(len(names)))[group]


def deal(classes: NDArray, k: int, shuffled: NDArray) -> NDArray:
    """Sort the shuffled rows by class, then deal them out like cards."""
    order = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty(len(order), int)
    folds[order] = np.arange(len(order)) % k
    return folds


def deal_groups(counts: NDArray, k: int, shuffled: NDArray) -> NDArray:
    """Largest group first, give each to the fold that is shortest of its classes."""
    sizes, shares = counts.sum(axis=1), counts / counts.sum(axis=0)
    folds = np.empty(len(counts), int)
    held, total = np.zeros((k, counts.shape[1])), np.zeros(k)
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        folds[group] = fold = np.lexsort((total, held @ shares[group]))[0]
        held[fold] += counts[group]
        total[fold] += sizes[group]
    return folds


def duplicate_groups(X: Any) -> NDArray:
    """A label for each row, shared by rows that are equal in every column."""
    frame = as_frame(X)
    keys = [column.to_numpy() for _, column in frame.items()]
    return frame.groupby(keys, dropna=False, sort=False).ngroup().to_numpy()
