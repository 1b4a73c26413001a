"""Many deals at once: the compiled loop, and what it hands to the portfolio."""

import subprocess
import sys
from dataclasses import replace

import pytest

from solvitaire.engine.games import plan_for
from solvitaire.engine.search.portfolio import Found
from solvitaire.rules import Variant, replay
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.move_codes import unpack_line
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, Watch, batch_solver, batches, check_claims, solve, solve_batch
from solvitaire.solving.batches import Listed
from tests.engine.positions import dice_for, veiled

LIMITS = Limits(nodes=60_000, memory=64 << 20, time_limit=600)
FREECELL = [shuffled(Variant.FREECELL, number) for number in range(1, 41)]


def answers(deals, limits=LIMITS):
    found = solve_batch(deals[0].variant, Listed(deals), limits, Watch())
    return [answer._replace(seconds=0) for answer in found]


@pytest.mark.parametrize("variant", Variant, ids=lambda variant: variant.value)
@pytest.mark.parametrize("limits", [LIMITS, replace(LIMITS, nodes=1500)], ids=["usual", "few nodes"])
def test_answers_depend_neither_on_the_batch_nor_on_the_loop(variant, limits, monkeypatch):
    deals = [shuffled(variant, number) for number in range(1, 25)]
    deals[3:6] = [replace(deal, goal=Goal("rank", 2, 3)) for deal in deals[3:6]]
    deals[8], deals[10] = veiled(deals[8], dice_for(variant)), replace(deals[10], max_moves=3)
    together = answers(deals, limits)
    assert together == [answers([deal], limits)[0] for deal in deals]
    monkeypatch.setattr(batch_solver, "first_search", lambda job, plan: None)
    assert together == answers(deals, limits)
    for deal, answer in zip(deals, together, strict=True):
        end = replay(deal, unpack_line(answer.line))
        assert answer.verdict is not Verdict.ERROR
        assert (end.goal_met, end.score) == (answer.verdict is Verdict.SOLVED, answer.score)


@pytest.mark.parametrize("limits", [replace(LIMITS, seed=5), replace(LIMITS, strategy="credit")])
def test_the_loop_obeys_the_seed_and_the_strategy(limits, monkeypatch):
    usual, looped = answers(FREECELL), answers(FREECELL, limits)
    monkeypatch.setattr(batch_solver, "first_search", lambda job, plan: None)
    assert usual != looped == answers(FREECELL, limits)


@pytest.mark.parametrize(
    ("variant", "easy"), [(Variant.FREECELL, 25), (Variant.KLONDIKE1, 20), (Variant.TRIPEAKS, 25)]
)
def test_easy_deals_never_leave_the_loop(variant, easy, monkeypatch):
    """Klondike opens with a beam of width 1, which wins about half of its deals."""
    monkeypatch.setattr(batch_solver, "Solver", None)
    verdicts = [answer.verdict for answer in answers([shuffled(variant, number) for number in range(1, 41)])]
    assert verdicts.count(Verdict.SOLVED) >= easy


def test_a_wrong_line_is_an_error_with_the_reason_from_the_rules(monkeypatch):
    plan = plan_for("freecell")
    usual = plan.decide

    def forgetful(job):
        for event in usual(job):
            yield Found(event.encoded, event.line[1:]) if isinstance(event, Found) else event

    monkeypatch.setattr(plan, "decide", forgetful)
    (answer,) = answers(FREECELL[:1], replace(LIMITS, improve=1))
    assert answer.verdict is Verdict.ERROR
    assert answer.message.startswith("a fault in the solver") and "checker" not in answer.message


def test_the_loop_settles_no_deal_whose_line_fails_the_checker(monkeypatch):
    plan = plan_for("freecell")
    usual = plan.decide
    monkeypatch.setattr(
        plan, "decide", lambda job: usual(replace(job, target=replace(job.target, clear=False)))
    )
    assert {answer.message for answer in answers(FREECELL)} == {
        "a fault in the solver, please report it: its line falls short of the goal"
    }


def test_an_exception_costs_only_its_own_deal():
    class Faulty(Listed):
        def deal(self, number):
            if number == 1:
                raise OSError("lost")
            return super().deal(number)

    deals = Faulty([FREECELL[0], shuffled(Variant.FREECELL, 11982), FREECELL[1]])
    found = list(solve_batch(Variant.FREECELL, deals, LIMITS, Watch()))
    assert [answer.verdict for answer in found] == [Verdict.SOLVED, Verdict.ERROR, Verdict.SOLVED]


def test_the_compiled_checker_and_the_rules_judge_claims_alike(monkeypatch):
    line = answers(FREECELL[:1])[0].line
    lines = [line, line[:-2], line[:-1], line + line[-2:], line[2:], b"", b"\xff\xff"]
    claims = [(verdict, line) for verdict in Verdict for line in lines]
    judged = []
    for many in (0, len(claims) + 1):
        monkeypatch.setattr(batches, "MANY_LINES", many)
        judged.append(check_claims(Variant.FREECELL, claims, Listed(FREECELL[:1] * len(claims))))
    assert judged[0] == judged[1]
    assert judged[0][: len(lines)] == [True] + [False] * 6


def test_a_few_claims_need_no_numba():
    script = """
import sys
from solvitaire import Variant, Verdict, shuffled
from solvitaire.solving.batches import Listed, check_claims
deals = Listed([shuffled(Variant.FREECELL, 1)])
print(check_claims(Variant.FREECELL, [(Verdict.SOLVED, b"ab")], deals), "numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["[False]", "False"]


def test_lent_threads_give_a_complete_search_the_room_that_it_lacks():
    deal, limits = shuffled(Variant.FREECELL, 11982), Limits(memory=2 << 20, time_limit=600)
    plan = plan_for("freecell")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plan, "decide", plan._complete_search)
        assert solve(deal, limits).message == "the memory ran out"
        assert solve(deal, limits, Watch(extra_threads=3)).verdict is Verdict.UNSOLVABLE
