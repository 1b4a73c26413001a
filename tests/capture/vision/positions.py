"""Positions from all stages of a game, without a search."""

import random
from dataclasses import replace

from solvitaire.rules import start
from solvitaire.rules.dealing import shuffled
from tests.ui.web.player import known_win


def played(variant, number, moves):
    """The deal after random moves, of which those that build are favoured."""
    rng, position = random.Random(number), start(shuffled(variant, number))
    for _ in range(moves):
        if not (legal := position.legal_moves()):
            break
        weights = [30 if str(move).endswith(">f") else 0.2 if "f>" in str(move) else 2 for move in legal]
        before = position.copy()
        position.play(rng.choices(legal, weights)[0])
        if position.won:
            return before.as_deal()
    return position.as_deal()


def along_winning_line(variant, share):
    """The position after this share of a winning line. At 1, one move is left."""
    deal, _, moves = known_win(variant.value)
    position = start(deal)
    for move in moves[: round(share * (len(moves) - 1))]:
        position.play(move)
    return position.as_deal()


def long_spider(variant, number, length):
    """All is dealt, and the first column has grown to this many cards at the cost of the others."""
    deal = shuffled(variant, number)
    columns = [[*cards, *deal.stock[place::10]] for place, cards in enumerate(deal.columns)]
    for turn in range(length - len(columns[0])):
        columns[0].append(columns[1 + turn % 9].pop())
    return replace(deal, columns=tuple(map(tuple, columns)), stock=())
