"""Deals as records, for the packages that may not import the engine."""

from solvitaire.engine.deal_array import Deals, deal_array

__all__ = ["Deals", "deal_array"]
