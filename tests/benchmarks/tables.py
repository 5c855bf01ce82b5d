"""The seeded tables that the benchmark fits."""

from functools import partial

import numpy as np
import pandas as pd

from c45lib import load_dataset

from ..samples import chain


def synthetic(rows, continuous, nominal=0, classes=2, missing=0.0, seed=0):
    """Classes are bands of a curved score of up to eight columns, with 5% of labels random."""
    random = np.random.default_rng(seed)
    values = random.normal(size=(continuous + nominal, rows))
    used = random.permutation(len(values))[:8]
    score = sum(
        np.sin(2 * values[a]) if i % 3 == 2 else values[a] * (values[used[0]] if i == 1 else 1)
        for i, a in enumerate(used)
    )
    y = pd.qcut(score, classes, labels=False)
    y = np.where(random.random(rows) < 0.05, random.integers(classes, size=rows), y)
    columns = {}
    for a, column in enumerate(values):
        if missing:
            column[random.random(rows) < missing] = np.nan
        bands = [-np.inf, *np.linspace(-1, 1, 2 + a % 5), np.inf]
        names = list("abcdefg")[: len(bands) - 1]
        columns[f"x{a}"] = column if a < continuous else pd.cut(column, bands, labels=names)
    return pd.DataFrame(columns, copy=False), pd.Series(y)


def uniform(rows, columns, n_values, classes, noise, missing=0.0, seed=1):
    """Nominal columns of equally likely values, six of which add up to the class."""
    random = np.random.default_rng(seed)
    codes = random.integers(n_values, size=(rows, columns))
    score = random.normal(size=(6, n_values))[np.arange(6), codes[:, :6]].sum(axis=1)
    y = pd.qcut(score + random.normal(size=rows) / 1000, classes, labels=False)
    y = np.where(random.random(rows) < noise, random.integers(classes, size=rows), y)
    codes[random.random(codes.shape) < missing] = -1
    names = [f"value{i}" for i in range(n_values)]
    X = {f"x{a}": pd.Categorical.from_codes(column, names) for a, column in enumerate(codes.T)}
    return pd.DataFrame(X), pd.Series(y)


def as_text(*shape):
    X, y = synthetic(*shape)
    return X.astype(str), y


def with_codes(rows, n_values, missing):
    """A mixed table and one more column: an ID, or codes with a few rows each."""
    X, y = synthetic(rows, 3, 2)
    random = np.random.default_rng(0)
    codes = np.where(random.random(rows) < missing, -1, random.permutation(rows) % n_values)
    return X.assign(code=pd.Categorical.from_codes(codes, range(n_values))), y


TABLES = {
    **{
        name: partial(load_dataset, name)
        for name in ("weather_numeric", "penguins", "vote", "wine", "wine_grades")
    },
    "continuous 10,000 x 20": partial(synthetic, 10_000, 20),
    "continuous 100,000 x 20": partial(synthetic, 100_000, 20),
    "nominal 50,000 x 20": partial(synthetic, 50_000, 0, 20),
    "nominal 50,000 x 20, as text": partial(as_text, 50_000, 0, 20),
    "nominal, 26 classes": partial(synthetic, 30_000, 0, 12, classes=26, seed=4),
    "nominal, 5% missing": partial(synthetic, 30_000, 0, 12, missing=0.05, seed=5),
    "nominal, wide 3,000 x 300": partial(uniform, 3_000, 300, 4, 3, noise=0.1),
    "nominal, 100 values, 5% missing": partial(uniform, 20_000, 8, 100, 2, 0.05, missing=0.05),
    "nominal, noisy, 2% missing": partial(uniform, 20_000, 15, 3, 3, noise=0.2, missing=0.02),
    "mixed 30,000 x 16": partial(synthetic, 30_000, 8, 8),
    "mixed, 5% missing": partial(synthetic, 30_000, 8, 8, missing=0.05),
    "mixed, 30% missing": partial(synthetic, 10_000, 8, 8, missing=0.3),
    "continuous, 30% missing": partial(synthetic, 10_000, 12, missing=0.3),
    "nominal, 30% missing": partial(synthetic, 10_000, 0, 12, missing=0.3),
    "26 classes 20,000 x 16": partial(synthetic, 20_000, 16, classes=26),
    "26 classes, 5% missing": partial(synthetic, 5_000, 8, 8, classes=26, missing=0.05),
    "tall 200,000 x 3": partial(synthetic, 200_000, 3),
    "wide 500 x 2,000": partial(synthetic, 500, 2_000),
    "chain 8,000": partial(chain, 199),
}
LARGE_TABLES = {
    "chain 16,000": partial(chain, 399),
    "continuous 1,000,000 x 20": partial(synthetic, 1_000_000, 20),
}
