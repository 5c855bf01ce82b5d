"""Options shared by the tests, the doctests and the notebooks."""

import matplotlib.pyplot
import pytest

matplotlib.use("agg")
OPT_IN = {
    "j48": "a live J48, which needs a JDK",
    "browser": "JupyterLab in Chromium",
    "wheel": "a built wheel, installed in a clean environment",
}


def pytest_addoption(parser):
    for name, what in OPT_IN.items():
        parser.addoption(f"--{name}", action="store_true", help=f"also test against {what}")
    parser.addoption("--screenshots", metavar="DIR", help="with --browser, save every slide here")


def pytest_collection_modifyitems(config, items):
    for item in items:
        for name in OPT_IN:
            if item.get_closest_marker(name) and not config.getoption(name):
                item.add_marker(pytest.mark.skip(reason=f"opt in with --{name}"))


@pytest.fixture(autouse=True)
def close_figures():
    yield
    matplotlib.pyplot.close("all")
