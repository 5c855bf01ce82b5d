"""Each step against hand arithmetic, or figures that J48 gives."""

from math import log2

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import c45lib as c45

from .samples import raising_table, random_table

WEATHER = c45.load_dataset("weather_numeric")


@pytest.mark.parametrize(
    ("counts", "bits"),
    [([4, 4], 1), ([7, 0], 0), ([], 0), ([1, 1, 2], 1.5), ([0.25, 0.75], 0.811278),
     (["a", "b", "b", "c"], 1.5), ({"yes": 9, "no": 5}, 0.940286), ([10**5, 10**5], 1),
     (pd.Series([0, 1, 1, 0]).value_counts(), 1), ([True, False], 1)],
)  # fmt: skip
def test_entropy(counts, bits):
    assert c45.entropy(counts) == approx(bits, abs=1e-6)


@pytest.mark.parametrize(
    ("counts", "message"),
    [([3, -1], "negative"), ([1, np.nan], "finite"), ([[1, 2]], "a list"),
     (pd.Series([0, 1, 1], name="y"), "labels or counts")],
)  # fmt: skip
def test_entropy_refuses(counts, message):
    with pytest.raises(ValueError, match=message):
        c45.entropy(counts)


def test_entropy_terms():
    terms = c45.entropy_terms({"a": 1, "b": 3, "c": 0})
    assert terms["surprise"].tolist() == approx([2, log2(4 / 3), np.inf])
    assert terms["p × surprise"].tolist() == approx([0.5, 0.75 * log2(4 / 3), 0])


def test_an_id_fools_gain_but_not_the_ratio():
    ids, rain, play = range(8), ["dry"] * 5 + ["wet"] * 3, ["yes"] * 4 + ["no"] * 4
    assert [c45.gain(ids, play), c45.gain(rain, play)] == approx([1, 0.549], abs=5e-4)
    assert [c45.split_info(ids, play), c45.split_info(rain)] == approx([3, 0.954], abs=5e-4)
    assert [c45.gain_ratio(ids, play), c45.gain_ratio(rain, play)] == approx(
        [1 / 3, 0.575], abs=5e-4
    )


def test_unknown_values_discount_the_gain_and_make_a_branch():
    column, y = ["a", "a", "b", "b", None, None, None, None], list("xxyyxyxy")
    assert c45.gain(column, y) == approx(0.5)
    assert c45.split_info(column, y) == approx(1.5)
    assert c45.gain(c45.class_counts(column, y)) == approx(0.5)


def test_rivals_at_the_weather_root():
    rivals = c45.compare_tests(*WEATHER)
    assert rivals.loc["outlook", ["gain", "ratio"]].tolist() == approx(
        [0.246750, 0.156428], abs=1e-6
    )
    assert rivals["verdict"].tolist() == [
        "wins",
        *["penalty exceeds gain"] * 2,
        "gain below average",
    ]
    free = c45.compare_tests(*WEATHER, mdl_correction=False, midpoint_thresholds=True)
    scores = free.loc[["temperature", "humidity"], ["threshold", "gain", "ratio"]].to_numpy()
    np.testing.assert_allclose(
        scores, [[70.5, 0.045334, 0.048213], [82.5, 0.151836, 0.151836]], atol=1e-6
    )


def test_criterion_gain_takes_the_wider_test():
    X = pd.DataFrame({"pair": list("aabbccddeeffgghh"), "half": ["p"] * 7 + ["q"] * 9})
    y = ["yes"] * 8 + ["no"] * 8
    assert c45.choose_test(X, y) == ("half", None)
    assert c45.choose_test(X, y, criterion="gain") == ("pair", None)


def test_candidate_thresholds():
    cuts = c45.candidate_thresholds([21, 8, 30, 15, 12, 24, None], list("ynnynyy"))
    assert cuts["midpoint"].tolist() == [10, 13.5, 18, 22.5, 27]
    assert cuts["threshold"].tolist() == [8, 12, 15, 21, 24]
    assert cuts["gain"].to_numpy() * 7 / 6 == approx([0.1909, 0.4591, 0.0817, 0, 0.1909], abs=1e-4)
    assert cuts["best"].tolist() == [False, True, False, False, False]
    assert len(c45.candidate_thresholds(range(6), list("aaabbb"), min_cases=2)) == 3
    assert c45.candidate_thresholds([1, 1], ["a", "b"]).empty


def test_divide_shares_out_unknown_cases():
    X = pd.DataFrame({"x": [1, 1, 1, 5, None]}, index=list("abcde"))
    parts = c45.divide(X, list("pppqq"), "x", threshold=1)
    assert parts["x <= 1"]["weight"].to_dict() == {"a": 1, "b": 1, "c": 1, "e": 0.75}
    assert parts["x > 1"]["weight"].to_dict() == {"d": 1, "e": 0.25}


@pytest.mark.parametrize(
    ("n", "errors", "allowance"),
    [(1, 0, 0.75), (6, 0, 1.237797), (4, 0.5, 1.171782), (2, 1, 0.791493), (16, 1, 1.475715),
     (14, 5, 1.761120), (0, 0, 0), (3, 3, 0)],
)  # fmt: skip
def test_error_estimate(n, errors, allowance):
    assert c45.estimate_errors(n, errors) == approx(errors + allowance, abs=1e-6)


def test_pruning_raises_a_branch_and_leaves_its_input_alone():
    X, y = raising_table()
    grown = c45.grow(X, y)
    before = grown.to_text()
    assert (
        c45.prune(grown, X, y).to_text()
        == "wind = calm: yes (11.0/2.0)\nwind = windy: no (4.0/1.0)"
    )
    assert c45.prune(grown, X, y, subtree_raising=False).to_text() == before == grown.to_text()
    steps = c45.pruning_steps(grown, X, y)
    assert steps["node"].tolist() == ["ground = dry", "the root", "the root"]
    assert steps["choice"].tolist() == ["keep", "raise", "keep"]
    # (7, 2) + (3, 0) + (5, 0) as it is, and (11, 2) + (4, 1) raised, by the formulas of lesson 6.
    assert steps.loc[1, ["as_subtree", "as_branch"]].tolist() == approx([5.713, 5.717], abs=1e-3)
    with pytest.raises(ValueError, match="not the cases"):
        c45.prune(grown, X[:9], y[:9])


@pytest.mark.parametrize("seed", range(12))
def test_the_steps_add_up_to_fit(seed):
    X, y, weights = random_table(seed)
    pruned = c45.prune(c45.grow(X, y, weights), X, y, sample_weight=weights)
    assert pruned.to_text() == c45.C45Classifier().fit(X, y, weights).to_text()


def test_reduced_error_pruning():
    tree = c45.grow(*c45.load_dataset("weather_nominal"))
    columns = ["outlook", "temperature", "humidity", "windy"]
    # Humidity earns its place under sunny. No holdout day is rainy, so windy cannot.
    holdout = pd.DataFrame(
        [["sunny", "hot", "normal", "TRUE"], ["sunny", "hot", "high", "TRUE"]], columns=columns
    )
    pruned = c45.reduced_error_prune(tree, holdout, ["yes", "no"])
    assert pruned.to_text().splitlines()[2:] == [
        "|   humidity = normal: yes (2.0)",
        "outlook = overcast: yes (4.0)",
        "outlook = rainy: yes (5.0/2.0)",
    ]
    assert c45.reduced_error_prune(tree, holdout, ["yes", "yes"]).to_text() == ": yes (14.0/5.0)"
    assert tree.n_nodes == 8


def test_inspect_node():
    X, y = c45.load_dataset("weather_nominal")
    tree = c45.grow(X, y)
    sunny = c45.inspect_node(tree, X, y, (0,))
    assert sunny.rows.tolist() == [0, 1, 7, 8, 10]
    assert sunny.rivals["gain"].tolist() == approx([0, 0.571, 0.971, 0.020], abs=1e-3)
    assert "one class" in c45.inspect_node(tree, X, y, (1,)).reason
    with pytest.raises(ValueError, match="no node"):
        c45.inspect_node(tree, X, y, (3,))


def test_rules_merge_conditions():
    rules = c45.to_rules(
        c45.grow(pd.DataFrame({"x": range(1, 25)}), list("a" * 8 + "b" * 8 + "a" * 8))
    )
    assert rules["if"].tolist() == ["x <= 8", "8 < x <= 16", "x > 16"]
    assert rules["then"].tolist() == ["a", "b", "a"]
    assert rules["coverage"].tolist() == approx([1 / 3] * 3)
    leaf = c45.to_rules(c45.grow([[0]] * 4, list("aaab")))
    assert leaf.iloc[0].tolist() == ["always", "a", 4, 1, 0.75]


def test_explain():
    tree = c45.grow(*WEATHER)
    assert "humidity is 80, which is > 75." in c45.explain(
        tree, {"outlook": "sunny", "humidity": 80}
    )
    fog = c45.explain(tree, {"outlook": "fog", "humidity": 80, "windy": "FALSE"})
    assert "fog, which training never saw" in fog
    assert fog.endswith("Prediction: yes, with probability 0.643.")  # 9 of 14
    with pytest.raises(ValueError, match="no attribute 'outlok'"):
        c45.explain(tree, {"outlok": "sunny"})


def test_importances():
    # The root saves 14 x 0.2467 bits, and each test below it 5 x 0.971, of 14 x 0.940 in all.
    model = c45.C45Classifier().fit(*WEATHER)
    assert model.feature_importances_ == approx([0.2624, 0, 0.3688, 0.3688], abs=1e-4)
