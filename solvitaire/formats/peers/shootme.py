"""The files of ShootMe's Klondike-Solver: deals in digits, its seeds, and the diagram that it prints."""

import re

from solvitaire.formats.keys import Entries, seed_error
from solvitaire.formats.peers.common import column, need_klondike, numbered
from solvitaire.formats.text import BadFile, Line, words
from solvitaire.rules import Variant
from solvitaire.rules.cards import PACK

_DIGITS = re.compile(r"([0-9]{100,})\s*(#.*)?")  # Not only 156, so that a typo gets its own message.
_SEED = re.compile(r"game\s*:?\s*[0-9]+", re.IGNORECASE)
_TALON = re.compile(r"\s*talon\s*:", re.IGNORECASE)
_CARDS = {f"{card.rank:02}{' cdhs'.index(card.suit)}": str(card) for card in PACK}
_DIAGRAM_LINE = re.compile(r"([0-9]{1,2}):(.*)")
_DIAGRAM_PILES = 13
"""The waste, seven columns, the stock and four foundations."""


def is_seed(line: str) -> bool:
    return bool(_SEED.fullmatch(line.lstrip()))


def is_numbered_title(line: str) -> bool:
    """Without its colon, a line such as `Game 7` may as well be the title of what follows."""
    return is_seed(line) and ":" not in line


def is_diagram(lines: list[Line]) -> bool:
    """Unlike our own files, it numbers its piles from 0."""
    return {"0", "12"} <= {line.partition(":")[0].lstrip() for _, line in lines}


def deal_ends(block: list[Line], following: str) -> bool:
    """Whether a new deal begins after `block`. These files hold many, with nothing between them."""
    last = block[-1][1].lstrip()
    if len(last) >= 100 and _DIGITS.fullmatch(last):
        return True
    if len(block) == 1 and _is_surely_seed(last):
        return True
    if following[0] not in "TtGgF" and len(following) < 100:  # Most lines end here, which keeps reading fast.
        return False
    if following.startswith("Foundations:"):  # It heads a printed board, unless it follows the talon.
        return any(_TALON.match(line) for _, line in block[:-1])
    if _is_surely_seed(following) and ":" not in last:  # After a key, it is a part of our own format.
        return True
    opens = _TALON.match(following) or _DIGITS.fullmatch(following) or is_seed(following)
    return bool(opens) and (is_seed(last) or any(_TALON.match(line) for _, line in block))


def read_diagram(lines: list[Line], variant: Variant | None) -> Entries | None:
    """Each pile has its top card first, and a minus before each face-down card."""
    if not is_diagram(lines):
        return None
    piles = [(number, found) for number, line in lines if (found := _DIAGRAM_LINE.match(line))]
    first = piles[0][0]
    if [int(found[1]) for _, found in piles] != list(range(_DIAGRAM_PILES)):
        raise BadFile("Klondike-Solver's diagram has the piles 0 to 12; put --- between deals", first)
    need_klondike(variant, first)
    waste, *columns, stock = [(number, words(found[2].replace("-", " -"))) for number, found in piles[:9]]
    tops = [card for _, found in piles[9:] for card in words(found[2])[:1]]
    return numbered(
        column([card.lstrip("-") for card in cards[::-1]], [card[0] != "-" for card in cards[::-1]], number)
        for number, cards in columns
    ) | {
        "stock": (stock[0], " ".join(stock[1]).replace("-", "")),
        "waste": (waste[0], " ".join(waste[1][::-1])),
        "foundation": (piles[9][0], " ".join(tops)),
    }


def read_digits(lines: list[Line], variant: Variant | None) -> Entries | None:
    """Three digits for each card, in the order of dealing."""
    number, text = lines[-1]
    if is_seed(text) and len(lines) == 1:
        raise seed_error(text, number)
    if not (found := _DIGITS.fullmatch(text)):
        return None
    digits = found[1]
    if len(digits) != 3 * len(PACK):
        raise BadFile(f"a deal in digits has {3 * len(PACK)} of them, not {len(digits)}", number)
    need_klondike(variant, number)
    cards = iter([_card(digits[start : start + 3], number) for start in range(0, len(digits), 3)])
    columns: list[list[str]] = [[] for _ in range(7)]
    for row in range(7):
        for pile in columns[row:]:
            pile.append(next(cards))
    return numbered((number, " ".join(pile)) for pile in columns) | {"stock": (number, " ".join(cards))}


def _is_surely_seed(line: str) -> bool:
    return is_seed(line) and not is_numbered_title(line)


def _card(code: str, line: int) -> str:
    if code not in _CARDS:
        raise BadFile(f"{code} is not a card: a rank from 01 to 13, then a suit from 1 to 4", line)
    return _CARDS[code]
