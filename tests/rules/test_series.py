from dataclasses import replace

import pytest

from solvitaire.formats.cards import deal_id, format_deal, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import Goal, IllegalMove, InvalidDeal, Variant, replay, start
from solvitaire.rules.deal_fields import MAX_BOARDS
from solvitaire.rules.results import Result, Verdict, better, checked
from tests.tables import KLONDIKE, PYRAMID, TRIPEAKS, after, moves

WIN = "take Kd, take Ah, take 2h, draw, take 9c"
SCORE = after(TRIPEAKS, WIN).score


def series(cards=TRIPEAKS, boards=2, **keys):
    piles = cards.partition("\n")[2]
    later = "".join(f"board: {number}\n{piles}" for number in range(2, boards + 1))
    return cards + "".join(f"{key.replace('_', ' ')}: {value}\n" for key, value in keys.items()) + later


def reveal(played):
    return Result(verdict=Verdict.REVEAL, moves=moves(played))


def test_a_cleared_board_brings_the_next_free_with_a_new_streak():
    game = after(series(goal="2 boards"), WIN)
    assert (game.boards_cleared, game.board_number, game.deals, game.streak) == (1, 2, 1, 0)
    assert (game.won, game.goal_met, game.progress) == (False, False, (1, 2))
    end = after(series(goal="2 boards"), f"{WIN}, {WIN}")
    assert (end.goal_met, end.score, len(end.cleared)) == (True, 2 * SCORE, 8)


def test_giving_up_a_board_spends_a_life_and_a_move():
    game = after(series(goal="2 kings", deals=2, max_moves=9), "take Kd, deal")
    assert (game.deals, game.moves_left, game.progress) == (1, 7, (1, 2))
    assert game.objection(*moves("deal")) == "no deals are left"
    assert after(TRIPEAKS).objection(*moves("deal")) == "no deals are left"
    assert after(KLONDIKE).objection(*moves("deal")) == "klondike has no such move"


def test_each_pyramid_has_two_recycles():
    assert after(series(PYRAMID, redeals=0, deals=2), "deal").redeals == 2


def test_a_position_carries_what_is_left_and_a_copy_goes_on_apart():
    game = after(series(boards=3, goal="3 boards", deals=2), f"{WIN}, take Kd")
    left, twin = game.as_deal(), game.copy()
    assert (str(left.goal), left.deals, left.score, len(left.later_boards)) == ("2 boards", 2, SCORE + 100, 1)
    assert parse_deal(format_deal(left)) == left
    twin.play(*moves("deal"))
    assert game.as_deal() == left != twin.as_deal()


def test_play_waits_at_an_unlisted_board_until_it_is_named():
    game, board = after(series(boards=1, goal="2 boards", deals=3), WIN), parse_deal(TRIPEAKS).board
    assert game.awaits_board and game.shows_unknown and not game.legal_moves()
    with pytest.raises(IllegalMove, match="board 2 is not listed"):
        game.play(*moves("deal"))
    with pytest.raises(InvalidDeal, match="Qs appears twice"):
        game.name_board(board._replace(stock=board.waste))
    game.name_board(board)
    for move in moves(WIN):
        game.play(move)
    assert game.goal_met


def test_a_series_has_one_spelling_and_an_id_of_its_own():
    single = parse_deal(TRIPEAKS)
    assert format_deal(replace(single, deals=1)) == TRIPEAKS + "goal: 1 board\ndeals: 1\n"
    assert (
        deal_id(replace(single, goal=Goal("boards", 1)))
        == deal_id(replace(single, deals=1))
        != deal_id(single)
    )
    text = series(goal="2 boards", deals=1)
    assert format_deal(parse_deal(text)) == text
    assert parse_deal(text).single_boards() == [single, single]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (series(goal="2 aces and clear"), "leave out 'and clear'"),
        (series(deals=0), "'deals' must be a whole number from 1"),
        (series().replace("board: 2", "board: 3"), "line 8: expected 'board: 2'"),
        (series() + "score: 5", "only for the first board"),
        (series() + "board: 3", "line 15: board 3: row 1 is missing"),
        (series() + "waste: 3d", "'board 2 waste' is also on line 14"),
        (series(boards=MAX_BOARDS + 1), "100 boards at most"),
        (series(KLONDIKE.replace("score: 100", "")), "klondike is played on one board"),
        (KLONDIKE + "goal: 2 boards", "it is for pyramid and tripeaks"),
        (format_deal(after(TRIPEAKS, WIN).as_deal()) + "deals: 2", "cleared already"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(BadFile, match=cause):
        parse_deal(text)


def test_the_longest_series_of_whole_pyramids_can_be_read():
    deal = parse_deal("game: pyramid\nseed: 1")
    longest = replace(deal, later_boards=(deal.board,) * (MAX_BOARDS - 1))
    assert parse_deal(format_deal(longest)) == longest
    assert start(longest).variant is Variant.PYRAMID


@pytest.mark.parametrize(
    ("keys", "holds"),
    [
        ({"goal": "2 boards"}, True),
        ({"goal": "most boards"}, False),
        ({"goal": "2 boards", "max_moves": 5}, False),
    ],
)
def test_an_unlisted_board_is_a_reveal_only_if_play_can_go_on(keys, holds):
    deal = parse_deal(series(boards=1, **keys))
    assert replay(deal, moves(WIN)).awaits_board
    assert bool(checked(deal, reveal(WIN))) == holds


def test_the_better_reveal_keeps_more_lives_and_then_gets_further():
    deal = parse_deal(series(boards=1, goal="9 kings", deals=2))
    best, middle, worst = map(reveal, (WIN, "take Kd, deal", "deal"))
    assert better(deal, middle, best) == best
    assert better(deal, worst, middle) == better(deal, middle, worst) == middle
