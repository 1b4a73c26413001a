"""The sharded table, alone and shared by threads."""

from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from solvitaire.engine.runtime.hash_table import FULL, NEW, SEEN, SLOTS, usage, visit
from solvitaire.engine.runtime.jit import BARE
from solvitaire.engine.runtime.memory import Memory


@numba.njit(nogil=True, **BARE)
def _visit_each(table, keys, dominance, outcomes):
    for place in range(len(keys)):
        outcomes[place] = visit(table, keys[place], dominance)


def visit_all(table, keys, dominance=0):
    outcomes = np.empty(len(keys), np.int64)
    _visit_each(table, keys, dominance, outcomes)
    return outcomes


def table_of(size):
    return Memory(np.empty(size, np.uint8), []).table()


def test_a_position_is_new_again_only_with_a_higher_standing():
    table, keys = table_of(16 << 20), np.arange(-100_000, 100_000)
    for dominance, outcome in ((-5, NEW), (-5, SEEN), (-6, SEEN), (7, NEW), (0, SEEN)):
        assert set(visit_all(table, keys, dominance)) == {outcome}
    used, slots = usage(table)
    assert used == len(keys)
    assert SLOTS < slots < 4 * used


def test_a_full_table_says_so_and_forgets_nothing():
    table, keys = table_of(1 << 20), np.arange(100_000)
    first = visit_all(table, keys)
    assert set(first) == {NEW, FULL}
    assert (visit_all(table, keys) == np.where(first == NEW, SEEN, FULL)).all()


def test_each_position_is_new_to_exactly_one_thread():
    table, keys = table_of(64 << 20), np.arange(600_000)
    visit_all(table, keys[:0])
    table.head["shared"] = True
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(lambda _: visit_all(table, keys), range(4)))
    assert (sum(outcome == NEW for outcome in outcomes) == 1).all()
    assert usage(table)[0] == len(keys)
