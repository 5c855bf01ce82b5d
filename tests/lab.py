"""Real JupyterLab, started as a student would start it, and a browser page to drive it."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import time

from playwright.sync_api import expect, sync_playwright

PATIENCE = 120_000  # ms; the first lesson may have to compile
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextlib.contextmanager
def jupyterlab(folder):
    """Yields the address, with its token, that `python -m c45lib` prints."""
    log = folder / "server.log"
    private = {
        name: str(folder / name)
        for name in ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_DATA_DIR")
    }
    command = [sys.executable, "-m", "c45lib", folder / "lessons", "--no-browser"]
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=os.environ | private,
        )
    try:
        for _ in range(600):
            if found := re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+", log.read_text()):
                yield found[0]
                return
            time.sleep(0.1)
        raise TimeoutError(log.read_text())
    finally:
        server.terminate()
        server.wait(30)


@contextlib.contextmanager
def browser_page(address):
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield Lab(browser.new_page(viewport={"width": 1280, "height": 720}), address)
        browser.close()


class Lab:
    def __init__(self, page, address):
        self.page, self.outside = page, []
        page.set_default_timeout(PATIENCE)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), self.refuse)
        page.goto(address)
        page.wait_for_function("window.jupyterapp")
        page.evaluate("jupyterapp.restored")
        self.notebook = page.locator(".jp-NotebookPanel")
        self.notebook.locator(".jp-RenderedMarkdown").first.wait_for()

    def refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def command(self, name, **arguments):
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
        self.page.evaluate(script, [name, arguments])

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            """name => { const panel = jupyterapp.shell.currentWidget;
                return panel?.context?.path === name
                    && panel.sessionContext.session?.kernel?.status === 'idle' }""",
            arg=name,
        )
        panel = self.page.evaluate("jupyterapp.shell.currentWidget.id")
        self.notebook = self.page.locator(f"[id='{panel}']")

    def code(self):
        return self.page.evaluate(
            """() => jupyterapp.shell.currentWidget.content.model.sharedModel.cells
                .filter(cell => cell.cell_type === 'code').map(cell => cell.getSource())"""
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        expect(self.notebook.get_by_text("[*]:", exact=True)).to_have_count(0, timeout=PATIENCE)

    def slides(self):
        """Presents the notebook by button and keys, yielding each slide's number as it shows."""
        kinds = self.page.evaluate(
            """() => jupyterapp.shell.currentWidget.content.widgets
                .map(cell => cell.model.getMetadata('slideshow').slide_type)"""
        )
        self.notebook.locator("h1").click()
        self.notebook.locator("[data-command='deck:toggle']").click()
        firsts = [cell for cell, kind in enumerate(kinds) if kind == "slide"]
        for slide, cell in enumerate(firsts):
            self.wait_for_cell(cell)
            self.page.wait_for_timeout(300)
            yield slide
            self.page.keyboard.press("PageDown" if slide % 2 else "ArrowRight")
        for key, after in [("ArrowLeft", firsts[-1]), ("PageUp", firsts[-2])]:
            self.page.keyboard.press(key)
            self.wait_for_cell(max(after - 1, 0))  # going back lands on a slide's last cell
        self.page.get_by_title("Exit Deck").click()

    def wait_for_cell(self, index):
        script = "index => jupyterapp.shell.currentWidget.content.activeCellIndex === index"
        self.page.wait_for_function(script, arg=index)

    def overflow(self):
        """How many pixels of the present slide are out of sight, downward or sideways."""
        return self.page.evaluate(
            """() => { const slide = jupyterapp.shell.currentWidget.content.node;
                const outer = slide.querySelector('.jp-WindowedPanel-outer');
                const wide = [...slide.querySelectorAll(
                    '.jp-deck-mod-visible :is(.cm-scroller, .jp-OutputArea-output, pre)')];
                return [outer.scrollHeight - Math.min(outer.clientHeight, innerHeight),
                    Math.max(0, ...wide.map(part => part.scrollWidth - part.clientWidth))] }"""
        )
