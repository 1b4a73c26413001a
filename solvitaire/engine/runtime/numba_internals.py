"""Every use of numba beyond its public interface, each with its reason.

Each has a test that fails when numba changes it, and pyproject.toml allows only the versions that pass.
"""

import hashlib
import pickle
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numba
from numba.core import cgutils, serialize
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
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


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """One function's code. numba would optimise a helper with all that it calls and emit machine code, and do
    both again for each caller. Here a helper waits as it is, until a function that Python calls links it."""

    is_helper = False

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:  # numba sets up the passes for these too.
                passes, builder = self._codegen._function_pass_manager(opt=1)
                passes.run(function, builder)

    def finalize(self) -> None:
        names = [function.name for function in self._final_module.functions]
        self.is_helper = not any(name.startswith(("_ZN7cpython", "cfunc.")) for name in names)
        if self.is_helper:
            self._finalized = True
        else:
            super().finalize()

    def _get_module_for_linking(self) -> Any:
        if self.is_helper and self._shared_module is None:
            for library in dict.fromkeys(self._linking_libraries):
                self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        return super()._get_module_for_linking()

    def get_pointer_to_function(self, name: str) -> int:
        return 0 if self.is_helper else int(super().get_pointer_to_function(name))

    @property
    def codegen(self) -> Any:
        """numba stores an address through this, in machine code that a helper does not have."""
        return SimpleNamespace(set_env=lambda name, env: None) if self.is_helper else self._codegen


def optimise_helpers_once(dispatcher: Any) -> None:
    """Compiles this function, and all that it calls, with `_Library`. Other numba code is spared."""
    compile_ = dispatcher._compiler.compile

    def compile_whole(arguments: Any, result: Any) -> Any:
        codegen = cpu_target.target_context.codegen()
        with global_compiler_lock:
            usual, codegen._library_class = codegen._library_class, _Library
            try:
                return compile_(arguments, result)
            finally:
                codegen._library_class = usual

    dispatcher._compiler.compile = compile_whole


def around_loading(dispatcher: Any, wrapper: Callable[[Any, Callable[[], Any]], Any]) -> None:
    """The first call with some argument types goes through `wrapper(types, load_or_compile)`."""
    compile_ = dispatcher.compile
    dispatcher.compile = lambda signature: wrapper(signature, lambda: compile_(signature))


def replace_cache(
    dispatcher: Any, load: Callable[[Any], bytes | None], save: Callable[[Any, bytes], None]
) -> None:
    """Keeps compiled code through `load` and `save`, by signature. `cache` says why numba's will not do."""

    class Cache(NullCache):  # type: ignore[misc]
        def load_overload(self, signature: Any, context: Any) -> Any:
            code = load(signature)
            return CompileResult._rebuild(context, *pickle.loads(code)) if code else None

        def save_overload(self, signature: Any, compiled: Any) -> None:
            if compiled.library.has_dynamic_globals:
                raise TypeError(
                    f"{dispatcher.__name__} holds an address of this process, so it cannot be cached"
                )
            save(signature, serialize.dumps(compiled._reduce()))

    dispatcher._cache = Cache()


def native_address(dispatcher: Any, signature: tuple[Any, ...]) -> int:
    """Of the machine code. numba's own ways to call a function would compile it again inside the caller."""
    dispatcher.compile(signature)
    compiled = dispatcher.overloads[signature]
    if compiled.signature.return_type not in (numba.int64, numba.none):
        raise TypeError(f"{dispatcher.__name__} must return an int64 or nothing")
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def call_native(context: Any, builder: Any, address: Any, types: Any, arguments: Any) -> Any:
    """Emits a call to a `native_address` in numba's calling convention, and passes on any exception."""
    convention = context.call_conv
    function = builder.inttoptr(address, convention.get_function_type(numba.int64, types).as_pointer())
    status, result = convention.call_function(builder, function, numba.int64, types, arguments)
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
    return result
