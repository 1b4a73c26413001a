"""The moves that the casual player considers in each game, and the priority of each.

The player sees only the cards that lie face up, and looks no further than one move. These rules define the
grades, so neither they nor the order of their choices may ever change.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from solvitaire.rules import Action, Card, Move, Shift
from solvitaire.rules.cards import KING
from solvitaire.rules.columns import FoundationPosition
from solvitaire.rules.games.freecell import CELLS, FreeCell
from solvitaire.rules.games.klondike import Klondike
from solvitaire.rules.games.pyramid import Pyramid
from solvitaire.rules.games.spider import Spider
from solvitaire.rules.games.tripeaks import TriPeaks
from solvitaire.rules.moves import CELL, DRAW, FOUNDATION, RECYCLE, WASTE, Place
from solvitaire.rules.position import Position

Choices = Iterator[tuple[int, Move]]
"""Legal moves, each with its priority. Drawing from the stock has priority 0."""


def _klondike(game: Klondike) -> Choices:
    """Turns cards up first, then plays home, then from the waste. Never splits a run."""
    for source, column in enumerate(game.columns):
        if column:
            turns = game.face_down[source] > 0
            yield from _to_foundation(game, column[-1], source, 4)
            head = column[game.face_down[source]]
            yield from _onto_a_column(game, head, source, 5 if turns else 3, gap=turns and head.rank == KING)
    for card in game.waste[-1:]:
        yield from _to_foundation(game, card, WASTE, 4)
        yield from _onto_a_column(game, card, WASTE, 3, gap=card.rank == KING)
    yield from _stock(game)


def _freecell(game: FreeCell) -> Choices:
    """Plays home, empties cells, builds runs, and else digs for the nearest card that can go home."""
    for card in game.cells:
        yield from _to_foundation(game, card, CELL, 20)
        yield from _onto_a_column(game, card, CELL, 12, gap=False)
    for source, column in enumerate(game.columns):
        if not column:
            continue
        run = game.top_run(source)
        depth = next((n for n, card in enumerate(reversed(column)) if _is_next(game, card)), 10)
        yield from _to_foundation(game, column[-1], source, 20)
        for target, other in enumerate(game.columns):
            if len(run) <= game.capacity(target):
                if other and run[0].builds_on(other[-1]):
                    yield 12, Shift(run[0], source, target)
                elif not other and len(run) < len(column):
                    yield len(run) - depth, Shift(run[0], source, target)
        if len(game.cells) < CELLS:
            yield -depth - len(run), Shift(column[-1], source, CELL)


def _spider(game: Spider) -> Choices:
    """Builds in suit, else in any suit, else fills a gap; and prefers a move that uncovers a card."""
    by_rank: dict[int, list[int]] = {}
    for target, column in enumerate(game.columns):
        by_rank.setdefault(column[-1].rank if column else 0, []).append(target)
    gaps = by_rank.get(0, [])[:1]
    for source, column in enumerate(game.columns):
        if not column:
            continue
        head = (run := game.top_run(source))[0]
        under = column[game.face_down[source] : -len(run)]
        settled = bool(under) and under[-1].rank == head.rank + 1
        for target in by_rank.get(head.rank + 1, ()):
            if game.columns[target][-1].suit == head.suit:
                yield 7 + (not under), Shift(head, source, target)
            elif not settled:
                yield 4 + (not under), Shift(head, source, target)
        for gap in gaps if len(run) < len(column) else ():
            yield (-3 if settled else 2 + (not under)), Shift(head, source, gap)
    if game.stock and not gaps:
        yield 0, DRAW


def _pyramid(game: Pyramid) -> Choices:
    """Makes any removal, and prefers one that takes more cards from the pyramid."""
    playable, outside_pyramid = game.playable(), game.stock[:1] + game.waste[-1:]
    kings = [(card,) for card in playable if card.rank == KING]
    pairs = [pair for pair in combinations(playable, 2) if pair[0].rank + pair[1].rank == KING]
    for cards in (*kings, *pairs):
        yield 4 - sum(card in outside_pyramid for card in cards), Action("remove", cards)
    yield from _stock(game)


def _tripeaks(game: TriPeaks) -> Choices:
    """Takes any card, and prefers one that another can follow."""
    uncovered = game.uncovered()
    for card in uncovered:
        if _adjacent(card, game.waste[-1]):
            yield 3 + any(_adjacent(card, other) for other in uncovered), Action("take", (card,))
    yield from _stock(game)


PRIORITIES: dict[str, Callable[[Any], Choices]] = {
    "klondike": _klondike,
    "freecell": _freecell,
    "spider": _spider,
    "pyramid": _pyramid,
    "tripeaks": _tripeaks,
}


def _stock(game: Position) -> Choices:
    if game.stock:
        yield 0, DRAW
    elif game.waste and game.redeals:
        yield 0, RECYCLE


def _is_next(game: FoundationPosition, card: Card) -> bool:
    return game.foundation[card.suit] == card.rank - 1


def _to_foundation(game: FoundationPosition, card: Card, source: Place, priority: int) -> Choices:
    if _is_next(game, card):
        yield priority, Shift(card, source, FOUNDATION)


def _onto_a_column(
    game: FoundationPosition, card: Card, source: Place, priority: int, *, gap: bool
) -> Choices:
    for target, column in enumerate(game.columns):
        if card.builds_on(column[-1]) if column else gap:
            yield priority, Shift(card, source, target)


def _adjacent(card: Card, other: Card) -> bool:
    return (card.rank - other.rank) % KING in (1, KING - 1)
