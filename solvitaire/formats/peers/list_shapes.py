"""The ways in which people lay out an opening as bare lines of cards, told apart by the lines' lengths."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple, TypeVar

from solvitaire.rules.spec import Layout

T = TypeVar("T")


class Order(Enum):
    """What the lines of the columns or rows are."""

    PILES = "a pile a line"
    PILES_BACKWARDS = "a pile a line, the last pile first"
    ACROSS = "rows across the columns"


class Shape(NamedTuple):
    order: Order
    start: int
    end: int
    """The lines before `start` and from `end` on hold the stock and the waste."""


def line_lengths(layout: Layout) -> dict[Order, list[int]]:
    """Of the columns or rows in each order."""
    piles = list(layout.rows or layout.columns)
    lengths = {Order.PILES: piles}
    if piles != piles[::-1]:
        lengths[Order.PILES_BACKWARDS] = piles[::-1]
    if layout.columns:
        lengths[Order.ACROSS] = [sum(height > depth for height in piles) for depth in range(max(piles))]
    return lengths


def matching_shapes(lengths: list[int], layout: Layout) -> Iterator[Shape]:
    """The stock stands before or after the piles, on any number of lines. A waste may stand opposite."""
    off_table = layout.stock + layout.waste
    for order, wanted in line_lengths(layout).items():
        before = 0
        for start, length in enumerate(lengths):
            end = start + len(wanted)
            if (
                before in (0, layout.waste, layout.stock, off_table)
                and lengths[start:end] == wanted
                and before + sum(lengths[end:]) == off_table
            ):
                yield Shape(order, start, end)
            before += length


def piles_of(lines: Sequence[Sequence[T]], order: Order, layout: Layout) -> list[list[T]]:
    """The columns or rows, from lines that have the lengths of this order."""
    if order is not Order.ACROSS:
        return [list(line) for line in (lines if order is Order.PILES else reversed(lines))]
    return dealt_across([card for line in lines for card in line], layout)


def dealt_across(cards: Sequence[T], layout: Layout) -> list[list[T]]:
    """The columns, when cards are dealt from left to right, row after row."""
    columns: list[list[T]] = [[] for _ in layout.columns]
    pack = iter(cards)
    for depth in range(max(layout.columns)):
        for column, height in zip(columns, layout.columns, strict=True):
            if depth < height:
                column.append(next(pack))
    return columns


def line_at_fault(lengths: list[int], layout: Layout) -> tuple[int, int] | None:
    """Where one line's length alone spoils a usual shape: its index, and the length that it should have."""
    off_table = layout.stock + layout.waste
    stocks = [[off_table], [layout.waste, layout.stock]] if off_table else [[]]
    if layout.columns and off_table and not layout.stock % len(layout.columns):
        stocks.append([len(layout.columns)] * (layout.stock // len(layout.columns)))
    for table in line_lengths(layout).values():
        for wanted in (whole for stock in stocks for whole in (table + stock, stock + table)):
            if len(wanted) == len(lengths):
                wrong = [index for index, length in enumerate(lengths) if length != wanted[index]]
                if len(wrong) == 1:
                    return wrong[0], wanted[wrong[0]]
    return None


def describe_shapes(layout: Layout) -> str:
    """The shapes that would do, for a message."""
    lengths = line_lengths(layout)
    text = f"lines of {format_lengths(lengths[Order.PILES])} cards"
    text += f" (its {'rows' if layout.rows else 'columns'}, in either order)"
    if layout.columns:
        text += f" or of {format_lengths(lengths[Order.ACROSS])} (rows across the columns)"
    if not layout.stock:
        return f"{text}, or one line in the order of dealing"
    stock = "the waste and stock" if layout.waste else "the stock"
    return f"{text}, with the {layout.stock + layout.waste} cards of {stock} before or after them"


def format_lengths(lengths: list[int], most: int = 20) -> str:
    """Such as `6, 6, 5`."""
    return ", ".join(map(str, lengths[:most])) + (", ..." if len(lengths) > most else "")
