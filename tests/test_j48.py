"""The trees are J48's, node for node."""

import re

import numpy as np
import pytest

from c45lib import C45Classifier, load_dataset

from .benchmarks.tables import synthetic
from .j48 import J48, OPTION_SETS
from .samples import chain_with_gaps, random_table
from .store_j48_output import FOLDER, STORED

WEIGHTS = re.compile(r" \(([\d.]+)(?:/([\d.]+))?\)$", re.MULTILINE)


def assert_same_tree(ours, theirs):
    assert WEIGHTS.sub("", ours).splitlines() == WEIGHTS.sub("", theirs).splitlines()
    weights = [
        [[float(w or 0) for w in pair] for pair in WEIGHTS.findall(t)] for t in (ours, theirs)
    ]
    # A weight on a half-hundredth rounds either way, with the order that it was summed in.
    np.testing.assert_allclose(*weights, atol=0.011)


@pytest.mark.parametrize(("dataset", "options"), STORED)
def test_stored_trees(dataset, options):
    model = C45Classifier(**OPTION_SETS[options]).fit(*load_dataset(dataset))
    expected = (FOLDER / f"{dataset}.{options}.txt").read_text(encoding="utf-8")
    assert_same_tree(model.to_text(), expected)


def test_size_of_the_wine_tree():
    tree = C45Classifier().fit(*load_dataset("wine")).tree_
    assert (tree.n_nodes, tree.n_leaves) == (487, 244)


@pytest.fixture(scope="module")
def j48():
    with J48() as live:
        yield live


@pytest.mark.j48
@pytest.mark.parametrize("seed", range(120))
def test_live_trees_and_probabilities(j48, seed):
    X, y, weights = random_table(seed)
    # c45lib departs from J48 in ignoring rows of weight 0, and an ID's unused values.
    kept = np.ones(len(X), bool) if weights is None else weights > 0
    for name in X.select_dtypes("category"):
        if X[name][kept].nunique() < 0.3 * kept.sum() <= len(X[name].cat.categories):
            X[name] = X[name].where(kept).cat.remove_unused_categories()
    theirs = X[kept], y[kept], None if weights is None else weights[kept]
    for options in [*OPTION_SETS.values(), {"min_cases": 1, "confidence": 0.5}]:
        text, probabilities = j48.fit(*theirs, **options)
        tree = C45Classifier(**options).fit(X, y, weights).tree_
        assert_same_tree(tree.to_text(), text)
        np.testing.assert_allclose(tree.predict_proba(X[kept]), probabilities, atol=1e-9)


@pytest.mark.j48
@pytest.mark.parametrize(
    "table", [chain_with_gaps(30), synthetic(20_000, 3, 2, missing=0.02)], ids=["lopsided", "tall"]
)
def test_live_trees_with_many_fractional_cases(j48, table):
    X, y = table
    text, probabilities = j48.fit(X, y, None)
    tree = C45Classifier().fit(X, y).tree_
    assert_same_tree(tree.to_text(), text)
    np.testing.assert_allclose(tree.predict_proba(X), probabilities, atol=1e-9)
