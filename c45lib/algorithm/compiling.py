"""The decorators that hand the loops over cases to numba."""

import hashlib
import inspect
from collections.abc import Callable
from functools import partial, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic, is_jitted, register_jitable
from numpy.typing import NDArray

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
    """Leave `function` as plain Python, but let compiled functions call it too.

    Counting references to arrays costs more than a small formula does, so it is left out
    unless the function takes a tree or returns an array. Without it, no array can be made.
    """
    hints = function.__annotations__
    counts_references = "tree" in hints or hints["return"] is NDArray
    return cast(Function, register_jitable(_nrt=counts_references, **OPTIONS)(function))


def compiled(function: Function) -> Function:
    """Compile `function` on first use, and keep the machine code on disk."""
    function.__qualname__ += f"_{SOURCE_DIGEST}"
    try:
        return cast(Function, numba.njit(function, cache=True, **OPTIONS))
    except RuntimeError:  # neither the install nor the home folder can be written to
        return cast(Function, numba.njit(function, **OPTIONS))


def per_node(function: Function) -> Function:
    """`compiled`, for a function that Python calls at every node.

    Its annotations settle its types, which spares each call numba's own look at the
    arguments. That look takes longer than most nodes do.
    """
    parameters = inspect.signature(function).parameters.values()
    signature = tuple(SIMPLE_TYPES[parameter.annotation] for parameter in parameters)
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


@cast(Any, intrinsic)
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Tell the processor that `array[index]` will be read soon. Compiled code only."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        position = context.cast(builder, arguments[1], index, numba.intp)
        address = builder.bitcast(builder.gep(data, [position]), cgutils.voidptr_t)
        hints = [cgutils.int32_t(hint) for hint in (0, 3, 1)]  # to read, to keep, as data
        kind = ir.FunctionType(ir.VoidType(), [part.type for part in (address, *hints)])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *hints])

    return numba.void(array, index), emit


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
