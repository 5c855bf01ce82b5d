"""Every lesson in real JupyterLab: stills, outputs, slides, widgets, and coming back to it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .lab import lab_in
from .refresh_notebooks import NOTEBOOKS

pytestmark = pytest.mark.browser
BROKEN = (
    "[data-mime-type='application/vnd.jupyter.stderr'], "
    "[data-mime-type='application/vnd.jupyter.error'], .jupyter-widgets-error-widget, mjx-merror"
)
LIVE = ".jp-OutputArea .jupyter-widgets"
USES = {
    "input[type=checkbox]:enabled": lambda control: control.click(),
    "select:enabled": lambda control: control.select_option(index=other_option(control)),
    "button:has-text('Next'):enabled": lambda control: control.click(),
    ".noUi-handle": lambda control: control.press(towards_the_middle(control)),
    ".c45-explorer [data-key]": lambda control: control.click(),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with lab_in(tmp_path_factory.mktemp("course")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.page.keyboard.press("Escape")
    server.close()
    assert server.outside == []


def other_option(menu):
    return 0 if menu.evaluate("menu => menu.selectedIndex") else 1


def towards_the_middle(handle):
    at_the_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    return "ArrowLeft" if at_the_end else "ArrowRight"


def widget_cells(lab):
    cells, sources = lab.notebook.locator(".jp-CodeCell"), lab.code()
    expect(cells).to_have_count(len(sources))
    call = re.compile(r"^[^#\n]*_(widget|explorer)\(", re.MULTILINE)
    return [cells.nth(i) for i, source in enumerate(sources) if call.search(source)]


def expect_stills(lab):
    for cell in widget_cells(lab):
        expect(cell.locator(".jp-OutputArea img").first).to_be_visible()
        expect(cell.locator(LIVE)).to_have_count(0)


def expect_live(cell):
    assert cell.locator(BROKEN).all_inner_texts() == []
    expect(cell.locator(f"{LIVE} svg").first).to_be_visible()


def work(cell):
    """Use the first control of each kind, and see the widget's pictures or tables change."""
    drawn = "cell => [...cell.querySelectorAll('svg, table')].map(s => s.innerHTML).join()"
    used = 0
    for selector, use in USES.items():
        if (controls := cell.locator(f".jp-OutputArea {selector}:visible")).count():
            before = cell.evaluate(drawn)
            use(controls.first)
            changed = f"([cell, before]) => ({drawn})(cell) !== before"
            cell.page.wait_for_function(
                changed, arg=[cell.element_handle(), before], timeout=30_000
            )
            used += 1
    assert used


def test_it_opens_on_the_first_lesson_which_leads_to_the_glossary(lab):
    expect(lab.notebook.locator("h1")).to_contain_text("C4.5, step by step")
    lab.notebook.get_by_role("link", name="Glossary").first.click(timeout=10_000)
    expect(lab.page.locator(".jp-MarkdownViewer table").first).to_contain_text("熵")
    lab.open("00_start.ipynb")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_lesson(lab, path, pytestconfig):
    lab.open(path.name)
    expect_stills(lab)
    lab.run_all()
    lab.save()
    for cell in widget_cells(lab):
        expect_live(cell)
    faults = {}
    for slide in lab.slides():
        if folder := pytestconfig.getoption("screenshots"):
            lab.page.screenshot(path=Path(folder, f"{path.stem}_{slide:02}.png"))
        if found := lab.faults():
            faults[slide] = found
    for cell in widget_cells(lab):
        work(cell)
    assert lab.notebook.locator(BROKEN).all_inner_texts() == []

    for number in range(len(widget_cells(lab))):  # each alone, in a kernel that has run nothing
        lab.close()
        lab.open(path.name)
        expect_stills(lab)
        cell = widget_cells(lab)[number]
        lab.run(cell)
        expect_live(cell)
    assert faults == {}
