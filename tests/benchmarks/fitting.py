"""Fitting, beside J48 and scikit-learn."""

import subprocess
import sys
from functools import partial
from statistics import geometric_mean

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from c45lib import C45Classifier, load_dataset

from .tables import with_codes
from .timing import heading, ms, row, seconds


def cart(**options):
    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, random_state=0, **options
    )


def compare(X, y, j48):
    model = C45Classifier()
    ours = seconds(lambda: model.fit(X, y))
    encoded, classes = pd.get_dummies(X).to_numpy(np.float32), pd.factorize(pd.Series(y))[0]
    theirs = seconds(lambda: cart().fit(encoded, classes))
    return model.tree_.n_nodes, ours, j48.seconds(X, y) if j48 else np.nan, theirs


def peak_memory():
    """Fit a million rows in a process of its own, the table included. Not on Windows."""
    code = """if True:
        import resource, sys
        from c45lib import C45Classifier
        from tests.benchmarks.tables import synthetic
        C45Classifier().fit(*synthetic(1_000_000, 20))
        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
        print(f"Peak memory for 1,000,000 x 20: {peak / 1e9:.2f} GB")"""
    if sys.platform != "win32":
        subprocess.run([sys.executable, "-c", code], check=True)


def time_many_values():
    """Ten times the rows should take about ten times as long."""
    heading("Extra column", "5,000 rows, ms", "50,000 rows, ms")
    columns = {"an ID": (1, 0), "n/10 values": (10, 0), "n/10 values, half missing": (10, 0.5)}
    for name, (per_value, missing) in columns.items():
        tables = [with_codes(n, n // per_value, missing) for n in (5_000, 50_000)]
        row(name, *(ms(seconds(partial(C45Classifier().fit, *table))) for table in tables))


def time_fits(tables, j48):
    for name in ("vote", "wine"):  # warm both sides on nominal and continuous columns
        compare(*load_dataset(name), j48)
    heading("Table", "Nodes", "c45lib ms", "J48 ms", "× J48", "scikit-learn ms", "× scikit-learn")
    ratios = []
    for name, load in tables.items():
        nodes, ours, weka, sklearn = compare(*load(), j48)
        ratios.append(sklearn / ours)
        row(
            name,
            f"{nodes:,}",
            ms(ours),
            ms(weka),
            f"{weka / ours:.1f}",
            ms(sklearn),
            f"{ratios[-1]:.1f}",
        )
    print(f"\nGeometric mean against scikit-learn: {geometric_mean(ratios):.2f}")
