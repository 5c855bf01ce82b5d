"""Options shared by the tests, the doctests and the notebooks."""

import functools
import subprocess
import sys

import pytest

from tests.isolation import isolate

isolate()

import matplotlib.pyplot  # noqa: E402

matplotlib.use("agg")
OPT_IN = {
    "j48": "a live J48, which needs a JDK",
    "browser": "JupyterLab in Chromium",
    "wheel": "a built wheel, installed in a clean environment",
}
FIRST_FIT = """
import c45lib
X, y = c45lib.load_dataset("penguins")
c45lib.C45Classifier().fit(X, y).predict(X)
c45lib.compare_tests(X, y), c45lib.candidate_thresholds(X["year"], y), c45lib.divide(X, y, "sex")
c45lib.pruning_steps(c45lib.grow(X, y), X, y)
c45lib.as_tree({"year": {"<= 2008": "Adelie", "> 2008": "Gentoo"}}, X, y)
"""


def pytest_addoption(parser):
    for name, what in OPT_IN.items():
        parser.addoption(f"--{name}", action="store_true", help=f"also test against {what}")
    parser.addoption("--screenshots", metavar="DIR", help="with --browser, save every slide here")


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(config.rootpath / "tests" / "nbval.cfg")


def pytest_collection_modifyitems(config, items):
    for item in items:
        for name in OPT_IN:
            if item.get_closest_marker(name) and not config.getoption(name):
                item.add_marker(pytest.mark.skip(reason=f"opt in with --{name}"))


@functools.cache
def warm_numba(home):
    """Compile now, so that no lesson waits for it. If the fit fails, the tests will say why."""
    subprocess.run([sys.executable, "-c", FIRST_FIT], cwd=home, capture_output=True)


def pytest_sessionstart(session):
    if session.config.getoption("numprocesses", None):  # once, rather than in each worker
        warm_numba(session.config.rootpath)


def pytest_runtest_setup(item):
    if item.path.suffix == ".ipynb":
        warm_numba(item.config.rootpath)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    matplotlib.pyplot.close("all")
