"""Ordinary habits that must not give a wrong answer in silence."""

import ast
import inspect
import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.model_selection import cross_val_score

import c45lib as c45
from c45lib import C45Classifier, widgets

X, y = c45.load_dataset("penguins")
ONES = pd.Series(1.0, X.index)
SHUFFLED = np.random.RandomState(0).permutation(len(X))
CALLS = {
    "fit": lambda X, y, w: C45Classifier().fit(X, y, w),
    "score": lambda X, y, w: c45.grow(X, y.to_numpy()).score(X, y, w),
    "groups": lambda X, y, w: c45.cross_validate(C45Classifier(), X, y, groups=w.cumsum()),
    "gain": lambda X, y, w: c45.gain(X["island"], y, sample_weight=w),
    "cuts": lambda X, y, w: c45.candidate_thresholds(X["year"], y, sample_weight=w),
    "compare_tests": lambda X, y, w: c45.compare_tests(X, y, w),
    "divide": lambda X, y, w: c45.divide(X, y, "island", sample_weight=w),
    "prune": lambda X, y, w: c45.prune(c45.grow(X, y.to_numpy()), X, y, sample_weight=w),
}


def text(weights=None, rows=slice(None)):
    return C45Classifier().fit(X[rows], y[rows], weights).to_text()


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_the_same_rows_in_another_order_are_refused(call):
    for moved in range(3):
        given = [X, y, ONES]
        given[moved] = given[moved].iloc[SHUFFLED]
        with pytest.raises(ValueError, match=r"different orders. Use \w+\.loc\[X\.index\]"):
            call(*given)
    call(X.iloc[SHUFFLED], y.iloc[SHUFFLED], ONES.iloc[SHUFFLED])


def test_what_has_no_row_labels_is_paired_by_position():
    rows, labels = X.iloc[SHUFFLED], y.iloc[SHUFFLED]
    assert c45.gain(rows["island"].tolist(), labels) == approx(c45.gain(X["island"], y))
    assert c45.cross_validate(C45Classifier(), rows, labels.tolist()).accuracy > 0.9
    bills = rows[["bill_length_mm"]]
    for widget in (widgets.threshold_widget, widgets.gain_ratio_widget):
        named = widget(bills.set_axis(["x0"], axis=1), labels)
        assert widget(bills.to_numpy(), labels).summary == named.summary


@pytest.mark.parametrize("weight", [round(1 / 344, 4), 1 / 344, 0.01, 0.999, 1e-12])
def test_equal_small_weights_give_the_unweighted_tree(weight):
    assert text(ONES * weight) == text()


def test_unequal_small_weights_keep_their_ratios():
    weights = 1 / y.map(y.value_counts())
    stump = C45Classifier(max_depth=0).fit(X, y, weights)
    assert stump.to_text() == ": Adelie (344.0/229.33)"  # a third of 344 in each class
    assert C45Classifier().fit(X, y, weights).score(X, y) > 0.95
    shares = {"sample_weight": np.full(344, 1 / 344)}
    assert cross_val_score(C45Classifier(), X, y, params=shares).min() > 0.85
    assert C45Classifier(max_depth=0).fit(X, y, 3 * ONES).to_text() == ": Adelie (1032.0/576.0)"


def test_fractional_cases_are_scored_as_they_are():
    days = pd.DataFrame({"sky": list("aabb")})
    assert c45.choose_test(days, list("ppqq"), [1, 1, 1, 0.5]) is None  # b holds 1.5 cases
    assert c45.class_counts(days["sky"], list("ppqq"), None, [0.5] * 4).loc["a", "p"] == 1


def test_rows_of_weight_0_play_no_part():
    kept = (np.random.RandomState(0).rand(344) < 0.3) & (X["island"] != "Dream").to_numpy()
    assert text(kept) == text(rows=kept)
    grown = c45.grow(X, y, kept)
    assert c45.prune(grown, X, y, sample_weight=kept).to_text() == text(rows=kept)
    assert c45.inspect_node(grown, X, y, (), kept).rows.tolist() == np.flatnonzero(kept).tolist()


def test_a_printed_threshold_is_true_of_the_values():
    tree = c45.grow(pd.DataFrame({"x": [1 / 3] * 5 + [2 / 3] * 5}), list("aaaaabbbbb"))
    assert c45.to_rules(tree)["if"].tolist() == ["x <= 0.4", "x > 0.4"]
    assert "0.3333333333333333, which is <= 0.4." in c45.explain(tree, {"x": 1 / 3})
    assert "0.35, which is > 0.34." in c45.explain(tree, {"x": 0.35})
    assert "≤ 0.4 (50%)" in [label.get_text() for label in c45.plot_tree(tree).texts]
    assert tree.to_text().startswith("x <= 0.333333: a")


@pytest.mark.parametrize("midpoints", [False, True])
def test_rules_agree_with_predict_on_standardised_wine(midpoints):
    wines, quality = c45.load_dataset("wine")
    wines = ((wines - wines.mean()) / wines.std()).set_axis(list("abcdefghijk"), axis=1)
    model = C45Classifier(midpoint_thresholds=midpoints).fit(wines, quality)
    by_rule = pd.Series("", wines.index)
    for rule, label in c45.to_rules(model)[["if", "then"]].itertuples(index=False):
        by_rule[wines.eval(rule)] += label
    assert by_rule.tolist() == model.predict(wines).tolist()


def test_unused_categories_do_not_make_an_id():
    table = pd.DataFrame({"v": pd.Categorical([0, 1] * 50, range(32)), "same": 1.0})
    assert C45Classifier().fit(table, ["a", "b"] * 50).to_text().startswith("v = 0: a (50.0)")


@pytest.mark.parametrize("labels", [np.array([0, 1] * 50), [0.0, 1.0] * 7, [3, 4, 5] * 4])
@pytest.mark.parametrize("step", [c45.entropy, c45.entropy_terms, c45.split_info])
def test_labels_are_not_taken_for_counts(step, labels):
    with pytest.raises(ValueError, match="look like labels"):
        step(labels)


def test_the_advice_for_labels_works():
    assert c45.entropy(pd.Series([0, 1] * 50).value_counts()) == approx(1)
    assert c45.entropy(dict(enumerate([0, 1] * 4))) == approx(2)
    assert c45.entropy([1e-9, 1e-9]) == approx(1)


def test_a_value_called_question_mark_is_known():
    assert c45.gain(c45.class_counts(["1", "1", "?", "?"], list("aabb"))) == approx(1)


def test_a_near_match_is_named():
    model = C45Classifier().fit(X, y)
    with pytest.raises(ValueError, match="'Adelie.', where training had 'Adelie'"):
        model.score(X, y + ".")
    with pytest.raises(ValueError, match="'island' has 'TORGERSEN', where training had 'Torg"):
        model.predict(X.assign(island=X["island"].str.upper()))
    with pytest.raises(ValueError, match="none of the tree's classes"):
        model.score(X, y.str[0])


def test_prune_goes_by_the_options_that_grew_the_tree():
    wines, quality = c45.load_dataset("wine")
    grown = c45.grow(wines, quality, confidence=0.05, min_cases=10)
    j48 = (Path(__file__).with_name("j48_output") / "wine.hard.txt").read_text()
    assert c45.prune(grown, wines, quality).to_text() == j48.strip()
    assert c45.prune(grown, wines, quality, 0.25).to_text() != j48.strip()
    with pytest.raises(ValueError, match="grow never prunes"):
        c45.grow(X, y, prune=True)


def test_saved_rules_hold_no_formulas():
    rules = c45.to_rules(c45.grow({"-x": list("aabbcc")}, np.repeat(["=1+1", "+2", "@x"], 2)))
    saved = pd.read_csv(io.StringIO(rules.head(3).to_csv(index=False)))
    assert saved["then"].tolist() == ["'=1+1", "'+2", "'@x"]
    assert saved["if"][0] == "'-x = a"
    assert rules["then"][0] == "=1+1"
    assert rules.to_csv(float_format="%.2f").splitlines()[1].endswith(",2.00,0.33,1.00")


def test_the_baseline_is_the_commonest_class_however_the_folds_fall():
    sex = X.dropna(subset="sex")["sex"]
    result = c45.cross_validate(C45Classifier(), X.loc[sex.index, ["year"]], sex, stratify=False)
    assert result.baseline == 168 / 333


def test_threads_change_no_result():
    class OneAtATime(C45Classifier):
        pass

    threads, plain = (c45.cross_validate(model(), X, y) for model in (C45Classifier, OneAtATime))
    assert threads.predicted.tolist() == plain.predicted.tolist()
    assert threads.sizes.tolist() == plain.sizes.tolist()


API = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
PUBLIC = vars(c45) | vars(widgets) | {"fit": C45Classifier().fit}
SIGNATURES = [found for found in re.findall(r"(?m)^\| `(\w+)\((.*?)\)`", API) if found[0] in PUBLIC]


@pytest.mark.parametrize(("name", "documented"), SIGNATURES)
def test_a_documented_signature_is_the_real_one(name, documented):
    real = inspect.signature(PUBLIC[name]).parameters
    given = ast.parse(f"lambda {re.sub(r'(, )?[.]{3}', '', documented)}: 0").body[0].value.args
    names = [argument.arg for argument in given.args]
    assert [parameter for parameter in real if parameter in names] == names
    for argument, default in zip(names[::-1], given.defaults[::-1], strict=False):
        assert real[argument].default == ast.literal_eval(default)


def test_a_star_import_leaves_a_students_own_names_alone():
    names = {"tree": 1, "display": 2, "folds": 3}
    exec("from c45lib import *", names)
    assert (names["tree"], names["display"], names["folds"]) == (1, 2, 3)
    assert {"C45Classifier", "TEXTBOOK", "entropy"} <= names.keys()
