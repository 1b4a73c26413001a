"""How far a casual player gets with a deal. This defines the grades, so it may never change."""

from random import Random

from solvitaire.grades.move_priorities import PRIORITIES
from solvitaire.rules import Deal, Move, Position, Shift, start
from solvitaire.rules.games.spider import Spider
from solvitaire.rules.moves import DRAW, RECYCLE

TRIES = 20
NOISE = 3.5
"""Up to this much is added to each move's priority at random, so that no two tries are alike."""
MAX_DRAWS_IN_A_ROW = 26
"""The player gives up after this many, which is a whole pass."""


def ease(deal: Deal) -> int:
    """How far the player gets on average, in thousandths of the way. 1000 is a win at every try."""
    done, needed = map(sum, zip(*(_progress(play(deal, seed)) for seed in range(TRIES)), strict=True))
    return 1000 * done // needed


def play(deal: Deal, seed: int) -> Position:
    """The final position of one try. The player never undoes, and between two draws never repeats a move."""
    game, choices_in = start(deal), PRIORITIES[deal.variant.game]
    random = Random(seed).random  # The one method that gives the same numbers in every Python version.
    made: set[Move] = set()
    draws_in_a_row = 0
    while not game.won and draws_in_a_row < MAX_DRAWS_IN_A_ROW:
        choices = [
            (priority + NOISE * random(), move) for priority, move in choices_in(game) if move not in made
        ]
        if not choices:
            break
        _, move = max(choices, key=lambda choice: choice[0])
        game.play(move)
        draws_in_a_row = draws_in_a_row + 1 if move in (DRAW, RECYCLE) else 0
        if draws_in_a_row:
            made.clear()
        elif isinstance(move, Shift):
            made.add(move)
    return game


def _progress(game: Position) -> tuple[int, int]:
    """Cards cleared, and cards to clear. Few Spider suits get completed, so cards laid in suit count too."""
    done, needed = game.progress
    if isinstance(game, Spider):
        for column, down in zip(game.columns, game.face_down, strict=True):
            run = zip(column[down:], column[down + 1 :], strict=False)
            done += sum(card == (under.rank - 1, under.suit) for under, card in run)
    return done, needed or len(game.variant.pack)
