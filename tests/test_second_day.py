"""A notebook that was run and saved shows its widgets' stills when the server is next started."""

import pytest
from playwright.sync_api import expect

from c45lib.course.jupyter.jupyter_server_config import LIVE_WIDGET, keep_stills

from .lab import lab_in


def test_only_a_widget_with_a_still_loses_its_link():
    with_still = {LIVE_WIDGET: {}, "text/plain": "a", "text/html": "<img>"}
    without = {LIVE_WIDGET: {}, "text/plain": "IntSlider()"}
    outputs = [{"data": with_still}, {"data": without}, {"text": "printed"}]
    keep_stills({"type": "notebook", "content": {"cells": [{}, {"outputs": outputs}]}})
    assert with_still == {"text/plain": "a", "text/html": "<img>"}
    assert LIVE_WIDGET in without


def test_other_files_are_saved_as_they_are():
    model = {"type": "file", "content": LIVE_WIDGET}
    keep_stills(model, path="notes.txt")
    assert model == {"type": "file", "content": LIVE_WIDGET}


@pytest.mark.browser
def test_the_still_shows_and_the_notebook_is_still_trusted(tmp_path):
    with lab_in(tmp_path) as lab:
        lab.open("01_entropy.ipynb")
        lab.run_all()
        lab.save()
        expect(lab.notebook.locator(".noUi-handle").first).to_be_visible()
    with lab_in(tmp_path) as lab:
        lab.open("01_entropy.ipynb")
        cell = lab.notebook.locator(".jp-CodeCell", has_text="entropy_widget(").first
        expect(cell.locator(".jp-OutputArea img").first).to_be_visible()
        expect(cell.locator(".jp-OutputArea")).to_contain_text("run", ignore_case=True)
        expect(lab.notebook).not_to_contain_text("model not found")
        assert lab.page.evaluate(
            """[...jupyterapp.shell.currentWidget.model.cells]
                .every(cell => cell.type !== 'code' || cell.trusted)"""
        )
