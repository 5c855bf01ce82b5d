"""Tables that several tests use."""

import numpy as np
import pandas as pd

AWKWARD = ["<=50K", "$5-$10", '5" disk', "<b>x</b>"]


def random_table(seed):
    """Mixed types, gaps, ties and perhaps weights."""
    random = np.random.default_rng(seed)
    n, n_classes = int(random.integers(14, 400)), int(random.integers(2, 6))
    columns, score = {}, random.normal(size=n) * random.choice([0.1, 1])
    for a in range(random.integers(1, 7)):
        values = random.normal(size=n)
        score += values * random.normal()
        values[random.random(n) < random.choice([0, 0, 0.05, 0.4])] = np.nan
        values[:2] = -3, 3
        if random.random() < 0.5:
            columns[f"x{a}"] = values.round(random.choice([0, 1, 5])) + 0.0  # J48 would print -0.0
        else:
            k = random.choice([2, 3, 5, 12, 40])
            columns[f"x{a}"] = pd.cut(values, k, labels=[f"v{i}" for i in random.permutation(k)])
    names = [f"c{i}" for i in random.permutation(n_classes)]
    y = pd.Series(pd.cut(score, n_classes, labels=names))
    weights = [None, None, random.integers(0, 4, n), random.uniform(0.1, 3, n)][seed % 4]
    return pd.DataFrame(columns), y, weights


def chain(levels):
    """A table whose tree peels off one run of 40 rows at each level."""
    x = np.arange(40 * (levels + 1))
    return pd.DataFrame({"x": x}), x // 40 % 2


def chain_with_gaps(levels):
    """`chain`, with unknown values that every level shares out again."""
    X, y = chain(levels)
    return X.mask(X % 20 == 7), pd.Series(y)


def awkward_table():
    """Names and values that mean something to HTML, maths or a Latin font."""
    texture = AWKWARD * 6
    X = pd.DataFrame({"纹理": texture, "$x$ & <y>": np.arange(24.0)})
    y = ["R&D" if value in AWKWARD[:2] else "$好$" for value in texture]
    return X, pd.Series(y, name="<i>类别</i>")


def raising_table():
    """Fifteen days on which pruning raises the test on wind to the root."""
    rows = [("dry", "calm", "yes")] * 5 + [("dry", "calm", "no")] * 2
    rows += [("dry", "windy", "no")] * 3 + [("wet", "calm", "yes")] * 4 + [("wet", "windy", "yes")]
    X = pd.DataFrame(rows, columns=["ground", "wind", "play"])
    return X, X.pop("play")
