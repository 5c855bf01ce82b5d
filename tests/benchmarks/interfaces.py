"""Everything else that users call."""

import io
import os
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import matplotlib
import pandas as pd
from sklearn.model_selection import cross_val_score

import c45lib as c45

from .fitting import cart
from .tables import synthetic
from .timing import heading, ms, row, seconds

matplotlib.use("agg")


def timed(call):
    call()
    return seconds(call, budget=0.3)


def versus(name, ours, rival, theirs):
    row(name, ms(ours), rival, ms(theirs), f"{theirs / ours:.2g}")


def fresh_process(code, **environment):
    started = time.perf_counter()
    command = [sys.executable, "-c", code]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - started


def time_rivals(folder):
    heading("Call", "c45lib ms", "Beside", "Its ms", "×")
    X, y = c45.load_dataset("wine")
    ours = timed(lambda: c45.cross_validate(c45.C45Classifier(), X, y))
    theirs = timed(lambda: cross_val_score(cart(), X, y, cv=10))
    versus("10-fold cross-validation, wine", ours, "`cross_val_score`", theirs)
    for name, shape in [("continuous", (20, 0)), ("mixed", (8, 8))]:
        X, y = synthetic(1_000_000, *shape)
        model, encoded = c45.C45Classifier().fit(X[:20_000], y[:20_000]), pd.get_dummies(X)
        rival = cart(max_leaf_nodes=model.tree_.n_leaves).fit(encoded[:20_000], y[:20_000])
        for n in (1, 1_000_000):
            ours = timed(lambda: model.predict(X[:n]))  # noqa: B023
            theirs = timed(lambda: rival.predict(encoded[:n]))  # noqa: B023
            versus(f"`predict`, {n:,} {name}", ours, "a tree with as many leaves", theirs)
    X.assign(y=y)[:100_000].to_csv(file := folder / "table.csv", index=False)
    ours, theirs = timed(lambda: c45.read_table(file)), timed(lambda: pd.read_csv(file))
    versus("`read_table`, 100,000 x 17", ours, "`pd.read_csv`", theirs)
    first_tree = "import c45lib as c; c.C45Classifier().fit(*c.load_dataset('weather_nominal'))"
    ours = min(fresh_process(first_tree) for _ in range(3))
    theirs = min(fresh_process("import pandas, sklearn.tree") for _ in range(3))
    versus("Import to first tree", ours, "importing scikit-learn and pandas", theirs)
    cold = fresh_process(first_tree, NUMBA_CACHE_DIR=str(folder / "cache"))
    print(f"\nThe first fit after an install takes {cold - ours:.1f} s longer, to compile.")


def saved(ax):
    ax.figure.savefig(io.BytesIO(), format="png")
    matplotlib.pyplot.close(ax.figure)


def calls_on(X, y):
    model, column = c45.C45Classifier().fit(X, y), X.iloc[:, -1]
    grown, cut = model.tree_.before_pruning, column.median()
    return {
        "entropy": lambda: c45.entropy(y.value_counts()),
        "gain_ratio": lambda: c45.gain_ratio(column, y, cut),
        "candidate_thresholds": lambda: c45.candidate_thresholds(column, y),
        "choose_test": lambda: c45.choose_test(X, y),
        "divide": lambda: c45.divide(X, y, column.name, cut),
        "grow": lambda: c45.grow(X, y),
        "prune": lambda: c45.prune(grown, X, y),
        "pruning_steps": lambda: c45.pruning_steps(grown, X, y),
        "reduced_error_prune": lambda: c45.reduced_error_prune(grown, X[::3], y[::3]),
        "make_folds, grouped": lambda: c45.make_folds(y, groups=c45.duplicate_groups(X)),
        "to_text": model.to_text,
        "to_rules": lambda: c45.to_rules(model),
        "explain": lambda: c45.explain(model, X.iloc[0]),
        "plot_tree, to PNG": lambda: saved(c45.plot_tree(model)),
        "plot_regions, to PNG": lambda: saved(c45.plot_regions(model, X, y)),
    }


def time_steps():
    X, y = c45.load_dataset("weather_numeric")
    tables = [(X.iloc[:, :3], y), c45.load_dataset("wine_grades"), synthetic(100_000, 20)]
    calls = [calls_on(*table) for table in tables]
    heading("Call", "14 rows, ms", "wine_grades, ms", "100,000 x 20, ms")
    for name in calls[0]:
        row(name, *(ms(timed(each[name])) for each in calls))


def median_seconds(action, values):
    times = []
    for value in islice(cycle(values), 15):
        started = time.perf_counter()
        action(value)
        times.append(time.perf_counter() - started)
    return median(times)


def time_widgets():
    from ipywidgets import interactive
    from matplotlib import pyplot as plt

    from c45lib import widgets

    X, y = c45.load_dataset("wine")
    cuts = c45.candidate_thresholds(X["alcohol"], y)

    def two_panels(cut=0):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.5), layout="tight")
        left.hist([X["alcohol"][y == label] for label in y.unique()], 50, stacked=True)
        left.axvline(cuts["threshold"][cut])
        right.plot(cuts["threshold"], cuts["gain"])
        saved(left)

    def moving(control, values):
        return median_seconds(lambda value: setattr(control, "value", value), values)

    with redirect_stdout(io.StringIO()):  # outside Jupyter it clears the terminal's line
        plain = moving(interactive(two_panels, cut=(0, 50)).children[0], [10, 20])
    heading("Redraw on the wine data, in Python", "ms", "Share of a two-panel `interact`")
    row("`interact` with pyplot", ms(plain), "100%")
    explorer = widgets.tree_explorer(c45.C45Classifier().fit(X, y), X, y)
    times = {"explorer: click": median_seconds(explorer.click, ["/0", "/1"])}
    for name, widget, control, values in [
        ("entropy", widgets.entropy_widget(y), "good", [5, 900]),
        ("gain ratio", widgets.gain_ratio_widget(X, y), "attribute", range(1, 11)),
        ("gain ratio", widgets.gain_ratio_widget(X, y), "add an ID column", [True, False]),
        ("threshold", widgets.threshold_widget(X, y), "cut number", [5, 30]),
        ("threshold", widgets.threshold_widget(X, y), "attribute", range(1, 11)),
        ("growing", widgets.growing_widget(X, y), "step", range(2, 600, 40)),
        ("missing values", widgets.missing_values_widget(X, y), "blank alcohol", [True, False]),
        ("pruning", widgets.pruning_widget(X, y), "step", range(2, 353, 25)),
        ("confidence", widgets.confidence_widget(X, y), "confidence", [0.01, 0.5]),
        ("folds (ten fits)", widgets.folds_widget(X, y), "seed", range(1, 20)),
    ]:
        times[f"{name}: {control}"] = moving(widget.controls[control], values)
    pruning = widgets.pruning_widget(X, y)
    times["pruning: confidence"] = moving(pruning.controls["confidence"], [0.01, 0.5])
    for name, taken in times.items():
        row(name, ms(taken), f"{taken / plain:.0%}")


def time_interfaces():
    with tempfile.TemporaryDirectory() as folder:
        time_rivals(Path(folder))
    time_steps()
    time_widgets()
