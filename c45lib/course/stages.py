"""The checks of lesson 11, where a student builds C4.5. stages.toml lists their tables."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from traceback import format_exception
from typing import Any

import numpy as np
import pandas as pd

from ..rules import rule_at
from ..steps.nested import as_tree
from ..steps.trees import grow, prune, pruning_steps
from .comparing import compare_trees, describe, first_difference
from .exercises.kinds import Trials, attempt, judge_function


def invent(seed: int, rows: int, noise: float, cuts: bool = True, blanks: Any = 0) -> tuple:
    """A table in which every attribute pushes the class up or down."""
    dice = np.random.RandomState(seed)
    X, push = pd.DataFrame(), dice.normal(0, noise, rows)
    for name, n in [("shape", 4), ("colour", 2), ("maker", 3), ("width", 40), ("mass", 12)]:
        codes = dice.choice(n, rows, p=dice.dirichlet([2] * n))
        if n < 5:
            X[name], push = np.array(list("pqrs"))[codes], push + dice.normal(size=n)[codes]
        elif cuts:
            X[name] = codes / 4 + dice.randint(2, size=rows) * 1e-6  # some too close to cut
            push += dice.normal(0, 2) * (codes > dice.randint(n))
    y = np.digitize(push - push.mean(), [-0.7, 0.7] if seed % 2 else [0])
    return X.mask(dice.rand(*X.shape) < blanks), pd.Series(np.array(["A", "B", "C"])[y])


@dataclass
class Stage:
    result: str  # what the student's function returns: a "test", "tree", "class" or "pruned tree"
    tables: list[list[Any]]

    def judge(self, answer: Any) -> str:
        inputs = tables = [invent(*arguments) for arguments in self.tables]
        if self.result == "class":
            inputs = [(X, y, dict(X.loc[i])) for X, y in tables for i in range(12)]
            inputs += [(X, y, dict.fromkeys(X, "new")) for X, y in tables]
        return judge_function(answer, inputs, self.first_fault)

    def first_fault(self, answer: Any, trials: Trials) -> str | None:
        for given, got in trials:
            if isinstance(got, Exception):
                return "".join(["Your code failed.\n", *format_exception(got, limit=-1)[1:]])
            if fault := attempt(self.fault, (got, *given)):
                return fault if isinstance(fault, str) else f"That is no {self.result}. {fault}"
        return None

    def fault(self, got: Any, X: Any, y: Any, row: Any = None) -> Any:
        if self.result == "class":
            right = "?" if "new" in row.values() else grow(X, y).predict([row])[0]
            return got != right and f"{row} gave {got!r}, and should give {right!r}."
        if self.result == "pruned tree":
            yours, ours = as_tree(got, X, y), prune(grow(X, y), X, y)
            if (path := first_difference(yours, ours)) is None:
                return None
            steps = pruning_steps(grow(X, y), X, y)
            there = steps[steps.pop("node") == (rule_at(ours, path) if path else "the root")]
            said = describe(yours, ours, ours.schema.table(X, y), path)
            return f"{said}\nC4.5's estimates there:\n{there}" if len(there) else said
        if self.result == "test":  # try it as a tree with that one test
            got = {got[0]: dict(pd.crosstab(X[got[0]], y).idxmax(axis=1))} if got else y.mode()[0]
        comparison = compare_trees(got, X, y, max_depth=1 if self.result == "test" else None)
        return not comparison.same and str(comparison)


LISTED = tomllib.loads((files("c45lib.course") / "stages.toml").read_text(encoding="utf-8"))
STAGES = {key: Stage(**entry) for key, entry in LISTED.items()}
