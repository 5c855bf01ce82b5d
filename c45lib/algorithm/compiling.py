"""Two decorators that hand the loops over cases to numba."""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# numba only notices edits to a cached function's own file. Naming the cache after all of
# the algorithm's source makes an edited formula take effect in every function that calls it.
SOURCE_DIGEST = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
).hexdigest()[:12]


def compiled(function: Function) -> Function:
    """Compile `function` on first use, and keep the machine code on disk."""
    function.__qualname__ += f"_{SOURCE_DIGEST}"
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(Function, numba.njit(function, cache=True, **options))
    except RuntimeError:  # neither the install nor the home folder can be written to
        return cast(Function, numba.njit(function, **options))


def formula(function: Function) -> Function:
    """Leave `function` as plain Python, but let compiled functions call it too."""
    return cast(Function, register_jitable(error_model="numpy", forceinline=True)(function))


class CompileNotice(event.Listener):
    """Explains the pause the first time that one of these functions has to be compiled."""

    shown = False

    def on_start(self, compiling: Any) -> None:
        if not self.shown and compiling.data["dispatcher"].py_func.__qualname__.endswith(
            SOURCE_DIGEST
        ):
            self.shown = True
            print("c45lib is compiling its loops: a few seconds, once only.", file=sys.stderr)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", CompileNotice())
