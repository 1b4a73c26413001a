"""Each test fails when numba changes something private that the engine relies on."""

import re
from pathlib import Path

import llvmlite.binding
import numba
import numpy as np
import pytest

from solvitaire.engine.runtime import numba_internals
from solvitaire.engine.runtime.intrinsics import call, copy, prefetch, wipe
from solvitaire.engine.runtime.jit import BARE, address_of, blank, outlined, record

PAIR = record(first=np.int64, second=np.int64)


def code_of(function):
    (code,) = function.inspect_llvm().values()
    return code


def test_no_other_file_reaches_into_numba():
    sources = Path(numba_internals.__file__).parents[2].rglob("*.py")
    pattern = re.compile(r"numba\.(core|np|cpython|misc)\b")
    assert [file.name for file in sources if pattern.search(file.read_text("utf-8"))] == [
        "numba_internals.py"
    ]


def test_reference_counts_are_off():
    usual, bare = (numba.njit(**options)(lambda items: items[1:][0]) for options in ({}, BARE))
    for function in (usual, bare):
        function.compile("(int64[::1],)")
    assert "NRT_" in code_of(usual)
    assert "NRT_" not in code_of(bare)


def test_a_helper_has_no_wrappers():
    usual, helper = numba.njit(lambda number: number), outlined(lambda number: number)
    for function in (usual, helper):
        function.compile("(int64,)")
    for wrapper in ("@_ZN7cpython", "@cfunc."):
        assert wrapper in code_of(usual)
        assert wrapper not in code_of(helper)


def test_a_helper_is_compiled_once_for_all_integers():
    double = outlined(lambda number: 2 * number)
    assert numba.njit(lambda small: double(1) + double(2) + double(small))(np.int8(100)) == 206
    assert double.signatures == [(numba.int64,)]


def test_compiled_code_is_named_after_a_records_fields():
    function = numba.njit(**BARE)(lambda pair: pair.first)
    function(blank(PAIR))
    name, _ = numba.from_dtype(PAIR).mangling_args
    assert re.fullmatch("R[0-9a-f]{12}", name)
    assert name in code_of(function)
    assert name != numba.from_dtype(record(first=np.int64, other=np.int64)).mangling_args[0]


def test_the_processor_is_named():
    triple, name, _features = numba_internals.processor()
    assert triple == llvmlite.binding.get_process_triple()
    assert name == (numba.config.CPU_NAME or llvmlite.binding.get_host_cpu_name())


def test_intrinsics_copy_and_wipe_records():
    @numba.njit(**BARE)
    def move(pairs):
        prefetch(pairs[0])
        copy(pairs[1], pairs[0])
        wipe(pairs[0])

    pairs = np.array([(1, 2), (3, 4), (5, 6)], PAIR)
    move(pairs)
    assert pairs.tolist() == [(0, 0), (1, 2), (5, 6)]


def test_a_dispatcher_saves_to_our_cache_and_loads_from_it():
    files = {}
    first, second = (numba.njit(**BARE)(lambda number: number + 1) for _ in range(2))
    for function in (first, second):
        numba_internals.replace_cache(function, files.get, files.__setitem__)
        assert function(1) == 2
    assert (len(files), first.stats.cache_hits.total(), second.stats.cache_hits.total()) == (1, 0, 1)


def test_code_that_holds_an_address_is_not_saved():
    too_large_to_embed = np.zeros(1 << 20)
    function = numba.njit(**BARE)(lambda place: too_large_to_embed[place])
    numba_internals.replace_cache(function, {}.get, {}.__setitem__)
    with pytest.raises(TypeError, match="cannot be cached"):
        function(0)


def test_a_helper_gets_no_machine_code_of_its_own_and_serves_any_caller():
    double = outlined(lambda number: 2 * number)
    quadruple = outlined(lambda number: double(double(number)))
    ours, usual = (numba.njit(**BARE)(lambda number: quadruple(number) + 1) for _ in range(2))
    numba_internals.optimise_helpers_once(ours)
    assert ours(3) == usual(3) == 13
    (compiled,) = quadruple.overloads.values()
    assert compiled.library.is_helper and not compiled.library._compiled
    assert not any(hasattr(compiled.library, "is_helper") for compiled in usual.overloads.values())


def test_only_the_first_call_goes_through_the_loading_wrapper():
    function, seen = numba.njit(**BARE)(lambda number: number + 1), []
    numba_internals.around_loading(function, lambda types, load: seen.append(types) or load())
    assert (function(1), function(2), seen) == (2, 3, [(numba.int64,)])


def test_a_kernel_calls_another_by_its_address_and_passes_on_its_exception():
    @numba.njit(**BARE)
    def callee(pair, numbers, nothing, flag):
        if flag:
            raise ValueError("refused")
        return pair.first + numbers[1]

    caller = numba.njit(**BARE)(
        lambda address, pair, numbers, flag: call(address, (pair, numbers[1:], None, flag))
    )
    pair, numbers = np.array([(1, 2)], PAIR)[0], np.array([10, 20, 30])
    address = address_of(callee, pair, numbers, None, True)
    assert caller(address, pair, numbers, False) == 31
    with pytest.raises(ValueError, match="refused"):
        caller(address, pair, numbers, True)
