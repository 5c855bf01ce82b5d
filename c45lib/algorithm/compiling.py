"""The decorators that hand the loops over cases to numba."""

import hashlib
import inspect
from collections.abc import Callable
from functools import partial, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import is_jitted, register_jitable

from ..progress import Notice

Function = TypeVar("Function", bound=Callable[..., Any])

# numba only notices edits to a cached function's own file. Naming the cache after all of
# the algorithm's source makes an edited formula take effect in every function that calls it.
SOURCE_DIGEST = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
).hexdigest()[:12]
OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
SIMPLE_TYPES: dict[type, Any] = {int: numba.int64, float: numba.float64, bool: numba.boolean}
int64: Any = np.int64  # passing one type of integer at every call compiles a function just once
PER_NODE: list[tuple[Any, Any, tuple[Any, ...]]] = []


def formula(function: Function) -> Function:
    """Leave `function` as plain Python, but let compiled functions call it too."""
    return cast(Function, register_jitable(_nrt=False, forceinline=True, **OPTIONS)(function))


def compiled(function: Function, allocates: bool = False) -> Function:
    """Compile `function` on first use, and keep the machine code on disk."""
    function.__qualname__ += f"_{SOURCE_DIGEST}"
    options: dict[str, Any] = {**OPTIONS, "_nrt": allocates}
    try:
        return cast(Function, numba.njit(function, cache=True, **options))
    except RuntimeError:  # neither the install nor the home folder can be written to
        return cast(Function, numba.njit(function, **options))


def allocating(function: Function) -> Function:
    """`compiled`, for a function that makes an array or a list.

    Only these count references to arrays, which is slow beside the work at a small node.
    """
    return compiled(function, allocates=True)


def per_node(function: Function) -> Function:
    """`compiled`, for a function that Python calls at every node.

    Its annotations settle its types, which spares each call numba's own look at the
    arguments. That look takes longer than most nodes do.
    """
    hints = [parameter.annotation for parameter in inspect.signature(function).parameters.values()]
    signature = tuple(SIMPLE_TYPES.get(hint) or hint._numba_type_ for hint in hints)
    dispatcher: Any = function if is_jitted(function) else compiled(function)

    def first_call(*arguments: Any) -> Any:
        # All are compiled at once, so that the first fit is the only one that has to wait.
        # Each partial is then pointed straight at its machine code.
        for other, other_dispatcher, types in PER_NODE:
            other.__setstate__((other_dispatcher.compile(types), (), {}, vars(other)))
        return call(*arguments)

    call = update_wrapper(partial(first_call), dispatcher.py_func)
    PER_NODE.append((call, dispatcher, signature))
    return cast(Function, call)


class CompileNotice(event.Listener):
    """Explains the pause the first time that one of these functions has to be compiled."""

    shown = False

    def on_start(self, compiling: Any) -> None:
        is_ours = compiling.data["dispatcher"].py_func.__qualname__.endswith(SOURCE_DIGEST)
        if is_ours and not self.shown:
            self.shown = True
            Notice().show("c45lib is compiling its loops: up to 15 seconds, once only.", end="\n")

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", CompileNotice())
