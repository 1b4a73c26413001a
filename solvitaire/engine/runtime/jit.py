"""How kernels are compiled, and the records that they work on.

A kernel allocates nothing and counts no references. Its data are numpy records, which numba passes as
bare pointers. All their fields are signed, because numba makes a float of signed mixed with unsigned.
"""

import hashlib
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import serialize, types
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.types.misc import unliteral

from solvitaire.engine.runtime import cache

F = TypeVar("F", bound=Callable[..., Any])

Record = Any
"""A numpy record. Kernels write `board.length`, and Python `board["length"]`."""
Array = Any

BARE = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINED = BARE | {"forceinline": True}

# numba names compiled code after a number that it gives each record type as it meets it. Code cached by
# two processes could then share a name, and one game would run another's.
types.Record.mangling_args = property(  # type: ignore[method-assign, assignment]
    lambda self: ("R" + hashlib.sha256(self.name.encode()).hexdigest()[:12], ())
)


def inlined(function: F) -> F:
    """Compiles a helper for kernels. Python cannot call it."""
    return _helper(function, INLINED)


def outlined(function: F) -> F:
    """As `inlined`, for a helper too large to copy into each of its callers."""
    return _helper(function, BARE)


def _helper(function: F, options: dict[str, Any]) -> F:
    """Every integer argument becomes an int64. Otherwise each constant would get a compilation of its own."""
    helper = numba.njit(no_cpython_wrapper=True, **options)(function)
    resolve = helper.get_call_template

    def widened(kind: Any) -> Any:
        return types.int64 if isinstance(kind, types.Integer) else unliteral(kind)

    helper.get_call_template = lambda args, kwargs: resolve(tuple(map(widened, args)), kwargs)
    return cast(F, helper)


def kernel(function: F) -> F:
    """Compiles a function for Python to call. It releases the GIL, and is cached on disk."""
    compiled = numba.njit(nogil=True, **BARE)(function)
    compiled._cache = _KernelCache(f"{function.__module__}.{function.__qualname__}")
    return cast(F, compiled)


class _KernelCache(NullCache):  # type: ignore[misc]
    """What a numba dispatcher asks of its cache, answered from ours."""

    def __init__(self, kernel_name: str) -> None:
        self._kernel_name = kernel_name

    def load_overload(self, signature: Any, context: Any) -> Any:
        code = cache.load(self._file_name(signature))
        return code and CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._kernel_name} holds an address of this process, so it cannot be cached")
        cache.save(self._file_name(signature), serialize.dumps(compiled._reduce()))

    def _file_name(self, signature: Any) -> str:
        digest = hashlib.sha256(f"{self._kernel_name} {signature}".encode()).hexdigest()[:16]
        return f"{self._kernel_name.rpartition('.')[2]}-{digest}.kernel"


def record(**fields: Any) -> np.dtype[np.void]:
    """A record type. A field is a numpy type, another record type, or `(type, shape)`."""
    return np.dtype(list(fields.items()), align=True)


def blank(layout: np.dtype[np.void]) -> Record:
    """A record of zeros. np.zeros would be slow to look through the fields."""
    return np.frombuffer(bytearray(layout.itemsize), layout)[0]
