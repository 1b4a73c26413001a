"""How far a casual player gets with a deal. This defines the grades, so it may never change."""

from random import Random

from solvitaire.grades.habits import HABITS
from solvitaire.rules import Deal, Move, Position, Shift, start
from solvitaire.rules.games.spider import Spider
from solvitaire.rules.moves import DRAW, RECYCLE

TRIES = 20
WHIM = 3.5
"""Up to this much is added to each move's appeal by chance, so that no two tries are alike."""
PATIENCE = 26
"""Turns of the stock in a row before the player gives up: a whole pass."""


def ease(deal: Deal) -> int:
    """How far the player gets on average, in thousandths of the way. 1000 is a win at every try."""
    done, needed = map(sum, zip(*(_headway(play(deal, seed)) for seed in range(TRIES)), strict=True))
    return 1000 * done // needed


def play(deal: Deal, seed: int) -> Position:
    """The end of one try. The player never undoes, and between two draws never repeats a move."""
    game, habits = start(deal), HABITS[deal.variant.game]
    whim = Random(
        seed
    ).random  # Python promises that this one method gives the same numbers in every version.
    made: set[Move] = set()
    idle = 0
    while not game.won and idle < PATIENCE:
        choices = [(appeal + WHIM * whim(), move) for appeal, move in habits(game) if move not in made]
        if not choices:
            break
        _, move = max(choices, key=lambda choice: choice[0])
        game.play(move)
        idle = idle + 1 if move in (DRAW, RECYCLE) else 0
        if idle:
            made.clear()
        elif isinstance(move, Shift):
            made.add(move)
    return game


def _headway(game: Position) -> tuple[int, int]:
    """Cards cleared, and cards to clear. Few Spider suits ever lift, so cards laid in suit count too."""
    done, needed = game.progress
    if isinstance(game, Spider):
        for column, down in zip(game.columns, game.face_down, strict=True):
            run = zip(column[down:], column[down + 1 :], strict=False)
            done += sum(card == (under.rank - 1, under.suit) for under, card in run)
    return done, needed or len(game.variant.pack)
