"""The settings of the algorithm."""

from dataclasses import dataclass
from numbers import Integral, Real
from statistics import NormalDist
from typing import Any

import numpy as np

from .algorithm.parts import Settings

DEEPEST = 500  # leaves half of Python's usual stack to whoever walks the tree
# A textbook's hand calculation: plain gain, midpoints, no penalty, no minimum and no pruning.
TEXTBOOK: dict[str, Any] = {
    "criterion": "gain",
    "min_cases": 1,
    "prune": False,
    "mdl_correction": False,
    "midpoint_thresholds": True,
}


def is_count(value: object, smallest: int) -> bool:
    """Is `value` a whole number, `smallest` or more?"""
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= smallest


SWITCHES = "prune", "subtree_raising", "mdl_correction", "midpoint_thresholds"
RULES: dict[str, Any] = {
    "confidence": (lambda c: isinstance(c, Real) and 1e-7 <= float(c) <= 0.5, "1e-7 to 0.5"),
    "min_cases": (lambda n: is_count(n, 1), "a whole number, 1 or more"),
    "max_depth": (lambda n: n is None or is_count(n, 0), "None or a whole number, 0 or more"),
    "criterion": (lambda name: name in ("gain_ratio", "gain"), "'gain_ratio' or 'gain'"),
} | dict.fromkeys(SWITCHES, (lambda on: isinstance(on, bool | np.bool_), "True or False"))


@dataclass(repr=False, eq=False)
class Options:
    """See `C45Classifier` for what each one means."""

    confidence: float = 0.25
    min_cases: int = 2
    prune: bool = True
    subtree_raising: bool = True
    mdl_correction: bool = True
    midpoint_thresholds: bool = False
    criterion: str = "gain_ratio"
    max_depth: int | None = None

    def settings(self) -> Settings:
        """Checked, and as the algorithm takes them."""
        for name, (is_valid, wanted) in RULES.items():
            if not is_valid(getattr(self, name)):
                raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")
        confidence = np.float32(self.confidence)  # J48 holds it in 32 bits
        return Settings(
            min_cases=float(self.min_cases),
            max_depth=int(min(DEEPEST + 1, np.inf if self.max_depth is None else self.max_depth)),
            by_ratio=self.criterion == "gain_ratio",
            mdl_correction=bool(self.mdl_correction),
            subtree_raising=bool(self.subtree_raising),
            confidence=float(confidence),
            z=NormalDist().inv_cdf(float(np.float32(1) - confidence)),
        )
