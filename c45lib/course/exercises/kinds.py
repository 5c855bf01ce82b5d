"""The kinds of exercise: a number, a choice, a function, and a function that makes folds."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from c45lib.folds import make_folds

CORRECT = "Correct."
NOT_ATTEMPTED = "Not attempted yet. Replace the ... with your answer, and run the cell again."
CLOSE = "That is close. Keep more digits as you go, and round only at the end."
NEEDS_FUNCTION = "Pass the function itself, without brackets after its name."
NO_RETURN = "Not yet. Your function returns nothing. Does it end with `return`?"


def is_blank(answer: Any) -> bool:
    return answer is ... or answer is None


def agrees(got: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, str):
        return isinstance(got, str) and got == expected
    try:
        return np.shape(got) == np.shape(expected) and np.allclose(got, expected, 0, tolerance)
    except (TypeError, ValueError):
        return False


@dataclass
class Number:
    right: float
    nudge: str  # for a mistake that is none of the slips
    slips: dict[float, str]
    tolerance: float = 0.006  # two decimals will do

    def judge(self, answer: Any) -> str:
        if not isinstance(answer, Real):
            return "The answer is a number, such as 0.25, with no quotes around it."
        if agrees(answer, self.right, self.tolerance):
            return CORRECT
        if agrees(float(answer) / 100, self.right, self.tolerance):
            return "Not yet. Give it as a fraction, not a percentage."
        hints = (hint for slip, hint in self.slips.items() if agrees(answer, slip, self.tolerance))
        close = agrees(answer, self.right, 3 * self.tolerance)
        return f"Not yet. {next(hints, CLOSE if close else self.nudge)}"


@dataclass
class Choice:
    right: str
    hints: dict[str, str]

    def judge(self, answer: Any) -> str:
        letter = str(answer).strip(" ().").lower()
        if letter == self.right:
            return CORRECT
        if letter in self.hints:
            return f"Not yet. {self.hints[letter]}"
        return f"Answer with a letter in quotes: one of {sorted([self.right, *self.hints])}."


def attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """What the student's function returns, or the exception that it raises."""
    try:
        with np.errstate(all="ignore"):
            return function(*deepcopy(arguments))
    except Exception as error:
        return error


def call_text(function: Callable[..., Any], arguments: tuple[Any, ...], result: Any) -> str:
    call = f"{getattr(function, '__name__', 'function')}({', '.join(map(repr, arguments))})"
    if isinstance(result, Exception):
        return f"{call} raised {type(result).__name__}: {str(result).rstrip('.')}."
    return f"{call} gave {f'{result:.4g}' if isinstance(result, float) else result}."


@dataclass
class Code:
    right: Callable[..., Any]
    inputs: list[tuple[Any, ...]]
    nudge: str
    slips: dict[str, Callable[..., Any]] = field(default_factory=dict)  # by hint
    edge: tuple[Callable[..., bool], str] | None = None  # inputs that need special care, and why

    def judge(self, answer: Any) -> str:
        if not callable(answer):
            return NEEDS_FUNCTION
        results = [(arguments, attempt(answer, arguments)) for arguments in self.inputs]
        if all(result is ... for _, result in results):
            return NOT_ATTEMPTED
        if all(result is None for _, result in results):
            return NO_RETURN
        wrong = [
            (given, got) for given, got in results if not agrees(got, self.right(*given), 1e-3)
        ]
        if not wrong:
            return f"{CORRECT} It gives the right result for all {len(results)} inputs."
        usual = [(given, got) for given, got in results if not (self.edge and self.edge[0](*given))]
        for hint, slip in self.slips.items():
            if all(agrees(got, slip(*given), 1e-3) for given, got in usual):
                return f"Not yet. {hint}"
        given, got = wrong[0]
        at_edge = self.edge and all(self.edge[0](*given) for given, _ in wrong)
        hint = self.edge[1] if self.edge and at_edge else self.nudge
        return f"Not yet. {call_text(answer, given, got)}\n{hint}"


class Folds:
    """Many divisions are right, so this one checks what all of them have in common."""

    inputs = [(6, 3), (10, 4), (7, 7), (23, 10)]

    def judge(self, answer: Any) -> str:
        if not callable(answer):
            return NEEDS_FUNCTION
        for n, k in self.inputs:
            result = attempt(answer, (n, k))
            if is_blank(result):
                return NOT_ATTEMPTED if result is ... else NO_RETURN
            if isinstance(result, Exception):
                return f"Not yet. {call_text(answer, (n, k), result)}"
            try:
                rounds = [
                    (sorted(map(int, train)), sorted(map(int, test))) for train, test in result
                ]
            except (TypeError, ValueError):
                return "Not yet. Return a list of (train, test) pairs, each a list of row numbers."
            if fault := self.fault(rounds, n, k):
                return f"Not yet. With {n} rows and k={k}, {fault}"
        return f"{CORRECT} Its folds are as even as the library's on all {len(self.inputs)} inputs."

    def fault(self, rounds: list[tuple[list[int], list[int]]], n: int, k: int) -> str | None:
        if len(rounds) != k:
            return f"you made {len(rounds)} rounds. Each fold has one."
        if any(set(train) & set(test) for train, test in rounds):
            return "some test cases are in the training rows too. The tree would have seen them."
        if sorted(row for train, _ in rounds for row in train) == list(range(n)):
            return "the pairs are the wrong way round. The training rows come first."
        if sorted(row for _, test in rounds for row in test) != list(range(n)):
            return "not every row is tested exactly once. Where do the leftover rows go?"
        if any(sorted(train + test) != list(range(n)) for train, test in rounds):
            return "a round does not train on all the rows outside its test fold."
        sizes = np.bincount(make_folds([0] * n, k))
        if sorted(len(test) for _, test in rounds) != sorted(sizes):
            return "the folds differ in size by more than one row. Deal the rows out like cards."
        return None
