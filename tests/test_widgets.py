"""Every control is moved to both ends and through every option."""

from xml.etree import ElementTree

import ipywidgets as w
import pandas as pd
import pytest

from c45lib import C45Classifier, load_dataset, widgets

from .samples import awkward_table, chain, raising_table

MAKERS = {
    "entropy": lambda X, y: widgets.entropy_widget(y),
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
    "one class": (pd.DataFrame({"x": range(20), "empty": None, "same": 1.0}), ["a"] * 20),
}


def shown(svg):
    """The text of a picture, which must be well-formed."""
    return " ".join(ElementTree.fromstring(svg).itertext())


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
            scene, summary = widget.draw()  # raises what the widget would only display
            assert widget.summary == summary
            text = shown(widget.picture.value)
            assert all(label.text in text for label in scene.labels)
            assert "nan" not in text.split()
    bundle = widget._repr_mimebundle_()
    assert bundle["text/plain"] == widget.summary
    assert bundle["image/png"].startswith("iVBOR")


def after(widget, **values):
    for name, value in values.items():
        widget.controls[name.replace("_", " ")].value = value
    return shown(widget.picture.value)


def test_entropy():
    widget = widgets.entropy_widget({"yes": 9, "no": 5})
    assert "yes 1 0.250 2.000 0.500 no 3 0.750 0.415 0.311" in after(widget, yes=1, no=3)
    assert "entropy of 0.000 bits" in after(widget, no=0)
    assert "entropy of 0.000 bits" in after(widget, yes=0)


def test_gain_ratio():
    widget = widgets.gain_ratio_widget(*load_dataset("weather_nominal"))
    assert "windy: gain 0.048 ÷ split information 0.985" in after(widget, attribute=3)
    assert "ID 0.940 3.807 0.247" in after(widget, add_an_ID_column=True)
    assert widget.summary.endswith("chooses outlook.")
    widget.controls["allow one-case branches"].value = True
    assert widget.summary.endswith("chooses ID.")


def test_threshold():
    widget = widgets.threshold_widget(*TABLES["weather"], attribute="humidity")
    assert "left 6 : 1, entropy 0.592 right 3 : 4, entropy 0.985" in after(widget, cut_number=4)
    assert widget.summary.endswith("gains 0.152 bits. No cut gains more.")
    with pytest.raises(ValueError, match="need a continuous attribute"):
        widgets.threshold_widget(*load_dataset("vote"))


def test_growing():
    widget = widgets.growing_widget(*load_dataset("weather_nominal"))
    back, forward = widget.children[0].children[:2]
    assert shown(widget.picture.value).count("?") == 3
    forward.click()
    assert "at outlook = sunny, with 5 cases. humidity wins: its ratio, 1.000" in widget.summary
    assert "?" not in after(widget, step=8)
    forward.click()
    back.click()
    assert "Step 7 of 8" in widget.summary and "one class" in widget.summary


def test_missing_values():
    widget = widgets.missing_values_widget(*load_dataset("weather_nominal"))
    assert "sum 1.000 0.000 1.000" in after(widget)
    assert "sum 1.000 0.400 0.600" in after(widget, blank_humidity=True)
    assert "sum 1.000 0.786 0.214" in after(widget, blank_outlook=True)  # no: 5/14 x 3/5


def test_pruning():
    widget = widgets.pruning_widget(*raising_table())
    assert "as one leaf 6.80 as it is 5.71 branch raised 5.72" in after(widget, step=2)
    assert "is raised" in widget.summary
    after(widget, confidence=0.001, step=9)
    assert widget.summary.endswith("becomes a leaf.")


def test_confidence():
    X = pd.DataFrame({"x": [0, 1] * 30})
    widget = widgets.confidence_widget(X, X["x"])
    after(widget, confidence=0.5)
    assert widget.summary.startswith("At confidence 0.5 the tree has 3 nodes and gets 100.0%")


def test_folds_show_that_they_are_working():
    widget = widgets.folds_widget(pd.DataFrame({"x": [0] * 20 + [1] * 10}), ["a"] * 20 + ["b"] * 10)
    seen = []
    widget.status.observe(lambda change: seen.append(change.new), "value")
    assert after(widget, k=5).count("4 : 2, accuracy 100.0%") == 5
    assert "Fitting 5 of 5" in seen[-2] and seen[-1] == ""
    assert "need 5 groups" in after(widget, keep_duplicates_together=True)


def test_explorer():
    X, y = TABLES["wine"]
    widget = widgets.tree_explorer(C45Classifier().fit(X, y), X, y)
    assert "alcohol ≤ 10.6" in shown(widget.details.value)
    widget.click("/1")
    assert "+347 nodes" in shown(widget.canvas.svg)
    assert "If alcohol > 10.6: 2,045 cases" in widget.summary
    widget.click("/1")
    assert "+347 nodes" not in shown(widget.canvas.svg)
    start, up, root = widget.children[0].children[:3]
    start.click()
    assert "4,898 cases" not in shown(widget.canvas.svg)
    for button in (up, up, root):
        button.click()
        assert "4,898 cases" in shown(widget.canvas.svg)


@pytest.mark.parametrize(
    "table",
    [TABLES["awkward"], TABLES["one class"], load_dataset("vote"), chain(20),
     (pd.DataFrame({"v": pd.Categorical([*range(30)] * 4, range(40))}), [0, 1] * 60)],
)  # fmt: skip
def test_explorer_reaches_every_node(table):
    model = C45Classifier().fit(*table)
    widget, clicked = widgets.tree_explorer(model, *table), set()
    for _ in range(500):
        keys = {box.key for box in widget.scene.boxes if box.key}
        folded = {box.key for box in widget.scene.boxes if box.dashed}
        if not (waiting := folded or keys - clicked):
            break
        clicked.add(key := min(waiting))
        widget.click(key)
        assert "case" in widget.summary
    assert len(keys) == model.tree_.n_nodes


def test_own_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = widgets.own_data_widget()
    assert "344 rows" in widget.summary
    widget.target.value = "sex"
    assert "333 rows, and 11 more set aside" in widget.summary

    content = ("颜色,重量,<b>\n" + "1,5,是\n2,5,否\n3,5,是\n" * 10 + "1,5kg,\n").encode("gbk")
    widget.load_uploaded([{"name": "瓜.csv", "content": memoryview(content)}])
    assert "row 32: '5kg' is not a number" in widget.summary
    assert widget.save_button.disabled and not widget.picture.value
    widget.kinds["重量"].value = "left out"
    widget.kinds["颜色"].value = "nominal"
    assert "30 rows, and 1 more set aside" in widget.summary
    assert "Duplicate rows: 27. The tree for <b> has 4 nodes" in widget.summary
    assert "&lt;b&gt;" in widget.status.value

    (tmp_path / "瓜_tree.png").write_text("mine")
    widget.save_button.click()
    assert (tmp_path / "瓜_tree.png").read_text() == "mine"
    assert (tmp_path / "瓜_2_tree.png").read_bytes().startswith(b"\x89PNG")
    assert pd.read_csv(tmp_path / "瓜_2_rules.csv")["then"].tolist() == ["是", "否", "是"]

    widget.path.value = '"absent.csv"'
    assert widget.summary.startswith("absent.csv: ")
