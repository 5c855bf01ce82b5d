"""Keeps the user's settings, and a home that cannot be written to, out of tests and lessons."""

import os
from importlib.metadata import version
from pathlib import Path

BUILD = Path(__file__).parents[1] / "build"


def isolate():
    """Call this before importing numba or matplotlib. Kernels and subprocesses inherit it."""
    folders = {
        # numba's cache does not record whether bounds are checked, so users' is not shared.
        "NUMBA_CACHE_DIR": BUILD / f"numba-{version('numba')}",
        "MPLCONFIGDIR": BUILD / "matplotlib",
        "IPYTHONDIR": BUILD / "ipython",
    }
    for name, folder in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        os.environ[name] = str(folder)
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    os.environ.pop("MATPLOTLIBRC", None)
