from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from solvitaire import Limits, Variant, Verdict, parse_deal, shuffled, solve
from solvitaire.grades import GRADED_VARIANTS, Grade, graded
from solvitaire.rules import UNKNOWN, Goal, Shift, replay
from solvitaire.rules.moves import DRAW, RECYCLE
from solvitaire.solving.explorer import NO_RESTART, Explorer, OutOfSync, SimulatedTable, is_opening
from solvitaire.solving.explorer.known_cards import cards_of
from solvitaire.solving.explorer.tuning import TUNING, Tuning

LIMITS = Limits(time_limit=600, nodes=50_000_000, memory=200 << 20)


def explore(table, **changes):
    explorer = Explorer(table, replace(table.look(), **changes), limits=LIMITS)
    plans = []
    return explorer, explorer.run(plans.append), plans


@pytest.mark.parametrize("variant", GRADED_VARIANTS)
def test_wins_at_a_table_that_hides_its_cards(variant):
    deal = graded(variant, Grade.HARD, 1)
    table = SimulatedTable(deal)
    explorer, result, plans = explore(table)
    assert result.verdict is Verdict.SOLVED
    assert table.goal_met
    assert replay(deal, result.moves).won
    assert [plan.final for plan in plans] == [False] * (len(plans) - 1) + [True]
    assert sum(plan.cost(table.restart_cost) for plan in plans) == table.table_moves
    remembered = zip(cards_of(explorer.known), cards_of(deal), strict=True)
    assert all(card in (real, UNKNOWN) for card, real in remembered)


@pytest.mark.parametrize(
    ("variant", "hidden"),
    [(Variant.KLONDIKE3, 45), (Variant.SPIDER2, 94), (Variant.PYRAMID, 23), (Variant.TRIPEAKS, 41)],
)
def test_the_simulated_table_shows_no_more_than_a_real_one(variant, hidden):
    observed = SimulatedTable(shuffled(variant, 1)).look()
    assert cards_of(observed).count(UNKNOWN) == hidden
    assert is_opening(observed)


def a_game_with_undos(**costs):
    for place in range(1, 30):
        table = SimulatedTable(graded(Variant.TRIPEAKS, Grade.HARD, place), **costs)
        _, result, plans = explore(table)
        assert result.verdict is Verdict.SOLVED
        if table.undos:
            return table, plans
    raise AssertionError("no game needed an undo")


def test_plays_a_clean_line_where_undoing_costs():
    table, plans = a_game_with_undos(undo_costs=True, restart_cost=100)
    assert plans[-1].restart
    assert table.charged == 0


def test_never_restarts_a_table_that_cannot():
    table, _ = a_game_with_undos(undo_costs=True, restart_cost=NO_RESTART)
    assert table.restarts == 0


def test_a_wandering_line_is_passed_over():
    def wandering(deal, limits):
        result = solve(deal, limits)
        if limits.nodes == LIMITS.nodes:
            return result
        return replace(result, moves=(*[DRAW] * 24, RECYCLE) * 10 + result.moves)

    deal = graded(Variant.KLONDIKE1, Grade.EASY, 1)
    with patch.dict(TUNING, {deal.variant: Tuning(max_length=200)}):
        plan = Explorer(SimulatedTable(deal), deal, wandering, LIMITS).plan()
    assert plan.final
    assert len(plan.moves) < 200


def test_an_unwinnable_deal_is_called_so():
    deals = (shuffled(Variant.PYRAMID, number) for number in range(1, 50))
    deal = next(deal for deal in deals if solve(deal, LIMITS).verdict is Verdict.UNSOLVABLE)
    assert explore(SimulatedTable(deal))[1].verdict is Verdict.UNSOLVABLE


def test_stops_when_a_challenge_is_met_with_cards_still_unseen():
    table = SimulatedTable(replace(shuffled(Variant.TRIPEAKS, 1), goal=Goal.parse("1 king")))
    explorer, result, _ = explore(table)
    assert result.verdict is Verdict.SOLVED
    assert table.goal_met
    assert UNKNOWN in cards_of(explorer.known)


def test_keeps_to_a_limit_on_moves():
    deal = shuffled(Variant.TRIPEAKS, 2)
    fewest = solve(deal, replace(LIMITS, improve=600))
    assert fewest.optimal
    _, result, _ = explore(SimulatedTable(replace(deal, max_moves=len(fewest.moves))))
    assert (result.verdict, len(result.moves)) == (Verdict.SOLVED, len(fewest.moves))


def test_the_best_score_is_that_of_the_whole_deal():
    deal = replace(shuffled(Variant.TRIPEAKS, 3), goal=Goal.parse("best score"))
    assert explore(SimulatedTable(deal))[1].score == solve(deal, LIMITS).score


class ClumsyTable(SimulatedTable):
    """Drops some moves and undos, and makes others twice."""

    def __init__(self, deal):
        super().__init__(deal)
        self.rng, self.slips = Random(1), 0

    def play(self, move):
        if not self._slips():
            super().play(move)

    def undo(self):
        for _ in range(self.rng.choice([0, 2]) if self._slips() else 1):
            super().undo()

    def _slips(self):
        slips = self.rng.random() < 0.1
        self.slips += slips
        return slips


def test_recovers_from_dropped_and_doubled_input():
    table = ClumsyTable(graded(Variant.TRIPEAKS, Grade.HARD, 2))
    assert explore(table)[1].verdict is Verdict.SOLVED
    assert table.goal_met
    assert table.slips > 0


class EagerTable(SimulatedTable):
    """Sends cards home by itself once nothing needs them, as many FreeCell programs do."""

    def play(self, move):
        def is_safe(card):
            return card.rank <= min(self._positions[-1].foundation.values()) + 2

        super().play(move)
        for other in self._positions[-1].legal_moves():
            if isinstance(other, Shift) and other.target == "f" and is_safe(other.card):
                return self.play(other)
        return None


def test_follows_a_table_that_makes_moves_of_its_own():
    table = EagerTable(shuffled(Variant.FREECELL, 1))
    _, result, plans = explore(table)
    assert result.verdict is Verdict.SOLVED
    assert table.goal_met
    assert len(plans) > 1
    assert len(result.moves) <= len(plans[0].moves)


def test_gives_up_on_a_table_that_ignores_it():
    table = SimulatedTable(shuffled(Variant.TRIPEAKS, 1))
    table.play = lambda move: None
    with pytest.raises(OutOfSync, match="something else"):
        explore(table)


def test_tells_of_each_surprise_and_gives_up_on_a_step_that_always_goes_wrong():
    """The second move always undoes the first, so no two steps in a row go wrong."""
    table, told = SimulatedTable(shuffled(Variant.TRIPEAKS, 1)), []
    play = table.play
    table.play = lambda move: table.undo() if len(table._positions) == 2 else play(move)
    explorer = Explorer(table, table.look(), limits=LIMITS, on_surprise=lambda *what: told.append(what))
    with pytest.raises(OutOfSync, match=r"something else than it is told: .* did not lead where it should"):
        explorer.run()
    assert [count for _, count in told] == list(range(1, len(told) + 1))
    assert 5 < len(told) < 20


def test_the_card_that_the_winning_move_turns_need_not_be_read():
    table = SimulatedTable(deal := shuffled(Variant.KLONDIKE3, 1))
    look = table.look
    table.look = lambda expected=None: expected if table.plays else look()
    assert deal.columns[4][-1] == (goal := Goal.parse("Ah")).card
    assert explore(table, goal=goal)[1].verdict is Verdict.SOLVED


def test_gives_up_on_a_table_with_another_game():
    table, other = (
        SimulatedTable(shuffled(Variant.TRIPEAKS, 1)),
        SimulatedTable(shuffled(Variant.TRIPEAKS, 2)),
    )
    with pytest.raises(OutOfSync, match="does not follow"):
        Explorer(table, other.look()).run()


def test_takes_up_a_game_in_the_middle():
    table = SimulatedTable(
        parse_deal("""
            game: tripeaks
            1: Ah 2h 3c
            2: -- -- -- -- Kd --
            3: -- -- -- -- -- -- -- -- --
            4: -- -- -- -- -- -- -- -- -- --
            stock: 8d Qd
            waste: 5s
        """)
    )
    assert not is_opening(table.look())
    _, result, _ = explore(table)
    assert list(map(str, result.moves)) == ["draw", "draw", "take Kd", "take Ah", "take 2h", "take 3c"]
