"""A deal's cards as one list, so that a card seen later can be written where it was dealt."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

from solvitaire.rules import UNKNOWN, Board, Card, Deal, InvalidDeal, unseen_cards
from solvitaire.rules.card_counts import filled


def cards_of(deal: Deal) -> list[Card]:
    """In the order of the card file, without the foundation. An index into this list is a card's place."""
    piles = [*deal.columns, *deal.rows, deal.stock, deal.waste, deal.cells]
    for board in deal.later_boards:
        piles += (*board.rows, board.stock, board.waste)
    return [card for card in chain.from_iterable(piles) if card]


def with_cards(deal: Deal, cards: Iterable[Card]) -> Deal:
    """The same layout with these cards. Raises InvalidDeal.

    Each place gets an object of its own, so that `is` can follow a `??`, or one of Spider's equal cards,
    through a game.
    """
    supply = iter(cards)

    def refill(pile: Sequence[Card | None]) -> Any:
        return tuple(card and Card(*next(supply)) for card in pile)

    return replace(
        deal,
        columns=tuple(map(refill, deal.columns)),
        rows=tuple(map(refill, deal.rows)),
        stock=refill(deal.stock),
        waste=refill(deal.waste),
        cells=refill(deal.cells),
        later_boards=tuple(
            Board(tuple(map(refill, board.rows)), refill(board.stock), refill(board.waste))
            for board in deal.later_boards
        ),
    )


def boards_of(deal: Deal) -> list[Deal]:
    """Each listed board as a deal of its own, since each has a pack of its own."""
    return deal.single_boards() if deal.later_boards else [deal]


def with_forced_cards(deal: Deal) -> Deal:
    """The deal with each board's `??` named, if the pack leaves only one choice. As `with_cards` makes it."""
    return with_cards(deal, chain.from_iterable(map(_forced_cards, boards_of(deal))))


def _forced_cards(board: Deal) -> list[Card]:
    cards = cards_of(board)
    choices = set(unseen_cards(board)) if UNKNOWN in cards else set()
    return [min(choices) if card == UNKNOWN else card for card in cards] if len(choices) == 1 else cards


def is_opening(deal: Deal) -> bool:
    """Whether the cards lie as a new game deals them, which is where a program's restart leads."""
    layout = deal.variant.spec.layout
    columns = list(zip(map(len, deal.columns), deal.face_down, strict=True))
    dealt = list(zip(layout.columns, layout.face_down, strict=True))
    return (
        (sorted(columns) == sorted(dealt) if layout.columns_in_any_order else columns == dealt)
        and all(map(all, deal.rows))
        and (len(deal.stock), len(deal.waste)) == (layout.stock, layout.waste)
        and deal.score == deal.variant.opening_score
    )


def is_blank(deal: Deal) -> bool:
    """Whether it is a board of a series that has not been seen yet, which any new board agrees with."""
    return bool(deal.rows) and all(card == UNKNOWN for row in deal.rows for card in row)


def randomly_filled(deal: Deal, rng: Random) -> Deal | None:
    """The deal with the unseen cards shuffled into its `??`. None if the result is not a valid deal."""
    cards = list(unseen_cards(deal))
    rng.shuffle(cards)
    try:
        return filled(deal, cards)
    except InvalidDeal:
        return None
