"""`compare_trees`, against a grower that makes each slip."""

import numpy as np
import pandas as pd
import pytest

from c45lib import TEXTBOOK, C45Classifier, as_tree, compare_trees, grow, load_dataset
from c45lib.course.comparing import RULES
from c45lib.course.stages import invent

from .growers import SLIPS, STRANGE, grow_with

SUNNY = {"humidity": {"high": "no", "normal": "yes"}}
RAINY = {"windy": {"TRUE": "no", "FALSE": "yes"}}


def weather(sunny=SUNNY, overcast="yes", rainy=RAINY):
    return {"outlook": {"sunny": sunny, "overcast": overcast, "rainy": rainy}}


def tables(slips, n):
    """Small and large, with two classes and three, and with blanks where they matter."""
    rules, (wines, quality) = [SLIPS.get(slip) for slip in slips], load_dataset("wine")
    if slips == ["no cap"]:  # which seldom matters
        yield invent(70, 1200, 1)
    for seed in range(n):
        blanks = [0.3, 0, 0.1, 0.4, 0] if seed % 5 == 4 or "unknown values" in rules else 0
        if rules == ["the minimum side"]:  # which needs many cases, and many values
            rows = wines.sample(700, random_state=seed).index
            yield wines.loc[rows, ["alcohol", "sulphates", "pH"]], quality[rows]
        else:
            yield invent(seed, [40, 100, 250][seed % 3], 1, True, blanks)


def differences(slips, n):
    for X, y in tables(slips, n):
        try:
            comparison = compare_trees(grow_with(slips, X, y), X, y)
        except ValueError as error:
            assert "drop unknown" in slips and "some cases need a branch" in str(error)
        else:
            yield from [] if comparison.same else [comparison]


def test_a_grower_with_no_slip_is_the_same():
    assert list(differences([], 30)) == []


def test_every_rule_has_a_grower():
    assert set(SLIPS.values()) == set(RULES)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_named_and_no_other_ever_is(slip):
    rare = slip in ("no discount", "no unknown branch")
    named = [comparison.rules for comparison in differences([slip], 30 if rare else 12)]
    tied = ["a tie"] if slip == "first case's class" else []  # where the classes do tie
    assert all(rules in ([], [SLIPS[slip]], tied) for rules in named)
    assert [SLIPS[slip]] in named


@pytest.mark.parametrize(
    "slips",
    [
        ["no filter", "no penalty", "any side", "single cases"],
        ["by gain", "no collapse", "last of equals"],
        ["no discount", "no unknown branch", "drop unknown"],
    ],
)
def test_of_several_slips_it_names_only_those_made(slips):
    named = {rule for comparison in differences(slips, 4) for rule in comparison.rules}
    assert named and named <= {SLIPS[slip] for slip in slips}


@pytest.mark.parametrize("slip", STRANGE)
def test_it_says_when_no_rule_explains_a_tree(slip):
    found = list(differences([slip], 12))
    assert found and all(c.rules == [] and "No known rule" in str(c) for c in found)


def test_it_names_nothing_when_two_rules_would_do():
    # Both tests have a ratio of 1, but `coarse` comes first. `fine` gains more.
    X = pd.DataFrame({"coarse": list("aaaabbbb"), "fine": list("ppqqrrss")})
    y = list("AABBCCDD")
    comparison = compare_trees({"fine": dict(zip("pqrs", "ABCD", strict=True))}, X, y)
    assert comparison.same  # the filter drops `coarse`
    X["dull"] = list("uvuvuvuv")  # and now it does not
    comparison = compare_trees({"fine": dict(zip("pqrs", "ABCD", strict=True))}, X, y)
    assert (comparison.path, comparison.rules) == ((), [])
    assert "Several rules" in str(comparison)


def test_it_shows_the_node_both_tests_and_their_scores():
    X, y = load_dataset("weather_nominal")
    by_temperature = {"temperature": {"hot": "no", "mild": "yes", "cool": "yes"}}
    comparison = compare_trees(weather(sunny=by_temperature), X, y)
    assert (comparison.same, comparison.path) == (False, (0,))
    where, cases, yours, ours = str(comparison).splitlines()[:4]
    assert "outlook = sunny" in where and "yes (2), no (3)" in cases
    # 0.971 - 2/5 bits, over the 1.522 bits of 2 : 2 : 1
    assert all(part in yours for part in ("temperature", "2 + 2 + 1", "0.5710", "0.3751"))
    assert all(part in ours for part in ("humidity", "3 + 2", "0.9710", "1.0000"))


def test_the_scores_of_a_cut_include_its_penalty():
    X, y = load_dataset("weather_numeric")
    comparison = compare_trees({"humidity": {"<= 82": "yes", "> 82": "no"}}, X, y)
    assert "Gain 0.1518, penalty 0.2005, ratio -0.0487" in str(comparison)  # log2(7) / 14


@pytest.mark.parametrize(("threshold", "same"), [(70, True), (84.9, True), (85, False)])
def test_thresholds_that_divide_the_cases_alike_are_the_same(threshold, same):
    sunny = {"humidity": {f"<= {threshold}": "yes", f"> {threshold}": "no"}}
    comparison = compare_trees(weather(sunny), *load_dataset("weather_numeric"))
    assert (comparison.same, comparison.path) == (same, None if same else (0,))


def test_it_takes_a_tree_or_a_classifier_as_well_as_dicts():
    X, y = load_dataset("weather_nominal")
    for tree in (weather(), as_tree(weather(), X, y), grow(X, y), C45Classifier().fit(X, y)):
        assert compare_trees(tree, X, y).same
    for other in (grow(X[X.columns[::-1]], y), grow(X[1:], y[1:])):
        with pytest.raises(ValueError, match="another table"):
            compare_trees(other, X, y)
    assert compare_trees(as_tree(weather(overcast="no"), X, y), X, y).rules == [
        "a wrong leaf class"
    ]


def test_it_compares_before_pruning_and_with_the_options():
    X, y = load_dataset("vote")
    assert compare_trees(grow(X, y), X, y, prune=True, confidence=0.01).same
    assert compare_trees(grow(X, y, **TEXTBOOK), X, y, **TEXTBOOK).same
    assert compare_trees(grow(X, y, max_depth=2), X, y, max_depth=2).same
    assert compare_trees(grow(X, y, min_cases=1), X, y).rules == ["min_cases"]
    assert compare_trees(grow(X, y), X, y, max_depth=2).rules == []


def test_an_empty_leaf_has_its_parents_class():
    rows = [("weekend", "sun", "yes")] * 4 + [("weekend", "cloud", "no")] * 2
    rows += [("weekday", "sun", "no")] * 4 + [("weekday", "snow", "no")] * 2
    X = pd.DataFrame(rows, columns=["day", "sky", "play"])
    y = X.pop("play")

    def compared(**snow):
        sky = {"sky": {"sun": "yes", "cloud": "no", **snow}}
        return compare_trees({"day": {"weekday": "no", "weekend": sky}}, X, y)

    assert compared().same and compared(snow="yes").same
    assert (compared(snow="no").path, compared(snow="no").rules) == ((1, 1), ["a wrong leaf class"])


def test_any_table_that_fit_takes():
    X = np.arange(8).reshape(-1, 1)
    assert compare_trees({"x0": {"<= 3.5": 0, "> 3.5": 1}}, X, [0] * 4 + [1] * 4).same
    odd = pd.DataFrame({"class": [True] * 4 + [False] * 4, "weight": 1.0}, index=[7] * 8)
    assert compare_trees(0, odd, [0] * 4 + [1] * 4).rules == ["stopping early"]
