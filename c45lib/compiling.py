"""How the algorithm is handed to numba, and its machine code kept on disk."""

import hashlib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload

from .display import Notice

Function = TypeVar("Function", bound=Callable[..., Any])

# numba only notices edits to a cached function's own file. Naming the cache after all of
# the algorithm's source makes an edited formula take effect in every function that calls it.
SOURCES = sorted(Path(__file__).with_name("algorithm").glob("*.py"))
DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in SOURCES)).hexdigest()[:12]
CACHED: list[Any] = []
COMPILING = Notice()


def formula(function: Function) -> Function:
    """Leave `function` as plain Python, but let compiled functions take it into their own code."""

    @overload(function, jit_options={"forceinline": True, "error_model": "numpy"}, strict=False)
    def when_compiling(*types: Any) -> Function:
        if not COMPILING.text:
            COMPILING.show("c45lib is compiling, for up to 15 seconds. It keeps the result.")
        return function

    return function


def compiled(function: Function) -> Function:
    """Compile `function` on first use. It lets other threads run."""
    function.__qualname__ += f"_{DIGEST}"
    try:
        CACHED.append(numba.njit(function, nogil=True, error_model="numpy", cache=True))
    except RuntimeError:  # neither the install nor the home folder can be written to
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))
    return cast(Function, CACHED[-1])


def mending_cache(function: Function) -> Function:
    """For calls into compiled code: if a file of the cache is damaged, compile afresh."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except (UnpicklingError, EOFError):
            for dispatcher in CACHED:
                dispatcher.recompile()  # which discards its files
            return function(*arguments)
        finally:
            COMPILING.show("")

    return cast(Function, call)
