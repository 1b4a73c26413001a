"""The three grades, and the ease at which each begins."""

from enum import StrEnum

from solvitaire.grades.casual_player import ease
from solvitaire.rules import Deal, Variant


class Grade(StrEnum):
    EASY = "easy"
    MODERATE = "moderate"
    HARD = "hard"


MIN_EASE = {
    Variant.KLONDIKE1: (670, 210),
    Variant.KLONDIKE3: (200, 115),
    Variant.SPIDER1: (745, 640),
    Variant.SPIDER2: (485, 400),
    Variant.SPIDER4: (245, 200),
    Variant.FREECELL: (320, 125),
    Variant.PYRAMID: (905, 745),
    Variant.TRIPEAKS: (975, 940),
}
"""For an easy deal and a moderate one. They cut the winnable deals into about thirds, and never change."""


def grade_of(deal: Deal) -> Grade:
    """The grade of a new game, if it can be won. Raises ValueError."""
    if deal.variant not in MIN_EASE:
        raise ValueError(f"{deal.variant} has no grades")
    easy, moderate = MIN_EASE[deal.variant]
    reached = ease(deal)
    return Grade.EASY if reached >= easy else Grade.MODERATE if reached >= moderate else Grade.HARD
