"""Bare lists of cards in the layouts that people type, made from our own numbered deals."""

from itertools import chain, zip_longest

import pytest

from solvitaire.formats.cards import parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled

KLONDIKE, SPIDER, FREECELL, PYRAMID, TRIPEAKS = (
    shuffled(Variant.parse(game), 7) for game in ("klondike3", "spider2", "freecell", "pyramid", "tripeaks")
)


def typed(*lines):
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def across(columns):
    return [list(filter(None, row)) for row in zip_longest(*columns)]


def split(cards, size):
    cards = list(cards)
    return [cards[start : start + size] for start in range(0, len(cards), size)]


def read(text, deal, **flags):
    flags = {key.replace("_", " "): value for key, value in flags.items()}
    return parse_deal(text, overrides={"game": str(deal.variant)} | flags)


TRIPEAKS_HAND = TRIPEAKS.waste + TRIPEAKS.stock
LAYOUTS = {
    "klondike": (KLONDIKE, typed(*KLONDIKE.columns, KLONDIKE.stock[::-1])),
    "klondike, stock first": (KLONDIKE, typed(KLONDIKE.stock[::-1], *KLONDIKE.columns)),
    "klondike, stock in threes": (KLONDIKE, typed(*KLONDIKE.columns, *split(KLONDIKE.stock[::-1], 3))),
    "spider": (SPIDER, typed(*SPIDER.columns, *split(SPIDER.stock, 10))),
    "spider, stock first": (SPIDER, typed(SPIDER.stock, *SPIDER.columns)),
    "spider from the right": (SPIDER, typed(*SPIDER.columns[::-1], SPIDER.stock)),
    "spider in rows": (SPIDER, typed(*across(SPIDER.columns), *split(SPIDER.stock, 10))),
    "spider in rows, stock first": (SPIDER, typed(*split(SPIDER.stock, 10), *across(SPIDER.columns))),
    "freecell": (FREECELL, typed(*FREECELL.columns)),
    "freecell in rows": (FREECELL, typed(*across(FREECELL.columns))),
    "pyramid": (PYRAMID, typed(*PYRAMID.rows, PYRAMID.stock)),
    "pyramid from the bottom, stock first": (PYRAMID, typed(PYRAMID.stock, *PYRAMID.rows[::-1])),
    "tripeaks": (TRIPEAKS, typed(*TRIPEAKS.rows, TRIPEAKS_HAND)),
    "tripeaks from the bottom": (TRIPEAKS, typed(*TRIPEAKS.rows[::-1], [], TRIPEAKS_HAND)),
    "tripeaks, waste last": (TRIPEAKS, typed(*TRIPEAKS.rows, TRIPEAKS.stock, TRIPEAKS.waste)),
    "tripeaks between stock and waste": (TRIPEAKS, typed(TRIPEAKS.stock, *TRIPEAKS.rows, TRIPEAKS.waste)),
}
SPELLINGS = {
    "plain": str,
    "run together, 0 for ten": lambda text: text.replace("10", "0").replace(" ", ""),
    "run together": lambda text: text.replace(" ", "").upper(),
    "spreadsheet": lambda text: "".join(f'"{line}";;\r\n'.replace(" ", '";"') for line in text.split("\n")),
    "from a chat": lambda text: f"My deal of 2023\n```\n{text}```\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_its_deal_and_assumes_only_the_direction_of_the_stock(layout):
    deal, text = LAYOUTS[layout]
    for spell in SPELLINGS.values():
        assert read(spell(text), deal) == deal
    assumed = read(text, deal).assumed
    assert (
        f" is {deal.stock[0]} " in assumed.partition("(with --stock-order")[0] if deal.stock else not assumed
    )
    assert not read(text, deal, stock_order="first").assumed


@pytest.mark.parametrize(
    ("deal", "text", "order"),
    [
        (KLONDIKE, typed(*KLONDIKE.columns, *split(KLONDIKE.stock, 3)), "first"),
        (PYRAMID, typed(*PYRAMID.rows, PYRAMID.stock[::-1]), "last"),
        (TRIPEAKS, typed(*TRIPEAKS.rows, TRIPEAKS_HAND[::-1]), "last"),
        (TRIPEAKS, typed(*TRIPEAKS.rows, TRIPEAKS.waste, TRIPEAKS.stock[::-1]), "last"),
        (SPIDER, typed(*SPIDER.columns, *split(SPIDER.stock[::-1], 10)), "last"),
    ],
)
def test_the_notice_names_the_flag_that_turns_the_stock_round(deal, text, order):
    guessed = read(text, deal)
    assert guessed != deal
    assert f" is {deal.stock[0]}" in guessed.assumed.partition(f"(with --stock-order {order}, ")[2]
    assert read(text, deal, stock_order=order) == read(f"Stock order: {order}\n{text}", deal) == deal


@pytest.mark.parametrize(
    ("deal", "lines", "how"),
    [
        (FREECELL, [chain(*across(FREECELL.columns))], "in the order of dealing"),
        (FREECELL, FREECELL.columns[::-1], "the last pile first"),
        (KLONDIKE, [*KLONDIKE.columns[::-1], KLONDIKE.stock], "the last pile first"),
        (
            KLONDIKE,
            [*(["\t" * depth, *row] for depth, row in enumerate(across(KLONDIKE.columns))), KLONDIKE.stock],
            "rows across the columns",
        ),
        (KLONDIKE, split(chain(*KLONDIKE.columns, KLONDIKE.stock), 13), "column by column"),
        (PYRAMID, [PYRAMID.stock, chain(*PYRAMID.rows)], "row by row from the top"),
    ],
)
def test_a_layout_that_the_lines_cannot_show_comes_with_the_cards_to_check(deal, lines, how):
    found = read(typed(*lines), deal, stock_order="first")
    in_sight = deal.rows[-1] if deal.rows else [column[-1] for column in deal.columns]
    assert found == deal
    assert how in found.assumed.partition(", so ")[0]
    assert typed(in_sight).strip() in found.assumed


def test_face_down_cards_may_be_marked():
    barred = [[*column[:-1], "|", column[-1]] for column in KLONDIKE.columns]
    assert read(typed(*barred, KLONDIKE.stock[::-1]), KLONDIKE) == KLONDIKE


PLAYABLE_FIRST = [[column[-1], *(f"<{card}>" for card in column[-2::-1])] for column in KLONDIKE.columns]


@pytest.mark.parametrize(
    ("deal", "text", "cause"),
    [
        (SPIDER, typed(chain(*SPIDER.columns, SPIDER.stock)), "spider 2 has lines of 6, 6, 6, 6, 5, 5"),
        (FREECELL, typed(*split(chain(*FREECELL.columns), 13)), "8, 8, 8, 8, 8, 8, 4 .rows across"),
        (PYRAMID, LAYOUTS["tripeaks from the bottom"][1], "this is a TriPeaks deal, not pyramid"),
        (PYRAMID, typed(*PYRAMID.rows, PYRAMID.stock[1:]), "line 8: .* this line needs 24, not 23"),
        (KLONDIKE, typed(*PLAYABLE_FIRST, KLONDIKE.stock), "line 2: a face-down card lies on a face-up one"),
        (
            PYRAMID,
            "stock order: up\n" + LAYOUTS["pyramid"][1],
            "line 1: the stock order is 'first' or 'last'",
        ),
    ],
)
def test_a_list_that_fits_no_shape_is_refused(deal, text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text, deal)
