"""Which cards a player can read, and what to call the places where they lie."""

from collections.abc import Iterator

from solvitaire.rules import Card, Deal, Position
from solvitaire.rules.columns import ColumnPosition
from solvitaire.rules.rows import RowPosition


def face_up(position: Position) -> Iterator[tuple[str, Card]]:
    """The cards that play can have turned up, each with its place in words."""
    if isinstance(position, ColumnPosition):
        for number, (column, down) in enumerate(zip(position.columns, position.face_down, strict=True), 1):
            yield from ((f"column {number}", card) for card in column[down:])
    yield from (("a cell", card) for card in getattr(position, "cells", ()))
    if isinstance(position, RowPosition):
        for r, row in enumerate(position.rows):
            for i, card in enumerate(row):
                if card and position.is_open(r, i):
                    yield _in_row(r, i), card
    if position.variant.spec.layout.stock_face_up:
        yield from (("the stock", card) for card in position.stock[:1])
    yield from (("the waste", card) for card in position.waste[-(position.variant.number or 1) :])


def face_up_rows(position: Position) -> Iterator[list[tuple[str, Card]]]:
    """The face-up cards of the rows, or across the columns, from the top and from the left."""
    if isinstance(position, RowPosition):
        all_show = not position.variant.spec.layout.covered_face_down
        for r, row in enumerate(position.rows):
            shown = (i for i in range(len(row)) if all_show or position.is_open(r, i))
            yield [(f"row {r + 1}", card) for i in shown if (card := row[i])]
    if isinstance(position, ColumnPosition):
        columns = [cards[down:] for cards, down in zip(position.columns, position.face_down, strict=True)]
        depth = max(map(len, columns))
        for r in range(depth):
            where = f"row {r + 1}" if depth > 1 else "the columns"
            yield [(where, cards[r]) for cards in columns if r < len(cards)]


def dealt_to(board: Deal) -> Iterator[str]:
    """The place of each card of `cards_of(board)`, in words."""
    for number, column in enumerate(board.columns, 1):
        yield from (f"card {depth + 1} of column {number}" for depth in range(len(column)))
    for r, row in enumerate(board.rows):
        yield from (_in_row(r, i) for i, card in enumerate(row) if card)
    yield from (f"card {depth + 1} of the stock" for depth in range(len(board.stock)))
    yield from ["the waste"] * len(board.waste) + ["a cell"] * len(board.cells)


def _in_row(row: int, place: int) -> str:
    return f"place {place + 1} of row {row + 1}"
