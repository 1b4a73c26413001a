"""The compiled checker says what the rules say, of legal lines and of spoilt ones."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from solvitaire.engine.check import lines
from solvitaire.engine.check.lines import Outcome, check_line, check_lines
from solvitaire.engine.check.replay import OUTCOME, has_checker, scratch_for
from solvitaire.engine.deal_array import deal_array, deal_of
from solvitaire.rules import CLEAR, UNKNOWN, UNLIMITED, Card, Goal, Variant, parse_move, replay, start
from solvitaire.rules.cards import PACK, SUIT_CARDS
from solvitaire.rules.deal import Deal
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import BOARD_KINDS
from solvitaire.rules.move_codes import DRAW_CODE, RECYCLE_CODE, move_by_code, move_code, pack_line

COMPILED = [variant for variant in Variant if has_checker(variant.game)]
CASES = 200
FOREIGN = [move_code(parse_move(text)) for text in ("take 5h", "remove Kd", "Ah w>f", "2s 1>c", "Ks 10>9")]


@cache
def won_game(variant):
    """A numbered deal and a line that clears it. Reading one spares these tests the compiling of a search."""
    games = Path(__file__).with_name("won_games.txt").read_text().splitlines()
    number, line = next(game.split(" ", 2)[1:] for game in games if game.startswith(variant.value))
    return shuffled(variant, int(number)), [parse_move(move) for move in line.split(", ")]


@cache
def stages(variant):
    """Each position of the won game, with the moves that are left."""
    deal, moves = won_game(variant)
    position, found = start(deal), []
    for made, move in enumerate(moves):
        found.append((position.as_deal(), moves[made:]))
        position.play(move)
    return [*found, (position.as_deal(), [])]


def wander(position, dice, count):
    moves = []
    while len(moves) < count and (legal := position.legal_moves()):
        moves.append(dice.choice(legal))
        position.play(moves[-1])
    return moves


def legal_line(variant, dice):
    """A position at the start, in the middle or near the end, and part of a win or random moves, or both."""
    known = stages(variant)
    deal, moves = dice.choice(dice.choice([known[:1], known, known, known[-12:]]))
    moves = moves[: dice.choice([0, dice.randint(0, len(moves)), len(moves)])]
    position = replay(deal, moves)
    return deal, moves + wander(position, dice, dice.randint(0, 8)), position


def one_board_goals(variant):
    return [kind for kind in variant.spec.goals if kind not in BOARD_KINDS]


def goal_near(end, dice):
    """A goal that the line which led to `end` just meets or just misses."""
    card = dice.choice(end.cleared or end.variant.pack)
    goals = {
        "clear": CLEAR,
        "rank": Goal("rank", dice.randint(0, 4), card.rank),
        "card": Goal("card", card=card),
        "suits": Goal("suits", dice.randint(0, 3)),
        "most": Goal("most", rank=card.rank),
        "cards": Goal("cards", max(len(end.cleared) + dice.choice([-3, 0, 1]), 0)),
        "most cards": Goal("most cards"),
        "best score": Goal("best score"),
        "score": Goal("score", max(end.score + dice.choice([-200, -20, 0, 1]), 0)),
    }
    goal = goals[dice.choice(one_board_goals(end.variant))]
    return replace(goal, and_clear=goal != CLEAR and dice.random() < 0.3)


def with_options(deal, moves, end, dice):
    """A new option fails here until it has values to be tried with."""
    vegas = deal.variant.has("scoring") and dice.random() < 0.3
    choices = {
        "goal": [goal_near(end, dice)],
        "max moves": [None, None, len(moves), max(len(moves) - 1, 0), dice.randint(0, len(moves))],
        "redeals": [deal.redeals, deal.redeals, 0, 1, UNLIMITED],
        "score": [deal.score, -52 if vegas else deal.score, 0, 7],
        "streak": [deal.streak, 0],
        "autoplay": [False, False, True],
        "deals": [None],
        "free cells": [4, 4, dice.randint(len(deal.cells), 4)],
        "moves back": [True, False],
        "recycle cost": [0] if vegas else [0, 20, 100],
        "scoring": ["vegas" if vegas else "standard"],
    }
    if deal.variant.game == "klondike" and dice.random() < 0.3:
        deal = replace(deal, variant=Variant(f"klondike{dice.randint(1, 7)}"))
    keys = filter(deal.variant.has, deal.variant.defaults)
    return replace(deal, **{key.replace(" ", "_"): dice.choice(choices[key]) for key in keys})


def with_unknown_cards(deal, dice):
    share = dice.choice([0.03, 0.1, 0.3])

    def hide(pile):
        return tuple(UNKNOWN if card and dice.random() < share else card for card in pile)

    piles = {name: hide(getattr(deal, name)) for name in ("stock", "waste", "cells")}
    return replace(deal, columns=tuple(map(hide, deal.columns)), rows=tuple(map(hide, deal.rows)), **piles)


def spoilt(codes, dice):
    at = dice.randint(0, len(codes))
    before, move, after = codes[:at], codes[at : at + 1], codes[at + 1 :]
    return before + dice.choice(
        [
            after,
            move + move + after,
            after[:1] + move + after[1:],
            [code ^ 1 << dice.randrange(16) for code in move] + after,
            [dice.choice([*FOREIGN, DRAW_CODE, RECYCLE_CODE]), *move, *after],
            [dice.randrange(1 << 16) for _ in range(5)],
        ]
    )


@cache
def cases(variant):
    dice, found = random.Random(variant.value), []
    for _ in range(CASES):
        deal, moves, end = legal_line(variant, dice)
        deal, codes = with_options(deal, moves, end, dice), list(map(move_code, moves))
        if unknown := dice.random() < 0.3:
            deal = with_unknown_cards(deal, dice)
        reveal = dice.random() < (0.7 if unknown else 0.05)
        found += [(deal, line, reveal) for line in (codes, spoilt(codes, dice), spoilt(codes, dice))]
    return found


def outcomes(variant, tried, **options):
    deals, codes, reveal = zip(*tried, strict=True)
    starts = np.cumsum([0, *map(len, codes)])
    flat = [code for line in codes for code in line]
    return check_lines(variant, deal_array(deals), flat, starts, reveal=reveal, **options)


@pytest.mark.parametrize("obey", [True, False])
@pytest.mark.parametrize("variant", COMPILED)
def test_lines_come_out_as_by_the_rules(variant, obey):
    tried = cases(variant)[:: 1 if obey else 4]
    seen = Counter()
    for (deal, codes, reveal), found in zip(
        tried, outcomes(variant, tried, obey_max_moves=obey), strict=True
    ):
        wanted = lines._by_rules(deal if obey else replace(deal, max_moves=None), codes, reveal)
        assert found.item() == (True, *wanted), (deal, codes, reveal)
        seen.update(illegal=not wanted.legal, short=wanted.legal and not wanted.holds)
        seen.update(["reveal" if reveal else deal.goal.kind] * wanted.holds)
        seen.update(cut=wanted.holds and 0 < wanted.length < len(codes))
    if obey:
        assert set(+seen) == {"illegal", "short", "cut", "reveal", *one_board_goals(variant)}


@pytest.mark.parametrize("variant", COMPILED)
def test_of_all_the_codes_just_the_legal_moves_pass(variant):
    dice, codes = random.Random(variant.value), np.arange(1 << 16)
    for number in range(12):
        deal = legal_line(variant, dice)[2].as_deal()
        deal = with_unknown_cards(deal, dice) if number % 2 else deal
        records = deal_array([deal])
        copies = np.frombuffer(bytearray(records.tobytes()) * len(codes), records.dtype)
        passed = codes[check_lines(variant, copies, codes, np.arange(len(codes) + 1))["legal"]].tolist()
        position = start(deal)
        assert set(map(move_code, position.legal_moves())) <= set(passed), deal
        assert not any(position.objection(move_by_code(code)) for code in passed), deal


@pytest.mark.parametrize("variant", COMPILED)
def test_a_game_without_a_checker_gets_the_same_from_the_rules(variant, monkeypatch):
    tried = [case for case in cases(variant) if case[0].variant is variant][:60]
    compiled = [outcomes(variant, tried, obey_max_moves=obey).tolist() for obey in (True, False)]
    monkeypatch.setattr(lines, "has_checker", lambda game: False)
    assert [outcomes(variant, tried, obey_max_moves=obey).tolist() for obey in (True, False)] == compiled
    assert all(deal_of(deal.variant, deal_array([deal])[0]) == deal for deal, _, _ in tried)


def test_a_kernel_is_told_that_a_game_has_no_checker():
    deals, out = deal_array([shuffled(Variant.TRIPEAKS, 1)]), np.ones(1, OUTCOME)
    line, starts = np.zeros(0, np.uint16), np.zeros(2, np.int64)
    lines._replay_all(scratch_for("no_such_game"), deals, line, starts, np.zeros(1, bool), True, out)
    assert not has_checker("no_such_game")
    assert not any(out.item(0))


def test_a_line_is_cut_at_its_goal_but_may_not_go_on_after_a_win():
    deal, moves = won_game(Variant.TRIPEAKS)
    line, score = pack_line(moves), replay(deal, moves).score
    assert check_line(deal, line) == Outcome(True, True, len(moves), score, 0)
    assert check_line(deal, line + line) == Outcome(False, False, len(moves), score, 0)
    assert check_line(replace(deal, goal=Goal("score", 400)), line) == Outcome(True, True, 2, 400, 0)
    assert check_line(replace(deal, goal=Goal("best score")), line[:4]) == Outcome(True, True, 2, 400, 400)
    assert check_line(replace(deal, max_moves=2), line) == Outcome(False, False, 2, 400, 0)
    assert check_line(replace(deal, max_moves=2), line, obey_max_moves=False).holds


def test_a_card_that_began_on_the_foundation_does_not_count_when_it_returns():
    kings = tuple(card for card in PACK if card.rank == 13)
    deal = Deal(
        variant=Variant.KLONDIKE1,
        columns=(*((king,) for king in kings), (), (), ()),
        face_down=(0,) * 7,
        foundation=tuple(Card(12, king.suit) for king in kings),
        goal=Goal("most", rank=12),
    )
    line = pack_line(map(parse_move, ["Qh f>1", "Qh 1>f"]))
    assert check_line(deal, line[:2]) == Outcome(True, True, 1, 0, 0)
    assert check_line(deal, line) == Outcome(True, True, 2, 10, 0)


@pytest.mark.parametrize("last, score", [(Card(1, "s"), 599), (UNKNOWN, 499)])
def test_a_deal_from_spiders_stock_can_finish_a_suit(last, score):
    spades = SUIT_CARDS["s"]
    deal = Deal(
        variant=Variant.SPIDER1,
        columns=(spades[:0:-1], *((card,) for card in spades[:8]), spades[8:] + spades[:4]),
        face_down=(0,) * 10,
        stock=(last, *spades[4:]),
        goal=Goal("suits", 1),
    )
    assert check_line(deal, pack_line([parse_move("draw")])) == Outcome(True, last != UNKNOWN, 1, score, 0)


def test_a_series_is_left_to_the_rules():
    deal, moves = won_game(Variant.TRIPEAKS)
    series, line = replace(deal, later_boards=(deal.board,), goal=Goal("boards", 2)), pack_line(moves)
    assert check_line(series, line + line) == Outcome(
        True, True, 2 * len(moves), 2 * replay(deal, moves).score, 0
    )
    assert not check_line(series, line).holds
    assert not any(outcomes(deal.variant, [(series, list(map(move_code, moves)), False)]).item(0))


def test_each_deal_needs_a_line():
    with pytest.raises(ValueError, match="start of its line"):
        check_lines(Variant.TRIPEAKS, deal_array([shuffled(Variant.TRIPEAKS, 1)]), [], [0])
