"""Moves for a player who typed no suits, and so does not know the ones that the cards were given."""

from collections.abc import Iterable, Iterator

from solvitaire.rules import Action, Card, Deal, Move, Position, Shift, start
from solvitaire.rules.cards import RANKS


def rank_name(card: Card) -> str:
    return RANKS[card.rank - 1] if card.rank else str(card)


def format_in_ranks(deal: Deal, moves: Iterable[Move]) -> Iterator[str]:
    """Such as `take 5`, or `take 5 (row 4, card 2)` where another 5 could be taken too."""
    position = start(deal)
    for move in moves:
        if isinstance(move, Shift):  # It names its column.
            yield f"{rank_name(move.card)} {str(move).partition(' ')[2]}"
        else:
            yield " ".join([move.verb, *(_format_card(card, position) for card in move.cards)])
        position.play(move)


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
