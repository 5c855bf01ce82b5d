"""The figures and trees that Zhou and Li publish, and lesson 12's account of them."""

import nbformat
import pandas as pd
import pytest

from c45lib import (
    TEXTBOOK,
    C45Classifier,
    compare_tests,
    compare_trees,
    divide,
    entropy,
    grow,
    load_dataset,
)

from .refresh_notebooks import NOTEBOOKS

GOOD, BAD = "是", "否"
BY_TOUCH = {"触感": {"硬滑": BAD, "软粘": GOOD}}
BY_COLOUR = {"色泽": {"青绿": GOOD, "乌黑": {"触感": {"硬滑": GOOD, "软粘": BAD}}, "浅白": GOOD}}
BY_STEM = {"根蒂": {"蜷缩": GOOD, "稍蜷": BY_COLOUR, "硬挺": BAD}}
BY_DENSITY = {"密度": {"<= 0.381": BAD, "> 0.381": GOOD}}
TREES = {
    "loan": {"有自己的房子": {"是": "是", "否": {"有工作": {"是": "是", "否": "否"}}}},
    "watermelon_2": {"纹理": {"清晰": BY_STEM, "稍糊": BY_TOUCH, "模糊": BAD}},
    "watermelon_3": {"纹理": {"清晰": BY_DENSITY, "稍糊": BY_TOUCH, "模糊": BAD}},
}
GAINS = {
    "loan": {"年龄": 0.083, "有工作": 0.324, "有自己的房子": 0.420, "信贷情况": 0.363},
    "watermelon_2": {"根蒂": 0.143, "敲声": 0.141, "纹理": 0.381, "脐部": 0.289, "触感": 0.006},
    "watermelon_3": {"密度": 0.262, "含糖率": 0.349},
    "watermelon_2_missing": {"色泽": 0.252, "纹理": 0.424},
}


@pytest.fixture(scope="module")
def lesson():
    """The names that lesson 12 defines."""
    [path] = [path for path in NOTEBOOKS if path.stem == "12_your_textbook"]
    names = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and "plot_tree(" not in cell.source:
            exec(cell.source, names)
    return names


@pytest.mark.parametrize("name", GAINS)
def test_the_books_gains(name):
    gains = compare_tests(*load_dataset(name), **TEXTBOOK)["gain"]
    assert gains[list(GAINS[name])].round(3).to_dict() == GAINS[name]


def test_zhous_entropy_and_the_gain_that_he_rounds():
    X, y = load_dataset("watermelon_2")
    assert round(entropy(y), 3) == 0.998
    assert compare_tests(X, y, **TEXTBOOK)["gain"]["色泽"] == pytest.approx(0.109, abs=0.001)


def test_zhous_thresholds_and_shares():
    cuts = compare_tests(*load_dataset("watermelon_3"), **TEXTBOOK)["threshold"]
    assert cuts[["密度", "含糖率"]].tolist() == pytest.approx([0.381, 0.126], abs=0.00051)
    parts = divide(*load_dataset("watermelon_2_missing"), "纹理")
    shares = [parts[f"纹理 = {value}"]["weight"][8] for value in ("清晰", "稍糊", "模糊")]
    assert shares == pytest.approx([7 / 15, 5 / 15, 3 / 15])


@pytest.mark.parametrize(
    ("name", "nodes"), [("loan", 5), ("watermelon_2", 14), ("watermelon_3", 8)]
)
def test_the_books_trees(name, nodes):
    X, y = load_dataset(name)
    assert compare_trees(TREES[name], X, y, **TEXTBOOK).same
    assert C45Classifier(**TEXTBOOK).fit(X, y).tree_.n_nodes == nodes


def test_the_lesson_quotes_zhous_tree(lesson):
    assert lesson["zhou"] == TREES["watermelon_2"]


def test_zhous_hold_out(lesson):
    unpruned, train, held = lesson["unpruned"], lesson["train"], lesson["held"]
    assert held.index.tolist() == [4, 5, 8, 9, 11, 12, 13]
    grown = grow(lesson["X_train"], lesson["y_train"], **TEXTBOOK)
    assert f"{grown.score(held, held['好瓜']):.1%}" == "42.9%"
    assert compare_trees(unpruned, lesson["X_train"], lesson["y_train"], **TEXTBOOK).same

    before = lesson["pre_prune"](unpruned, train, held)
    assert before == {"脐部": {"凹陷": GOOD, "稍凹": GOOD, "平坦": BAD}}
    after = lesson["post_prune"](unpruned, train, held)
    tied = {"色泽": dict.fromkeys(["青绿", "乌黑", "浅白"], GOOD)}
    dented = {"根蒂": {"稍蜷": tied, "蜷缩": BAD, "硬挺": GOOD}}
    assert after == {"脐部": {"凹陷": GOOD, "稍凹": dented, "平坦": BAD}}
    assert [lesson["right"](tree, held) for tree in (unpruned, before, after)] == [3, 5, 5]


def test_the_lessons_gini_index_against_hand_arithmetic(lesson):
    # Nine applicants have no house, 3 : 6, and the six who have one are all granted.
    X, y = load_dataset("loan")
    assert lesson["gini_index"](X["有自己的房子"], y) == pytest.approx(9 / 15 * 2 * 3 / 9 * 6 / 9)
    assert lesson["gini_index"](pd.Series([0, 0]), pd.Series(["a", "b"])) == 0.5
