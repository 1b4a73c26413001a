from dataclasses import replace

import pytest

from solvitaire.formats.cards import parse_deal
from solvitaire.formats.listing import instructions
from solvitaire.formats.solutions import parse_solution
from solvitaire.formats.text import BadFile
from solvitaire.rules import Goal, Variant, start
from solvitaire.rules.dealing import shuffled
from solvitaire.ui.terminal.move_list import move_list
from tests.formats.test_ranks_only import PYRAMID, without_suits
from tests.tables import moves

KLONDIKE = """
    game: klondike 1
    goal: 2 jacks
    1:
    2: Ks
    3: Qd
    4: Jc
    5:
    6:
    7:
    stock: Js Qs Jd Kd Qc Kc
    foundation: 10c 10d Kh 10s
"""
FREECELL = """
    game: freecell
    1: Ks Qs
    2: Js Kh
    3: Qh
    4: Kc
    5: Kd
    6:
    7:
    8:
    foundation: Qc Qd Jh 10s
"""


def said(deal, line):
    return [f"{step.label}. {step.text}" for step in instructions(start(deal), moves(line))]


def wander(deal, length):
    """Legal moves of every kind."""
    position, line = start(deal), []
    while len(line) < length and (legal := position.legal_moves()):
        line.append(legal[len(line) * 7 % len(legal)])
        position.play(line[-1])
    return tuple(line)


def test_groups_draws_and_names_where_cards_land_and_the_progress():
    assert said(parse_deal(KLONDIKE), "Qd 3>2, Jc 4>f, draw, draw, draw, draw, Kd w>1, Jd w>f") == [
        "1. Qd 3>2 onto Ks",
        "2. Jc 4>f [1 of 2 jacks]",
        "3-6. draw 4 times, showing Kd",
        "7. Kd w>1 into the gap",
        "8. Jd w>f [2 of 2 jacks]",
    ]


def test_pyramid_names_the_stocks_top_card_and_keeps_to_ranks():
    assert said(parse_deal(PYRAMID), "draw, draw, remove As Qc") == [
        "1-2. draw 2 times, showing A",
        "3. remove A (stock) Q",
    ]


def test_marks_automatic_moves_only_in_a_line_that_obeys_them():
    deal = parse_deal(FREECELL.replace("Qc Qd", "Jc Qd").replace("4: Kc", "4: Qc Kc"))
    assert said(deal, "Kh 2>c, Js 2>f")[1].startswith("2. Js 2>f (automatic)")
    assert "automatic" not in "".join(said(deal, "Kh 2>c, Kc 4>c, Js 2>f"))


def test_draws_the_board_again_at_a_spider_deal_and_at_a_new_board():
    spider = move_list(start(shuffled(Variant.SPIDER2, 1)), moves("draw, draw")).plain
    assert spider.count("draw, dealing a row") == 2 and "After move 1:" in spider and "[30 cards]" in spider
    second = shuffled(Variant.TRIPEAKS, 2)
    series = replace(
        shuffled(Variant.TRIPEAKS, 1), goal=Goal("boards", 2), deals=2, later_boards=(second.board,)
    )
    text = move_list(start(series), moves("deal, draw")).plain
    assert "Now board 2, 0 of 2 boards, the last deal." in text and f"waste      {second.waste[0]}" in text


@pytest.mark.parametrize("width", [0, 120])
@pytest.mark.parametrize("variant", Variant)
def test_what_is_printed_is_read_back(variant, width):
    deal = shuffled(variant, 1)
    for typed in [deal] if variant.suits_matter else [deal, parse_deal(without_suits(deal))]:
        line = wander(typed, 60)
        printed = f"mine\n\n 1  2  3\n{move_list(start(typed), line, width).plain}\n\nScore: 5.\n"
        assert parse_solution(printed, typed).moves == line


def test_a_typed_list_is_still_read_line_by_line():
    assert parse_solution("1. draw\nrecycle\n2. draw\n").moves == tuple(moves("draw, recycle, draw"))
    for damaged in "1. draw\n3-4. draw 2 times\n", "1. draw\n2. drow\n":
        with pytest.raises(BadFile, match="line 2"):
            parse_solution(damaged)
