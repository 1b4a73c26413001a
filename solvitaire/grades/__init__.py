"""Winnable deals, graded by how far a casual player gets with them."""

from solvitaire.grades.catalogue import graded, numbers
from solvitaire.grades.scale import Grade, grade_of

__all__ = ["Grade", "grade_of", "graded", "numbers"]
