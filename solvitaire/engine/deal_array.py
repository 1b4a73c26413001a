"""Deals as an array of records: what the encoders and the checker read. It does not import numba."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from solvitaire.rules.cards import SUITS, Card
from solvitaire.rules.deal import Deal
from solvitaire.rules.goals import Goal, Kind
from solvitaire.rules.move_codes import CARD_CODES, CARDS_BY_CODE
from solvitaire.rules.options import FIELD_NAMES, UNLIMITED, ValueType
from solvitaire.rules.options import OPTIONS as DECLARED
from solvitaire.rules.variants import Variant

MAX_CARDS = 104
MAX_COLUMNS = 10
STOCK, WASTE, CELLS = range(MAX_COLUMNS, MAX_COLUMNS + 3)
"""The numbers of these piles. Those before them are the columns or rows."""

NO_LIMIT = 1 << 30
"""Stands for an option's `unlimited` or `none`."""
GOAL_KINDS: dict[str, int] = {kind: number for number, kind in enumerate(get_args(Kind))}

GOAL = np.dtype([(name, np.int32) for name in ("kind", "count", "rank", "card", "and_clear")], align=True)
"""The fields of `Goal`. Without a card, `card` is 0."""
_NUMBERS = {name: DECLARED[key].values for key, name in FIELD_NAMES.items() if key != "goal"}
OPTIONS = np.dtype([("goal", GOAL), *((name, np.int32) for name in _NUMBERS)], align=True)
"""A field for each option of `rules.options`. With `choices`, it holds its value's place: 1 for `yes`."""

DEAL = np.dtype(
    [
        ("options", OPTIONS),
        ("number", np.int32),  # The variant's: Klondike's draw count, or Spider's suits.
        ("cards", np.int8, (MAX_CARDS,)),  # Their codes, pile after pile, each in the order of a card file.
        ("starts", np.int8, (CELLS + 2,)),  # Pile p is cards[starts[p] : starts[p + 1]].
        ("face_down", np.int8, (MAX_COLUMNS,)),
        ("foundation", np.int8, (len(SUITS),)),  # The top rank of each suit.
    ],
    align=True,
)

Deals = NDArray[np.void]
"""An array of DEAL. It has only the first board of a series. In other deals, `options.deals` is NO_LIMIT."""


def deal_array(deals: Sequence[Deal]) -> Deals:
    return np.array(list(map(_record, deals)), DEAL)


@lru_cache(maxsize=16)
def deal_record(deal: Deal) -> np.void:
    """Shared by the encodings and the checks of one search, so nothing may change it."""
    record: np.void = deal_array([deal])[0]
    return record


def deal_of(variant: Variant, record: np.void) -> Deal:
    """The deal that a DEAL record stands for, without its name. Raises ValueError for a series."""
    if record["options"]["deals"] != NO_LIMIT:
        raise ValueError("a record does not hold the later boards of a series")
    layout, options = variant.spec.layout, record["options"]
    cards: list[Any] = [CARDS_BY_CODE[code] for code in record["cards"].tolist()]
    piles = [tuple(cards[first:end]) for first, end in pairwise(record["starts"].tolist())]
    kind, count, rank, card, and_clear = options["goal"].item()
    values = {name: _value(kind_of, int(options[name])) for name, kind_of in _NUMBERS.items()}
    tops = zip(record["foundation"].tolist(), SUITS, strict=True)
    return Deal(
        variant=variant,
        columns=tuple(piles[: len(layout.columns)]),
        face_down=tuple(record["face_down"][: len(layout.face_down)].tolist()),
        rows=tuple(piles[: len(layout.rows)]),
        stock=piles[STOCK],
        waste=piles[WASTE],
        cells=piles[CELLS],
        foundation=tuple(Card(top, suit) for top, suit in tops if top),
        goal=Goal(get_args(Kind)[kind], count, rank, CARDS_BY_CODE[card] if card else None, bool(and_clear)),
        **values,
    )


def _record(deal: Deal) -> tuple[Any, ...]:
    table = deal.columns or deal.rows
    piles = (*table, *[()] * (MAX_COLUMNS - len(table)), deal.stock, deal.waste, deal.cells)
    cards = bytes(map(CARD_CODES.__getitem__, chain(*piles))).ljust(MAX_CARDS, b"\0")
    tops = {card.suit: card.rank for card in deal.foundation}
    return (
        (_goal(deal.goal), *(_number(values, getattr(deal, name)) for name, values in _NUMBERS.items())),
        deal.variant.number,
        np.frombuffer(cards, np.int8),
        [0, *accumulate(map(len, piles))],
        deal.face_down + (0,) * (MAX_COLUMNS - len(deal.face_down)),
        [tops.get(suit, 0) for suit in SUITS],
    )


def _goal(goal: Goal) -> tuple[int, ...]:
    return (
        GOAL_KINDS[goal.kind],
        goal.count,
        goal.rank,
        CARD_CODES[goal.card] if goal.card else 0,
        goal.and_clear,
    )


def _number(values: ValueType, value: Any) -> int:
    if values.choices:
        return values.choices.index(value)
    return NO_LIMIT if value is None or value == UNLIMITED else int(value)


def _value(values: ValueType, number: int) -> Any:
    if values.choices:
        return values.choices[number]
    return number if number != NO_LIMIT else None if values.allows(None) else UNLIMITED
