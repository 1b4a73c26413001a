"""Reads many newly dealt games in the canonical spelling, at a twentieth of the usual cost.

The first is read in full, as a model. Any order of the pack is as valid a new game as any other, so a deal
whose text differs from the model's only in its name and in that order needs no other check.
"""

import re
from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from solvitaire.formats.cards import Block, canonical_text, options_text, text_id
from solvitaire.formats.keys import MAX_NAME
from solvitaire.rules import Deal
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.cards import PACK
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.move_codes import CARD_CODES
from solvitaire.solving.deal_records import Deals, deal_array
from solvitaire.solving.numbered import CARD, deals_like
from solvitaire.store.row import Row

FEWEST = 8
"""Fewer deals than this are read sooner one by one."""

_NAME = rf"(?:name: ([!-~][ -~]{{0,{MAX_NAME - 1}}})\n)?"
_CODES = {str(card): CARD_CODES[card] for card in PACK}


def read_alike(entries: Sequence[object]) -> tuple[dict[int, Row], Deals]:
    """The deals that are like the first: their rows by place, and their records in the same order."""
    blocks = {place: item for place, item in enumerate(entries) if isinstance(item, Block) and not item.title}
    first = next(iter(blocks.values())) if len(blocks) >= FEWEST else None
    if not (first and isinstance(model := first.read(), Deal) and (pattern := _pattern(model, _text(first)))):
        return {}, deal_array([])
    pack = sorted(map(CARD_CODES.__getitem__, model.variant.pack))
    names, orders = {}, []
    for place, block in blocks.items():
        if block.overrides == first.overrides and (match := pattern.fullmatch(_text(block))):
            name, *cards = match.groups()
            if sorted(codes := bytes(map(_CODES.__getitem__, cards))) == pack:
                names[place] = name or block.name
                orders.append(codes)
    records, texts = deals_like(model, np.frombuffer(b"".join(orders), np.int8).reshape(-1, len(pack)))
    variant, options = model.variant, options_text(model)
    return {
        place: Row(text_id(text), name, variant, text, options, clock=model.clock, score=model.score)
        for (place, name), text in zip(names.items(), texts, strict=True)
    }, records


def _pattern(model: Deal, typed: str) -> re.Pattern[str] | None:
    """Matches this text with any name and any cards. None unless it is canonical, and of a new game."""
    if (
        model.assumed
        or model.is_series
        or count_unknown(model)
        or _shape(model) != _shape(shuffled(model.variant, 1))
    ):
        return None
    typed = re.sub(rf"\A{_NAME}", "", typed)
    *between, rest = CARD.split(typed, len(model.variant.pack))
    canonical = canonical_text(model)
    # After the cards come the options, of which some may have been given by flags instead.
    if not (
        canonical.startswith(typed.removesuffix(rest))
        and set(rest.splitlines()) <= {"", *canonical.splitlines()}
    ):
        return None
    if len(between) != len(model.variant.pack):
        return None
    return re.compile(_NAME + f"({CARD.pattern})".join(map(re.escape, (*between, rest))))


def _shape(deal: Deal) -> tuple[object, ...]:
    return deal.face_down, [len(pile) for _, pile in deal.piles()]


def _text(block: Block) -> str:
    return "\n".join(map(itemgetter(1), block.lines))
