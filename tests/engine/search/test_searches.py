"""What the searches promise, whatever the game."""

import threading
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.beam import wider_beams
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.portfolio import SLICE, Found, Proof, Step, for_slices
from solvitaire.engine.target import Target
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, Watch, solve
from tests.engine.positions import job_for

LOST_FREECELL = shuffled(Variant.FREECELL, 11982)


def as_tuple(deal):
    return job_for(deal, Target.of(deal)), plan_for(deal.variant.game).encode(deal, Target.of(deal))


def test_threads_share_a_complete_search_and_miss_no_board():
    def run(threads):
        job, encoded = as_tuple(LOST_FREECELL)
        searches = [exhaustive(share, encoded) for share in job.share(*[1] * threads)]
        nodes, proofs = Counter(), []

        def work(search):
            for event in search:
                if isinstance(event, Step):
                    nodes[search] += event.nodes
                else:
                    proofs.append(event)

        crew = [threading.Thread(target=work, args=(search,)) for search in searches]
        for step in (threading.Thread.start, threading.Thread.join):
            for thread in crew:
                step(thread)
        assert proofs == [Proof("depth first")]
        return nodes.total(), len(+nodes)

    (alone, _), (together, workers) = run(1), run(3)
    assert together == alone
    assert workers > 1


def test_beams_widen_until_they_drop_nothing():
    job, encoded = as_tuple(LOST_FREECELL)
    assert [event for event in wider_beams(job, [encoded], 10) if not isinstance(event, Step)] == [
        Proof("beam")
    ]


def test_beams_that_lack_the_memory_go_on_and_prove_nothing():
    job, encoded = as_tuple(LOST_FREECELL)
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
    result = solve(shuffled(variant, 1), Limits(improve=600), watch)
    assert result.verdict is Verdict.SOLVED
    assert result.nodes == watch.stopped_at


@pytest.mark.parametrize("variant", Variant, ids=lambda variant: variant.value)
def test_every_seed_and_number_of_threads_gives_the_same_verdicts(variant):
    for number in range(1, 4):
        deal = shuffled(variant, number)
        ways = (Limits(), Limits(seed=number), Limits(threads=3))
        verdicts = {solve(deal, replace(limits, memory=256 << 20)).verdict for limits in ways}
        assert verdicts in ({Verdict.SOLVED}, {Verdict.UNSOLVABLE})
