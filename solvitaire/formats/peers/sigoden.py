"""The Klondike text of sigoden's solver: labelled piles, with no spaces between the cards."""

import re

from solvitaire.formats.keys import Entries
from solvitaire.formats.peers.common import need_klondike, numbered
from solvitaire.formats.text import BadFile, Line, quoted, words
from solvitaire.rules import Variant

_LABEL = re.compile(r"(stock|waste|foundation ?[1-4]|tableau ?[1-7]|draw ?count)\s*:(.*)", re.IGNORECASE)
_CARD = re.compile(r"\||10.|..?")


def read(lines: list[Line], variant: Variant | None) -> Entries | None:
    labelled = [(number, found) for number, line in lines if (found := _LABEL.match(line))]
    if not any(found[1].lower().startswith("tableau") for _, found in labelled):
        return None
    first = labelled[0][0]
    piles: dict[str, tuple[int, list[str]]] = {}
    for number, found in labelled:
        label = found[1].lower().replace(" ", "")
        if label in piles:
            raise BadFile(f"'{found[1]}' is also on line {piles[label][0]}; put --- between deals", number)
        piles[label] = number, _CARD.findall("".join(words(found[2])))

    def pile(label: str, part: slice = slice(None)) -> Line:
        number, cards = piles.get(label, (first, []))
        return number, " ".join(cards[part])

    if variant or "drawcount" not in piles:
        need_klondike(variant, first)
    tops = [pile(f"foundation{number}", slice(-1, None))[1] for number in range(1, 5)]
    return numbered(_column(*pile(f"tableau{number}")) for number in range(1, 8)) | {
        "game": (first, str(variant or _draw_count(*pile("drawcount")))),
        "stock": pile("stock", slice(None, None, -1)),
        "waste": _without_bar(*pile("waste")),
        "foundation": (first, " ".join(tops).strip()),
    }


def _column(line: int, cards: str) -> Line:
    """Here a column with no bar is all face down."""
    return line, cards if "|" in cards else f"{cards} |"


def _without_bar(line: int, cards: str) -> Line:
    """In the waste, a bar only marks the cards that are fanned out."""
    return line, cards.replace("|", "")


def _draw_count(line: int, count: str) -> Variant:
    if count not in ("1", "3"):
        raise BadFile(f"the draw count must be 1 or 3, not {quoted(count)}", line)
    return Variant.parse(f"klondike {count}")
