"""Every lesson in real JupyterLab: stills, outputs, widgets and slides."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from .lab import PATIENCE, browser_page, jupyterlab
from .refresh_notebooks import NOTEBOOKS

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE / 4)
BROKEN = (
    "[data-mime-type='application/vnd.jupyter.stderr'], "
    "[data-mime-type='application/vnd.jupyter.error'], .jupyter-widgets-error-widget, mjx-merror"
)


@pytest.fixture
def lab(tmp_path):
    with jupyterlab(tmp_path) as address, browser_page(address) as opened:
        yield opened


def test_it_opens_on_the_first_lesson(lab):
    expect(lab.notebook.locator("h1")).to_contain_text("C4.5, step by step")


def changes(widget, action):
    """Do something, and wait for the widget's pictures to change."""
    script = "w => [...w.querySelectorAll('svg')].map(svg => svg.textContent).join()"
    before = widget.evaluate(script)
    action()
    waiting = f"([w, before]) => ![before, ''].includes(({script})(w))"
    widget.page.wait_for_function(waiting, arg=[widget.element_handle(), before])


def work(widget):
    """Use the first control of each kind that a widget has."""
    widget.scroll_into_view_if_needed()
    expect(widget.locator("svg").first).to_be_visible()
    upload = widget.get_by_text("Upload a file")
    if upload.count():
        with widget.page.expect_file_chooser() as chooser:
            upload.click()
        content = ("价格,类\n" + "$5-$10,<b>甲\n$1-$2,R&D\n" * 10).encode("gbk")
        chooser.value.set_files({"name": "表.csv", "mimeType": "text/csv", "buffer": content})
        expect(widget).to_contain_text("表.csv: 20 rows")
        expect(widget.locator("svg").first).to_contain_text("$5-$10")
        return
    if widget.get_by_text("Start from this node").count():
        widget.page.set_viewport_size({"width": 1024, "height": 720})
        for key in ("/1/1", "/1/1/1", "/1/1/1/0"):  # each opens further right, beyond the frame
            changes(widget, widget.locator(f'[data-key="{key}"]').last.click)
        assert widget.locator("svg").first.evaluate("svg => svg.parentElement.scrollLeft") > 0
        changes(widget, widget.locator('[data-key="/1"]').last.click)
        expect(widget).to_contain_text("+347 nodes")
        changes(widget, widget.get_by_text("Start from this node").click)
        return
    used = 0
    for selector, use in {
        "input[type=checkbox]": lambda control: control.click(),
        "select": lambda control: control.select_option(index=1),
        "button:has-text('Next')": lambda control: control.click(),
        ".noUi-handle": lambda control: control.press("ArrowRight"),
    }.items():
        if (controls := widget.locator(selector)).count():
            changes(widget, lambda: use(controls.first))  # noqa: B023
            used += 1
    assert used


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_lesson(lab, path, pytestconfig):
    lab.open(path.name)
    cells = lab.notebook.locator(".jp-CodeCell")
    calls = ("_widget(", "_explorer(")
    sources = lab.code()
    with_widget = [i for i, source in enumerate(sources) if any(call in source for call in calls)]
    expect(cells).to_have_count(len(sources))
    for i in with_widget:
        expect(cells.nth(i).locator(".jp-OutputArea img")).to_have_count(1)  # its still

    lab.run_all()
    for slide in lab.slides():
        if folder := pytestconfig.getoption("screenshots"):
            lab.page.screenshot(path=Path(folder, f"{path.stem}_{slide:02}.png"))
        assert not lab.faults(), slide
    for i in with_widget:
        work(cells.nth(i).locator(".jp-OutputArea-output .widget-vbox").first)
    expect(lab.notebook.locator(BROKEN)).to_have_count(0)
    assert lab.outside == []
