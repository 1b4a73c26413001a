"""Proves by counting cards that a goal cannot be met, whatever the unseen cards are."""

from solvitaire.rules import UNKNOWN, Deal, unseen_cards
from solvitaire.rules.cards import KING


def why_impossible(deal: Deal) -> str | None:
    """The reason, if the goal needs more cards than can be cleared. None says nothing either way."""
    goal = deal.goal
    # Cards that begin on the foundation never count. Nor do the stock and the waste where play is onto it.
    excluded = ("foundation", "stock", "waste") if deal.variant.spec.layout.waste else ("foundation",)
    cards = [card for key, pile in deal.piles() if key not in excluded for card in pile]
    unknown = cards.count(UNKNOWN)
    candidates = unseen_cards(deal) if unknown else ()
    match goal.kind:
        case "card" if goal.card not in (*cards, *candidates):
            return f"{goal.card} is not among the cards that can be cleared"
        case "rank":
            known, unseen = (sum(card.rank == goal.rank for card in group) for group in (cards, candidates))
            most = known + min(unknown, unseen)
        case "suits":
            most = len(cards) // KING
        case _:
            return None
    return f"the goal is {goal}, and at most {most} can be cleared" if most < goal.count else None
