"""Every use of numba beyond its public interface, each with its reason.

Each has a test that fails when numba changes it, and pyproject.toml allows only the versions that pass.
"""

import hashlib
import pickle
from collections.abc import Callable
from typing import Any

import numba
from numba.core import cgutils, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.types.misc import unliteral

NO_REFERENCE_COUNTS = {"_nrt": False}
"""Otherwise every array that is passed to a helper costs two atomic operations."""
NO_PYTHON_WRAPPER = {"no_cpython_wrapper": True}
NO_C_WRAPPER = {"no_cfunc_wrapper": True}
"""Wrappers that nothing calls would take time to compile."""

# numba has no public way for an intrinsic to emit these calls.
memset, memcpy, declare_function = cgutils.memset, cgutils.raw_memcpy, cgutils.get_or_insert_function

# numba names compiled code after a number that it gives each record type as it meets it. Code cached by
# two processes could then share a name, and one game would run another's. So name it after the fields.
numba.types.Record.mangling_args = property(
    lambda self: ("R" + hashlib.sha256(self.name.encode()).hexdigest()[:12], ())
)


def processor() -> tuple[str, ...]:
    """The target triple, CPU name and features that numba compiles for. Code for another may not run."""
    return cpu_target.target_context.codegen().magic_tuple()


def widen_integer_arguments(dispatcher: Any) -> None:
    """Makes each an int64. Otherwise each constant and each width would get a compilation of its own."""
    resolve = dispatcher.get_call_template

    def widened(kind: Any) -> Any:
        return numba.int64 if isinstance(kind, numba.types.Integer) else unliteral(kind)

    dispatcher.get_call_template = lambda args, kwargs: resolve(tuple(map(widened, args)), kwargs)


def replace_cache(
    dispatcher: Any, load: Callable[[str], bytes | None], save: Callable[[str, bytes], None]
) -> None:
    """Keeps compiled code through `load` and `save`, by file name. `cache` says why numba's will not do."""
    name = f"{dispatcher.__module__}.{dispatcher.__qualname__}"

    def file_name(signature: Any) -> str:
        digest = hashlib.sha256(f"{name} {signature}".encode()).hexdigest()[:16]
        return f"{dispatcher.__name__}-{digest}.kernel"

    class Cache(NullCache):  # type: ignore[misc]
        def load_overload(self, signature: Any, context: Any) -> Any:
            code = load(file_name(signature))
            return CompileResult._rebuild(context, *pickle.loads(code)) if code else None

        def save_overload(self, signature: Any, compiled: Any) -> None:
            if compiled.library.has_dynamic_globals:
                raise TypeError(f"{name} holds an address of this process, so it cannot be cached")
            save(file_name(signature), serialize.dumps(compiled._reduce()))

    dispatcher._cache = Cache()
