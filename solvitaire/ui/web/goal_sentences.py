"""Goals as Microsoft Solitaire Collection words them. `rules.goal_wording` reads every sentence back."""

from solvitaire.batch.formatting import counted
from solvitaire.rules import Deal, Goal, Variant
from solvitaire.rules.goals import BOARD_KINDS
from solvitaire.ui.option_suggestions import suggestions

_SUITS = {"c": "Clubs", "d": "Diamonds", "h": "Hearts", "s": "Spades"}


def challenge_sentence(deal: Deal) -> str:
    """The goal with its limits. As in the game, a score's sentence leaves the deals to a counter."""
    limits = []
    if deal.deals and deal.goal.kind != "score":
        limits.append(f"in {counted(deal.deals, 'deal')}")
    if deal.max_moves is not None:
        limits.append(f"in no more than {counted(deal.max_moves, 'move')}")
    return f"{goal_sentence(deal.goal, deal.variant)} {' and '.join(limits)}".strip()


def example_sentences(variant: Variant) -> list[str]:
    """One for each kind of goal that the game has."""

    def example(goal: Goal) -> str:
        in_deals = goal.kind in BOARD_KINDS or (goal.kind == "rank" and variant.has("deals"))
        return goal_sentence(goal, variant) + " in 2 deals" * in_deals

    return [example(Goal.parse(text)) for text in suggestions("goal", [variant])]


def goal_sentence(goal: Goal, variant: Variant) -> str:
    """A goal that the game never sets keeps our own words."""
    if goal.open_ended or goal.and_clear:
        return str(goal)[0].upper() + str(goal)[1:]
    match goal.kind:
        case "clear":
            return "Clear the board" if variant.spec.layout.rows else "Solve the deck"
        case "score":
            return f"Earn a score of {goal.count:,}"
        case "suits":
            return f"Finish {counted(goal.count, 'stack')}"
    cards = str(goal).title() if goal.kind == "rank" else str(goal)
    if goal.card:
        rank = str(Goal("rank", 1, goal.card.rank)).split()[1]
        cards = f"the {rank.title()} of {_SUITS[goal.card.suit]}"
    return f"Play {cards} to the Foundation" if variant.has("foundation") else f"Clear {cards}"
