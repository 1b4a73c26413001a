"""Proves by counting cards that a goal cannot be met, whatever the unseen cards are."""

from solvitaire.rules import UNKNOWN, Card, Deal, unseen_cards
from solvitaire.rules.cards import KING


def why_impossible(deal: Deal) -> str | None:
    """The reason, if the goal needs more cards than can be cleared. None says nothing either way."""
    goal = deal.goal
    if deal.is_series:  # Each cleared board brings more cards.
        return None
    if goal.kind == "card":
        cards, candidates = _clearable(deal)
        found = goal.card in (*cards, *candidates)
        return None if found else f"{goal.card} is not among the cards that can be cleared"
    if goal.kind not in ("rank", "suits", "cards") or (most := most_to_clear(deal)) >= goal.count:
        return None
    hint = " on one board; if the challenge has several, give --deals" if deal.variant.has("deals") else ""
    return f"the goal is {goal}, and at most {most} can be cleared{hint}"


def most_to_clear(deal: Deal) -> int:
    """An upper bound on the cards or suits that the goal counts, on this board."""
    goal, (cards, candidates) = deal.goal, _clearable(deal)
    if goal.kind == "rank":
        known, unseen = (sum(card.rank == goal.rank for card in group) for group in (cards, candidates))
        return known + min(cards.count(UNKNOWN), unseen)
    return len(cards) // KING if goal.kind == "suits" else len(cards)


def _clearable(deal: Deal) -> tuple[list[Card], tuple[Card, ...]]:
    """The cards that can count towards a goal, and what the `??` among them could be."""
    # Cards that begin on the foundation never count. Nor do the stock and the waste where play is onto it.
    excluded = ("foundation", "stock", "waste") if deal.variant.spec.layout.waste else ("foundation",)
    cards = [card for key, pile in deal.piles() if key not in excluded for card in pile]
    return cards, unseen_cards(deal) if UNKNOWN in cards else ()
