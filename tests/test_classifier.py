"""Inputs that break other packages, and inputs that must be refused."""

import copy
import pickle
import signal
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from c45lib import C45Classifier, explain, load_dataset, plot_tree, to_rules

from .samples import chain


def fit(y, weights=None, **columns):
    return C45Classifier().fit(pd.DataFrame(columns), y, weights)


def test_a_three_valued_attribute_wins_on_nine_rows():
    model = fit(list("xxxyyyzzz"), a=list("aaabbbccc"), noise=[5, 1, 7, 2, 9, 4, 8, 3, 6])
    assert model.to_text() == "a = a: x (3.0)\na = b: y (3.0)\na = c: z (3.0)"


def test_an_unseen_value_is_unknown():
    model = fit(["yes", "yes", "no", "no"], sky=["sun", "sun", "rain", "rain"])
    assert model.predict_proba(pd.DataFrame({"sky": ["fog"]})).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_value_takes_every_branch(missing):
    model = fit(["yes"] * 3 + ["no"] * 2, v=list("aaabb"))
    assert model.predict_proba(pd.DataFrame({"v": [missing]}))[0] == approx([0.4, 0.6])


def test_xor_is_one_leaf():
    model = fit([0, 1, 1, 0] * 4, c=[1] * 16, a=[0, 0, 1, 1] * 4, b=[0, 1] * 8)
    assert model.to_text() == ": 0 (16.0/8.0)"


def test_integer_classes_stay_integers():
    predicted = fit([0, 1, 2] * 4, x=[1, 2, 3] * 4).predict(pd.DataFrame({"x": [3, 1, 2]}))
    assert predicted.tolist() == [2, 0, 1]
    assert predicted.dtype.kind == "i"


def test_an_attribute_is_tested_twice():
    text = fit(list("a" * 8 + "b" * 8 + "a" * 8), x=range(1, 25)).to_text()
    assert text == "x <= 8: a (8.0)\nx > 8\n|   x <= 16: b (8.0)\n|   x > 16: a (8.0)"


@pytest.mark.parametrize(
    ("x", "shown"),
    [(np.arange(1, 41) * 1e-7, "2e-06"), (5 + np.arange(1, 41) * 1e-8, "5.0000002"),
     (np.arange(1, 41) * 1e20, "2000000000000000000000"), (np.arange(-39, 1) / 8, "-2.5")],
)  # fmt: skip
def test_any_units(x, shown):
    assert fit(["a"] * 20 + ["b"] * 20, x=x).to_text().startswith(f"x <= {shown}: a (20.0)")


def test_min_cases_above_25_holds_in_a_large_table():
    x = np.arange(4000)
    model = C45Classifier(min_cases=100, prune=False).fit(x[:, None], x < 60)
    assert model.to_text() == "x0 <= 99: True (100.0/40.0)\nx0 > 99: False (3900.0)"


def test_categorical_codes_are_nominal():
    text = fit(["yes", "no", "yes"] * 4, colour=pd.Categorical([1, 2, 3] * 4)).to_text()
    assert text == "colour = 1: yes (4.0)\ncolour = 2: no (4.0)\ncolour = 3: yes (4.0)"


def test_columns_are_matched_by_their_exact_names():
    X = pd.DataFrame({"size (cm)": [3, 1, 4, 1, 5, 9, 2, 6], "size-cm": range(8)})
    y = list("aaaabbbb")
    model = C45Classifier().fit(X, y)
    assert model.to_text().startswith("size-cm <= 3")
    assert model.predict(X.iloc[:, ::-1].assign(extra="ignored")).tolist() == y
    with pytest.warns(UserWarning, match="no column names"):
        assert model.predict([[0, 7]]).tolist() == ["b"]


@pytest.mark.parametrize(
    ("values", "dtypes"),
    [(["a", "a", "b", "b", None], ["str", "object", "category", "string"]),
     ([1, 1, 2, 2, None], ["float64", "Int64", "Float32", "object"]),
     ([False, False, True, True, None], ["boolean", "object", "category"])],
)  # fmt: skip
def test_storage_makes_no_difference(values, dtypes):
    tables = [pd.DataFrame({"v": pd.Series(values, dtype=dtype)}) for dtype in dtypes]
    models = [C45Classifier().fit(table, list("xxyyx")) for table in tables]
    assert len({model.to_text() for model in models}) == 1
    assert models[0].to_text().endswith("y (2.5/0.5)")
    for table in tables:
        assert models[0].predict_proba(table)[:, 0] == approx([1, 1, 0.2, 0.2, 0.6])


@pytest.mark.parametrize("dtype", ["str", "object", "string"])
@pytest.mark.parametrize("copies", [1, 3, 2000])
def test_a_tall_text_column_whose_rows_share_their_strings_or_not(dtype, copies):
    rows = [[word.lower() for word in ("WET", "DRY", "DRY")] + [None] for _ in range(copies)]
    cells = [cell for i in range(3000) for cell in rows[i % copies]]
    X = pd.DataFrame({"v": pd.Series(cells, dtype=dtype)})
    model = C45Classifier().fit(X, list("xyyy") * 3000)
    # The 3,000 unknown cases are shared out 2 to 1.
    assert model.to_text() == "v = dry: y (8000.0)\nv = wet: x (4000.0/1000.0)"
    assert model.predict(X).tolist() == list("xyyy") * 3000


def test_one_stray_number_in_a_tall_text_column():
    cells = ["wet", "dry"] * 5000
    cells[7777] = 3
    with pytest.raises(ValueError, match="holds text, but row 7777 has 3"):
        C45Classifier().fit(pd.DataFrame({"v": cells}), list("xy") * 5000)


def test_degenerate_tables_work():
    assert fit(["a"] * 5, x=range(5)).to_text() == ": a (5.0)"
    assert fit(["a"], x=[1]).predict(pd.DataFrame({"x": [9]})).tolist() == ["a"]
    model = fit(list("aabb"), same=[7] * 4, empty=[np.nan] * 4, none=[None] * 4, x=range(4))
    later = pd.DataFrame({"same": [1], "empty": ["text"], "none": [2.0], "x": [3]})
    assert model.predict(later).tolist() == ["b"]


def test_scoring():
    X = pd.DataFrame({"x": range(8)})
    y = pd.cut(X["x"], 2)  # intervals, which scikit-learn's own scoring refuses
    assert C45Classifier().fit(X, y).score(X, y) == 1
    stump = C45Classifier(max_depth=0).fit(X, list("aaaaaabb"))
    assert stump.score(X, list("aaaaaabb"), [1] * 6 + [3] * 2) == 0.5
    with pytest.raises(ValueError, match="y holds numbers"):
        stump.score(X, [0] * 8)


def test_one_case_as_a_dict_or_a_list():
    model = fit(list("aabb"), x=range(4), sky=["sun"] * 4)
    assert model.predict({"x": 3, "sky": "sun"}).tolist() == ["b"]
    with pytest.warns(UserWarning, match="no column names"):
        assert explain(model, [3, "sun"]).startswith("x is 3, which is > 1.")


def test_lists_of_mixed_rows():
    rows = [["sun", 1], ["sun", 2], ["rain", 1], ["rain", 2]]
    assert C45Classifier().fit(rows, list("yynn")).predict([["rain", 9]]).tolist() == ["n"]


@pytest.mark.parametrize(
    ("y", "columns", "message"),
    [([], {"x": []}, "no rows"),
     (["a"], {"x": [1, 2]}, "2 rows but y has 1"),
     (list("ab"), {"x": [1, -np.inf]}, "'x' is infinite in row 1"),
     (list("ab"), {"t": list("pq"), "x": [np.inf, 1]}, "'x' is infinite in row 0"),
     (["a", None, None], {"x": [1, 2, 3]}, "missing .* in 2 of 3 rows"),
     ([0.13, 0.72], {"x": [1, 2]}, "C4.5 classifies"),
     (np.arange(60) * 25 + 3000, {"x": range(60)}, "C4.5 classifies"),
     (list("ab"), {"when": pd.to_datetime(["2020-01-01", "2021-01-01"])}, "'when' holds dates"),
     (list("abc"), {"kg": [1, "12.5kg", 3]}, "'kg' holds numbers, but row 1 has '12.5kg'"),
     ([f"c{i}" for i in range(1001)], {"x": range(1001)}, "1,001 classes and the limit is 1,000")],
)  # fmt: skip
def test_bad_tables(y, columns, message):
    with pytest.raises(ValueError, match=message):
        fit(y, **columns)


def test_repeated_names_and_misaligned_rows():
    with pytest.raises(ValueError, match="More than one column is named 'x'"):
        C45Classifier().fit(pd.DataFrame([[1, 2]], columns=["x", "x"]), ["a"])
    X, y = load_dataset("penguins")
    with pytest.raises(ValueError, match="different orders"):
        C45Classifier().fit(X.sample(frac=1, random_state=0), y.sample(frac=1, random_state=1))


@pytest.mark.parametrize("weights", [[1, -1], [1, np.nan], [0, 0], [1], ["a", "b"]])
def test_bad_weights(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        fit(list("ab"), weights, x=[1, 2])


@pytest.mark.parametrize(
    ("name", "value"),
    [("confidence", 0.51), ("confidence", 0), ("confidence", "0.2"), ("min_cases", 0),
     ("min_cases", 2.5), ("max_depth", -1), ("criterion", "gini"), ("prune", "no")],
)  # fmt: skip
def test_bad_options(name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        C45Classifier(**{name: value}).fit([[1]], ["a"])


@pytest.mark.parametrize(
    ("change", "message"),
    [(lambda X: X.drop(columns="island"), r"lacks columns .*'island'"),
     (lambda X: X.astype({"year": str}), "'year' held numbers .* now holds text"),
     (lambda X: X.assign(island=1), "'island' held text .* now holds numbers"),
     (lambda X: X.assign(year=np.inf), "'year' is infinite"),
     (lambda X: X[:0], "no rows")],
)  # fmt: skip
def test_bad_tables_at_prediction(change, message):
    X, y = load_dataset("penguins")
    with pytest.raises(ValueError, match=message):
        C45Classifier().fit(X, y).predict(change(X))


@pytest.mark.parametrize("levels", [250, 500])
def test_a_deep_tree(levels):
    X, y = chain(levels)
    model = C45Classifier().fit(X, y)
    assert model.tree_.depth == levels
    assert len(model.to_text().splitlines()) == 2 * levels
    assert len(to_rules(model)) == levels + 1
    assert "Prediction" in explain(model, {})
    assert plot_tree(model).texts
    for twin in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert twin.score(X, y) == 1


def test_too_deep_a_tree():
    with pytest.raises(ValueError, match="over 500 levels deep. Set max_depth"):
        C45Classifier().fit(*chain(501))
    assert C45Classifier(max_depth=500).fit(*chain(501)).tree_.depth <= 500


def test_many_distinct_values_cost_no_more_than_their_rows():
    random = np.random.default_rng(0)
    names = np.repeat([f"n{i}" for i in range(100_000)], 2)
    X = pd.DataFrame(
        {"name": names} | {f"v{i}": random.choice(list("abc"), len(names)) for i in range(5)}
    )
    y = (X["v0"] == X["v1"]) ^ (X["v2"] == "a") ^ (random.random(len(X)) < 0.1)
    tracemalloc.start()
    model = C45Classifier().fit(X, y)
    unseen = model.predict_proba(X[:5000].assign(name="new"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400e6
    assert unseen.sum(axis=1) == approx(1)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_a_fit_can_be_interrupted():
    X, y = load_dataset("wine")
    model = C45Classifier().fit(X, y)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            model.fit(
                pd.concat([X] * 200) + np.random.default_rng(0).random((979_600, 11)), [*y] * 200
            )
    finally:
        signal.signal(signal.SIGALRM, handler)
    assert model.tree_.n_nodes == 487


def test_a_model_shows_its_tree_on_a_last_line():
    model = C45Classifier().fit(*load_dataset("wine"))
    shown = model._repr_mimebundle_()["text/plain"]
    assert "nodes: 487" in shown
    assert "alcohol <= 10.6" in shown
    assert shown.endswith("456 more lines in to_text()")
