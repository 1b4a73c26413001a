"""Bare lists of cards, with no labels: read by the lengths of their lines and the shape of the game."""

import re
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import NamedTuple

from solvitaire.formats.card_names import SuitAssigner, as_shown, is_rank
from solvitaire.formats.peers import fc_solve
from solvitaire.formats.peers.common import Translation, column, is_line_of_cards, names_in, numbered
from solvitaire.formats.peers.list_shapes import (
    Order,
    Shape,
    dealt_across,
    describe_shapes,
    format_lengths,
    line_at_fault,
    matching_shapes,
    piles_of,
)
from solvitaire.formats.text import BadFile, Line, typed_card
from solvitaire.rules import Variant
from solvitaire.rules.cards import PACK, RANKS, SUITS
from solvitaire.rules.spec import Layout
from solvitaire.rules.variants import GAMES

_DRAWN_FROM_THE_END = ("klondike",)
"""The games whose stock most programs list with its top card last."""


class _Card(NamedTuple):
    name: str
    """With a suit, even if none was typed."""
    shown: str
    """As the player knows it."""
    line: int
    face_up: bool


_Piles = list[list[_Card]]


def read(lines: list[Line], variant: Variant | None, stock_order: str) -> Translation | None:
    """`stock_order` is `first`, `last`, or empty if the user has not said. The lines may be indented."""
    ranks_only = not any(_has_suits(line) for _, line in lines)
    holds_cards = _is_line_of_ranks if ranks_only else is_line_of_cards
    start = next((index for index, (_, line) in enumerate(lines) if holds_cards(line)), None)
    if start is None:
        return None
    title, lines = lines[start - 1][1] if start else "", lines[start:]
    first, lengths = lines[0][0], [sum(name != "|" for name in names_in(line)) for _, line in lines]
    if ranks_only and sum(lengths) < len(RANKS):
        return None  # A title, such as a year.
    _refuse_original_solvitaire(title.strip().lower(), lines)
    variant = variant or _named_by(title) or _game_by_shape(lengths, first)
    suits = SuitAssigner(variant, first) if ranks_only else None
    cards = [_cards(line, suits) for line in lines]
    if not (shapes := list(matching_shapes(lengths, variant.spec.layout))):
        _refuse_other_games(lengths, variant, first)
        if variant is Variant.FREECELL and _is_freecell_position(lines, lengths):
            columns = fc_solve.freecell_columns([(number, line.strip()) for number, line in lines], first - 1)
            return Translation(columns | {"game": (first, str(variant))}, fc_solve.blank_columns(columns))
    table, rest, guess = (
        _by_shape(cards, shapes, lines, variant) if shapes else _as_one_sequence(cards, variant)
    )
    waste, stock, direction = _waste_and_stock(rest, variant, stock_order)
    entries = numbered(_pile(pile, marked=bool(variant.spec.layout.columns)) for pile in table)
    entries |= {key: _pile(pile) for key, pile in (("waste", waste), ("stock", stock)) if pile}
    assumed = "; ".join(filter(None, (guess, direction)))
    return Translation(entries | {"game": (first, str(variant))}, assumed, ranks_only, is_bare_list=True)


def _has_suits(line: str) -> bool:
    return is_line_of_cards(line) and any(name.rstrip(">").endswith(tuple(SUITS)) for name in names_in(line))


def _is_line_of_ranks(line: str) -> bool:
    names = names_in(line)
    return ":" not in line and 2 * sum(is_rank(name) or name == "??" for name in names) > len(names)


def _cards(line: Line, suits: SuitAssigner | None) -> list[_Card]:
    """Face-down cards may be marked, by angle brackets or by a bar after them."""
    number, names = line[0], names_in(line[1])
    bar = names.index("|") if "|" in names else 0
    cards = []
    for index, marked in enumerate(names):
        if marked == "|":
            continue
        typed = marked.strip("<>") or marked
        name = suits.with_suit(typed, number) if suits else typed
        try:
            typed_card(name.lower())
        except ValueError as error:
            raise BadFile(str(error), number) from None
        cards.append(_Card(name, as_shown(typed), number, face_up=index >= bar and marked[0] != "<"))
    return cards


def _pile(cards: list[_Card], *, marked: bool = False) -> Line:
    return column(
        [card.name for card in cards], [card.face_up or not marked for card in cards], cards[0].line
    )


def _named_by(title: str) -> Variant | None:
    with suppress(ValueError):
        return Variant.parse(title.rstrip(","))
    return None


def _game_by_shape(lengths: list[int], line: int) -> Variant:
    """Only FreeCell's shape names it: Klondike and Pyramid look alike, and no shape shows a draw count."""
    if _has_shape_of(lengths, Variant.FREECELL):
        return Variant.FREECELL
    raise BadFile("a list of cards does not say its game; use --game, as in --game pyramid", line)


def _has_shape_of(lengths: list[int], variant: Variant) -> bool:
    if variant is Variant.FREECELL and len(lengths) == 8 and all(5 <= length <= 8 for length in lengths):
        return True  # Even with a card too few or too many.
    return any(matching_shapes(lengths, variant.spec.layout))


def _refuse_other_games(lengths: list[int], variant: Variant, line: int) -> None:
    others = (other for other in Variant if other.game != variant.game and _has_shape_of(lengths, other))
    if titles := " or ".join(dict.fromkeys(other.spec.title for other in others)):
        raise BadFile(
            f"by its shape this is a {titles} deal, not {variant}, "
            f"which has {describe_shapes(variant.spec.layout)}",
            line,
        )


def _refuse_original_solvitaire(title: str, lines: list[Line]) -> None:
    """Its files have the game for a title, and a comma after every card. Their order is not known."""
    other_game = title.startswith(GAMES) and not title.startswith("freecell")
    if other_game and all(line.endswith(",") for _, line in lines):
        raise BadFile("of the original Solvitaire's card files, only FreeCell's can be read", lines[0][0])


def _is_freecell_position(lines: list[Line], lengths: list[int]) -> bool:
    """A game in progress, a column a line, with blank lines for the empty ones."""
    layout = Variant.FREECELL.spec.layout
    if len(lines) == len(layout.columns):
        return True
    return lines[-1][0] - lines[0][0] + 1 == len(layout.columns) and not line_at_fault(lengths, layout)


def _by_shape(
    cards: _Piles, shapes: list[Shape], lines: list[Line], variant: Variant
) -> tuple[_Piles, _Piles, str]:
    """The columns or rows, the lines of the stock and waste, and what was assumed.

    Klondike's columns from the last have the same lengths as its rows across. Only rows form a staircase.
    """
    staircases = [s for s in shapes if s.order is Order.ACROSS and _is_staircase(lines[s.start : s.end])]
    order, start, end = (staircases or shapes)[0]
    table = piles_of(cards[start:end], order, variant.spec.layout)
    # With no stock to show that a game is new, short columns on the left could be a game in progress.
    in_doubt = len(shapes) > 1 or (order is Order.PILES_BACKWARDS and not variant.spec.layout.stock)
    guess = f"the cards are listed as {order.value}, so {_visible_cards(table, variant)}" if in_doubt else ""
    if not staircases and order is not Order.ACROSS and any(s.order is Order.ACROSS for s in shapes):
        guess += " (for rows across the columns, indent each row more than the one above)"
    return table, cards[:start] + cards[end:], guess


def _is_staircase(lines: list[Line]) -> bool:
    """Indented by spaces, tabs, or a spreadsheet's empty cells."""
    indents = [len(re.split(r"[^\s,;]", line.expandtabs(), maxsplit=1)[0]) for _, line in lines]
    return all(upper < lower for upper, lower in pairwise(indents))


def _as_one_sequence(cards: _Piles, variant: Variant) -> tuple[_Piles, _Piles, str]:
    """Like `_by_shape`, for one pack in lines of no known shape: pile after pile, then the stock."""
    layout, lengths = variant.spec.layout, list(map(len, cards))
    if not sum(lengths) == len(variant.pack) == len(PACK) or not (layout.stock or len(cards) == 1):
        raise _no_shape(cards, variant)
    sizes = layout.rows or layout.columns
    if lengths[-1] == sum(sizes):  # The stock came first.
        cards = [cards[-1], *cards[:-1]]
    run = chain.from_iterable(cards)
    if layout.stock:
        table, how = [list(islice(run, size)) for size in sizes], _pile_by_pile(layout)
    else:
        table, how = dealt_across(list(run), layout), "in the order of dealing, across the columns"
    return table, [list(run)], f"the cards are listed {how}, so {_visible_cards(table, variant)}"


def _pile_by_pile(layout: Layout) -> str:
    return "row by row from the top" if layout.rows else "column by column"


def _no_shape(cards: _Piles, variant: Variant) -> BadFile:
    layout, lengths = variant.spec.layout, list(map(len, cards))
    total, needed = sum(lengths), len(variant.pack)
    count = "" if total == needed else f"a list of cards must have {needed}, not {total}, and "
    if total > needed and not total % needed:
        count = f"put --- between deals: {count}"
    line = cards[0][0].line
    if (fault := line_at_fault(lengths, layout)) and cards[fault[0]]:
        line, found = cards[fault[0]][0].line, f"this line needs {fault[1]}, not {lengths[fault[0]]}"
    else:
        found = f"the lines have {format_lengths(lengths)}"
    return BadFile(f"{count}{found}; {variant} has {describe_shapes(layout)}", line)


def _visible_cards(table: _Piles, variant: Variant) -> str:
    """What the player can check against the screen."""
    if variant.spec.layout.rows:
        return f"the bottom row is {' '.join(card.shown for card in table[-1])}"
    return f"the columns end in {' '.join(pile[-1].shown for pile in table)}"


def _waste_and_stock(rest: _Piles, variant: Variant, order: str) -> tuple[list[_Card], list[_Card], str]:
    """The waste, the stock with its first card to leave first, and what was assumed."""
    if not variant.spec.layout.stock:
        return [], [], ""
    usual, other = ("last", "first") if variant.game in _DRAWN_FROM_THE_END else ("first", "last")
    waste, stock = _split_off_waste(rest, variant.spec.layout, order or usual)
    if order:
        return waste, stock, ""
    read = _first_cards(waste, stock, variant)
    turned = _first_cards(*_split_off_waste(rest, variant.spec.layout, other), variant)
    return waste, stock, f"{read} (with --stock-order {other}, {turned})"


def _split_off_waste(rest: _Piles, layout: Layout, order: str) -> tuple[list[_Card], list[_Card]]:
    """A waste on a line of its own stays the waste, whichever way the stock runs."""
    step = 1 if order == "first" else -1
    rest = [line[::step] for line in rest[::step]]
    if len(rest[-1]) == layout.waste != len(rest[0]):
        rest = [rest[-1], *rest[:-1]]
    cards = list(chain.from_iterable(rest))
    return cards[: layout.waste], cards[layout.waste :]


def _first_cards(waste: list[_Card], stock: list[_Card], variant: Variant) -> str:
    text = f"the first card drawn is {stock[0].shown}"
    if waste:
        return f"the waste is {waste[-1].shown} and {text}"
    if not variant.has("waste"):
        return f"the first card dealt onto column 1 is {stock[0].shown}"
    if variant.number > 1:
        return f"{text} and the first draw leaves {stock[variant.number - 1].shown} on top"
    return f"the stock's top card is {stock[0].shown}" if variant.spec.layout.stock_face_up else text
