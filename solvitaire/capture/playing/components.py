"""Opens and closes what playing and advising share: the window, the solver and the abort guard."""

from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Self

from solvitaire.capture.desktop import Desktop, open_desktop
from solvitaire.capture.input import AbortGuard
from solvitaire.capture.playing.heartbeat import Heartbeat
from solvitaire.capture.playing.options import NodeOptions
from solvitaire.capture.status import Status
from solvitaire.capture.trace import Trace
from solvitaire.capture.ui_automation import read_challenge
from solvitaire.capture.window import GameWindow
from solvitaire.cluster import Broker, FallbackService
from solvitaire.paths import trace_folder
from solvitaire.rules import Deal, InvalidDeal, Variant
from solvitaire.rules.goal_wording import Challenge
from solvitaire.rules.results import Result
from solvitaire.solving import Limits
from solvitaire.solving.explorer import Explorer, Table
from solvitaire.solving.service import LocalService, SolvingService
from solvitaire.store import open_store


def open_service(broker_url: str | None, status: Status, cleanup: ExitStack) -> SolvingService:
    """With a broker, the node shows among its nodes, and solves on its workers while there are any."""
    if not broker_url:
        return LocalService(status.notify)
    heartbeat = cleanup.enter_context(closing(Heartbeat(Broker(broker_url), status)))
    return FallbackService(heartbeat, status.notify)


class NodeComponents:
    """Making one raises DesktopError (the game is not open), BrokerError (a bad URL) or BadFile."""

    def __init__(self, options: NodeOptions, status: Status, desktop: Desktop | None = None) -> None:
        self.options, self.status = options, status
        self.trace = Trace(trace_folder(), status.notify)
        with ExitStack() as cleanup:
            self.store = cleanup.enter_context(closing(open_store(options.out)))
            desktop = desktop or open_desktop(lambda: self.guard.check())
            cleanup.callback(desktop.close)
            self.window = GameWindow(desktop, options.profile, status.notify)
            self.window.find()
            self._service = open_service(options.broker, status, cleanup)
            self.guard = AbortGuard(desktop, options.abort_key, self._service.stop)
            cleanup.callback(self.guard.close)
            self._cleanup = cleanup.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    def _with_challenge(self, deal: Deal) -> Deal:
        """Raises InvalidDeal."""
        tree = self.window.tree() if deal.variant is Variant.FREECELL else None
        try:
            challenge = read_challenge(tree) if tree else Challenge()
        except InvalidDeal:
            if "goal" not in self.options.rules:
                raise
            challenge = Challenge()
        return self.options.with_challenge(deal, challenge)

    def _explorer(self, table: Table, deal: Deal) -> Explorer:
        self.status.game = str(deal.variant)
        limits = replace(self.options.limits, improve=self.options.settings.improve_seconds)
        return Explorer(table, deal, self._solve, limits)

    def _solve(self, deal: Deal, limits: Limits) -> Result:
        result = self._service.solve(deal, limits, self.status.begin_search(limits))
        self.guard.check()
        return result
