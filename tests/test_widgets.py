"""Every control is moved to both ends, and a few states are checked against hand arithmetic."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import ipywidgets as w
import pandas as pd
import pytest

from c45lib import TEXTBOOK, C45Classifier, as_tree, load_dataset, widgets

from .samples import awkward_table, chain, raising_table

MAKERS = {
    "entropy": lambda X, y: widgets.entropy_widget(y=y),
    "gain ratio": widgets.gain_ratio_widget,
    "threshold": widgets.threshold_widget,
    "growing": widgets.growing_widget,
    "missing": widgets.missing_values_widget,
    "pruning": widgets.pruning_widget,
    "confidence": widgets.confidence_widget,
    "folds": widgets.folds_widget,
}
TABLES = {
    "weather": load_dataset("weather_numeric"),
    "penguins": load_dataset("penguins"),
    "wine": load_dataset("wine"),
    "awkward": awkward_table(),
    "huge": (pd.DataFrame({"x": [1e17, 1e17 + 64] * 10}), list("ab") * 10),
    "one class": (pd.DataFrame({"x": range(20), "empty": None, "same": 1.0}), ["a"] * 20),
}
THIRDS = pd.DataFrame({"x": [1 / 3] * 5 + [2 / 3] * 5}), list("aaaaabbbbb")
MANY_VALUES = pd.DataFrame({"v": pd.Categorical([*range(30)] * 4, range(40))}), [0, 1] * 60


def parsed(widget):
    """What a widget shows, which must be well-formed."""
    return ElementTree.fromstring(widget.canvas.html)


def shown(widget):
    return " ".join(" ".join(parsed(widget).itertext()).split())


def keys_of(widget, having="data-key"):
    return {shape.get("data-key") for shape in parsed(widget).iterfind(f".//*[@{having}]")}


def press(widget, text):
    next(part for part in widget.children[0].children if text in part.description).click()


def settings_of(control):
    if isinstance(control, w.Checkbox):
        return [not control.value, control.value]
    if isinstance(control, w.IntSlider):
        return [control.max, control.min]
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", MAKERS)
def test_every_control_draws(name, table):
    widget = MAKERS[name](*TABLES[table])
    for control in [*widget.controls.values()] * 2:  # again, now that the others have moved
        for value in settings_of(control):
            control.value = value
            widget.show()  # raises what the widget would only display
            assert "nan" not in shown(widget).split()


@pytest.mark.parametrize("name", MAKERS)
def test_the_still_needs_no_trust(name):
    widget = MAKERS[name](*TABLES["awkward"])
    bundle = widget._repr_mimebundle_()
    assert bundle["text/plain"] == widget.summary
    page = ElementTree.fromstring(re.sub(r"(<img[^>]*)>", r"\1/>", bundle["text/html"]))
    allowed = {"div", "i", "img", "span", "table", "thead", "tbody", "tr", "th", "td"}
    assert {part.tag for part in page.iter()} <= allowed
    assert "Run the cell to make it live" in "".join(page.itertext())
    pictures = [b64decode(image.get("src").split(",")[1]).decode() for image in page.iter("img")]
    assert pictures and all(picture in widget.canvas.html for picture in pictures)


@pytest.mark.parametrize("name", [name for name in MAKERS if name != "entropy"])
def test_rows_in_another_order_are_refused(name):
    X, y = TABLES["penguins"]
    with pytest.raises(ValueError, match="order"):
        MAKERS[name](X.sample(frac=1, random_state=0), y)


def after(widget, **values):
    for name, value in values.items():
        widget.controls[name.replace("_", " ")].value = value
    return shown(widget)


def test_entropy():
    widget = widgets.entropy_widget({"yes": 9, "no": 5})
    assert "yes 9 0.643 0.637 0.410 no 5 0.357 1.485 0.531" in after(widget)
    assert "yes 1 0.250 2.000 0.500 no 3 0.750 0.415 0.311" in after(widget, yes=1, no=3)
    assert "entropy of 0.811 bits" in widget.summary
    assert "no 0 0.000 – 0.000" in after(widget, no=0)
    assert "entropy of 0.000 bits" in after(widget, yes=0)
    assert "[2, 1, 1] have an entropy of 1.500" in widgets.entropy_widget(y=list("caba")).summary
    assert "[9, 5] have" in widgets.entropy_widget(TABLES["weather"][1].value_counts()).summary
    with pytest.raises(ValueError, match="whole counts"):
        widgets.entropy_widget({"yes": 0.5, "no": 0.5})


def test_gain_ratio():
    widget = widgets.gain_ratio_widget(*load_dataset("weather_nominal"))
    assert "outlook 0.247 1.577 0.156 wins" in after(widget)
    assert "windy: gain 0.048 ÷ split information 0.985" in after(widget, attribute=3)
    assert "ID 0.940 3.807 0.247" in after(widget, add_an_ID_column=True)  # log2(14) = 3.807
    assert widget.summary.startswith("ID: ") and widget.summary.endswith("chooses outlook.")
    widget.controls["allow one-case branches"].value = True
    assert widget.summary.endswith("chooses ID.")
    assert "ID" not in after(widget, add_an_ID_column=False)


def test_threshold():
    widget = widgets.threshold_widget(*TABLES["weather"], attribute="humidity")
    assert "<= 80 6 : 1, entropy 0.592 > 80 3 : 4, entropy 0.985" in after(widget, cut_number=4)
    assert widget.summary.endswith("gains 0.152 bits. No cut gains more.")
    after(widget, attribute=0, cut_number=1)  # 0.940 - 13/14 x 0.961
    assert widget.summary == "Cut 1 of 11: temperature <= 64 gains 0.048 bits."
    with pytest.raises(ValueError, match="need a continuous attribute"):
        widgets.threshold_widget(*load_dataset("vote"))


@pytest.mark.parametrize(
    ("table", "cut", "text", "ticks"),
    [(TABLES["weather"], 11, "83", ("80", "85")), (THIRDS, 1, "0.4", ("0.5", "0.6"))],
)
def test_the_line_stands_at_the_threshold_that_the_text_gives(table, cut, text, ticks):
    widget = widgets.threshold_widget(*table)
    assert f"<= {text} gains" in after(widget, cut_number=cut)
    for graph in parsed(widget)[0]:
        labels = graph.findall(".//{*}text[@text-anchor='middle']")
        low, high = (float(label.get("x")) for label in labels if label.text in ticks)
        line = float(graph.findall(".//{*}polyline")[-1].get("points").split(",")[0])
        first, second = map(float, ticks)
        at = first + (second - first) * (line - low) / (high - low)
        assert at == pytest.approx(float(text), rel=0.002)


@pytest.mark.parametrize(("copies", "title"), [(1, "cases by x"), (20, "cases by x, 2 to a dot")])
def test_dots_keep_the_class_mix(copies, title):
    X, y = pd.DataFrame({"x": [*range(10)] * copies}), list("aaaaaaabbb") * copies
    piles = parsed(widgets.threshold_widget(X, y))[0][0]
    strokes = [shape.get("stroke") for shape in piles.iterfind(".//{*}polyline")]
    dots = max(copies // 2, 1)
    assert (strokes.count("#0072B2"), strokes.count("#E69F00")) == (7 * dots, 3 * dots)
    assert title in piles.itertext()


def test_every_printed_threshold_divides_the_cases_as_the_tree_does():
    # Six digits of 1/3 are less than 1/3, and would send every case to the right.
    growing, scores = widgets.growing_widget(*THIRDS), widgets.gain_ratio_widget(*THIRDS)
    for widget in growing, scores, explorer_of(*THIRDS), widgets.pruning_widget(*THIRDS):
        assert set(re.findall(r"(?:≤|<=|>) ([\d.]+)", shown(widget))) == {"0.4"}


def test_growing():
    widget = widgets.growing_widget(*load_dataset("weather_nominal"))
    assert shown(widget).count("?") == 3
    press(widget, "Next")
    assert "at outlook = sunny, with 5 cases. humidity wins: its ratio, 1.000" in widget.summary
    assert "humidity 0.971 1.000 wins temperature 0.571 0.375" in shown(widget)
    assert "?" not in after(widget, step=8)
    press(widget, "Next")
    press(widget, "Back")
    assert "Step 7 of 8" in widget.summary and "one class" in widget.summary


def test_growing_uses_or_refuses_each_option():
    X, y = load_dataset("weather_nominal")
    assert "Step 1 of 4" in widgets.growing_widget(X, y, max_depth=1).summary
    assert "its gain, 0.247" in widgets.growing_widget(X, y, **TEXTBOOK).summary
    for option in {"confidence": 0.1}, {"subtree_raising": False}, {"prune": True}:
        with pytest.raises(ValueError, match="does not prune"):
            widgets.growing_widget(X, y, **option)
    with pytest.raises(TypeError, match="sample_weight"):
        widgets.growing_widget(X, y, sample_weight=[2] * 14)


def test_missing_values():
    widget = widgets.missing_values_widget(*load_dataset("weather_nominal"))
    assert "sum 1.000 0.000 1.000" in after(widget)
    assert "sum 1.000 0.400 0.600" in after(widget, blank_humidity=True)
    assert "sum 1.000 0.786 0.214" in after(widget, blank_outlook=True)  # no: 5/14 x 3/5
    assert widget.summary.endswith("Leaves reached: 4. Prediction: yes, with probability 0.786.")
    named_as_columns = widgets.missing_values_widget(THIRDS[0], ["leaf"] * 5 + ["fraction"] * 5)
    assert "sum 1.000 0.000 1.000" in shown(named_as_columns)


def estimates(widget):
    return [float(number) for number in re.findall(r"<td>([\d.]+)</td>", widget.canvas.html)]


def test_pruning():
    # At confidence 0.25, (cases, errors) cost: (10, 5) 6.52; (7, 2) 3.39; (3, 0) 1.11;
    # (15, 5) 6.80; (5, 0) 1.21; (11, 2) 3.55; (4, 1) 2.17.
    widget = widgets.pruning_widget(*raising_table())
    assert estimates(widget) == pytest.approx([6.52, 4.50], abs=0.01)
    assert "▸ as it is" in shown(widget) and widget.summary.endswith("The subtree is kept.")
    assert "▸ branch raised" in after(widget, step=2)
    assert estimates(widget) == pytest.approx([6.80, 5.71, 5.72], abs=0.01)
    assert "is raised" in widget.summary
    last = after(widget, step=4)
    assert "Nodes: 5 before, and 3 now" in last and "11 cases" in last and "ground" not in last
    assert "and 1 now" in after(widget, confidence=0.001, step=9)
    assert keys_of(widget) == {"/"}


def test_pruning_uses_or_refuses_each_option():
    X, y = raising_table()
    # At 0.01: (10, 5) 8.28; (7, 2) 5.19; (3, 0) 2.35.
    strict = widgets.pruning_widget(X, y, confidence=0.01)
    assert estimates(strict) == pytest.approx([8.28, 7.55], abs=0.01)
    assert widgets.pruning_widget(X, y, confidence=0.03).controls["confidence"].value == 0.03
    assert "and 5 now" in after(widgets.pruning_widget(X, y, subtree_raising=False), step=9)
    assert "1 before" in widgets.pruning_widget(X, y, min_cases=8).summary
    with pytest.raises(ValueError, match="prune=False"):
        widgets.pruning_widget(X, y, prune=False)
    with pytest.raises(TypeError, match="sample_weight"):
        widgets.pruning_widget(X, y, sample_weight=[2] * 15)


def test_confidence():
    # Two copies of the fifteen days train, and the third is held out. At 0.0001 the root's
    # estimates are 20.08 as a leaf, 21.24 as it is and 19.62 raised, so wind alone is left.
    X, y = (pd.concat([part] * 3, ignore_index=True) for part in raising_table())
    widget = widgets.confidence_widget(X, y, groups=X.index // 15)
    assert "has 5 nodes and gets 86.7%" in after(widget, confidence=0.5)  # 13 of 15
    assert "has 3 nodes and gets 80.0%" in after(widget, confidence=0.0001)  # 12 of 15
    assert widget.summary.endswith("Unpruned: 5 nodes, 86.7%.")


def test_folds():
    y = ["a"] * 20 + ["b"] * 10
    widget = widgets.folds_widget(pd.DataFrame({"x": [0] * 20 + [1] * 10}), y)
    assert after(widget).count("2 : 1, accuracy 100.0%") == 10
    assert after(widget, k=5).count("4 : 2, accuracy 100.0%") == 5
    assert "need 5 groups" in after(widget, keep_duplicates_together=True)
    assert "20 : 0, accuracy 0.0%" in after(widget, k=2)  # it trained on the other class alone
    blind = widgets.folds_widget(pd.DataFrame({"x": [0] * 30}), y)
    assert after(blind, k=2).count("10 : 5, accuracy 66.7%") == 2


def explorer_of(X, y):
    return widgets.tree_explorer(C45Classifier().fit(X, y), X, y)


def open_down_to(widget, path):
    for depth in range(1, len(path) + 1):
        widget.click("/" + "/".join(map(str, path[:depth])))


def test_an_open_node_is_inspected_by_one_click_and_folded_by_another():
    widget = explorer_of(*load_dataset("weather_nominal"))
    assert "outlook 0.247 0.156 wins" in shown(widget)
    widget.click("/0")
    assert widget.summary.endswith("If outlook = sunny: 5 cases, 3 no, 2 yes.")
    assert "humidity 0.971 1.000 wins" in shown(widget) and "/0/1" in keys_of(widget)
    widget.click("/0")
    assert "+3 nodes" in shown(widget) and "/0/1" not in keys_of(widget)
    widget.click("/0")
    assert "/0/1" in keys_of(widget)


def test_up_one_level_selects_the_parent_and_folds_nothing():
    widget = explorer_of(*TABLES["wine"])
    deepest = max((path for path, _ in widget.tree.root.walk()), key=len)
    open_down_to(widget, deepest[:18])
    before = keys_of(widget)
    press(widget, "Up one level")
    assert widget.selected == deepest[:17] and keys_of(widget) == before
    for text in "Back to the root", "Up one level":
        press(widget, text)
        assert "At the root: 4,898 cases, 3,838 ordinary, 1,060 good" in widget.summary


def test_the_explorer_says_why_a_node_does_not_hold_the_winner():
    widget = explorer_of(*raising_table())  # wind was chosen for the ten dry days
    assert "wind = calm won on 10 cases. Pruning then raised a branch" in shown(widget)
    widget = explorer_of(*TABLES["wine"])
    assert "raised" not in shown(widget)
    open_down_to(widget, (0, 0, 1, 1, 0, 0, 1))
    assert "Pruning then raised a branch" in shown(widget)


def test_the_explorer_takes_a_tree_written_by_hand():
    X, y = TABLES["weather"]
    tree = as_tree({"humidity": {"<= 100": "yes", "> 100": "no"}}, X, y)
    widget = widgets.tree_explorer(tree, X, y)
    assert "not the one that C4.5 would choose" in shown(widget)
    widget.click("/0")
    assert "Its subtree was cut back or left out" in shown(widget)
    widget.click("/1")
    assert widget.summary.endswith("If humidity > 100: 0 cases.")


@pytest.mark.parametrize(
    "table",
    [TABLES["awkward"], TABLES["one class"], load_dataset("vote"), chain(20), MANY_VALUES],
)
def test_explorer_reaches_every_node(table):
    widget, clicked = explorer_of(*table), set()
    while waiting := keys_of(widget, "stroke-dasharray") or keys_of(widget) - clicked:
        clicked.add(key := min(waiting))
        widget.click(key)
        assert "case" in widget.summary
    assert len(keys_of(widget)) == widget.tree.n_nodes
