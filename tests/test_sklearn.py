"""scikit-learn's conventions, and its tools."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from c45lib import C45Classifier, load_dataset

ROW_COUNTS = {"check_sample_weight_equivalence_on_dense_data": "C4.5 also counts rows"}


@parametrize_with_checks([C45Classifier()], expected_failed_checks=lambda _: ROW_COUNTS)
def test_estimator_checks(estimator, check):
    check(estimator)


def test_pipeline():
    X, y = load_dataset("weather_nominal")
    keep = make_column_transformer(("passthrough", ["outlook"]), verbose_feature_names_out=False)
    pipeline = make_pipeline(keep.set_output(transform="pandas"), C45Classifier(prune=False))
    assert pipeline.fit(X, y).score(X, y) == 10 / 14


def test_grid_search_on_two_cores():
    X, y = load_dataset("penguins")
    search = GridSearchCV(C45Classifier(), {"max_depth": [0, 3]}, n_jobs=2).fit(X, y)
    assert search.best_params_ == {"max_depth": 3}


def test_roc_auc_with_classes_declared_out_of_order():
    X = pd.DataFrame({"x": [0, 1] * 20})
    y = pd.Series(pd.Categorical(["yes", "no"] * 20, ["yes", "maybe", "no"]))
    assert C45Classifier().fit(X, y).classes_.tolist() == ["no", "yes"]
    assert cross_val_score(C45Classifier(), X, y, scoring="roc_auc").tolist() == [1] * 5


def test_boosting_passes_weights_that_sum_to_one():
    X, y = load_dataset("weather_nominal")
    assert (
        C45Classifier().fit(X, y, np.full(14, 1 / 14)).to_text()
        == C45Classifier().fit(X, y).to_text()
    )
    x, band = np.arange(60)[:, None], np.arange(60) // 20 == 1  # one stump gets two thirds right
    assert (
        AdaBoostClassifier(C45Classifier(max_depth=1, prune=False)).fit(x, band).score(x, band) == 1
    )


def test_bagging_takes_text_and_gaps():
    X, y = load_dataset("penguins")
    bag = BaggingClassifier(C45Classifier(), random_state=0).fit(X, y)
    assert bag.score(X, y) > 0.95
    assert np.allclose(bag.predict_proba(X).sum(axis=1), 1)
