"""The values that the console completes, and the page suggests, for an option of a deal."""

from collections.abc import Sequence

from solvitaire.rules import ALL_VARIANTS, Goal, Variant
from solvitaire.rules.options import OPTIONS, format_option

GOALS = (
    "clear",
    "3 kings",
    "Qs",
    "2 suits",
    "20 cards",
    "2 boards",
    "score 1200",
    "best score",
    "most aces",
    "most cards",
    "most boards",
    "best score and clear",
)


def suggestions(key: str, variants: Sequence[Variant] = ALL_VARIANTS) -> list[str]:
    """Examples of these games' goals; for another option, its choices, or a word such as `none`."""
    if key == "goal":
        kinds = {kind for variant in variants for kind in variant.spec.goals}
        return [goal for goal in GOALS if Goal.parse(goal).kind in kinds]
    if choices := OPTIONS[key].values.choices:
        return [format_option(key, choice) for choice in choices]
    defaults = {format_option(key, variant.defaults[key]) for variant in variants}
    return sorted(filter(str.isalpha, defaults))
