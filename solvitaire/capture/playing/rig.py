"""The parts that playing and advising both need."""

from contextlib import ExitStack
from dataclasses import replace
from typing import Self

from solvitaire.capture.desktop import Desktop, open_desktop
from solvitaire.capture.input import Guard
from solvitaire.capture.playing.orders import Orders
from solvitaire.capture.playing.presence import Presence
from solvitaire.capture.playing.solver import Solver
from solvitaire.capture.status import Status
from solvitaire.capture.trace import Trace
from solvitaire.capture.tree import Challenge, read_challenge
from solvitaire.capture.window import GameWindow
from solvitaire.cluster import Broker
from solvitaire.paths import trace_folder
from solvitaire.rules import Deal, Variant
from solvitaire.rules.results import Result
from solvitaire.solving import Limits
from solvitaire.solving.explorer import Explorer, Table


class Rig:
    """Making one raises DesktopError if the game is not open, and BrokerError for a malformed URL."""

    def __init__(self, orders: Orders, status: Status, desktop: Desktop | None = None) -> None:
        self.orders, self.status = orders, status
        self.trace = Trace(trace_folder(), status.notify)
        with ExitStack() as parts:
            desktop = desktop or open_desktop(gdi=orders.settings.gdi)
            parts.callback(desktop.close)
            self.window = GameWindow(desktop, orders.profile)
            self.window.find()
            presence = Presence(Broker(orders.broker), status) if orders.broker else None
            if presence:
                parts.callback(presence.close)
            self._solver = Solver(status, presence)
            self.guard = Guard(desktop, orders.abort_key, self._solver.stop)
            parts.callback(self.guard.close)
            self._parts = parts.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._parts.close()

    def _with_challenge(self, deal: Deal) -> Deal:
        """Raises InvalidDeal."""
        tree = self.window.tree() if deal.variant is Variant.FREECELL else None
        return self.orders.applied(deal, read_challenge(tree) if tree else Challenge())

    def _explorer(self, table: Table, deal: Deal) -> Explorer:
        self.status.game = str(deal.variant)
        limits = replace(self.orders.limits, improve=self.orders.settings.improve_seconds)
        return Explorer(table, deal, self._solve, limits)

    def _solve(self, deal: Deal, limits: Limits) -> Result:
        result = self._solver.solve(deal, limits)
        self.guard.check()
        return result
