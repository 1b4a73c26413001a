"""Counting a stock by drawing, from what a picture would show."""

from dataclasses import replace

import pytest

from solvitaire.capture.playing.stock_count import count_stock
from solvitaire.rules import UNKNOWN, Variant, replay
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.moves import DRAW


def as_pictured(position):
    """Only the top of the waste shows, and the reader takes the stock to be as full as it could be."""
    deal, spec = position.as_deal(), position.variant.spec.layout
    fan = deal.waste[-(deal.variant.number or 1) :]
    hidden = (UNKNOWN,) * (len(deal.stock + deal.waste) - len(fan))
    top = deal.stock[: spec.stock_face_up]
    stock, waste = (top + hidden[len(top) :], fan) if deal.stock else ((), hidden + fan)
    variant = Variant.KLONDIKE1 if deal.variant.game == "klondike" else deal.variant
    return replace(deal, variant=variant, stock=stock, waste=waste)


@pytest.mark.parametrize(
    ("variant", "draws"),
    [(Variant.KLONDIKE3, draws) for draws in (0, 1, 7, 8)]
    + [(variant, draws) for variant in (Variant.KLONDIKE1, Variant.PYRAMID) for draws in (0, 5, 23, 24)],
)
def test_the_stock_the_waste_and_the_draw_count_are_found(variant, draws):
    position = replay(shuffled(variant, 1), [DRAW] * draws)
    truth, made = position.as_deal(), []

    def observe(move):
        if position.objection(move):
            return None
        position.play(move)
        made.append(move)
        return as_pictured(position)

    deal, moves = count_stock(as_pictured(position), observe, find_draw=True)
    assert (deal.variant, len(deal.stock), len(deal.waste)) == (variant, len(truth.stock), len(truth.waste))
    assert moves == len(made)
