"""How kernels are compiled, and the records that they work on.

A kernel allocates nothing and counts no references. Its data are numpy records, which numba passes as
bare pointers. All their fields are signed, because numba makes a float of signed mixed with unsigned.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np

from solvitaire.engine.runtime import cache, numba_internals

F = TypeVar("F", bound=Callable[..., Any])

Record = Any
"""A numpy record. Kernels write `board.length`, and Python `board["length"]`."""
Array = Any

BARE: dict[str, Any] = (
    {"error_model": "numpy"} | numba_internals.NO_REFERENCE_COUNTS | numba_internals.NO_C_WRAPPER
)
INLINED = BARE | {"forceinline": True}

Load = Callable[[Callable[[], None]], Any]
"""Loads a kernel. If it is not in the cache, this first calls its argument, and then compiles it."""
loader: ContextVar[Callable[[Load], Any]] = ContextVar("loader", default=lambda load: load(lambda: None))
"""A kernel loads at its first call. Set this to choose how the calling thread waits for that."""


def inlined(function: F) -> F:
    """Compiles a helper for kernels. Python cannot call it."""
    return _helper(function, INLINED)


def outlined(function: F) -> F:
    """As `inlined`, for a helper too large to copy into each of its callers."""
    return _helper(function, BARE)


def _helper(function: F, options: dict[str, Any]) -> F:
    helper = numba.njit(**options, **numba_internals.NO_PYTHON_WRAPPER)(function)
    numba_internals.widen_integer_arguments(helper)
    return cast(F, helper)


def kernel(function: F) -> F:
    """Compiles a function for Python to call. It releases the GIL, and is cached on disk."""
    compiled = numba.njit(nogil=True, **BARE)(function)
    name = partial(cache.file_name, function)

    def load(signature: Any, load_or_compile: Callable[[], Any], on_compile: Callable[[], None]) -> Any:
        with cache.compiling(name(signature), on_compile):
            return load_or_compile()

    numba_internals.optimise_helpers_once(compiled)
    numba_internals.replace_cache(
        compiled, lambda types: cache.load(name(types)), lambda types, code: cache.save(name(types), code)
    )
    numba_internals.around_loading(compiled, lambda *call: loader.get()(partial(load, *call)))
    return cast(F, compiled)


def record(**fields: Any) -> np.dtype[np.void]:
    """A record type. A field is a numpy type, another record type, or `(type, shape)`."""
    return np.dtype(list(fields.items()), align=True)


def blank(layout: np.dtype[np.void]) -> Record:
    """A record of zeros. np.zeros would be slow to look through the fields."""
    return np.frombuffer(bytearray(layout.itemsize), layout)[0]


def copy_record(target: Record, source: Record) -> None:
    """Between two that `blank` made."""
    target.base.view(np.uint8)[:] = source.base.view(np.uint8)


def address_of(function: Callable[..., int | None], *arguments: Any) -> int:
    """Loads a kernel for arguments of these types, so that another kernel can `call` it."""
    return numba_internals.native_address(function, tuple(map(numba.typeof, arguments)))
