"""The Spider files of coolo/spider: `Play0` to `Play9`, `Deal0` to `Deal4`, and `Off`."""

import re

from solvitaire.formats.keys import Entries
from solvitaire.formats.peers.common import column, numbered
from solvitaire.formats.text import BadFile, Line, quoted, typed_card, words
from solvitaire.rules import UNKNOWN, Card, Variant

_LABEL = re.compile(r"(play ?[0-9]|deal ?[0-4]|off)\s*:(.*)", re.IGNORECASE)
_COLUMNS = [f"play{number}" for number in range(10)]
_DEALS = [f"deal{number}" for number in range(5)]
_BY_SUITS = {1: Variant.SPIDER1, 2: Variant.SPIDER2, 3: Variant.SPIDER4, 4: Variant.SPIDER4}

_Pile = list[tuple[Card, bool]]
"""Each card, and whether it lies face up."""


def read(lines: list[Line], variant: Variant | None) -> Entries | None:
    labelled = [(number, found) for number, line in lines if (found := _LABEL.match(line))]
    if sum(found[1].lower().startswith("play") for _, found in labelled) < 2:
        return None
    first = labelled[0][0]
    piles: dict[str, tuple[int, _Pile]] = {}
    for number, line in lines:
        if number < first:
            continue
        if not (found := _LABEL.match(line)):
            raise BadFile(f"expected Play0 to Play9, Deal0 to Deal4 or Off, not {quoted(line)}", number)
        label = found[1].lower().replace(" ", "")
        if label in piles:
            raise BadFile(f"'{found[1]}' is also on line {piles[label][0]}; put --- between deals", number)
        piles[label] = number, _pile(found[2], number)
    for label in _COLUMNS:
        if label not in piles:
            raise BadFile(f"'{label.title()}' is missing", first)
    if variant and variant not in _BY_SUITS.values():
        raise BadFile(f"this is a Spider deal, not {variant}", first)
    deals = [piles[label] for label in _DEALS if label in piles]
    for number, cards in deals:
        if len(cards) not in (0, len(_COLUMNS)):
            raise BadFile(f"a deal has {len(_COLUMNS)} cards or none, not {len(cards)}", number)
    return numbered(
        column([str(card) for card, _ in cards], [up for _, up in cards], number)
        for number, cards in map(piles.__getitem__, _COLUMNS)
    ) | {
        "game": (
            first,
            str(variant or _variant([card for _, pile in piles.values() for card, _ in pile], first)),
        ),
        "stock": (
            deals[0][0] if deals else first,
            " ".join(str(card) for _, pile in deals for card, _ in pile),
        ),
    }


def _pile(text: str, line: int) -> _Pile:
    """A bar stands before each face-down card, `9S..7S` is a run, and `XX` is unseen."""
    try:
        return [(card, word[0] != "|") for word in words(text) for card in _run(word.removeprefix("|"))]
    except ValueError as error:
        raise BadFile(str(error), line) from None


def _run(word: str) -> list[Card]:
    if ".." not in word:
        return [UNKNOWN if word == "xx" else typed_card(word)]
    high, _, low = word.partition("..")
    first, last = typed_card(high), typed_card(low)
    if first.suit != last.suit or first.rank <= last.rank:
        raise ValueError(f"{quoted(word)} is not a run, which goes down in one suit, as in 9S..7S")
    return [Card(rank, first.suit) for rank in range(first.rank, last.rank - 1, -1)]


def _variant(cards: list[Card], line: int) -> Variant:
    """By the suits in sight, unless so many cards are unseen that they could hide another suit."""
    suits = {card.suit for card in cards if card != UNKNOWN}
    fewest_in_a_suit = {1: 52, 2: 26}.get(len(suits))
    if not suits or (fewest_in_a_suit and cards.count(UNKNOWN) >= fewest_in_a_suit):
        raise BadFile(
            'this deal does not show its number of suits; use --game, as in --game "spider 2"', line
        )
    return _BY_SUITS[len(suits)]
