"""The key `seed`, which stands for a board's piles."""

import re
from collections.abc import Sequence

from solvitaire.formats.card_names import as_shown, card_names, is_rank
from solvitaire.formats.keys import BOARD_KEYS, Entries
from solvitaire.formats.ranks_only import rank_name
from solvitaire.formats.text import BadFile, is_card, quoted, typed_card
from solvitaire.rules import UNKNOWN, Card, Deal, Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.seeds import seeded

_MAX_DIGITS = 200
"""More than any pack's seeds have, so the rest need not be read to refuse one."""


def with_seeded_piles(entries: Entries, variant: Variant) -> Entries:
    """The entries with the piles that their seed deals. Raises BadFile if a pile that is given differs."""
    line, text = entries["seed"]
    try:
        deal = _deal(variant, text)
    except ValueError as error:
        raise BadFile(str(error), line) from None
    piles = {str(key): cards for key, cards in deal.piles()}
    for key in BOARD_KEYS:
        if (
            key in entries
            and key in piles
            and not _agrees(entries[key][1], piles[key], _face_down(deal, key))
        ):
            dealt = " ".join(map(str, piles[key])) or "no card"
            raise BadFile(
                f"'{key}' differs from the seed on line {line}, which deals {dealt} there", entries[key][0]
            )
    return entries | {key: (line, " ".join(map(str, cards))) for key, cards in piles.items()}


def _deal(variant: Variant, text: str) -> Deal:
    if not (found := re.fullmatch(r"(\$?)(\d+)", re.sub(r'[\s,;"]', "", text))):
        raise ValueError(f"{quoted(text)} is not a seed, which is a whole number with all its digits")
    number = int(found[2].lstrip("0")[:_MAX_DIGITS] or 0)
    if not found[1]:
        return seeded(variant, number)
    if not variant.spec.shuffle:
        raise ValueError(f"a seed with $ is a classic game's number, and {variant.game} has none")
    return shuffled(variant, number)


def _face_down(deal: Deal, key: str) -> int:
    return deal.face_down[int(key) - 1] if deal.face_down and key.isdecimal() else 0


def _agrees(text: str, cards: Sequence[Card], face_down: int) -> bool:
    """An empty line says nothing, `??` agrees with any card, and a rank with any suit."""
    names = card_names(text)
    if "|" in names:
        if names.index("|") != face_down:
            return False
        names.remove("|")
    return not names or (len(names) == len(cards) and all(map(_names, names, cards)))


def _names(name: str, card: Card) -> bool:
    if is_rank(name):
        return as_shown(name) == rank_name(card)
    return is_card(name) and typed_card(name) in (card, UNKNOWN)
