"""The settings of the algorithm, checked once."""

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


@dataclass(frozen=True)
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

    def __post_init__(self) -> None:
        if not (isinstance(self.confidence, Real) and 1e-7 <= float(self.confidence) <= 0.5):
            self.refuse("confidence", "a number from 0.0000001 to 0.5 (smaller prunes harder)")
        if not is_count(self.min_cases, 1):
            self.refuse("min_cases", "a whole number, 1 or more")
        if self.max_depth is not None and not is_count(self.max_depth, 0):
            self.refuse("max_depth", "None or a whole number, 0 or more")
        if self.criterion not in ("gain_ratio", "gain"):
            self.refuse("criterion", "'gain_ratio' or 'gain'")
        for switch in ("prune", "subtree_raising", "mdl_correction", "midpoint_thresholds"):
            if not isinstance(getattr(self, switch), bool | np.bool_):
                self.refuse(switch, "True or False")

    def settings(self) -> Settings:
        """As the algorithm takes them. J48 holds the confidence in 32 bits, so we do too."""
        confidence = np.float32(self.confidence)
        return Settings(
            min_cases=float(self.min_cases),
            max_depth=int(min(DEEPEST + 1, np.inf if self.max_depth is None else self.max_depth)),
            by_ratio=self.criterion == "gain_ratio",
            mdl_correction=bool(self.mdl_correction),
            subtree_raising=bool(self.subtree_raising),
            confidence=float(confidence),
            z=NormalDist().inv_cdf(float(np.float32(1) - confidence)),
        )

    def refuse(self, name: str, wanted: str) -> None:
        raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")
