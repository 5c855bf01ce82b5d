"""What only a browser shows of the form: uploads, keys, names and padding."""

import contextlib
import json
import re

import pytest
from playwright.sync_api import expect

from .lab import PATIENCE, code, lab_in, markdown

pytestmark = pytest.mark.browser
MB = 2**20


@contextlib.contextmanager
def form_in(folder):
    with lab_in(folder) as lab:
        cell = code("from c45lib.widgets import own_data_widget\nown_data_widget()")
        lab.create("form.ipynb", [markdown("# Form"), cell])
        lab.run_all()
        form = lab.notebook.locator(".c45-form")
        expect(form).to_contain_text("344 rows", timeout=PATIENCE)
        yield form


def table_of(file, size):
    """Rows of 1,024 bytes, so that a large file is still quick to fit."""
    rows = "".join(f"{start},{'x' * 1015}\n" for start in ("sun,yes", "rain,no"))
    file.write_text("sky,play,pad\n" + rows * (size // 2048), newline="\n")
    return file


def upload(form, *files):
    with form.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(files)


def test_the_form(tmp_path):
    with form_in(tmp_path) as form:
        form.get_by_role("tab", name="Cross-validation").click()
        padding = "cell => parseFloat(getComputedStyle(cell).paddingLeft)"
        assert form.locator("td:visible").last.evaluate(padding) >= 4
        expect(form.get_by_role("checkbox", name="duplicates in one fold")).to_be_visible()
        form.get_by_role("tab", name="Columns").click()
        for role in ("combobox", "textbox", "spinbutton", "button"):
            named = form.get_by_role(role, name=re.compile(r"\w"))
            assert named.count() == form.get_by_role(role).count() > 0

        form.get_by_role("tab", name="Tree").click()
        upload(form, table_of(tmp_path / "over.csv", 101 * MB))
        expect(form).to_contain_text("over.csv: it holds over 100 MB")
        expect(form.locator("svg")).to_have_count(0)

        large = table_of(tmp_path / "表.csv", 99 * MB)
        upload(form, large)
        expect(form).to_contain_text(f"表.csv: {99 * 1024:,} rows", timeout=PATIENCE)
        assert (tmp_path / "lessons" / "表.csv").read_bytes() == large.read_bytes()

        (tmp_path / "golf.names").write_text("yes, no.\ncode: 1, 2.\n")
        (tmp_path / "golf.data").write_text("1,yes\n2,no\n" * 5)
        upload(form, tmp_path / "golf.names", tmp_path / "golf.data")
        expect(form).to_contain_text("The tree for class has 3 nodes")

        path = form.get_by_role("textbox", name="path")
        path.fill("golf.data")
        for pairs in (6, 7):
            (tmp_path / "lessons" / "golf.data").write_text("1,yes\n2,no\n" * pairs)
            path.press("Enter")
            expect(form).to_contain_text(f"golf.data: {2 * pairs} rows")


@pytest.mark.parametrize(
    ("limit", "outcome"), [(MB, "a.csv: 2,048 rows"), (MB // 10, "may refuse uploads")]
)
def test_a_server_with_a_lower_limit(tmp_path, monkeypatch, limit, outcome):
    settings = {"ServerApp": {"tornado_settings": {"websocket_max_message_size": limit}}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings))
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    with form_in(tmp_path) as form:
        upload(form, table_of(tmp_path / "a.csv", 2 * MB))
        expect(form).to_contain_text(outcome)
        expect(form).not_to_contain_text("344 rows")
