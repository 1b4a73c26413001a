"""The JSON deals of Blake and Gent's solver."""

import json
import re
from itertools import accumulate, chain
from typing import Any

from solvitaire.formats.keys import Entries
from solvitaire.formats.peers.common import column, numbered
from solvitaire.formats.text import BadFile, Line, quoted, typed_card
from solvitaire.rules import Variant
from solvitaire.rules.cards import RANKS, SUIT_CARDS

MAX_NESTING = 20

_COLUMNS = "tableau piles"
_KEYS = (_COLUMNS, "stock", "waste", "foundations", "cells")
_OPENING = re.compile(r'\{\s*("|\}|$)|\[\s*([\[{"]|$)')
_STRING = re.compile(r'"(?:[^"\\]|\\.?)*"?')


def read(lines: list[Line], variant: Variant | None) -> Entries | None:
    start = next((index for index, (_, line) in enumerate(lines) if _OPENING.match(line)), None)
    if start is None:
        return None
    line, deal = lines[start][0], _load(lines[start:])
    if not isinstance(deal, dict) or not isinstance(deal.get(_COLUMNS), list):
        raise BadFile(f'a deal in JSON is an object with a list of "{_COLUMNS}"', line)
    for key in deal:
        if key not in _KEYS and deal[key]:
            raise BadFile(f"unknown key {quoted(key)}; the keys are {', '.join(_KEYS)}", line)
    if variant is None:
        raise BadFile('a deal in JSON does not say its game; use --game, as in --game "klondike 3"', line)
    if isinstance(suits := deal.get("foundations"), list) and all(isinstance(suit, list) for suit in suits):
        deal["foundations"] = list(chain.from_iterable(suits))  # The program writes one array a suit.
    stock, waste, home, cells = (_cards(deal.get(key, []), key, line) for key in _KEYS[1:])
    piles = {
        "stock": stock[::-1],
        "waste": waste,
        "foundation": _tops(home, line) if variant.has("foundation") else [],
        "cells": cells,
    }
    columns = (_cards(pile, _COLUMNS, line) for pile in deal[_COLUMNS])
    all_up = not any(variant.spec.layout.face_down)  # The case of a suit counts only if cards can be hidden.
    return numbered(
        column(cards, [all_up or not card[-1].islower() for card in cards], line) for cards in columns
    ) | {key: (line, " ".join(cards)) for key, cards in piles.items()}


def _load(lines: list[Line]) -> Any:
    text = "\n".join(line for _, line in lines)
    brackets = re.findall(r"[][{}]", _STRING.sub("", text))
    if max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets)) > MAX_NESTING:
        raise BadFile(f"the JSON is nested more than {MAX_NESTING} deep", lines[0][0])
    try:
        return json.loads(text, parse_int=float)  # `int` has an error of its own for very long numbers.
    except json.JSONDecodeError as error:
        raise BadFile(f"the JSON is faulty: {error.msg}", lines[error.lineno - 1][0]) from None


def _cards(pile: object, key: str, line: int) -> list[str]:
    """With letters for ranks that are given as numbers. An empty string is an empty cell."""
    if not isinstance(pile, list) or not all(isinstance(card, str) for card in pile):
        raise BadFile(f'"{key}" must list cards, such as ["AH", "10S"]', line)
    letters = {str(rank): letter for rank, letter in enumerate(RANKS, 1)}
    cards = [letters.get(card[:-1], card[:-1]) + card[-1] for card in pile if card]
    try:
        for card in cards:
            typed_card(card.lower())
    except ValueError as error:
        raise BadFile(f'"{key}": {error}', line) from None
    return cards


def _tops(home: list[str], line: int) -> list[str]:
    cards = sorted(typed_card(card.lower()) for card in home)
    tops = {card.suit: card for card in cards}.values()
    if cards != sorted(card for top in tops for card in SUIT_CARDS.get(top.suit, ())[: top.rank]):
        raise BadFile('"foundations" must list each suit from its ace up, every card once', line)
    return list(map(str, tops))
