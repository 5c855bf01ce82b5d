"""File → Save and Export as HTML, judged by opening the file with no network."""

import base64
import contextlib
import io
import re

import nbformat
import pytest
from matplotlib.figure import Figure
from playwright.sync_api import expect

from .lab import code, lab_in, markdown
from .refresh_notebooks import NOTEBOOKS

pytestmark = pytest.mark.browser
HANDED_IN = [path.name for path in NOTEBOOKS if path.stem in ("09_wine_lab", "report")]
ENTRY = "Save and Export as HTML"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("export")


@pytest.fixture(scope="module")
def lab(home):
    with lab_in(home) as opened:
        yield opened


def file_menu(lab):
    lab.page.locator("#jp-MainMenu").get_by_text("File", exact=True).click()
    return lab.page.locator("#jp-mainmenu-file")


@contextlib.contextmanager
def exported(lab, folder):
    """Yields the downloaded file in a page of its own, which may ask for nothing else."""
    with lab.page.expect_download() as download:
        file_menu(lab).get_by_text(ENTRY).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    asked = []
    with lab.page.context.browser.new_page(offline=True) as page:
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path.as_uri())
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        yield page
    assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]


def contents(root):
    """The headings, table labels and formulas under `root`, and how many pictures it has."""
    texts = [root.locator(part).all_text_contents() for part in ("h1, h2, h3", "th", "math")]
    return [[text.rstrip("¶") for text in part] for part in texts], root.locator("img").count()


def fits_paper(page):
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})  # A4, less the margins
    return page.evaluate("document.documentElement.scrollWidth") == 680


@pytest.mark.parametrize("name", HANDED_IN)
def test_what_is_handed_in_is_whole_and_prints(lab, name, tmp_path):
    lab.open(name)
    lab.run_all()
    with exported(lab, tmp_path) as page:
        texts, pictures = contents(page)
        assert (texts, pictures) == contents(
            lab.notebook.locator(".jp-RenderedHTMLCommon, .jp-RenderedImage")
        )
        assert texts[0] and texts[1] and pictures
        assert fits_paper(page)
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) > 1
    lab.close()


def test_every_kind_of_content_survives(lab, home, tmp_path):
    picture = io.BytesIO()
    Figure(figsize=(1, 1)).savefig(picture, format="png")
    (home / "lessons" / "图 1.png").write_bytes(picture.getvalue())
    pasted = markdown("![pasted](attachment:image.png) ![beside](图%201.png)")
    pasted.attachments = {"image.png": {"image/png": base64.b64encode(picture.getvalue()).decode()}}
    cells = [
        markdown(r"# 报告" "\n\n" r"$$\frac{1}{\sqrt{2}}$$ [Next](01_entropy.ipynb)"),
        pasted,
        code("print('<b>$5 and $10</b>')"),
        code("from IPython.display import Markdown, Math\ndisplay(Math('x^2'), Markdown('$y$'))"),
        code("import pandas as pd\npd.DataFrame({'纹理': ['<=50K']}, index=['R&D'])"),
        code("from c45lib.widgets import entropy_widget\nentropy_widget({'a': 1, 'b': 2})"),
        code("pd.DataFrame([[12.34] * 20]).add_prefix('measurement_')"),
        code("1 / 0"),
    ]
    lab.create("我的 报告.ipynb", cells)
    lab.run_all()
    with exported(lab, tmp_path) as page:
        expect(page).to_have_title("我的 报告")
        expect(page.locator("h1")).to_have_text("报告")
        expect(page.locator("mjx-math:visible")).to_have_count(3)
        fonts = "document.fonts.ready.then(fonts => [...fonts].map(font => font.status))"
        assert set(page.evaluate(fonts)) == {"loaded", "unloaded"}  # in use, or not needed
        expect(page.locator("table").first.locator("th")).to_have_text(["", "纹理", "R&D"])
        expect(page.locator(".markdown img")).to_have_count(2)
        widget = page.locator("section", has_text="entropy_widget")
        expect(widget.locator("img").first).to_be_visible()
        assert "Run the cell" not in widget.inner_text()
        expect(page.get_by_text("<b>$5 and $10</b>", exact=True)).to_be_visible()
        expect(page.locator("main")).to_contain_text("ZeroDivisionError: division by zero")
        expect(page.locator("a")).to_have_count(0)
        assert fits_paper(page)
    lab.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert nbformat.read(home / "lessons" / "我的 报告.ipynb", 4).cells[2].outputs
    lab.close()


def test_a_missing_picture_is_named(lab):
    lab.create("gap.ipynb", [markdown("![](lost.png)")])
    file_menu(lab).get_by_text(ENTRY).click()
    expect(lab.page.get_by_text(re.compile("Not exported.*lost.png"))).to_be_visible()


def test_half_a_run_is_not_exported(lab):
    lab.create("slow.ipynb", [code("import time\nprint('at' + ' work')\ntime.sleep(60)")])
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    lab.notebook.get_by_text("at work").wait_for()
    file_menu(lab).get_by_text(ENTRY).click()
    expect(lab.page.get_by_text("Not exported: cells are still running")).to_be_visible()


def test_the_menu_offers_no_route_that_fails_offline(lab):
    entries = file_menu(lab).locator(".lm-Menu-itemLabel:visible").all_inner_texts()
    assert [entry for entry in entries if re.search("Export|Print", entry)] == [ENTRY]
    lab.page.keyboard.press("Escape")
