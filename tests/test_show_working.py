"""The working has the books' figures, its sums come out, and users' text stays text."""

import html
import re
from math import log2, sqrt

import numpy as np
import pandas as pd
import pytest

from c45lib import TEXTBOOK, C45Classifier, load_dataset
from c45lib.course.working import show_working

SUM = re.compile(r"(?:^|\| |= )([-−(\d][-−+×/()^²√\d. log₂]*) = (-?\d+\.\d{3})(?: \||$)", re.M)


def evaluate(formula):
    symbols = {"−": "-", "×": "*", "log₂": "log2", "²": "**2", "√": "sqrt", "^": "**"}
    for symbol, python in symbols.items():
        formula = formula.replace(symbol, python)
    return eval(formula, {"log2": log2, "sqrt": sqrt})


def section(working, heading):
    return re.split(r"\n#{2,3} ", working.split(heading + "\n")[1])[0]


def blanked_weather():
    X, y = load_dataset("weather_numeric")
    X.loc[11, "outlook"], X.loc[3, "humidity"] = None, np.nan
    return X, y


def days(rows):
    table = pd.DataFrame([row.split() for row in rows], columns=["ground", "wind", "play"])
    return table[["ground", "wind"]], table["play"]


RAISED = days(
    ["dry calm yes"] * 5
    + ["dry calm no"] * 2
    + ["dry windy no"] * 3
    + ["wet calm yes"] * 4
    + ["wet windy yes"]
)
EXAMPLES = {
    "weather": lambda: load_dataset("weather_nominal"),
    "numeric": lambda: load_dataset("weather_numeric"),
    "blanked": blanked_weather,
    "raised": lambda: RAISED,
    "melons": lambda: load_dataset("watermelon_3"),
    "blanked melons": lambda: load_dataset("watermelon_2_missing"),
    "penguins": lambda: load_dataset("penguins"),
}


@pytest.mark.parametrize("options", [{}, TEXTBOOK, {"confidence": 0.1, "min_cases": 1}], ids=str)
@pytest.mark.parametrize("name", EXAMPLES)
def test_every_sum_comes_out_and_the_tree_is_the_fitted_one(name, options):
    X, y = EXAMPLES[name]()
    working = show_working(X, y, **options)
    sums = SUM.findall(working)
    assert len(sums) >= working.count("gain ratio =") * 5 > 0
    for formula, result in sums:
        assert evaluate(formula) == pytest.approx(float(result), abs=0.004), formula
    for gained, verdict in re.findall(r"\| (\d\.\d+) \| [\d.]+ \| (wins|lower|tied)", working):
        assert f"= {gained}\n" in working, verdict
    lines = C45Classifier(**options).fit(X, y).to_text().splitlines()
    assert all(f"\n{line}\n" in working for line in lines[:30])


def test_quinlans_weather_table():
    working = show_working(*load_dataset("weather_nominal"))
    root = section(working, "### The root")
    assert "entropy = − 9/14 × log₂(9/14) − 5/14 × log₂(5/14) = 0.940" in root
    assert "| = sunny | 2 | 3 | − 2/5 × log₂(2/5) − 3/5 × log₂(3/5) = 0.971 |" in root
    assert "gain = 0.940 − (5/14 × 0.971 + 4/14 × 0.000 + 5/14 × 0.971) = 0.247" in root
    assert "gain ratio = 0.247 / 1.577 = 0.156" in root
    assert "| windy | 0.048 | 0.049 | gain below average |" in root
    assert "The average gain is 0.119." in root  # of 0.247, 0.029, 0.152 and 0.048
    assert "outlook wins" in root
    assert "The leaf says yes." in section(working, "### Node (1,): outlook = overcast")
    assert working.count("### Node") == 7
    assert working.count("**is kept**") == 3
    assert str(working).startswith("## Growing")


def test_cuts_and_their_penalty():
    root = section(show_working(*load_dataset("weather_numeric")), "### The root")
    assert "| 82.5 | 6 : 1 | 3 : 4 | 0.152 |" in root
    assert "| <= 80 | 6 | 1 |" in root
    assert "gain after the penalty = 0.152 − log₂(7)/14 = -0.049" in root


def test_a_threshold_divides_the_whole_table_as_the_tree_does():
    X = pd.DataFrame({"kind": list("aaaabbbbbbbb"), "x": [1 / 7, 1 / 7, 0.21, 0.21] + [0.19] * 8})
    working = show_working(X, list("ppqqrrrrrrrr"))
    assert "### Node (0, 0): kind = a and x <= 0.15" in working
    assert "| <= 0.15 | 2 | 0 | 0 |" in section(working, "### Node (0,): kind = a")


@pytest.mark.parametrize("seed", range(12))
def test_the_working_agrees_with_fit_on_random_tables_with_blanks(seed):
    dice = np.random.RandomState(seed)
    X = pd.DataFrame({"n": dice.choice(list("pqr"), 24), "x": dice.randint(0, 9, 24) / 3})
    X = X.assign(tiny=dice.randint(0, 5, 24) * 1e-7).mask(dice.rand(24, 3) < 0.25)
    working = show_working(X, dice.choice(list("abc"), 24), min_cases=1 + seed % 2)
    for formula, result in SUM.findall(working):
        assert evaluate(formula) == pytest.approx(float(result), abs=0.01), formula
    for node in working.split("\n### ")[1:]:
        for name, part in re.findall(r"#### (\w+)\n(.*?)(?=\n####)", node, re.DOTALL):
            gained = float(re.findall(r"^gain (?:=|after).* (\S+)$", part, re.M)[-1])
            chosen = re.search(rf"^\| {name} \| (-?\d\.\d+) ", node, re.M)[1]
            assert gained == pytest.approx(float(chosen), abs=0.0011)
            if cuts := re.search(r"each side: (\d+)\..*log₂\((\d+)\)/", part, re.DOTALL):
                assert cuts[1] == cuts[2]


def test_zhous_watermelons():
    working = show_working(*load_dataset("watermelon_3"), **TEXTBOOK)
    assert re.search(r"\| 0\.3815 \| .* \| 0\.262 \|", working)
    assert "| <= 0.126 |" in working
    assert "Pruning" not in working
    assert "penalty" not in working


def test_zhous_fractional_cases():
    working = show_working(*load_dataset("watermelon_2_missing"), **TEXTBOOK)
    assert re.search(r"gain = 14/17 × \(0\.985 − .*\) = 0\.252", working)
    for value, share in [("清晰", "7/15"), ("稍糊", "5/15"), ("模糊", "3/15")]:
        assert f"The branch 纹理 = {value} gets {share} of each case" in working
    assert "8 (weight 0.467)" in working


def test_quinlans_pruning_example():
    X = pd.DataFrame({"vote": ["n"] * 6 + ["y"] * 9 + ["u"]})
    working = show_working(X, ["democrat"] * 15 + ["republican"])
    assert "6 × (1 − 0.25^(1/6)) = 1.238" in working
    assert "as one leaf = 2.476" in working
    assert "as a subtree = 1.238 + 0.750 + 1.285 = 3.273" in working
    assert "**becomes a leaf**" in working


def test_a_raised_branch_is_pruned_again():
    working = show_working(*RAISED)
    assert working.count("## Pruning at the root") == 2
    assert "**is raised**" in section(working, "## Pruning at the root")


def test_a_collapse_and_an_empty_branch_are_explained():
    X = pd.DataFrame({"sky": pd.Categorical(list("aaaabbbb"), list("abc"))})
    working = show_working(X, list("yyyyyyyn"))
    assert "**collapsed**" in working
    assert "no case takes is a leaf with this node's commonest class, y." in working
    assert "Pruning at" not in working


def test_shuffled_rows_with_a_plain_list_of_classes():
    X, y = load_dataset("weather_nominal")
    assert "gain ratio = 0.247 / 1.577" in show_working(X[::-1], y[::-1].tolist())


def test_a_table_of_one_class():
    working = show_working([[1], [2]], [7, 7])
    assert "all the cases have one class. The leaf says 7." in working


def test_a_large_table_gets_three_nodes_and_the_way_to_more():
    X, y = load_dataset("wine")
    working = show_working(X, y)
    assert working.count("#### The choice") == 3
    assert "the first 3 of" in working
    assert working.count("| all as one leaf |") == 3
    assert len(working) < 60_000
    path = eval(re.search(r"`path=(.*?)`", working)[1])
    further = show_working(X, y, path=path)
    assert f"### Node {path}" in further
    assert "### The root" not in further
    assert "Pruning at the root" not in further
    with pytest.raises(ValueError, match="no node at"):
        show_working(X, y, path=(2,))


def test_an_id_column_is_abridged():
    X = pd.DataFrame({"name": [f"n{i}" for i in range(500)], "x": [0, 1] * 250})
    working = show_working(X, ["a", "b"] * 250)
    assert "… (480 more)" in working
    assert len(working) < 15_000


def test_a_question_mark_is_a_value_unless_it_is_missing():
    X = pd.DataFrame({"mark": ["1", "1", "?", "?"]})
    assert "gain = 1.000 − (2/4 × 0.000 + 2/4 × 0.000) = 1.000" in show_working(X, list("aabb"))


@pytest.mark.parametrize("dtype", ["Int64", "Float64", "float32", "object", "category"])
def test_any_dtype_with_blanks(dtype):
    X = pd.DataFrame({"x": pd.Series([1, 1, 1, 2, 2, 2, None], dtype=dtype)})
    X["flag"] = pd.array([True, False, True, False, True, None, False], "boolean")
    assert "gain = 6/7 × (1.000 − (3/6 × 0.000 + 3/6 × 0.000)) = 0.857" in show_working(
        X, [0, 0, 0, 1, 1, 1, 1]
    )


AWKWARD = ["纹理", "R&D", "&amp;", "<=50K", "$5-$10", '5" disk', "a|b", "*x*", "__init__", "a_b_c"]
AWKWARD += ["<b>x</b>", "[a](b)", "`x`", "C:\\new\\", "a\\|b", "~~x~~", "# 1 #", "{0}", "1. a"]


@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_stays_text(text):
    X = pd.DataFrame({text: [text] * 3 + ["~other"] * 3}, [text, *"bcdef"])
    working = show_working(X, [text] * 3 + ["~other"] * 3)
    assert "$" not in working.split("## The finished tree")[0].replace(r"<span>\$</span>", "")
    page = working._repr_html_()
    tags = set(re.findall(r"</?(\w+)", page))
    assert tags <= set(re.findall(r"<(\w+)", show_working(*RAISED)._repr_html_())) | {"span"}
    assert "$" not in page.replace("<span>$</span>", "")
    page = re.sub(r"</?(span|strong)>", "", page)
    pieces = [html.unescape(piece) for piece in re.findall(r">([^<]+)</", page)]
    assert pieces.count(text) == 7  # three times as the attribute, and four as a class
    assert f"= {text}" in pieces
    assert f"Rows {text}, b, c." in pieces
    assert any(piece.endswith(f": {text} = {text}") for piece in pieces)
    assert any(piece.endswith(f"The leaf says {text}.") for piece in pieces)
