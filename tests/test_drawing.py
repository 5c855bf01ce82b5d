"""Pictures are legible, complete, and show text as typed."""

import re
import warnings
from itertools import combinations

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot as plt

import c45lib as c45
from c45lib.course.pictures.style import BASE, as_typed, width_of, wrapped

from .samples import AWKWARD, awkward_table, chain, raising_table

NO_CHINESE_FONT = as_typed("纹")["family"] == [BASE]
VALUES = np.arange(800) % 40
LONG = "a very long name that somebody typed into the first row of a spreadsheet, " * 3
TABLES = {
    "wine": lambda: c45.load_dataset("wine"),
    "grades": lambda: c45.load_dataset("wine_grades"),
    "vote": lambda: c45.load_dataset("vote"),
    "40-way": lambda: (pd.DataFrame({"v": [f"value {v}" for v in VALUES]}), VALUES % 26),
    "long names": lambda: (
        pd.DataFrame({LONG: [f"{LONG}{v % 9}" for v in VALUES]}),
        [f"{'W' * 90}{v % 9}" for v in VALUES],
    ),
    "one leaf": lambda: ([[1]] * 3, list("aab")),
    "chain": lambda: chain(60),
}


def texts(ax):
    return [text.get_text() for text in ax.texts]


def fitted(name, **options):
    return c45.C45Classifier(**options).fit(*TABLES[name]())


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(("prune", "sideways"), [(True, None), (False, False), (True, True)])
def test_any_tree_fits_a_page_and_accounts_for_every_node(name, prune, sideways):
    model = fitted(name, prune=prune)
    ax = c45.plot_tree(model, sideways=sideways)
    assert (ax.figure.get_size_inches().round(6) <= (10, 7)).all()
    assert min(text.get_fontsize() for text in ax.texts) >= 8
    boxes, page = [text.get_window_extent() for text in ax.texts], ax.figure.bbox
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(page.contains(*box.min) and page.contains(*box.max) for box in boxes)
    folded = [int(m[1].replace(",", "")) for t in texts(ax) if (m := re.match(r"\+(.*) nodes", t))]
    cards = sum(bool(re.fullmatch(r"[\d.,]+ cases?", text)) for text in texts(ax))
    assert cards - len(folded) + sum(folded) == model.tree_.n_nodes


def test_the_weather_tree_is_drawn_whole():
    shown = texts(c45.plot_tree(c45.grow(*c45.load_dataset("weather_numeric"))))
    assert {"outlook", "14 cases", "overcast (29%)", "≤ 75 (40%)", "> 75 (60%)"} <= set(shown)


@pytest.mark.parametrize("min_cases", [2, 200])
def test_the_wine_trees_fill_a_slide(min_cases):
    ax = c45.plot_tree(fitted("wine", min_cases=min_cases), page=(12, 5), font_size=13)
    width, height = ax.figure.get_size_inches().round(6)
    assert 10 <= width <= 12 and 4 <= height <= 5
    assert {text.get_fontsize() for text in ax.texts} == {13}


def test_a_deep_narrow_tree_turns_sideways_to_be_seen_whole():
    model, slide = fitted("wine", min_cases=200), {"page": (12, 5), "font_size": 13}
    places = {text.get_text(): text.get_position() for text in c45.plot_tree(model, **slide).texts}
    assert not any(text.endswith(" nodes") for text in places)
    assert places["4,898 cases"][0] < places["2,045 cases"][0] < places["230 cases"][0]
    assert any(t.endswith(" nodes") for t in texts(c45.plot_tree(model, sideways=False, **slide)))


def test_the_other_pictures_have_large_type():
    X, y = c45.load_dataset("penguins")
    model = c45.C45Classifier().fit(X, y)
    axes = [c45.plot_importances(model), c45.plot_regions(model, X, y)]
    axes += [c45.plot_branches(X["island"], y), c45.plot_folds(c45.make_folds(y, 3), y)]
    with mpl.rc_context():
        c45.lesson_style()
        axes.append(pd.Series([1, 2]).plot(ax=plt.subplots()[1], xlabel="x", legend=True))
    for ax in axes:
        ax.figure.draw_without_rendering()
        parts = [*ax.texts, *(ax.findobj(mpl.text.Text) if ax.axison else [])]
        assert min(text.get_fontsize() for text in parts if text.get_text()) >= 13


def test_bars_carry_their_counts():
    X, y = c45.load_dataset("weather_numeric")
    shown = texts(c45.plot_branches(X["humidity"], y, threshold=80))
    assert shown[2:] == ["<= 80", "6 : 1, entropy 0.592", "> 80", "3 : 4, entropy 0.985"]
    shown = texts(c45.plot_folds([0, 1, 0, 1, 1], list("aabbb")))
    assert shown[-4:] == ["fold 0", "1 : 1", "fold 1", "1 : 2"]


def test_a_single_leaf_has_no_important_attribute():
    ax = c45.plot_importances(fitted("one leaf"))
    ax.figure.draw_without_rendering()
    assert texts(ax)[-1] == "0%"


def test_depth_subtree_and_poster():
    model = fitted("wine")
    assert {"+139 nodes", "+347 nodes"} <= set(texts(c45.plot_tree(model, depth=1)))
    assert "4,898 cases" not in texts(c45.plot_tree(model, subtree=(1,)))
    poster = texts(c45.plot_tree(model, poster=True))
    assert sum(text.endswith(" cases") for text in poster) == 487


def test_a_case_is_followed_however_deep_and_shared_when_unknown():
    tree = c45.grow(*c45.load_dataset("weather_nominal"))
    shown = texts(c45.plot_tree(tree, case={"humidity": "high", "windy": "TRUE"}))
    assert (shown.count("gets 35.7%"), shown.count("gets 28.6%")) == (4, 1)  # 5/14 and 4/14
    deep = texts(c45.plot_tree(c45.grow(*chain(12)), case={"x": 519}))
    assert deep.count("x") == 12


def test_what_pruning_removed():
    model = c45.C45Classifier().fit(*raising_table())
    shown = texts(c45.plot_tree(model, show_pruned=True))
    assert shown.count("pruned") == 1
    assert shown[shown.index("ground") + 2] == "pruned"


@pytest.mark.parametrize(
    ("options", "message"),
    [({"depth": -1}, "depth"), ({"subtree": (9,)}, "no node"), ({"show_pruned": True}, "pruned")],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        c45.plot_tree(c45.grow(*raising_table()), **options)


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_labels_are_drawn_as_typed(tmp_path, caplog, suffix, start):
    X, y = awkward_table()
    model, settings = c45.C45Classifier().fit(X, y), dict(mpl.rcParams)
    axes = [c45.plot_tree(model), c45.plot_importances(model), c45.plot_regions(model, X, y)]
    axes += [c45.plot_branches(X["纹理"], y), c45.plot_folds(c45.make_folds(y, 3), y)]
    assert {"纹理", "R&D", "$好$", *(f"{value} (25%)" for value in AWKWARD)} <= set(texts(axes[0]))
    for ax in axes:
        with warnings.catch_warnings():  # a missing glyph is a fault, if any font has it
            warnings.simplefilter("ignore" if NO_CHINESE_FONT else "error", UserWarning)
            ax.figure.savefig(tmp_path / f"picture.{suffix}")
        assert (tmp_path / f"picture.{suffix}").read_bytes().startswith(start)
        labels = [t for t in ax.figure.findobj(mpl.text.Text) if "$" in t.get_text()]
        assert not any(label.get_parse_math() for label in labels)
    assert dict(mpl.rcParams) == settings
    assert "findfont" not in caplog.text


def test_drawing_into_given_axes():
    _, (left, _) = plt.subplots(1, 2, figsize=(10, 4))
    assert c45.plot_tree(fitted("wine"), ax=left) is left
    assert all(left.bbox.contains(*text.get_window_extent().max) for text in left.texts)


def test_regions_follow_the_thresholds():
    X = pd.DataFrame({"a": [0, 1, 2, 3] * 4, "b": np.repeat([0, 1, 2, 3], 4)})
    y = (X["a"] > 1) & (X["b"] > 0)
    image = c45.plot_regions(c45.grow(X, y, mdl_correction=False), X, y).images[0]
    left, right, bottom, top = image.get_extent()
    is_true = image.get_array()[..., 0] > 0.5  # orange has red in it, and blue has none
    rows, columns = is_true.nonzero()
    assert left + (right - left) * columns.min() / is_true.shape[1] == pytest.approx(1, abs=0.01)
    assert bottom + (top - bottom) * rows.min() / len(is_true) == pytest.approx(0, abs=0.01)
    assert image.origin == "lower" and is_true[rows.min() :, columns.min() :].all()


def test_a_long_name_takes_three_lines_and_keeps_its_ends():
    for name in f"start {LONG} end", "首" + "纹理" * 40 + "尾":
        lines = wrapped(name, 13)
        assert len(lines) == 3 and "…" in lines[2] and max(map(width_of, lines)) < 15
        assert (lines[0][0], lines[2][-1]) == (name[0], name[-1])


def test_tables_keep_text_as_typed():
    page = c45.to_rules(c45.grow(*awkward_table()))._repr_html_()
    assert "纹理 = &lt;b&gt;x&lt;/b&gt;" in page
    assert "<span>$</span>5-<span>$</span>10" in page
