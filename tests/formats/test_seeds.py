import re
from math import factorial
from pathlib import Path

import pytest

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled

DAILIES = Path(__file__).with_name("seeded.cards").read_text().split("---\n")
KLONDIKE = format_deal(parse_deal("game: klondike 3\nseed: 7"))


@pytest.mark.parametrize("text", DAILIES, ids=lambda text: re.search("game: (.*)", text)[1])
def test_a_seed_gives_the_real_deal(text):
    cards, seeds = re.sub(r"(?m)^seed:.*", "", text), re.sub(r"(?m)^(\d+|stock|waste):.*", "", text)
    assert parse_deal(seeds) == parse_deal(cards) == parse_deal(text)
    assert "seed" not in format_deal(parse_deal(seeds))


def test_a_dollar_is_a_classic_freecell_number():
    assert parse_deal("seed: $617", overrides={"game": "freecell"}) == shuffled(Variant.FREECELL, 617)


def test_piles_beside_a_seed_may_be_partial():
    top = parse_deal(KLONDIKE).columns[1][-1]
    assert parse_deal(f"game: klondike 3\nseed: 7\n2: ?? | {top}") == parse_deal(KLONDIKE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (KLONDIKE + "seed: " + str(10**60), "line 2: '1' differs from the seed on line 10"),
        (KLONDIKE + "seed: 7\nfoundation: As", "which deals no card there"),
        (f"game: pyramid\nseed: {factorial(52)}", "line 2: the seed is too large for pyramid"),
        ("game: spider 4\nseed: " + "9" * 5000, "too large for spider 4"),
        ("game: pyramid\nseed: 1\nboard: 2\nseed: 5.1E+67", "line 4: board 2: .* is not a seed"),
        ("game: tripeaks\nseed: $5", "tripeaks has none"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(BadFile, match=cause):
        parse_deal(text)


def test_the_last_seed_is_allowed():
    assert parse_deal(f"game: pyramid\nseed: {factorial(52) - 1}").variant is Variant.PYRAMID
