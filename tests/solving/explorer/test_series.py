"""A series at a table that shows one board at a time, and refuses to go back to an earlier one."""

from dataclasses import replace

import pytest

from solvitaire import Limits, Variant, Verdict, parse_deal, shuffled, solve
from solvitaire.rules import UNKNOWN, Card, Goal, IllegalMove, parse_move, replay
from solvitaire.rules.moves import DEAL
from solvitaire.solving.explorer import Explorer, Plan, SimulatedTable
from solvitaire.solving.explorer.known_cards import cards_of
from solvitaire.solving.explorer.named_cards import NamedCards

LIMITS = Limits(time_limit=600, nodes=50_000_000, memory=200 << 20)
LAST_CARD = """
    game: tripeaks
    goal: 2 boards
    1: Ah -- --
    2: -- -- -- -- -- --
    3: -- -- -- -- -- -- -- -- --
    4: -- -- -- -- -- -- -- -- -- --
    stock: ?? ??
    waste: 5s
"""


def series(variant, numbers, goal, deals):
    first, *later = (shuffled(variant, number) for number in numbers)
    return replace(
        first, goal=Goal.parse(goal), deals=deals, later_boards=tuple(deal.board for deal in later)
    )


def explore(table):
    explorer = Explorer(table, table.look(), limits=LIMITS)
    return explorer, explorer.run()


@pytest.fixture(scope="module")
def lost():
    """The number of a Pyramid board that cannot be cleared."""
    return next(n for n in range(1, 50) if not solve(shuffled(Variant.PYRAMID, n), LIMITS).moves)


@pytest.mark.parametrize("goal", ["2 boards", "6 sevens", "score 25000"])
def test_carries_the_goal_from_board_to_board(goal):
    deal = series(Variant.TRIPEAKS, range(1, 6), goal, 2)
    table = SimulatedTable(deal, undo_costs=goal.startswith("score"))
    assert not table.look().later_boards
    explorer, result = explore(table)
    assert (result.verdict, table.goal_met) == (Verdict.SOLVED, True)
    assert replay(deal, result.moves).board_number > 1
    assert result.score == replay(deal, result.moves).score
    remembered = zip(cards_of(explorer.known), cards_of(deal), strict=False)
    assert all(card in (real, UNKNOWN) for card, real in remembered)


def test_spends_a_life_on_a_board_that_cannot_be_cleared(lost):
    table = SimulatedTable(series(Variant.PYRAMID, [lost, 1], "1 board", 2))
    assert explore(table)[1].moves.count(DEAL) == 1
    assert table.goal_met


def test_only_a_first_board_can_prove_the_series_lost(lost):
    first, later = (
        explore(SimulatedTable(series(Variant.PYRAMID, order, "2 boards", 1)))[1]
        for order in ([lost, 1], [1, lost])
    )
    assert (first.verdict, later.verdict) == (Verdict.UNSOLVABLE, Verdict.UNDECIDED)
    assert later.message == "the goal cannot be met from board 2"


def test_the_simulated_table_never_goes_back_a_board():
    table = SimulatedTable(series(Variant.TRIPEAKS, [1, 2], "1 board", 2))
    table.play(DEAL)
    for way_back in table.undo, table.restart:
        with pytest.raises(IllegalMove, match="gone"):
            way_back()


def test_a_dropped_deal_is_not_taken_for_a_new_board():
    table = SimulatedTable(series(Variant.TRIPEAKS, [1, 2], "1 board", 2))
    explorer, table.play = Explorer(table, table.look()), lambda move: None
    assert not explorer.follow(Plan(moves=(DEAL,)))
    assert explorer.moves == ()


@pytest.fixture
def named():
    """On the second board, of which nothing is known."""
    named = NamedCards(parse_deal(LAST_CARD))
    named.follow(Plan(moves=(parse_move("draw"),)))
    named.name([Card.parse("2d")])
    named.follow(Plan(moves=(parse_move("take Ah"),)))
    return named


def test_a_new_board_has_a_pack_of_its_own_and_closes_the_old_one(named):
    assert len(named.unnamed_row()) == 10
    named.name([Card.parse("2d"), Card.parse("Ah")])
    named.correct(Card.parse("Ah"), Card.parse("9c"))
    assert list(map(str, named.history.position.rows[3][:3])) == ["2d", "9c", "??"]
    assert list(map(str, named.history.moves)) == ["draw", "take Ah"]
    named.take_back()
    with pytest.raises(ValueError, match="no card of this board"):
        named.take_back()


def test_a_slip_that_kept_the_player_on_the_old_board_can_be_put_right(named):
    named.correct(Card.parse("2d"), Card.parse("9d"))
    assert (named.history.board_number, len(named.history.moves)) == (1, 1)
