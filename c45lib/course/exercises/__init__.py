"""Checks for the lessons' exercises. A check gives a hint, never the answer."""

from typing import Any

import numpy as np

from ...display import Text
from ...steps.scoring import candidate_thresholds, entropy, estimate_errors, gain, gain_ratio
from ..stages import STAGES
from .kinds import ANSWERS, HINTS, Choice, Code, Number, Trials, call_text, judge_function, verdict


def check(exercise: str, answer: Any) -> Text:
    """Say whether an answer is right and, if it shows a common slip, which."""
    if str(exercise) not in EXERCISES:
        raise ValueError(f"There is no exercise {exercise!r}. They are {sorted(EXERCISES)}.")
    return Text(f"{exercise}: {verdict(EXERCISES[str(exercise)], answer)}")


def class_entropy(branches: Any) -> float:
    return entropy(np.sum(branches, axis=0))


def best_cut(values: list, classes: list, column: str = "threshold") -> float | None:
    """None unless one cut is clearly the best."""
    cuts = candidate_thresholds(values, classes)
    best = cuts.loc[cuts["gain"] > cuts["gain"].max() - 0.02, column]
    return best.item() if len(best) == 1 else None


def without_half(n: float, errors: float, z: float = 0.6745) -> float:
    limit = (errors + z**2 / 2 + z * np.sqrt(errors * (1 - errors / n) + z**2 / 4)) / (n + z**2)
    return n * limit if errors else estimate_errors(n, 0)


def bounds(tests: list, low: Any = max, high: Any = min) -> tuple[float, float]:
    return (
        low((threshold for sign, threshold in tests if sign == ">"), default=-np.inf),
        high((threshold for sign, threshold in tests if sign == "<="), default=np.inf),
    )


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
    "no_half": without_half,
    "loosest": lambda tests: bounds(tests, low=min, high=max),
    "count": lambda train, test: sum(row in train for row in test),
}
FUNCTIONS: dict[str, tuple] = {  # the right function, and which inputs need special care
    "1.2": (entropy, lambda counts: 0 in counts),
    "1.3": (gain,),
    "2.2": (gain_ratio, lambda branches: len(branches) == 1),
    "3.2": (best_cut,),
    "4.2": (lambda day: "no" if day in ANSWERS["functions"]["4.2"]["no"] else "yes",),
    "5.2": (lambda known, unknown: gain(known) * np.sum(known) / (np.sum(known) + unknown),),
    "6.2": (estimate_errors, lambda n, errors: errors == 0),
    "8.2": (bounds, lambda tests: len(dict(tests)) == 1),
    "9.2": (lambda train, test: sum(row in train for row in test) / len(test),),
}
EXERCISES: dict[str, Any] = {
    **{name: Number(**entry) for name, entry in ANSWERS["numbers"].items()},
    **{name: Choice(**entry) for name, entry in ANSWERS["choices"].items()},
    **{name: Code(ANSWERS["functions"][name], SLIPS, *rest) for name, rest in FUNCTIONS.items()},
    "7.2": Folds(),
    **STAGES,
}
