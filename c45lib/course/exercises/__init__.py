"""Checks for the lessons' exercises. A check gives a hint, never the answer."""

from typing import Any

from ...display import Text
from .catalogue import EXERCISES
from .kinds import verdict


def check(exercise: str, answer: Any) -> Text:
    """Say whether an answer is right and, if it shows a common slip, which.

    >>> check("1.1", ...)
    1.1: Not attempted yet. Replace the ... with your answer, and run the cell again.
    """
    if str(exercise) not in EXERCISES:
        raise ValueError(f"There is no exercise {exercise!r}. They are {sorted(EXERCISES)}.")
    return Text(f"{exercise}: {verdict(EXERCISES[str(exercise)], answer)}")
