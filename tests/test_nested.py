"""Students' nested dicts as trees, and their classifiers in cross-validation."""

import re

import pandas as pd
import pytest
from pytest import approx

import c45lib as c45

from .samples import raising_table

X, y = c45.load_dataset("weather_numeric")
SUNNY = {"humidity": {"> 75": "no", "<= 75": "yes"}}
RAINY = {"windy": {"TRUE": "no", "FALSE": "yes"}}


def weather(**changes):
    return {"outlook": {"rainy": RAINY, "sunny": SUNNY, "overcast": "yes"} | changes}


def test_counts_come_from_the_table():
    tree = c45.as_tree(weather(), X, y)
    assert tree.to_text().splitlines()[:4] == [
        "outlook = sunny",
        "|   humidity <= 75: yes (2.0)",
        "|   humidity > 75: no (3.0)",
        "outlook = overcast: yes (4.0)",
    ]
    assert c45.to_rules(tree)["cases"].tolist() == [2, 3, 4, 2, 3]
    assert tree.score(X, y) == 1
    assert "humidity" in [text.get_text() for text in c45.plot_tree(tree).texts]


def test_a_leaf_keeps_the_class_that_it_was_given():
    tree = c45.as_tree(weather(overcast="no"), X, y)
    assert "outlook = overcast: no (4.0/4.0)" in tree.to_text()
    assert tree.score(X, y) == approx(10 / 14)
    assert c45.explain(tree, {"outlook": "overcast"}).endswith("no, with probability 1.000.")
    assert c45.as_tree("no", X, y).to_text() == ": no (14.0/9.0)"


def test_a_branch_that_no_case_takes():
    days = pd.DataFrame({"sky": pd.Categorical(list("aaab"), list("abc"))})
    new, branches = pd.DataFrame({"sky": ["c"]}), {"a": "p", "b": "q"}
    assert c45.as_tree({"sky": branches}, days, list("pppq")).predict(new).tolist() == ["p"]
    given = c45.as_tree({"sky": branches | {"c": "q"}}, days, list("pppq"))
    assert given.predict(new).tolist() == ["q"]
    assert given.to_text().endswith("sky = c: q (0.0)")


def test_it_can_be_pruned():
    days, play = raising_table()
    nested = {"ground": {"dry": {"wind": {"calm": "yes", "windy": "no"}}, "wet": "yes"}}
    pruned = c45.prune(c45.as_tree(nested, days, play), days, play)
    assert pruned.to_text() == "wind = calm: yes (11.0/2.0)\nwind = windy: no (4.0/1.0)"


@pytest.mark.parametrize(
    ("nested", "message"),
    [
        (weather(overcast="maybe"), "tree['outlook']['overcast']: 'maybe' is not a class"),
        (weather(overcast=None), "['overcast']: None is not a class"),
        (weather(overcast=["yes"]), "['yes'] is not a class"),
        (weather(foggy="no"), "tree['outlook']: 'foggy' is not a value"),
        (weather(rainy={"wind": {"TRUE": "no"}}), "['rainy']: 'wind' is not an attribute"),
        (weather(rainy={"windy": {"TRUE": "no"}}), "['rainy']: some cases need a branch = FALSE"),
        (weather(rainy={"TRUE": "no", "FALSE": "yes"}), "is not {attribute: {branch: subtree}}"),
        (weather(sunny={"humidity": {"< 75": "no", ">= 75": "no"}}), "'<= t' and '> t'"),
        (weather(sunny={"humidity": {"<= 75": "no", "> 80": "no"}}), "for one number t"),
        ({"humidity": {"<= 0": RAINY, "> 0": "no"}}, "['<= 0']: no case of the table gets here"),
    ],
)
def test_a_fault_is_named_with_its_path(nested, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        c45.as_tree(nested, X, y)


class Always:
    """No get_params, and a `fit` that returns nothing."""

    def __init__(self, answers):
        self.answers = answers

    def fit(self, X, y):
        self.fitted = True

    def predict(self, X):
        return self.answers(len(X))


def test_any_object_with_fit_and_predict_can_be_cross_validated():
    model = Always(lambda n: ["no"] * n)
    assert c45.cross_validate(model, X, y, k=2).accuracy == 5 / 14
    assert not hasattr(model, "fitted")
    for answers, message in [(lambda n: [None] * n, "gave None"), (lambda n: "no", "1 answers")]:
        with pytest.raises(ValueError, match=message):
            c45.cross_validate(Always(answers), X, y, k=2)
    with pytest.raises(TypeError, match="fit and predict"):
        c45.cross_validate(c45.C45Classifier, X, y)
