import pytest

from solvitaire import Limits, Variant, Verdict, shuffled, solve
from solvitaire.solving.explorer import Explorer, SimulatedTable

LIMITS = Limits(time_limit=600, nodes=50_000_000, memory=200 << 20)


@pytest.mark.parametrize("number", [70, 71])
def test_a_klondike_card_that_no_short_search_shows_is_decided(number):
    deal = shuffled(Variant.KLONDIKE3, number)
    table = SimulatedTable(deal)
    verdict = Explorer(table, table.look(), limits=LIMITS).run().verdict
    assert verdict is solve(deal, LIMITS).verdict
    assert verdict in (Verdict.SOLVED, Verdict.UNSOLVABLE)
