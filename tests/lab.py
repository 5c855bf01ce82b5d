"""Real JupyterLab, started as a student would start it, and a browser page to drive it."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120_000  # ms; the first lesson may have to compile
expect.set_options(timeout=PATIENCE / 4)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
MEASURE_SLIDE = Path(__file__).with_name("measure_slide.js").read_text(encoding="utf-8")
LEAST_TEXT = 17.5  # px, which rounds to 18
LEAST_PICTURE = LEAST_TEXT / 18  # a picture's 13 pt at 100 dpi are 18 px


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


@contextlib.contextmanager
def lab_in(folder):
    """A server and a browser, with the lessons in `folder / "lessons"`."""
    with jupyterlab(folder) as address, browser_page(address) as lab:
        yield lab


def markdown(source, slide_type=""):
    return nbformat.v4.new_markdown_cell(source, metadata={"slideshow": {"slide_type": slide_type}})


def code(source, slide_type=""):
    return nbformat.v4.new_code_cell(source, metadata={"slideshow": {"slide_type": slide_type}})


class Lab:
    def __init__(self, page, address):
        self.page, self.address, self.outside = page, address, []
        page.set_default_timeout(PATIENCE)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), self.refuse)
        page.goto(address)
        page.wait_for_function("window.jupyterapp")
        page.evaluate("jupyterapp.restored")
        self.notebook = page.locator(".jp-NotebookPanel")
        self.notebook.locator(".jp-RenderedMarkdown:visible").first.wait_for()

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
                if (panel?.context?.path === name)
                    return panel.sessionContext.session?.kernel?.status === 'idle';
                // A page that is being restored may have put another tab in front.
                jupyterapp.commands.execute('docmanager:open', {path: name}) }""",
            arg=name,
            polling=100,
        )
        panel = self.page.evaluate("jupyterapp.shell.currentWidget.id")
        self.notebook = self.page.locator(f"[id='{panel}']")

    def create(self, name, cells):
        """Write a notebook of these cells beside the lessons, and open it."""
        kernel = {"name": "python3", "display_name": "Python 3"}
        content = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        self.page.evaluate(
            "([name, model]) => jupyterapp.serviceManager.contents.save(name, model)",
            [name, {"type": "notebook", "content": content}],
        )
        self.open(name)

    def save(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def close(self):
        """Close the notebook unsaved, and stop its kernel."""
        self.page.evaluate(
            """async () => { const panel = jupyterapp.shell.currentWidget;
                await panel.sessionContext.shutdown();
                panel.dispose() }"""
        )

    def code(self):
        return self.page.evaluate(
            """() => jupyterapp.shell.currentWidget.content.model.sharedModel.cells
                .filter(cell => cell.cell_type === 'code').map(cell => cell.getSource())"""
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_cells()

    def run(self, cell):
        cell.locator(".cm-content").click()
        self.command("notebook:run-cell")
        self.wait_for_cells()

    def wait_for_cells(self):
        expect(self.notebook.get_by_text("[*]:", exact=True)).to_have_count(0, timeout=PATIENCE)

    def present(self):
        """Start the slide show at the title, as a lecturer does."""
        self.notebook.locator("h1").first.click()
        self.notebook.locator("[data-command='c45lib:slides']").click()

    def position(self):
        """The number of the slide that shows, and how many there are."""
        return tuple(map(int, self.page.locator(".c45-controls output").inner_text().split("/")))

    def slides(self):
        """Presents the notebook by button and keys, yielding each slide's number as it shows."""
        self.present()
        _, last = self.position()
        for slide in range(1, last + 1):
            assert self.position() == (slide, last)
            self.settle()
            yield slide
            self.page.keyboard.press("PageDown" if slide % 2 else "ArrowRight")
        self.page.keyboard.press("Escape")

    def settle(self):
        """Wait until the slide's pictures are in, and its size has held for a few frames."""
        self.page.evaluate(
            """async () => {
                const stage = document.querySelector('.c45-show .jp-WindowedPanel-viewport');
                const images = [...stage.querySelectorAll('.c45-shown img')];
                await Promise.allSettled([document.fonts.ready, ...images.map(i => i.decode())]);
                for (let calm = 0; calm < 3; ) {
                    const before = stage.getBoundingClientRect().height;
                    await new Promise(requestAnimationFrame);
                    calm = stage.getBoundingClientRect().height === before ? calm + 1 : 0;
                }
            }"""
        )

    def measure(self):
        """The present slide's sizes, as measure_slide.js describes them."""
        return self.page.evaluate(MEASURE_SLIDE)

    def faults(self):
        """What the back row could not read on the present slide, in a window of 1280x720."""
        slide = self.measure()
        found = [f"out of sight: {text!r}" for text in slide["hidden"][:1]]
        if slide["text"]["size"] < LEAST_TEXT:
            found.append("text of {size:.1f} px: {words!r}".format(**slide["text"]))
        if slide["picture"] < LEAST_PICTURE:
            found.append(f"a picture at {slide['picture']:.0%} of its size")
        return found
