"""Machine instructions that numba has no name for."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.engine.runtime.numba_internals import call_native, declare_function, memcpy, memset

_WORD, _BYTES = ir.IntType(64), ir.IntType(8).as_pointer()
_FALSE = ir.Constant(ir.IntType(1), 0)


def _on_a_word(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typer(typing_context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typer))


count_bits = _on_a_word(lambda builder, word: builder.ctpop(word))
lowest_bit = _on_a_word(lambda builder, word: builder.cttz(word, _FALSE))
"""The place of the lowest set bit, or 64 if there is none."""
highest_bit = _on_a_word(lambda builder, word: builder.sub(_WORD(63), builder.ctlz(word, _FALSE)))
"""The place of the highest set bit, or -1 if there is none."""


@inlined
def mix(word: int) -> int:
    """Scatters the bits of a word. No two words give the same result, so an exact key stays exact."""
    bits = np.uint64(word)
    bits = (bits ^ bits >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(bits ^ bits >> np.uint64(32))  # type: ignore[return-value]


def _on_a_record(result: Any, emit: Callable[[Any, Any, int], Any]) -> Callable[[Record], Any]:
    def typer(typing_context: Any, item: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            value = emit(builder, builder.bitcast(args[0], _BYTES), item.size)
            return context.get_dummy_value() if result is types.void else value

        return result(item), generate

    return cast(Callable[[Record], Any], intrinsic(typer))


def _try_lock(builder: Any, address: Any, size: int) -> Any:
    before = builder.atomic_rmw("xchg", builder.bitcast(address, _WORD.as_pointer()), _WORD(1), "acquire")
    return builder.icmp_signed("==", before, _WORD(0))


def _unlock(builder: Any, address: Any, size: int) -> None:
    builder.store_atomic(_WORD(0), builder.bitcast(address, _WORD.as_pointer()), "release", 8)


def _prefetch(builder: Any, address: Any, size: int) -> None:
    flag = ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [_BYTES, flag, flag, flag])
    instruction = declare_function(builder.module, signature, "llvm.prefetch.p0")
    builder.call(instruction, [address, flag(0), flag(3), flag(1)])  # Read; every cache level; data.


wipe = _on_a_record(types.void, lambda builder, address, size: memset(builder, address, _WORD(size), 0))
prefetch = _on_a_record(types.void, _prefetch)
try_lock = _on_a_record(types.boolean, _try_lock)
"""A record's lock is its first field, an int64."""
unlock = _on_a_record(types.void, _unlock)


@inlined
def lock(item: Record) -> None:
    while not try_lock(item):
        pass


def _fence(typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.fence("acq_rel")
        return context.get_dummy_value()

    return types.void(), generate


fence = cast(Callable[[], None], intrinsic(_fence))
"""Other threads see what was written before it no later than what is written after."""


def _copy(typing_context: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        memcpy(builder, *(builder.bitcast(arg, _BYTES) for arg in args), _WORD(target.size), 1)
        return context.get_dummy_value()

    return (types.void(target, source), generate) if target == source else None


copy = cast(Callable[[Record, Record], None], intrinsic(_copy))
"""`copy(target, source)`. Assigning one record to another would compile to a move for each byte."""


def _call(typing_context: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = [builder.extract_value(args[1], place) for place in range(len(arguments))]
        return call_native(context, builder, args[0], tuple(arguments), values)

    return types.int64(types.int64, arguments), generate


call = cast(Callable[[int, tuple[Any, ...]], int], intrinsic(_call))
"""`call(address, arguments)` runs a kernel. They must have exactly the types that `address_of` was given."""


def _ticks(typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        counter = declare_function(builder.module, ir.FunctionType(_WORD, []), "llvm.readcyclecounter")
        return builder.call(counter, [])

    return types.int64(), generate


ticks = cast(Callable[[], int], intrinsic(_ticks))
"""The processor's time stamp counter. It runs at a steady rate, which the caller must measure."""
