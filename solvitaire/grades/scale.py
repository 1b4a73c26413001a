"""The three grades."""

from enum import StrEnum

from solvitaire.grades.player import ease
from solvitaire.rules import Deal, Variant


class Grade(StrEnum):
    EASY = "easy"
    MODERATE = "moderate"
    HARD = "hard"


LEAST_EASE = {
    Variant.KLONDIKE1: (670, 210),
    Variant.KLONDIKE3: (200, 115),
    Variant.SPIDER1: (745, 640),
    Variant.SPIDER2: (485, 400),
    Variant.SPIDER4: (245, 200),
    Variant.FREECELL: (320, 125),
    Variant.PYRAMID: (905, 745),
    Variant.TRIPEAKS: (975, 940),
}
"""Of an easy deal and of a moderate one. They cut the winnable deals into about thirds, and never change."""


def grade_of(deal: Deal) -> Grade:
    """The grade of a new game, if it can be won."""
    easy, moderate = LEAST_EASE[deal.variant]
    reached = ease(deal)
    return Grade.EASY if reached >= easy else Grade.MODERATE if reached >= moderate else Grade.HARD
