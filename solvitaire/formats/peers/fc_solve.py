"""Writing a board for fc-solve."""

from collections.abc import Iterable

from solvitaire.rules import CLEAR, Card, Deal, Variant
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.games.freecell import CELLS


def format_board(deal: Deal) -> str:
    """Raises ValueError for a deal that the format cannot hold, as fc-solve would solve another problem."""
    if deal.variant is not Variant.FREECELL:
        raise ValueError(f"fc-solve's boards hold FreeCell, not {deal.variant}")
    if deal.goal != CLEAR or deal.max_moves is not None:
        raise ValueError("fc-solve's boards cannot hold a goal or a limit on moves")
    if count_unknown(deal):
        raise ValueError("fc-solve's boards cannot hold unseen cards (??)")
    lines = []
    if deal.foundation:
        lines.append(["Foundations:", *(f"{top[1]}-{top[0]}" for top in _spell(deal.foundation))])
    if deal.cells:
        lines.append(["Freecells:", *_spell(deal.cells), *"-" * (CELLS - len(deal.cells))])
    lines += [_spell(column) or [":"] for column in deal.columns]
    return "".join(" ".join(line) + "\n" for line in lines)


def _spell(cards: Iterable[Card]) -> list[str]:
    return [str(card).replace("10", "T").upper() for card in cards]
