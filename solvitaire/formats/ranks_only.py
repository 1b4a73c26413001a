"""Moves for a player who typed no suits, and so does not know the ones that the cards were given."""

import re

from solvitaire.formats.text import words
from solvitaire.rules import Action, Card, Deal, Move, Position, Shift
from solvitaire.rules.cards import RANKS


def rank_name(card: Card) -> str:
    return RANKS[card.rank - 1] if card.rank else str(card)


def without_suits(canonical: str) -> str:
    """A deal's canonical text, in ranks alone."""
    return re.sub(r"(?<=[\dAJQK])[cdhs]\b", "", canonical)


def format_in_ranks(position: Position, move: Move) -> str:
    """Such as `take 5`, or `take 5 (row 4, card 2)` where another 5 could be taken too."""
    if isinstance(move, Shift):  # It names its column.
        return f"{rank_name(move.card)} {str(move).partition(' ')[2]}"
    return " ".join([move.verb, *(_format_card(card, position) for card in move.cards)])


def read_in_ranks(position: Position, text: str) -> Move | None:
    """The legal move that `format_in_ranks` writes like this, if there is one."""
    moves = position.legal_moves()
    moves += [move._replace(cards=move.cards[::-1]) for move in moves if isinstance(move, Action)]
    return next((move for move in moves if words(format_in_ranks(position, move)) == words(text)), None)


def _format_card(card: Card, position: Position) -> str:
    playable = {other for move in position.legal_moves() if isinstance(move, Action) for other in move.cards}
    if any(other.rank == card.rank and other != card for other in playable):
        return f"{rank_name(card)} ({_place(card, position.as_deal())})"
    return rank_name(card)


def _place(card: Card, deal: Deal) -> str:
    """Rows count from the top, and their cards from the left as they were dealt."""
    for number, row in enumerate(deal.rows, 1):
        if card in row:
            return f"row {number}, card {row.index(card) + 1}"
    for number, column in enumerate(deal.columns, 1):
        if card in column:
            return f"column {number}"
    return "stock" if card in deal.stock else "waste"
