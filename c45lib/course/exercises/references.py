"""What the exercises' functions should return, and what the common slips return instead."""

from functools import cache
from math import inf
from typing import Any

import numpy as np

from c45lib.algorithm import estimating
from c45lib.options import Options
from c45lib.steps.scoring import candidate_thresholds, entropy, gain, gain_ratio
from c45lib.steps.trees import grow
from c45lib.tables.datasets import load_dataset
from c45lib.tree import Tree


def class_entropy(branches: Any) -> float:
    return entropy(np.sum(branches, axis=0))


def mean_entropy(branches: Any) -> float:
    return class_entropy(branches) - gain(branches)


def unweighted_gain(branches: Any) -> float:
    return class_entropy(branches) - float(np.mean([entropy(b) for b in branches]))


def discounted_gain(branches: Any, unknown: int) -> float:
    """The library's gain for a column with these counts, and `unknown` blanks."""
    cases = [(b, c) for (b, c), n in np.ndenumerate(branches) for _ in range(n)]
    values, classes = zip(*cases, *[(np.nan, 0)] * unknown, strict=True)
    return gain(list(values), list(classes))


def best_cut(values: Any, classes: Any) -> float:
    return candidate_thresholds(values, classes).query("best")["threshold"].item()


def cut_by_ratio(values: Any, classes: Any) -> float:
    return max(sorted(set(values))[:-1], key=lambda cut: gain_ratio(values, classes, cut))


@cache
def weather_tree() -> Tree:
    return grow(*load_dataset("weather_nominal"))


def classify_day(day: dict[str, str]) -> str:
    return weather_tree().predict([day | {"temperature": None}])[0]


def estimate_without_half(n: float, errors: float) -> float:
    return estimating.upper_limit(n, errors - 0.5, Options().pessimism[1])


def bounds(tests: list[tuple[str, float]]) -> tuple[float, float]:
    return (
        max((threshold for sign, threshold in tests if sign == ">"), default=-inf),
        min((threshold for sign, threshold in tests if sign == "<="), default=inf),
    )


def seen_before(train: list[Any], test: list[Any]) -> float:
    return sum(row in train for row in test) / len(test)
