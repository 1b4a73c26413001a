"""Series of boards, against trying every line by the rules."""

from collections import Counter, deque
from dataclasses import replace

import pytest

from solvitaire.rules import Variant, replay, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.moves import DEAL
from solvitaire.rules.results import Verdict, checked, reveals
from solvitaire.solving import Limits, Watch, solve
from solvitaire.solving.series import solver
from tests.engine.positions import dice_for, endgame, veiled

pytestmark = pytest.mark.parametrize("variant", [Variant.PYRAMID, Variant.TRIPEAKS], ids=lambda v: v.value)


def series(variant, numbers, goal, **options):
    first, *later = (shuffled(variant, number) for number in numbers)
    return replace(first, later_boards=tuple(deal.board for deal in later), goal=Goal.parse(goal), **options)


def small_series(variant, dice):
    boards = [
        endgame(variant, dice, dice.choice([1, 2, 3, 4]), dice.randrange(3))
        for _ in range(dice.randint(1, 3))
    ]
    card = dice.choice([card for row in dice.choice(boards).rows for card in row if card])
    first, *later = (veiled(board, dice) if dice.random() < 0.15 else board for board in boards)
    goals = [
        Goal("boards", dice.randint(1, 3)),
        Goal("most boards"),
        Goal("rank", dice.randint(1, 3), card.rank),
        Goal("most", rank=card.rank),
        Goal("card", card=card),
        Goal("cards", dice.randint(1, 10)),
        Goal("most cards"),
        Goal("score", first.score + dice.choice([10, 500, 1100, 6000, 12000])),
        Goal("best score"),
    ]
    return replace(
        first,
        later_boards=tuple(deal.board for deal in later),
        deals=dice.randint(1, 3),
        goal=dice.choice(goals),
        max_moves=dice.choice([None, dice.randint(0, 9)]),
    )


def every_position(deal, most):
    """Breadth first. None if there are more than `most`."""
    waiting, found, seen = deque([start(deal)]), [], set()
    while waiting and len(seen) <= most:
        found.append(position := waiting.popleft())
        for move in position.legal_moves():
            (after := position.copy()).play(move)
            piles = after.rows, after.stock, after.waste, after.redeals, getattr(after, "streak", 0)
            if (state := repr((piles, after.board_number, after.deals, after.progress))) not in seen:
                seen.add(state)
                waiting.append(after)
    return None if waiting else found


def assert_agrees(deal, result, positions):
    assert result.final and checked(deal, result) == result
    end, open_ended = replay(deal, result.moves), deal.goal.open_ended
    wins = [position for position in positions if position.goal_met]
    shown = [position for position in positions if reveals(position)]
    if shown and (open_ended or not wins):
        assert result.verdict is Verdict.REVEAL
        standings = [(position.deals, -position.board_number) for position in shown]
        assert (end.deals, -end.board_number) == max(standings)
        if end.awaits_board:
            alike = [position for position in shown if position.deals == end.deals]
            furthest = max(alike, key=lambda position: position.progress.done)
            assert (end.progress, end.moves_made) == (furthest.progress, furthest.moves_made)
    elif wins:
        assert (result.verdict, result.optimal) == (Verdict.SOLVED, True)
        assert end.goal_value == max(win.goal_value for win in wins)
        assert open_ended or len(result.moves) == wins[0].moves_made
    else:
        assert result.verdict is Verdict.UNSOLVABLE


def test_answers_agree_with_trying_every_line(variant):
    dice, seen = dice_for(variant, "series"), Counter()
    while seen["deals"] < 80:
        deal = small_series(variant, dice)
        if not (positions := every_position(deal, 300)):
            continue
        limits = Limits(improve=600, strategy=dice.choice(["auto", "credit"]), seed=dice.randrange(2))
        result = solve(deal, limits)
        assert_agrees(deal, result, positions)
        assert solve(deal).verdict is result.verdict
        seen.update(["deals", result.verdict, *{DEAL} & set(result.moves)])
    assert min(seen[kind] for kind in (Verdict.SOLVED, Verdict.UNSOLVABLE, Verdict.REVEAL, DEAL)) >= 3


def test_boards_that_the_goal_does_not_need_are_not_searched(variant):
    few, many = (solve(series(variant, range(1, end), "5 cards", deals=3)) for end in (2, 30))
    assert few.verdict is Verdict.SOLVED
    assert (few.moves, few.nodes) == (many.moves, many.nodes)


def test_the_last_listed_board_is_cleared_to_reveal_the_next(variant):
    number = next(n for n in range(1, 20) if solve(shuffled(variant, n)).moves)
    deal = series(variant, [number], "3 boards", deals=2)
    result = solve(deal)
    end = replay(deal, result.moves)
    assert (result.verdict, result.final) == (Verdict.REVEAL, True)
    assert (end.awaits_board, end.deals, end.boards_cleared) == (True, 2, 1)


def test_postponed_searches_are_taken_up_again(variant, monkeypatch):
    deal = series(variant, [1, 2, 3], "most cards", deals=2)
    usual = solve(deal)
    monkeypatch.setattr(solver, "FIRST_ALLOWANCE", 1)
    again = solve(deal, Limits(threads=2))
    assert usual.optimal and again.optimal
    assert replay(deal, usual.moves).goal_value == replay(deal, again.moves).goal_value


def test_a_limit_proves_nothing_and_is_named(variant):
    limits = Limits(nodes=1)
    result = solve(series(variant, [1, 2, 3, 4], "4 boards", deals=1), limits)
    assert result.verdict is Verdict.UNDECIDED
    assert result.message == "the node budget ran out"
    result = solve(series(variant, [1, 2, 3], "3 boards", deals=4), limits)
    assert result.verdict is Verdict.REVEAL
    assert result.message.startswith("the node budget ran out")
    assert not solve(series(variant, [1, 2, 3], "best score", deals=2), limits).optimal
    assert solve(series(variant, [1, 2], "2 boards"), watch=Watch(stopped=True)).message == "stopped"
