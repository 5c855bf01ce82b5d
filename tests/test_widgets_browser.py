"""What only a browser shows of the widgets: keys, labels, names, and staying in place."""

import pytest
from playwright.sync_api import expect

from .lab import code, lab_in, markdown

pytestmark = pytest.mark.browser
CALLS = {  # in the order of their slides
    "entropy": ("weather_nominal", 'entropy_widget({"$5-$10": 9, "<b>no</b>": 5})'),
    "gain ratio": ("weather_nominal", "gain_ratio_widget(X, y)"),
    "threshold": ("weather_numeric", "threshold_widget(X, y)"),
    "growing": ("weather_nominal", "growing_widget(X, y)"),
    "missing": ("weather_nominal", 'missing_values_widget(X, y, blank="outlook")'),
    "pruning": ("vote", "pruning_widget(X, y)"),
    "confidence": ("vote", "confidence_widget(X, y)"),
    "folds": ("vote", "folds_widget(X, y)"),
    "explorer": ("wine", "tree_explorer(C45Classifier().fit(X, y), X, y)"),
}
FIVE_LINES = """from c45lib import C45Classifier, load_dataset
from c45lib.widgets import *

X, y = load_dataset("{}")
{}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with lab_in(tmp_path_factory.mktemp("widgets")) as lab:
        cells = [code(FIVE_LINES.format(*call), "slide") for call in CALLS.values()]
        lab.create("widgets.ipynb", [markdown("# Widgets", "slide"), *cells])
        lab.run_all()
        expect(lab.notebook.locator(".c45-canvas > div")).to_have_count(len(CALLS))
        yield lab


def widget(lab, name):
    found = lab.notebook.locator(".c45-panel").nth(list(CALLS).index(name))
    found.scroll_into_view_if_needed()
    return found


def test_every_widget_fits_a_slide_in_large_type(lab):
    for slide in lab.slides():
        assert (slide, lab.faults(), round(lab.measure()["scale"], 2)) == (slide, [], 1)


def test_arrow_keys_stay_in_a_dropdown(lab):
    panel = widget(lab, "gain ratio")
    menu = panel.get_by_label("attribute")
    menu.focus()
    for key, name in ("Down", "temperature"), ("Down", "humidity"), ("Up", "temperature"):
        lab.page.keyboard.press(f"Arrow{key}")
        expect(panel).to_contain_text(f"{name}: gain")
        expect(menu).to_be_focused()


def test_a_label_ticks_its_checkbox(lab):
    panel = widget(lab, "missing")
    panel.get_by_text("blank humidity").click()
    expect(panel.get_by_role("checkbox", name="blank humidity")).to_be_checked()
    expect(panel).to_contain_text("humidity = ?")


def test_sliders_are_named_as_typed_and_keep_the_arrow_keys(lab):
    panel = widget(lab, "entropy")
    for name, key, counts in ("$5-$10", "Up", "[10, 5]"), ("<b>no</b>", "Left", "[10, 4]"):
        slider = panel.get_by_role("slider", name=name, exact=True)
        slider.press(f"Arrow{key}")
        expect(panel).to_contain_text(counts)
        expect(slider).to_be_focused()
    expect(lab.notebook.locator(".noUi-handle:not([aria-label]), mjx-container")).to_have_count(0)


def test_the_folds_controls_stay_put(lab):
    panel = widget(lab, "folds")
    parts = [panel, panel.get_by_role("slider", name="seed"), panel.get_by_text("stratify")]
    panel.get_by_role("slider", name="k").focus()
    before = [part.bounding_box() for part in parts]
    for key, k in ("Left", 9), ("Right", 10), ("Right", 11):
        lab.page.keyboard.press(f"Arrow{key}")
        expect(panel).to_contain_text(f"{k}-fold accuracy")
        assert [part.bounding_box() for part in parts] == before


def test_the_explorer_follows_clicks_beyond_its_frame(lab):
    panel = widget(lab, "explorer")
    for key in "/1", "/1/1", "/1/1/1", "/1/1/1/0":
        panel.locator(f'[data-key="{key}"]').last.click()
        expect(panel.locator(f'[data-key="{key}"]')).to_have_count(2)  # its box, and the outline
    expect(panel.locator('[data-key="/1/1/1/0/1"]')).to_be_in_viewport()
    panel.locator('[data-key="/1"]').click()
    expect(panel).to_contain_text("If alcohol > 10.6: 2,045 cases")
    panel.locator('[data-key="/1"]').last.click()
    expect(panel).to_contain_text("+347 nodes")
