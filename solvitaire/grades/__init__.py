"""Winnable deals, graded by how far a casual player gets with them."""

from solvitaire.grades.catalogue import graded, numbers
from solvitaire.grades.thresholds import MIN_EASE, Grade, grade_of

GRADED_VARIANTS = tuple(MIN_EASE)

__all__ = ["GRADED_VARIANTS", "Grade", "grade_of", "graded", "numbers"]
