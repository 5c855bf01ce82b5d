"""Time c45lib beside J48 and scikit-learn: python -m tests.benchmarks [FILE ...]"""

import argparse
import contextlib
import shutil
from functools import partial
from pathlib import Path

from c45lib import read_table

from ..j48 import J48
from .fitting import peak_memory, time_fits, time_many_values
from .tables import LARGE_TABLES, TABLES


def from_file(path):
    table = read_table(path)
    table = table[table.iloc[:, -1].notna()]
    return table.iloc[:, :-1], table.iloc[:, -1]


def main():
    parser = argparse.ArgumentParser(prog="python run.py benchmark", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="fit these instead; class column last")
    parser.add_argument("--large", action="store_true", help="add the slowest tables: 10 minutes")
    parser.add_argument("--only", default="", help='part of a name, or "interfaces"')
    parser.add_argument("--no-j48", action="store_true")
    options = parser.parse_args()
    files = {f"{path.parent.name}/{path.name}": partial(from_file, path) for path in options.files}
    tables = files or TABLES | (LARGE_TABLES if options.large else {})
    tables = {name: load for name, load in tables.items() if options.only in name}
    use_j48 = shutil.which("java") and not options.no_j48
    if options.large:
        peak_memory()  # first: a child process starts with its parent's peak
    if tables:
        with J48() if use_j48 else contextlib.nullcontext() as j48:
            time_fits(tables, j48)
    if not files and options.only in ("", "interfaces"):
        from .interfaces import time_interfaces

        time_interfaces()
        time_many_values()


main()
