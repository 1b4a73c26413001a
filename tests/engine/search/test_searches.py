"""What the searches promise, whatever the game."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import zip_longest

import numpy as np
import pytest

from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.beam import wider_beams
from solvitaire.engine.search.best_first import best_first
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.portfolio import SLICE, Found, Proof, Step, for_slices
from solvitaire.engine.target import Target
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, Watch, solve, stage
from tests.engine.positions import job_for

LOST_FREECELL = shuffled(Variant.FREECELL, 11982)


def job_and_encoding(deal):
    return job_for(deal, Target.of(deal)), plan_for(deal.variant.game).encoding.encode(deal, Target.of(deal))


def complete_searches(count):
    job, encoded = job_and_encoding(LOST_FREECELL)
    return [exhaustive(share, encoded) for share in job.share(*[1] * count)]


def nodes_in(events):
    return sum(event.nodes for event in events if isinstance(event, Step))


def in_lockstep(searches):
    """One event from each in turn, so that they hand work over at the same points on every run."""
    return list(zip(*zip_longest(*searches), strict=True))


def on_threads(searches):
    with ThreadPoolExecutor(len(searches)) as pool:
        return list(pool.map(list, searches))


@pytest.mark.parametrize("run", [in_lockstep, on_threads])
def test_threads_share_a_complete_search_and_miss_no_board(run):
    alone, shares = nodes_in(*complete_searches(1)), run(complete_searches(3))
    assert sum(map(nodes_in, shares)) == alone > 0
    assert [event for share in shares for event in share if isinstance(event, Proof)] == [
        Proof("depth first")
    ]
    assert run is on_threads or all(map(nodes_in, shares))


@pytest.mark.parametrize("search", [depth_first, best_first])
def test_a_search_that_runs_out_of_memory_ends_without_a_proof(search):
    job, encoded = job_and_encoding(LOST_FREECELL)
    assert isinstance(list(search(job, encoded))[-1], Proof)
    cramped = replace(job, memory=Memory(np.empty(0, np.uint8), []))
    assert {type(event) for event in search(cramped, encoded)} == {Step}


def test_beams_widen_until_they_drop_nothing():
    job, encoded = job_and_encoding(LOST_FREECELL)
    assert [event for event in wider_beams(job, [encoded], 10) if not isinstance(event, Step)] == [
        Proof("beam")
    ]


def test_beams_that_lack_the_memory_go_on_and_prove_nothing():
    job, encoded = job_and_encoding(LOST_FREECELL)
    cramped = replace(job, memory=Memory(np.empty(0, np.uint8), []))
    events = list(for_slices(100, wider_beams(cramped, [encoded], 10)))
    assert not any(isinstance(event, Found | Proof) for event in events)
    assert sum(event.nodes for event in events) >= 100 * SLICE


class StopsItself(Watch):
    def __setattr__(self, name, value):
        super().__setattr__(name, value)
        if name == "nodes" and value > 100_000 and self.best_length:
            self.stopped, self.stopped_at = True, getattr(self, "stopped_at", value)


@pytest.mark.parametrize("variant", [Variant.KLONDIKE3, Variant.SPIDER2, Variant.FREECELL])
def test_a_stop_takes_effect_within_a_slice_and_keeps_the_line(variant):
    watch = StopsItself()
    result = solve(
        shuffled(variant, 1), Limits(time_limit=math.inf, improve=math.inf, improve_nodes=10**7), watch
    )
    assert result.verdict is Verdict.SOLVED
    assert result.nodes == watch.stopped_at


@pytest.mark.parametrize("variant", Variant, ids=lambda variant: variant.value)
def test_every_seed_and_number_of_threads_gives_the_same_verdicts(variant, monkeypatch):
    monkeypatch.setattr(
        stage, "SINGLE_THREAD_SECONDS", -1
    )  # The other threads join at once, however fast the machine.
    for number in range(1, 4):
        deal = shuffled(variant, number)
        ways = (Limits(), Limits(seed=number), Limits(threads=3))
        verdicts = {
            solve(deal, replace(limits, memory=256 << 20, time_limit=math.inf, nodes=10**8)).verdict
            for limits in ways
        }
        assert verdicts in ({Verdict.SOLVED}, {Verdict.UNSOLVABLE})
