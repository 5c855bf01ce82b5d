"""What holds for any table."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from c45lib import C45Classifier, to_rules

quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)
CELLS = [
    st.sampled_from(["a", "b", "c", None]),
    st.sampled_from([0.0, 1.0, 2.5, -3.0, np.nan]),
    st.floats(-1e6, 1e6),
    st.booleans(),
]


@st.composite
def tables(draw):
    n = draw(st.integers(1, 60))

    def column(cells):
        return draw(st.lists(cells, min_size=n, max_size=n))

    kinds = draw(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4))
    X = pd.DataFrame({f"x{i}": column(cells) for i, cells in enumerate(kinds)})
    weights = column(st.sampled_from([1.0, 1.0, 0.3, 4.0]))
    return X, pd.Series(column(st.sampled_from("pqr"))), np.array(weights)


@quick
@given(tables())
def test_probabilities_and_leaf_weights_add_up(table):
    X, y, weights = table
    for prune in (True, False):
        model = C45Classifier(prune=prune).fit(X, y, weights)
        assert model.predict_proba(X).sum(axis=1) == approx(1)
        assert to_rules(model)["cases"].sum() == approx(max(weights.sum(), len(X)))


@quick
@given(tables(), st.sampled_from([0.01, 0.25, 0.5]))
def test_pruning_never_enlarges(table, confidence):
    pruned, grown = C45Classifier(confidence), C45Classifier(prune=False)
    assert pruned.fit(*table).tree_.n_nodes <= grown.fit(*table).tree_.n_nodes


@quick
@given(tables(), st.integers(0, 100))
def test_row_order_and_names_change_nothing(table, seed):
    X, y, weights = table
    text = C45Classifier().fit(X, y, weights).to_text()
    order = np.random.default_rng(seed).permutation(len(X))
    assert C45Classifier().fit(X.iloc[order], y.iloc[order], weights[order]).to_text() == text
    renamed = X.rename(columns=lambda name: f"列{9 - int(name[1])}")
    expected = text.translate({ord("x"): "列"})
    for i in range(4):
        expected = expected.replace(f"列{i}", f"列{9 - i}")
    assert C45Classifier().fit(renamed, y, weights).to_text() == expected


@quick
@given(tables())
def test_inputs_are_untouched(table):
    X, y, weights = (part.copy() for part in table)
    C45Classifier().fit(*table).predict(table[0])
    assert table[0].equals(X)
    assert table[1].equals(y)
    assert table[2].tolist() == weights.tolist()
