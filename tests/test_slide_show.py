"""The slide show's sizes, keys and links, on a notebook made for the purpose."""

import pytest
from playwright.sync_api import expect

from .lab import Lab, code, lab_in, markdown

pytestmark = pytest.mark.browser
CONTROLS = """import ipywidgets as w
slider, menu, echo = w.IntSlider(0, 0, 10), w.Dropdown(options=["a", "b", "c"]), w.Label()
for control in (slider, menu):
    control.observe(lambda _: setattr(echo, "value", f"{slider.value}{menu.value}"), "value")
w.VBox([slider, menu, echo])"""
FIGURE = """import matplotlib.pyplot as plt
plt.figure(figsize=(12, 3), dpi=100).add_axes((0, 0, 1, 1)).set(xticks=[], yticks=[]);"""
CELLS = [
    markdown("# Title\n\nProse. [Onward](00_start.ipynb), [Words](words.md)", "slide"),
    markdown("An afterthought", "fragment"),
    markdown("For the speaker", "notes"),
    markdown("## Left out", "skip"),
    code(CONTROLS, "slide"),
    code(FIGURE, "subslide"),
    markdown("## Tall\n\n" + "\n".join(f"- line {n}" for n in range(40)), "slide"),
    markdown("## Wide\n\n" + "| unbreakable " * 20 + "|\n" + "|-" * 20 + "|", "slide"),
]


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    with lab_in(folder) as lab:
        (folder / "lessons" / "words.md").write_text("# Some words")
        lab.create("talk.ipynb", CELLS)
        lab.run_all()
        lab.save()
        yield lab


@pytest.fixture
def show(talk):
    talk.page.set_viewport_size({"width": 1280, "height": 720})
    talk.open("talk.ipynb")
    talk.present()
    yield talk
    for _ in range(2):  # out of a control, and out of the show
        talk.page.keyboard.press("Escape")
    assert talk.outside == []


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)
    return lab.position()[0]


def resize(lab, width, height):
    lab.page.set_viewport_size({"width": width, "height": height})
    lab.settle()


def test_keys_and_buttons_move_one_step(show):
    assert show.position() == (1, 6)
    forward = [press(show, key) for key in ("ArrowRight", "PageDown", "Space", "ArrowDown")]
    back = [press(show, key) for key in ("ArrowLeft", "PageUp", "ArrowUp")]
    assert forward + back == [2, 3, 4, 5, 4, 3, 2]
    assert [press(show, "End", "PageDown"), press(show, "Home", "PageUp")] == [6, 1]
    show.page.get_by_title("Next slide").click()
    assert press(show, "ArrowRight") == 3
    show.page.get_by_title("Leave the slides").click()
    expect(show.page.locator("#jp-MainMenu")).to_be_visible()


def test_fragments_wait_and_notes_never_show(show):
    expect(show.notebook.get_by_text("An afterthought").last).to_be_hidden()
    press(show, "ArrowRight")
    expect(show.notebook.locator(".jp-Cell:visible")).to_contain_text(["Title", "An afterthought"])
    expect(show.notebook.locator(".jp-Cell:visible")).to_have_count(2)


def test_a_clickers_other_buttons_change_nothing(show):
    assert press(show, "b", ".", "F5", "Shift+F5", "d", "d", "x", "PageDown") == 2
    expect(show.notebook.locator(".jp-Cell")).to_have_count(len(CELLS))


@pytest.mark.parametrize(
    ("width", "height", "prose"), [(1280, 720, 21), (1920, 1080, 31.5), (1280, 620, 18.08)]
)
def test_slides_scale_to_the_window_and_hide_nothing(show, width, height, prose):
    resize(show, width, height)
    assert show.measure()["text"]["size"] == pytest.approx(prose, abs=0.01)
    for _ in range(5):
        press(show, "PageDown")
        show.settle()
        assert show.measure()["hidden"] == []


def test_a_twelve_inch_figure_is_not_shrunk_but_a_crowded_slide_is(show):
    press(show, *["PageDown"] * 3)
    show.settle()
    assert show.measure()["picture"] == pytest.approx(1)
    for _ in ("tall", "wide"):
        press(show, "PageDown")
        show.settle()
        assert show.faults()[0].startswith("text of")


@pytest.mark.parametrize(("width", "height", "value"), [(1920, 1080, 7), (800, 450, 3)])
def test_a_slider_follows_the_mouse_at_any_scale(show, width, height, value):
    press(show, "PageDown", "PageDown")
    resize(show, width, height)
    track = show.notebook.locator(".noUi-base")
    box = track.bounding_box()
    place = {"x": box["width"] * value / 10, "y": box["height"] / 2}
    show.notebook.locator(".noUi-handle").drag_to(track, target_position=place, force=True)
    expect(show.notebook.locator(".widget-readout")).to_have_text(str(value))


def test_arrows_stay_in_a_control_and_the_clicker_still_works(show):
    press(show, "PageDown", "PageDown")
    show.notebook.locator(".cm-content:visible").click()
    assert press(show, *["ArrowDown"] * 6, *["ArrowUp"] * 6, "ArrowLeft") == 3
    expect(show.notebook.locator(".cm-content:visible")).to_be_focused()
    assert press(show, "Shift+Enter") == 3  # runs in place, with new controls
    show.wait_for_cells()
    expect(show.notebook.locator(".widget-readout")).to_have_text("0")
    show.notebook.locator(".noUi-handle").press("ArrowRight")
    show.notebook.locator(".widget-dropdown select").focus()
    assert press(show, "ArrowDown", "ArrowDown") == 3
    expect(show.notebook.get_by_text("1c", exact=True)).to_be_visible()
    assert press(show, "PageDown") == 4
    assert press(show, "ArrowLeft") == 3


def test_a_link_to_a_lesson_carries_the_show_on(show):
    show.notebook.get_by_role("link", name="Onward").click()
    expect(show.page.locator(".c45-show h1:visible")).to_contain_text("C4.5")
    expect(show.page.locator("h1:visible")).to_have_count(1)
    assert press(show, "PageDown") == 2


def test_a_link_to_a_page_ends_the_show_and_opens_it_rendered(show):
    show.notebook.get_by_role("link", name="Words").click()
    expect(show.page.locator("h1:visible")).to_contain_text(["Some words"])
    expect(show.page.locator("#jp-MainMenu")).to_be_visible()
    expect(show.page.locator(".c45-controls")).to_have_count(0)


def test_a_page_closed_in_mid_show_leaves_nothing_behind(talk):
    browser = talk.page.context.browser
    with browser.new_context() as context:
        first = Lab(context.new_page(), talk.address)
        first.open("talk.ipynb")
        first.present()
        first.page.close()
        second = Lab(context.new_page(), talk.address)
        second.open("talk.ipynb")
        expect(second.page.locator("#jp-MainMenu")).to_be_visible()
        expect(second.notebook.locator(".jp-Cell:visible")).to_have_count(len(CELLS))
