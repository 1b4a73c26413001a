import pytest

from solvitaire import Variant, format_deal, parse_deal, shuffled
from solvitaire.formats.cards import canonical_text
from solvitaire.solving.deal_records import deal_array
from solvitaire.solving.numbered import numbered_deals


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("first", [0, 2**31 - 5, 2**32 - 5, 2**33 - 10])
def test_arrays_hold_the_deals_of_shuffled(variant, first):
    numbers = range(first, first + 10)
    deals = [parse_deal(format_deal(shuffled(variant, n)), overrides={"goal": "Qs"}) for n in numbers]
    records, texts = numbered_deals(deals[3], numbers)
    assert texts == list(map(canonical_text, deals))
    assert (records == deal_array(deals)).all()
