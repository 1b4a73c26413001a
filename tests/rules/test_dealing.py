import subprocess

import pytest

from solvitaire.formats.cards import deal_id, parse_deal, read_deals
from solvitaire.rules import Variant
from solvitaire.rules.dealing import shuffled
from tests.tables import CORPORA

PINNED = {
    "klondike1": ["ec6619e89426683f", "1eed4f96468202a9"],
    "klondike3": ["52a8d370d371040e", "90192d6a7ed0ee22"],
    "spider1": ["a0d30aaae3626c96", "4c21b5737a9a2c0d"],
    "spider2": ["4efaf5730b46db7a", "b93f155c19348684"],
    "spider4": ["241cd78360aec907", "222c78b364b166f8"],
    "freecell": ["cf7547f30ef0682f", "dacf35b484e09f2f"],
    "pyramid": ["1f3d74f00a852490", "007292d717d0b181"],
    "tripeaks": ["d99f7fbd66441d83", "d2a58569805b551e"],
}


def test_freecell_numbers_are_microsofts():
    assert list(read_deals(CORPORA / "freecell.cards")) == [
        shuffled(Variant.FREECELL, n) for n in range(1, 1001)
    ]


@pytest.mark.parametrize("variant", Variant)
def test_the_shuffles_never_change(variant):
    assert [deal_id(shuffled(variant, number)) for number in (1, 1_000_000)] == PINNED[variant.value]


@pytest.mark.parametrize(
    ("number", "cause"), [(-1, "negative"), (Variant.FREECELL.spec.last_number + 1, "end at")]
)
def test_numbers_out_of_range(number, cause):
    with pytest.raises(ValueError, match=cause):
        shuffled(Variant.FREECELL, number)


@pytest.mark.parametrize("number", [2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1])
def test_freecell_numbers_past_31_bits_are_fc_solves(number):
    board = subprocess.check_output(["make-microsoft-freecell-board", "-t", str(number)], text=True)
    assert parse_deal(board) == shuffled(Variant.FREECELL, number)
