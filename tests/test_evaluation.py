"""Folds and cross-validation."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.dummy import DummyClassifier

from c45lib import (
    C45Classifier,
    cross_validate,
    duplicate_groups,
    evaluation,
    load_dataset,
    make_folds,
)

from .samples import awkward_table


def test_folds_are_stratified_and_seeded():
    y = np.array(["a"] * 70 + ["b"] * 27 + ["c"] * 3)
    counts = pd.crosstab(make_folds(y), y)
    assert counts.sum(axis=1).tolist() == [10] * 10
    assert (counts.max() - counts.min()).tolist() == [0, 1, 1]
    assert (
        make_folds(y, seed=1).tolist() == make_folds(y, seed=1).tolist() != make_folds(y).tolist()
    )


def test_groups_stay_together_in_even_folds():
    X, y = load_dataset("wine")
    groups = duplicate_groups(X)
    assert len(X) - len(set(groups)) == 937
    folds = make_folds(y, groups=groups)
    assert pd.Series(folds).groupby(groups).nunique().max() == 1
    assert set(pd.crosstab(folds, y)["good"]) == {106}
    assert sorted(set(make_folds(list("aabbcc"), 3, groups=[1, 1, 2, 2, 3, 3]))) == [0, 1, 2]


def test_duplicates_with_gaps():
    X = pd.DataFrame({"a": ["x", None, None, "x"], "b": [1, np.nan, np.nan, 2]})
    assert duplicate_groups(X).tolist() == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": 5}, "only 4"),
        ({"k": 1}, "2 or more"),
        ({"k": 3, "groups": [1, 1, 2, 2]}, "3 groups"),
        ({"k": 2, "groups": [1, 2]}, "each of the 4"),
        ({"k": 2, "groups": [1, None, 2, 2]}, "no label"),
        ({"k": 2, "seed": None}, "seed"),
    ],
)
def test_bad_folds(arguments, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(C45Classifier(), [[1]] * 4, list("aabb"), **arguments)


def test_the_report():
    # x gives the class, but for one rare case that no training fold can teach.
    X, y = pd.DataFrame({"x": [0] * 12 + [1] * 8}), ["a"] * 12 + ["b"] * 7 + ["rare"]
    model = C45Classifier()
    result = cross_validate(model, X, y, k=4)
    assert (result.accuracy, result.baseline) == (0.95, 0.6)
    assert sorted(result.scores) == [0.8, 1, 1, 1]
    assert result.spread == approx(0.1)
    assert result.sizes.tolist() == [3] * 4
    assert result.confusion.to_numpy().tolist() == [[12, 0, 0], [0, 7, 0], [0, 1, 0]]
    assert result.per_class["precision"].tolist() == approx([1, 7 / 8, np.nan], nan_ok=True)
    assert result.per_class["recall"].tolist() == [1, 1, 0]
    assert "95.0%" in repr(result) and "60.0%" in result._repr_html_()
    assert not hasattr(model, "tree_")
    assert cross_validate(DummyClassifier(), X, y, k=4).accuracy == 0.6


def test_class_names_stay_text():
    page = cross_validate(C45Classifier(), *awkward_table(), k=3)._repr_html_()
    assert "R&amp;D" in page
    assert "<span>$</span>好<span>$</span>" in page


def test_long_runs_show_progress(monkeypatch, capsys):
    monkeypatch.setattr(evaluation, "PATIENCE", -1)
    cross_validate(C45Classifier(), *load_dataset("weather_nominal"), k=3)
    assert "Fold 3 of 3" in capsys.readouterr().err
