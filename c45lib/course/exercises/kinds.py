"""How a number, a choice and a function are judged. answers.toml has the figures and hints."""

import tomllib
from ast import literal_eval
from collections.abc import Callable
from copy import deepcopy
from cProfile import Profile
from dataclasses import dataclass
from math import isclose
from pathlib import Path
from typing import Any

import numpy as np

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text(encoding="utf-8"))
HINTS = ANSWERS["hints"]
CORRECT = "Correct."
NOT_ATTEMPTED = "Not attempted yet. Replace the ... with your answer, and run the cell again."
TWO_DECIMALS = 0.0055  # the most that rounding to two decimals moves a right result

Trials = list[tuple[tuple, Any]]  # each call's arguments, and its result or exception


def verdict(exercise: Any, answer: Any) -> str:
    return NOT_ATTEMPTED if answer is ... or answer is None else exercise.judge(answer)


def plain(value: Any) -> Any:
    """Python's own form of a value. An array or Series of one item is that item."""
    value = np.asarray(value).squeeze().tolist() if hasattr(value, "__array__") else value
    value = list(value) if isinstance(value, tuple) else value
    return float(value) if hasattr(value, "__float__") else value


def agrees(got: Any, expected: Any, tolerance: float = 0.001) -> bool:
    """Is it the expected text in any letter case, or the expected numbers, perhaps rounded?"""
    got = plain(got)
    if isinstance(expected, str):
        return isinstance(got, str) and got.strip().lower() == expected.lower()
    if isinstance(expected, tuple):
        as_many = isinstance(got, list) and len(got) == len(expected)
        return as_many and all(map(agrees, got, expected, [tolerance] * len(got)))
    if isinstance(got, float) and isclose(got, round(got, 2), abs_tol=1e-6):
        tolerance = max(tolerance, TWO_DECIMALS)
    return isinstance(got, float) and isclose(got, expected, abs_tol=tolerance)


@dataclass
class Number:
    right: float
    nudge: str  # for a mistake that is none of the slips
    slips: dict[str, float]  # by the name of their hint
    tolerance: float = 0.006  # two decimals will do

    def judge(self, answer: Any) -> str:
        if not isinstance(plain(answer), float):
            return HINTS["needs_number"]
        if agrees(answer, self.right, self.tolerance):
            return CORRECT
        slips = [name for name, slip in self.slips.items() if agrees(answer, slip, self.tolerance)]
        if agrees(plain(answer) / 100, self.right, self.tolerance):
            slips.append("percentage")
        return f"Not yet. {HINTS[slips[0]] if len(slips) == 1 else self.nudge}"


@dataclass
class Choice:
    right: str
    hints: dict[str, str]

    def judge(self, answer: Any) -> str:
        letter = str(answer).strip(" ().").lower()
        if letter in self.hints:
            return f"Not yet. {self.hints[letter]}"
        return CORRECT if letter == self.right else HINTS["needs_letter"]


def attempt(function: Callable, arguments: tuple) -> Any:
    """What the student's function returns, or the exception that it raises."""
    try:
        with np.errstate(all="ignore"):
            return function(*deepcopy(arguments))
    except Exception as error:
        return error


def call_text(function: Callable, arguments: tuple, result: Any) -> str:
    call = f"{getattr(function, '__name__', 'function')}({', '.join(map(repr, arguments))})"
    if isinstance(result, Exception):
        return f"{call} raised {type(result).__name__}: {str(result).rstrip('.')}."
    return f"{call} gave {f'{result:.5g}' if isinstance(result, float) else repr(result)}."


def judge_function(answer: Any, inputs: list[tuple], find_fault: Callable[..., str | None]) -> str:
    """Call a function on each input. `find_fault` gets it and the trials, and says what's wrong."""
    if not callable(answer):
        return HINTS["needs_function"]
    trials = [(given, attempt(answer, given)) for given in inputs]
    if all(got is ... for _, got in trials):
        return NOT_ATTEMPTED
    fault = HINTS["no_return"] if all(r is None for _, r in trials) else find_fault(answer, trials)
    return f"Not yet. {fault}" if fault else f"{CORRECT} It is right on all {len(trials)} inputs."


def varied(value: Any, dice: np.random.RandomState) -> Any:
    """A copy in which each number but zero has grown by 0, 1 or 2."""
    if isinstance(value, list | tuple):
        return type(value)(varied(item, dice) for item in value)
    return value + dice.randint(3) if value and isinstance(value, int | float) else value


@dataclass
class Code:
    entry: dict[str, Any]  # from answers.toml
    slips: dict[str, Callable]
    right: Callable  # gives None for an input that has no one right result
    is_edge: Callable[..., bool] = lambda *given: False  # an input that needs special care

    def judge(self, answer: Any) -> str:
        chosen = [literal_eval(f"({text},)") for text in self.entry["inputs"]]
        inputs = chosen + varied(chosen * 12, np.random.RandomState(0))
        fair = {repr(given): given for given in inputs if self.right(*given) is not None}
        return judge_function(answer, list(fair.values()), self.fault)

    def fault(self, answer: Callable, trials: Trials) -> str | None:
        wrong = [(given, got) for given, got in trials if not agrees(got, self.right(*given))]
        if wrong:
            return f"{call_text(answer, *wrong[0])}\n{self.hint(trials, wrong)}".strip()
        with Profile() as profile:
            attempt(answer, trials[0][0])
        borrowed = any(call.code is self.right.__code__ for call in profile.getstats())
        return HINTS["borrowed"] if borrowed else None

    def hint(self, trials: Trials, wrong: Trials) -> str:
        """Name a slip only if it accounts for every ordinary input."""
        if all(agrees(got, self.right(*given), 0.03) for given, got in wrong):
            return HINTS["near"]
        if all(self.is_edge(*given) for given, _ in wrong):
            return self.entry["edge"]
        usual = [(given, got) for given, got in trials if not self.is_edge(*given)]
        for name in self.entry["slips"]:
            if all(agrees(got, self.slips[name](*given)) for given, got in usual):
                return HINTS[name]
        got, kind = plain(wrong[0][1]), type(plain(self.right(*wrong[0][0])))
        hint = self.entry["nudge"] if isinstance(got, kind) else HINTS[kind.__name__]
        return "" if isinstance(got, Exception) else hint
