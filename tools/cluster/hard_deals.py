"""Work that keeps a slot busy for as long as a test or a measurement needs."""

from dataclasses import replace

from solvitaire.formats.cards import read_deals
from solvitaire.rules import Deal
from solvitaire.solving import Limits
from tools.cluster.processes import DEPLOY

ENDLESS = Limits(strategy="credit", time_limit=3600)
"""Under these limits an easy deal takes milliseconds, and a hard one outlasts any test."""


def hard(count: int = 1) -> list[Deal]:
    """With too few moves, so that no luck can end a search, and too many for credit search to exhaust."""
    deal = list(read_deals(DEPLOY.parent / "corpora" / "klondike1.cards"))[20]
    assert isinstance(deal, Deal)
    return [replace(deal, name=f"hard-{n}", max_moves=130 - n) for n in range(count)]
