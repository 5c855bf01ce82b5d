"""The library's own code, as the lessons show it."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from .. import rules
from ..algorithm import entropy, gain_ratio, growing, missing_values, pruning, thresholds
from ..display import Text
from ..folds import deal

LISTINGS: dict[str, Any] = {"deal": deal, "merge_bounds": rules.merge_bounds}
for module in entropy, gain_ratio, thresholds, growing, missing_values, pruning:
    LISTINGS |= {name: part for name, part in vars(module).items() if hasattr(part, "__code__")}


class Source(Text):
    """The text of some functions: coloured in a notebook, plain elsewhere."""

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def show_source(*functions: Callable[..., Any] | str) -> Source:
    """Display each function, less its decorators. For a step, that is the code in `fit`.

    A part of the algorithm that is no step of its own goes by name, such as "best_cut".
    """
    parts = []
    for wanted in functions:
        if isinstance(wanted, str) and wanted not in LISTINGS:
            raise ValueError(f"There is no listing {wanted!r}. Choose from {[*LISTINGS]}.")
        function = LISTINGS[wanted] if isinstance(wanted, str) else wanted
        if function.__module__.startswith("c45lib.steps"):
            function = LISTINGS.get(function.__name__, function)
        parts.append(re.sub(r"\A(@.*\n)+", "", inspect.getsource(function)).strip())
    return Source("\n\n".join(parts))
