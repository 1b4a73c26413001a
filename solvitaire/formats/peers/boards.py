"""Lines of cards: the boards of fc-solve, PySol and the original Solvitaire, and plain lists."""

import re
from itertools import islice

from solvitaire.formats.keys import Entries
from solvitaire.formats.peers.common import column, need_klondike, numbered
from solvitaire.formats.text import BadFile, Line, quoted, typed_card, words
from solvitaire.rules import Variant
from solvitaire.rules.cards import PACK, TYPED_NAMES

_HEADING = re.compile(r"(talon|freecells?|fc|foundations?|founds?)\s*:(.*)", re.IGNORECASE)
_OTHER_GAMES = ("klondike", "spider", "pyramid", "tripeaks")
_FREECELL_ROWS = [8] * 6 + [4]


def read(lines: list[Line], variant: Variant | None) -> Entries | None:
    start = next((index for index, (_, line) in enumerate(lines) if _is_board(line)), None)
    if start is None:
        return None
    headings, piles = _split(lines[start:])
    first = lines[start][0]
    title = lines[start - 1][1].lower().rstrip(",") if start else ""
    if "stock" in headings:
        need_klondike(variant, first)
        return headings | _klondike_columns(piles)
    if title.startswith(_OTHER_GAMES) and all(line.endswith(",") for _, line in piles):
        raise BadFile("of the original Solvitaire's card files, only FreeCell's can be read", first)
    if headings or title == "freecell" or _is_freecell(piles, variant):
        if variant not in (None, Variant.FREECELL):
            raise BadFile(f"this is a FreeCell deal, not {variant}", first)
        return headings | _freecell_columns(piles) | {"game": (first, "freecell")}
    return _card_list(piles, variant)


def _is_board(line: str) -> bool:
    """Most of a line is enough, so that a mistyped card is reported and not taken for a title."""
    if heading := _HEADING.match(line):  # But "FreeCell: game 617" is a title.
        return heading[1].lower() != "freecell" or not re.search(r"[a-z]{3}|\d{3}", heading[2])
    if line == ":":
        return True
    cards = _words(line)
    if not cards or ":" in line[1:] or cards[0].rstrip(".)").isdecimal():
        return False  # These begin the lines of our own format, well or badly typed.
    return 2 * sum(card.strip("<>") in TYPED_NAMES or card == "??" for card in cards) > len(cards)


def _words(line: str) -> list[str]:
    """fc-solve lets a column begin with a colon, and reads 1 as an ace."""
    return [re.sub(r"^(<?)1(?=\D)", r"\1a", word) for word in words(line.removeprefix(":"))]


def _split(lines: list[Line]) -> tuple[Entries, list[Line]]:
    headings: Entries = {}
    piles = []
    for number, line in lines:
        if not (heading := _HEADING.match(line)):
            piles.append((number, line))
            continue
        label, cards = heading[1].lower(), _words(heading[2])
        if label == "talon":
            key, cards = "stock", [card.strip("<>") for card in cards]
        elif label.startswith("found"):
            key, cards = "foundation", [_foundation_top(entry, number) for entry in cards]
        else:
            key, cards = "cells", [card for card in cards if card not in ("-", "*")]
        if key in headings:
            raise BadFile(f"'{heading[1]}' is also on line {headings[key][0]}; put --- between deals", number)
        headings[key] = number, " ".join(cards).strip()
    return headings, piles


def _foundation_top(entry: str, line: int) -> str:
    if not (found := re.fullmatch(r"([cdhs])-(10|[0-9atjqk])", entry)):
        raise BadFile(f"{quoted(entry)} is not a foundation; those look like H-5, C-A or S-0", line)
    suit, rank = found.groups()
    return "" if rank == "0" else {"1": "a"}.get(rank, rank) + suit


def _klondike_columns(piles: list[Line]) -> Entries:
    columns = [(number, _words(line)) for number, line in piles]
    if [len(cards) for _, cards in columns] == [7, 6, 5, 4, 3, 2, 1]:
        raise BadFile("the longest column comes first, so this is Small Harp, not Klondike", piles[0][0])
    return numbered(
        column([card.strip("<>") for card in cards], [card[0] != "<" for card in cards], number)
        for number, cards in columns
    )


def _is_freecell(piles: list[Line], variant: Variant | None) -> bool:
    """No other game here has eight columns. A Pyramid list has eight lines too, but of 1 to 24 cards."""
    if variant is Variant.FREECELL or any(line[0] == ":" for _, line in piles):
        return True
    return len(piles) == 8 and all(5 <= len(_words(line)) <= 8 for _, line in piles)


def _freecell_columns(piles: list[Line]) -> Entries:
    """A line is a column for fc-solve, and a row across the columns for the original Solvitaire."""
    lines = [_words(line) for _, line in piles]
    if len(piles) == 8:
        return numbered((number, " ".join(_words(line))) for number, line in piles)
    if len(piles) != len(_FREECELL_ROWS) or max(map(len, lines[:4])) < 8 or any(":" in p for _, p in piles):
        raise BadFile(f"FreeCell has 8 columns, not {len(piles)}; an empty one is written ':'")
    for (number, _), row, width in zip(piles, lines, _FREECELL_ROWS, strict=True):
        if len(row) != width:
            raise BadFile(f"this row across the columns needs {width} cards, not {len(row)}", number)
    cards = _cards(piles)
    return numbered((piles[0][0], " ".join(card for _, card in cards[start::8])) for start in range(8))


def _card_list(piles: list[Line], variant: Variant | None) -> Entries:
    """solitaire-player's order for Pyramid and TriPeaks, and MinimalKlondike's for Klondike."""
    cards = _cards(piles)
    if len(cards) != len(PACK):
        raise BadFile(f"a list of cards must have {len(PACK)}, not {len(cards)}", piles[0][0])
    if variant is None:
        raise BadFile("a list of cards does not say its game; use --game, as in --game pyramid", piles[0][0])
    if variant.game == "spider":
        raise BadFile(f"a list of {len(PACK)} cards cannot be {variant}", piles[0][0])
    layout, rest = variant.spec.layout, iter(cards)

    def take(count: int, step: int = 1) -> Line:
        taken = list(islice(rest, count))
        return taken[0][0] if taken else 0, " ".join(card for _, card in taken[::step])

    table = numbered([take(count) for count in layout.rows or layout.columns])
    return table | {"waste": take(layout.waste), "stock": take(layout.stock, -1 if layout.columns else 1)}


def _cards(piles: list[Line]) -> list[Line]:
    """Each card with its own line number, which is lost once they are regrouped."""
    cards = [(number, card) for number, line in piles for card in _words(line)]
    for number, card in cards:
        try:
            typed_card(card)
        except ValueError as error:
            raise BadFile(str(error), number) from None
    return cards
