"""The settings of the algorithm, checked once."""

from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

import numpy as np

from .algorithm.estimating import confidence_and_z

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
    # Worked out from those above, since every node asks for them.
    by_ratio: bool = field(init=False, repr=False)
    pessimism: tuple[float, float] = field(init=False, repr=False)  # as `estimate` takes them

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
        object.__setattr__(self, "by_ratio", self.criterion == "gain_ratio")
        object.__setattr__(self, "pessimism", confidence_and_z(self.confidence))

    def refuse(self, name: str, wanted: str) -> None:
        raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")
