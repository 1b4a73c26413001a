from dataclasses import replace
from io import StringIO

import pytest

from solvitaire.batch.alike import read_alike
from solvitaire.batch.chunks import ListChunk
from solvitaire.engine.deal_array import deal_array
from solvitaire.formats.cards import format_deal, split_stream
from solvitaire.rules import ALL_VARIANTS, Deal, Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.store.row import Row


def quickly_read(texts, overrides=None):
    """The places of the deals that take the short way, after checking all against the full reader."""
    blocks = list(split_stream(StringIO("---\n".join(texts)), name="file", overrides=overrides))
    loaded, read = ListChunk(blocks).load(), [block.read() for block in blocks]
    good = {place: deal for place, deal in enumerate(read) if isinstance(deal, Deal)}
    for place, item in enumerate(loaded.items):
        assert item == Row.of(good[place]) if place in good else str(item) == str(read[place])
    assert {place: loaded.deal(place) for place in good} == good
    some = list(good)[1:]
    assert (loaded.records(some) == deal_array([good[place] for place in some])).all()
    return list(read_alike(blocks)[0])


def new_games(variant, **options):
    return [format_deal(replace(shuffled(variant, number), **options)) for number in range(1, 11)]


@pytest.mark.parametrize("variant", ALL_VARIANTS, ids=str)
def test_new_games_read_the_same_either_way(variant):
    assert len(quickly_read(new_games(variant))) == 10
    goal = Goal("card", card=variant.pack[3])
    assert len(quickly_read(new_games(variant, goal=goal, name=""), {"max moves": "70"})) == 10


def test_any_other_deal_is_read_in_full():
    texts = new_games(Variant.FREECELL)
    texts[1] = texts[1].replace("Kh", "Ks")
    texts[2] = texts[2].replace("Kh", "??")
    texts[3] += "free cells: 2\n"
    texts[4] = texts[4].replace("name: ", "name: é")
    texts[5] = texts[5].replace("name: ", "name: " + "x" * 1000)
    texts[6] = texts[6].replace("name: ", "name: a # b: ")
    texts[7] = format_deal(shuffled(Variant.PYRAMID, 1))
    assert quickly_read(texts) == [0, 6, 8, 9]


def test_a_game_under_way_is_no_model():
    deal = shuffled(Variant.FREECELL, 1)
    deal = replace(deal, columns=(deal.columns[0][:-1], *deal.columns[1:]), cells=deal.columns[0][-1:])
    assert quickly_read([format_deal(deal)] * 10) == []


def test_piles_out_of_order_are_no_model():
    texts = [
        text.replace("1:", "x:").replace("2:", "1:").replace("x:", "2:")
        for text in new_games(Variant.FREECELL)
    ]
    assert quickly_read(texts) == []
