from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from solvitaire import Limits, Variant, Verdict, Watch, read_deal, shuffled, solve
from solvitaire.engine.games import plan_for
from solvitaire.engine.search.portfolio import Found
from solvitaire.rules import UNKNOWN, Goal, IllegalMove, replay
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.move_codes import DRAW_CODE, RECYCLE_CODE, move_code
from solvitaire.solving.lines import replayed
from tests.engine.positions import assert_agrees, dice_for, endgame, every_position, goals_for, veiled
from tests.tables import moves

FAULTS = Path(__file__).parent / "faults"
"""Deals that release 0.1.0 answered wrongly."""
VARIANTS = [
    Variant.KLONDIKE1,
    Variant.KLONDIKE3,
    Variant.SPIDER1,
    Variant.FREECELL,
    Variant.PYRAMID,
    Variant.TRIPEAKS,
]
COMPLETE = Limits(nodes=2_000_000, improve=60, improve_nodes=2_000_000)


def as_on_screen(deal):
    """A TriPeaks opening, with only the bottom row and the waste known."""
    rows = tuple((UNKNOWN,) * len(row) for row in deal.rows[:-1])
    return replace(deal, rows=rows + deal.rows[-1:], stock=(UNKNOWN,) * len(deal.stock))


def has_each_answer(verdicts):
    return min(verdicts[verdict] for verdict in (Verdict.SOLVED, Verdict.REVEAL, Verdict.UNSOLVABLE)) >= 3


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.value)
def test_unseen_cards_under_every_goal_and_limit_agree_with_trying_every_line(variant):
    dice, verdicts = dice_for(variant, "unseen"), Counter()
    for tried in range(60):
        if tried >= 8 and has_each_answer(verdicts):
            break
        known = endgame(variant, dice, dice.choice([3, 5, 8, 12]), dice.randrange(2))
        if not count_unknown(unseen := veiled(known, dice)):
            continue
        for challenge in goals_for(known, dice):
            for max_moves in (dice.randint(0, 2), dice.randint(3, 5), None):
                redeals = min(known.redeals, dice.choice([0, 1, known.redeals]))
                deal = replace(unseen, goal=challenge.goal, max_moves=max_moves, redeals=redeals)
                if positions := every_position(deal, 40):
                    result = solve(deal, replace(COMPLETE, strategy=dice.choice(["auto", "credit"])))
                    assert_agrees(deal, result, positions)
                    verdicts[result.verdict] += 1
    assert has_each_answer(verdicts)


def test_a_goal_on_the_way_to_an_unseen_card_is_solved():
    result = solve(read_deal(FAULTS / "goal-with-unseen.cards"))
    assert (result.verdict, result.moves) == (Verdict.SOLVED, moves("take Jh"))


def test_a_low_score_in_a_tripeaks_opening_is_one_move_or_a_reveal():
    for number in range(1, 31):
        deal = replace(as_on_screen(shuffled(Variant.TRIPEAKS, number)), goal=Goal("score", 100))
        assert_agrees(deal, solve(deal, COMPLETE), every_position(replace(deal, max_moves=1), 100))


@pytest.mark.parametrize("goal", ["best score", "most aces", "best score and clear"])
def test_no_value_is_the_best_while_an_unseen_card_can_be_shown(goal):
    deal = replace(read_deal(FAULTS / "best-score-with-unseen.cards"), goal=Goal.parse(goal))
    result = solve(deal)
    assert (result.verdict, result.optimal, result.final) == (Verdict.REVEAL, False, True)
    assert replay(deal, result.moves).shows_unknown


def test_a_reveal_that_a_limit_caused_says_so():
    deal, messages = read_deal(FAULTS / "reveal-by-time-limit.cards"), set()
    for nodes in range(10_000, 200_000, 10_000):
        if (result := solve(deal, Limits(nodes=nodes))).verdict is Verdict.REVEAL:
            assert not result.final
            messages.add(result.message)
    assert messages == {"the node budget ran out, so the known cards may yet reach the goal"}
    assert solve(deal).verdict is Verdict.SOLVED


def test_a_search_for_an_unseen_card_gets_the_whole_budget_and_names_it():
    deal = read_deal(FAULTS / "false-memory-message.cards")
    result = solve(deal, Limits(strategy="credit", nodes=400_000))
    assert (result.verdict, result.message) == (Verdict.UNDECIDED, "the node budget ran out")
    assert result.nodes >= 400_000


@pytest.mark.parametrize(
    ("limits", "watch", "message"),
    [
        (Limits(time_limit=0), None, "the time limit came first"),
        (Limits(nodes=1), None, "the node budget ran out"),
        (Limits(), Watch(stopped=True), "stopped"),
    ],
)
def test_the_message_names_the_limit(limits, watch, message):
    deal = shuffled(Variant.FREECELL, 11982)
    result = solve(deal, limits, watch)
    assert (result.verdict, result.message) == (Verdict.UNDECIDED, message)


class StopsAtALine(Watch):
    def __setattr__(self, name, value):
        super().__setattr__(name, value)
        if name == "best_length" and value is not None:
            self.stop()


@pytest.mark.parametrize(("deals", "watch"), [(None, StopsAtALine()), (2, Watch(stopped=True))])
def test_the_best_so_far_of_a_stopped_search_is_not_final(deals, watch):
    deal = replace(shuffled(Variant.TRIPEAKS, 1), goal=Goal("best score"), deals=deals)
    result = solve(deal, watch=watch)
    assert (result.verdict, result.final) == (Verdict.SOLVED, False)
    assert result.message == "stopped, so another line may be worth more"


def test_a_search_that_gives_up_with_time_left_blames_the_memory(monkeypatch):
    monkeypatch.setattr(plan_for("freecell"), "decide", lambda job: iter(()))
    result = solve(shuffled(Variant.FREECELL, 1))
    assert (result.verdict, result.message) == (Verdict.UNDECIDED, "the memory ran out")


@pytest.mark.parametrize(
    "spoil",
    [lambda line: [RECYCLE_CODE, *line], lambda line: line[:-1], lambda line: [DRAW_CODE] * 30],
    ids=["illegal", "cut short", "other moves"],
)
@pytest.mark.parametrize("goal", ["clear", "best score and clear"])
def test_the_replay_stops_a_wrong_line_from_a_kernel(spoil, goal, monkeypatch):
    deal = replace(shuffled(Variant.TRIPEAKS, 1), goal=Goal.parse(goal))
    assert solve(deal, Limits(nodes=100_000)).verdict is Verdict.SOLVED
    decode = Found.codes
    monkeypatch.setattr(Found, "codes", lambda found: spoil(decode(found)))
    result = solve(deal, Limits(nodes=100_000, improve=1, improve_nodes=1))  # So the solver decodes it.
    assert (result.verdict, result.moves) == (Verdict.ERROR, ())
    assert result.message.startswith("a fault in the solver")


@pytest.mark.parametrize(("line", "max_moves"), [("draw", None), ("draw, draw", 1)])
def test_the_replay_stops_a_wrong_way_to_an_unseen_card(line, max_moves):
    deal = replace(read_deal(FAULTS / "goal-with-unseen.cards"), goal=Goal("rank", 2, 13))
    assert len(replayed(deal, [DRAW_CODE] * 2, reveal=True).moves) == 2
    with pytest.raises(IllegalMove):
        replayed(replace(deal, max_moves=max_moves), list(map(move_code, moves(line))), reveal=True)
