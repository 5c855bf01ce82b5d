"""Every exercise. For a function: what it should return, made-up inputs, and the common slips."""

from typing import Any

import numpy as np
from numpy.random import RandomState

from ...steps.scoring import candidate_thresholds, entropy, estimate_errors, gain, gain_ratio
from .kinds import ANSWERS, HINTS, Choice, Code, Number, Trials, call_text, judge_function


def some_branches(dice: RandomState) -> list[list[int]]:
    """Class counts in which no branch and no class is empty."""
    counts = dice.randint(0, 8, (dice.randint(2, 5), dice.randint(2, 4)))
    return counts.tolist() if all([*counts.sum(0), *counts.sum(1)]) else some_branches(dice)


def some_column(dice: RandomState) -> tuple[list[int], list[str]]:
    """Values, some repeated, and classes for which one cut is clearly the best."""
    values, classes = (3 * dice.randint(-2, 8, 10)).tolist(), dice.choice(["a", "b"], 10).tolist()
    gains = candidate_thresholds(values, classes)["gain"]
    return (values, classes) if sum(gains > gains.max() - 0.02) == 1 else some_column(dice)


def some_tests(dice: RandomState) -> tuple[list]:
    thresholds = (dice.randint(-20, 20, dice.randint(1, 6)) / 2).tolist()
    value = dice.randint(-8, 8)  # of a case that passes them all
    return ([(">" if value > threshold else "<=", threshold) for threshold in thresholds],)


def some_rows(dice: RandomState) -> tuple[list, list]:
    rows = [tuple(row) for row in dice.randint(1, 4, (dice.randint(6, 12), 2)).tolist()]
    return rows[:5], rows[5:]


def class_entropy(branches: Any) -> float:
    return entropy(np.sum(branches, axis=0))


def best_cut(values: list, classes: list, column: str = "threshold") -> float:
    return candidate_thresholds(values, classes).query("best")[column].item()


def classify(day: dict[str, str]) -> str:
    spoilt = {"sunny": day["humidity"] == "high", "rainy": day["windy"] == "TRUE"}
    return "no" if spoilt.get(day["outlook"]) else "yes"


def without_half(n: float, errors: float, z: float = 0.6745) -> float:
    limit = (errors + z**2 / 2 + z * np.sqrt(errors * (1 - errors / n) + z**2 / 4)) / (n + z**2)
    return n * limit if errors else estimate_errors(n, 0)


def bounds(tests: list, low: Any = max, high: Any = min) -> tuple[float, float]:
    return (
        low((threshold for sign, threshold in tests if sign == ">"), default=-np.inf),
        high((threshold for sign, threshold in tests if sign == "<="), default=np.inf),
    )


def discounted_gain(branches: list, unknown: int) -> float:
    return gain(branches) * np.sum(branches) / (np.sum(branches) + unknown)


class Folds:
    """Many divisions are right, so this checks what all of them have in common."""

    def judge(self, answer: Any) -> str:
        inputs = [(n, k) for n in (6, 7, 10, 12, 23, 50) for k in (3, 4, 5, 7, 10, 2) if k <= n]
        return judge_function(answer, inputs, self.fault)

    def fault(self, answer: Any, trials: Trials) -> str | None:
        for (n, k), got in trials:
            try:
                rounds = [(sorted(map(int, train)), sorted(map(int, test))) for train, test in got]
            except Exception:
                hint = "" if isinstance(got, Exception) else f"\n{HINTS['pairs']}"
                return call_text(answer, (n, k), got) + hint
            rows, tested = list(range(n)), sorted(row for _, test in rounds for row in test)
            faults = {
                "rounds": len(rounds) != k,
                "overlap": any(set(train) & set(test) for train, test in rounds),
                "swapped": k > 2 and sorted(row for train, _ in rounds for row in train) == rows,
                "untested": tested != rows,
                "untrained": any(sorted(train + test) != rows for train, test in rounds),
                "uneven": any(abs(len(test) - n / k) >= 1 for _, test in rounds),
            }
            for name in filter(faults.get, faults):
                return f"With {n} rows and k={k}, {HINTS[name]}"
        return None


# What a function with each slip returns. answers.toml says which exercises can have it.
SLIPS: dict[str, Any] = {
    "natural": lambda counts: entropy(counts) * np.log(2),
    "sign": lambda counts: -entropy(counts),
    "unweighted": lambda branches: class_entropy(branches) - np.mean([*map(entropy, branches)]),
    "added": lambda branches: class_entropy(branches) - sum(map(entropy, branches)),
    "after": lambda branches: class_entropy(branches) - gain(branches),
    "undivided": gain,
    "by_classes": lambda branches: gain(branches) / class_entropy(branches),
    "by_ratio": lambda values, y: max(sorted(values), key=lambda t: gain_ratio(values, y, t)),
    "midpoint": lambda values, y: best_cut(values, y, "midpoint"),
    "best_gain": lambda values, y: best_cut(values, y, "gain"),
    "undiscounted": lambda branches, unknown: gain(branches),
    "rate": lambda n, errors: estimate_errors(n, errors) / n,
    "training_errors": lambda n, errors: errors,
    "no_half": without_half,
    "loosest": lambda tests: bounds(tests, low=min, high=max),
    "count": lambda train, test: sum(row in train for row in test),
}
FUNCTIONS: dict[str, tuple] = {  # the right function, made-up arguments, and which need care
    "1.2": (entropy, lambda dice: (some_branches(dice)[0],), lambda counts: 0 in counts),
    "1.3": (gain, lambda dice: (some_branches(dice),)),
    "2.2": (gain_ratio, lambda dice: (some_branches(dice),), lambda branches: len(branches) == 1),
    "3.2": (best_cut, some_column),
    "4.2": (classify,),
    "5.2": (discounted_gain, lambda dice: (some_branches(dice), dice.randint(9))),
    "6.2": (estimate_errors, lambda d: (d.randint(16, 99), d.randint(9)), lambda n, e: e == 0),
    "8.2": (bounds, some_tests, lambda tests: len(dict(tests)) == 1),
    "9.2": (lambda train, test: sum(row in train for row in test) / len(test), some_rows),
}
EXERCISES: dict[str, Any] = {
    **{name: Number(**entry) for name, entry in ANSWERS["numbers"].items()},
    **{name: Choice(**entry) for name, entry in ANSWERS["choices"].items()},
    **{name: Code(ANSWERS["functions"][name], SLIPS, *rest) for name, rest in FUNCTIONS.items()},
    "7.2": Folds(),
}
