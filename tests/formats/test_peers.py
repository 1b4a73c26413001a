import io
import json
import re
import subprocess
from dataclasses import replace

import pytest

from solvitaire.formats.cards import format_deal, parse_deal, read_stream
from solvitaire.formats.peers.fc_solve import format_board
from solvitaire.formats.solutions import parse_solution
from solvitaire.formats.text import BadFile
from solvitaire.rules import Goal, IllegalMove, Variant, replay
from solvitaire.rules.dealing import shuffled
from tests.formats.peer_files import (
    BOARD,
    DIAGRAM,
    DIGITS,
    FILES,
    JSON,
    MID_GAME,
    ORIGINAL,
    PRINTED_BOARD,
    PYRAMID,
    SIGODEN,
    TALON,
)
from tests.tables import CORPORA, FREECELL, KLONDIKE, SPIDER, moves

ENDGAME = parse_deal(FREECELL)


def read(text, game=None):
    return parse_deal(text, overrides={"game": game} if game else {})


def first_reference_deal(game):
    return parse_deal((CORPORA / f"{game}.cards").read_text().partition("---")[0])


def fc_solve(board, *options):
    return subprocess.run(
        ["fc-solve", *options], input=board, text=True, capture_output=True, check=True
    ).stdout


@pytest.mark.parametrize("kind", FILES)
def test_each_format_gives_the_reference_deal(kind):
    text, game, says_its_game = FILES[kind]
    saved = "\ufeffMy deal\r\n# from a forum\r\n\r\n" + text.replace("\n", " \r\n")
    assert read(text, game) == read(saved, game) == first_reference_deal(game)
    if says_its_game:
        assert read(text) == first_reference_deal(game)
    else:
        with pytest.raises(BadFile, match="--game"):
            read(text)


def test_a_title_may_look_like_a_heading():
    assert read("FreeCell: game 1\n" + BOARD) == read(BOARD)


def test_our_keys_can_be_added():
    deal = read("name: mine\ngame: klondike 3\ngoal: 2 aces\n" + TALON)
    assert (deal.name, deal) == (
        "mine",
        replace(first_reference_deal("klondike3"), goal=Goal.parse("2 aces")),
    )


def test_the_flag_overrides_a_draw_count():
    assert read(SIGODEN, "klondike 1").variant is Variant.KLONDIKE1


def test_positions_in_the_middle_of_a_game():
    assert read(MID_GAME) == replay(ENDGAME, moves("Jc 8>c")).as_deal()
    klondike = replace(parse_deal(KLONDIKE), score=0)
    home = "Foundation1: J♠\nFoundation2: Q♦\nFoundation3: J♣\nFoundation4: J♥\n"
    assert (
        read(f"Stock: Q♣K♦\nWaste: K♠\n{home}Tableau1: K♣\nTableau2: Q♠Q♥\nTableau3: |K♥\nDrawCount: 1")
        == klondike
    )
    piles = {
        "tableau piles": [["13C"], ["Qs", "QH"], ["KH"], [], [], [], []],
        "stock": ["QC", "kd"],
        "waste": ["Ks"],
        "foundations": [f"{rank}{suit}" for suit in "CDHS" for rank in range(1, 12)] + ["QD"],
    }
    assert read(json.dumps(piles, indent=2), "klondike 1") == klondike


def test_spider_in_json_deals_its_last_stock_card_first():
    deal = shuffled(Variant.SPIDER4, 1)
    piles = [[*map(str, column[:-1]), str(column[-1]).upper()] for column in deal.columns]
    assert (
        read(json.dumps({"tableau piles": piles, "stock": [*map(str, deal.stock[::-1])]}), "spider 4") == deal
    )


def test_the_case_of_a_suit_means_nothing_in_freecells_json():
    deal = shuffled(Variant.FREECELL, 2)
    piles = {"tableau piles": [list(map(str, column)) for column in deal.columns], "cells": [""] * 4}
    assert read(json.dumps(piles), "freecell") == deal


def test_klondike_solvers_files_mix_their_formats():
    text = "# a comment\n" + DIGITS + TALON + TALON + "Game 12\n" + DIGITS * 1200
    items = list(read_stream(io.StringIO(text), overrides={"game": "klondike 3"}))
    assert "line 19: 'Game 12' names a shuffle of another solver's own" in str(items.pop(3))
    assert items == [first_reference_deal("klondike3")] * 1203


@pytest.mark.parametrize("seed", ["Game: 37547", "game:37547"])
@pytest.mark.parametrize("deal", [DIGITS, TALON, PRINTED_BOARD, FILES["MinimalKlondike"][0]])
def test_a_seed_is_refused_and_the_deals_around_it_are_read(seed, deal):
    text = f"{seed}\n{deal}{seed}\n{deal}"
    items = list(read_stream(io.StringIO(text), overrides={"game": "klondike 3"}))
    assert ["by its seed" in str(item) for item in items[::2]] == [True, True]
    assert items[1::2] == [first_reference_deal("klondike3")] * 2


def test_printed_boards_need_no_separator():
    items = read_stream(io.StringIO(PRINTED_BOARD * 2), overrides={"game": "klondike 3"})
    assert list(items) == [first_reference_deal("klondike3")] * 2


def test_a_waste_in_shootmes_and_sigodens_files():
    drawn = replay(first_reference_deal("klondike3"), moves("draw")).as_deal()
    assert read(PRINTED_BOARD.replace("==> 6C KH 7H", "7H KH 6C ==>"), "klondike 3") == drawn
    assert read(DIAGRAM.replace(" 6C KH 7H", "").replace(" 0:", " 0: 7H KH 6C"), "klondike 3") == drawn
    assert read(SIGODEN.replace("7♥K♥6♣", "\nWaste: |6♣K♥7♥")) == drawn


def test_json_may_have_one_foundation_array_a_suit():
    piles = {"tableau piles": [["KC"], ["KD"], ["KH"], ["KS"], [], [], [], []]}
    home = [[f"{rank}{suit}" for rank in range(1, 13)] for suit in "CDHS"]
    deal = read(json.dumps(piles | {"foundations": home}), "freecell")
    assert " ".join(map(str, deal.foundation)) == "Qc Qd Qh Qs"


def test_a_blank_line_is_an_empty_freecell_column():
    deal = read("Founds: H-Q C-Q D-Q S-J\nFreecells: KD\n\nKS QS\n\n\nKH\nKC\n\n\n")
    assert list(map(len, deal.columns)) == [0, 2, 0, 0, 1, 1, 0, 0]
    assert deal.assumed.endswith("empty column: 1, 3, 4, 7, 8")


def coolo(deal):
    def spell(cards, down=0):
        return " ".join(
            "|" * (at < down) + str(card).upper().replace("10", "T") for at, card in enumerate(cards)
        )

    lines = [
        f"Play{n}: {spell(*pile)}" for n, pile in enumerate(zip(deal.columns, deal.face_down, strict=True))
    ]
    lines += [f"Deal{n}: {spell(deal.stock[10 * n :][:10])}" for n in range(5)]
    return "\n".join([*lines, "Off: "])


@pytest.mark.parametrize("variant", [Variant.SPIDER1, Variant.SPIDER2, Variant.SPIDER4])
def test_coolos_files_show_their_number_of_suits(variant):
    deal = shuffled(variant, 1)
    assert read(coolo(deal)) == deal


def test_coolos_runs_and_unseen_cards():
    columns = ["|XX |XX JS..2S", "AS", "KH..2H", "AH", *[""] * 6]
    text = "".join(f"Play{number}: {cards}\n" for number, cards in enumerate(columns))
    spelt = format_deal(read(text + "Deal0:\nOff: KS KS KS KH KH KH"))
    assert spelt.startswith("game: spider 2\n1: ?? ?? | Js 10s 9s 8s 7s 6s 5s 4s 3s 2s\n2: As\n3: Kh Qh Jh")


def test_unseen_cards_in_coolos_file_may_hide_a_suit():
    text = re.sub(r"\|\w\w", "|XX", coolo(shuffled(Variant.SPIDER2, 1)))
    assert read(text, "spider 2").variant is Variant.SPIDER2
    with pytest.raises(BadFile, match="does not show its number of suits"):
        read(text)


FAULTS = [
    (BOARD.replace("KC", "KX"), None, "line 2: 'kx' is not a card"),
    (BOARD.replace("KC", "KD"), None, "line 2: Kd appears twice; Kc is missing"),
    (BOARD.replace(" KC", ""), None, "Kc is missing"),
    (BOARD + BOARD, "freecell", "put --- between deals"),
    ("gaol: 3 kings\n" + BOARD, None, "line 1: unknown key 'gaol'"),
    (MID_GAME.replace("H-9", "H9"), None, "line 1: 'h9' is not a foundation"),
    (BOARD, "klondike 3", "this is a FreeCell deal, not klondike 3"),
    (ORIGINAL, "tripeaks", "this is a FreeCell deal, not tripeaks"),
    (MID_GAME, "pyramid", "this is a FreeCell deal, not pyramid"),
    (
        ORIGINAL.replace("Ks,", ""),
        None,
        "line 4: a list of cards must have 52, not 51, and this line needs 8",
    ),
    (ORIGINAL.replace("freecell", "spider"), None, "only FreeCell's can be read"),
    (TALON, "freecell", "this is a Klondike deal, not freecell"),
    (TALON.replace("<9D> 5C", "9D <5C>"), "klondike 1", "line 3: a face-down card lies on a face-up one"),
    ("\n".join([TALON.split("\n")[0], *TALON.split("\n")[:0:-1]]), "klondike 1", "Small Harp"),
    (DIGITS[1:], "klondike 1", "156 of them, not 155"),
    ("145" + DIGITS[3:], "klondike 1", "145 is not a card"),
    (PYRAMID.replace(" 5d", ""), "pyramid", "must have 52, not 51"),
    (PYRAMID, "spider 1", "a Klondike or Pyramid deal, not spider 1"),
    (SIGODEN.replace("DrawCount: 3", ""), None, "--game"),
    (SIGODEN.replace("DrawCount: 3", "DrawCount: 2"), None, "must be 1 or 3"),
    (SIGODEN + SIGODEN, None, "put --- between deals"),
    (JSON.replace('"5C"],', '"5C"]'), "klondike 1", "line 4: the JSON is faulty"),
    (JSON.replace('"stock"', '"reserve"'), "klondike 1", "unknown key 'reserve'"),
    (JSON.replace('"5D"', "5"), "klondike 1", '"tableau piles" must list cards'),
    (JSON.replace('"5D"', '"5D 6D"'), "klondike 1", "'5d 6d' is not a card"),
    ('{"tableau piles": [], "foundations": ["2H"]}', "klondike 1", "from its ace up"),
    ('{"cards": 1}', None, 'a list of "tableau piles"'),
    ("[" * 9000, None, "nested more than 20 deep"),
]


@pytest.mark.parametrize(("text", "game", "cause"), FAULTS, ids=[cause for *_, cause in FAULTS])
def test_a_fault_is_named(text, game, cause):
    with pytest.raises(BadFile) as error:
        read(text, game)
    assert cause in str(error.value)


@pytest.mark.parametrize("deal", [shuffled(Variant.FREECELL, 24), ENDGAME, read(MID_GAME)])
def test_the_real_fc_solve_solves_our_board_and_we_read_every_board_that_it_prints(deal):
    output = fc_solve(format_board(deal), "-p", "-t", "-sam", "-l", "lg")
    solution = parse_solution(output, deal).moves
    boards = [part.strip() for part in output.split("\n\n") if part.startswith("Foundations")]
    assert replay(deal, solution).won
    assert len(boards) == len(solution) + 1
    for count, board in enumerate(boards):
        assert read(board) == replay(deal, solution[:count]).as_deal()


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (SPIDER, "not spider 2"),
        (FREECELL + "goal: Qh", "goal"),
        (FREECELL + "max moves: 9", "limit"),
        (FREECELL.replace("Ks Qh", "?? ??"), "unseen"),
    ],
)
def test_fc_solve_gets_no_board_that_would_be_another_problem(cards, cause):
    with pytest.raises(ValueError, match=cause):
        format_board(parse_deal(cards))


def test_the_originals_solution_gets_its_automatic_finish():
    solution = parse_solution("1010711,11112,2020204,1011207,", ENDGAME)
    assert solution.moves[:3] == moves("Jc 8>c, Qs 3>5, Jc c>8")
    assert replay(ENDGAME, solution.moves).won


def test_the_originals_solution_is_not_finished_if_more_than_automatic_moves_are_left():
    assert parse_solution("10710,", read(BOARD)).moves == moves("10c 8>c")


def test_the_originals_solution_stops_at_an_illegal_move():
    assert parse_solution("10711,10001,10512,", ENDGAME).moves == moves("Jc 8>c, 10h 1>2")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("10711,10712,", "move 2: column 8 is empty"),
        ("20100,", "move 1: column 2 has too few cards"),
        ("11100,", "move 1: cell 2 is empty"),
        ("10710,", "move 1: cell 1 is taken"),
        ("12000,", "move 1: nothing leaves the foundation"),
    ],
)
def test_a_move_that_has_no_spelling_is_illegal(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        parse_solution(text, ENDGAME)


@pytest.mark.parametrize(
    ("text", "deal", "cause"),
    [
        ("10711,10910,", ENDGAME, "'10910' is not a move"),
        ("10711,", None, "together with its deal"),
        ("10711,", parse_deal(KLONDIKE), "for FreeCell, not for klondike 1"),
    ],
)
def test_a_solution_that_cannot_be_read(text, deal, cause):
    with pytest.raises(BadFile, match=cause):
        parse_solution(text, deal)
