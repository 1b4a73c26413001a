"""Where the explorer's searches run."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from solvitaire.rules import Deal
from solvitaire.rules.results import Result
from solvitaire.solving import Limits

if TYPE_CHECKING:
    from solvitaire.cluster import Broker

Solve = Callable[[Deal, Limits], Result]
"""`solvitaire.solve` is one."""


def through(broker: "Broker", notify: Callable[[str], None] = lambda _: None) -> Solve:
    """Searches on the broker's workers, before all bulk work."""
    from solvitaire.cluster import BrokerRunner

    def solve(deal: Deal, limits: Limits) -> Result:
        [outcome] = BrokerRunner(broker, limits, force=True, live=True, notify=notify).run([deal])
        return outcome.result

    return solve
