"""The rules of the five games in plain Python: the judge of every solution."""

from solvitaire.rules.card_counts import unseen_cards
from solvitaire.rules.cards import UNKNOWN, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.deal_fields import Board
from solvitaire.rules.games import replay, start
from solvitaire.rules.goals import CLEAR, Goal
from solvitaire.rules.moves import Action, IllegalMove, Move, Shift, parse_move
from solvitaire.rules.options import UNLIMITED
from solvitaire.rules.position import Position
from solvitaire.rules.validity import InvalidDeal
from solvitaire.rules.variants import ALL_VARIANTS, Variant

__all__ = [
    "ALL_VARIANTS",
    "CLEAR",
    "UNKNOWN",
    "UNLIMITED",
    "Action",
    "Board",
    "Card",
    "Deal",
    "Goal",
    "IllegalMove",
    "InvalidDeal",
    "Move",
    "Position",
    "Shift",
    "Variant",
    "parse_move",
    "replay",
    "start",
    "unseen_cards",
]
