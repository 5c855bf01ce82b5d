"""The library's own code, as the lessons show it."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from .. import rules
from ..algorithm import entropy, gain_ratio, growing, missing_values, pruning, thresholds
from ..display import Text
from ..folds import deal

MODULES = entropy, gain_ratio, thresholds, growing, missing_values, pruning
LISTINGS: dict[str, Any] = {
    name: function
    for module in MODULES
    for name, function in vars(module).items()
    if getattr(function, "__module__", None) == module.__name__
} | {"deal": deal, "merge_bounds": rules.merge_bounds}


class Source(Text):
    """The text of some functions: coloured in a notebook, plain elsewhere."""

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def show_source(*functions: Callable[..., Any] | str) -> Source:
    """Display each function, less decorators and examples. For a step, that is the code in `fit`.

    A part of the algorithm that is no step of its own goes by name, such as "best_cut".
    """
    parts = []
    for wanted in functions:
        name = wanted if isinstance(wanted, str) else wanted.__name__
        if isinstance(wanted, str) and name not in LISTINGS:
            raise ValueError(f"There is no listing {name!r}. Choose from {[*LISTINGS]}.")
        is_ours = isinstance(wanted, str) or wanted.__module__.startswith("c45lib.steps")
        function: Any = LISTINGS.get(name, wanted) if is_ours else wanted
        code = re.sub(r"\A(@.*\n)+", "", inspect.getsource(inspect.unwrap(function)))
        parts.append(re.sub(r'\n\n +>>> .*?"""', '"""', code, flags=re.DOTALL).strip())
    return Source("\n\n".join(parts))
