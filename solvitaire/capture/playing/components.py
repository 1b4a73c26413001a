"""Opens and closes what playing and advising share: the window, the solver and the abort guard."""

from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Self

from solvitaire.capture.challenge import ShownChallenge, in_words, read_challenge
from solvitaire.capture.desktop import Desktop, open_desktop
from solvitaire.capture.input import AbortGuard
from solvitaire.capture.playing.heartbeat import Heartbeat
from solvitaire.capture.playing.options import NodeOptions
from solvitaire.capture.status import Status
from solvitaire.capture.trace import RECOVERIES, Trace
from solvitaire.capture.window import GameWindow
from solvitaire.cluster import Broker, FallbackService
from solvitaire.paths import trace_folder
from solvitaire.rules import CLEAR, Deal, Move, Variant, replay
from solvitaire.rules.results import Result
from solvitaire.solving import Limits
from solvitaire.solving.explorer import Explorer, Table
from solvitaire.solving.service import LocalService, SolvingService
from solvitaire.store import open_store

SURPRISES_PER_NOTICE = 3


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

    def shown_challenge(self, deal: Deal) -> ShownChallenge:
        counters = self.options.profile.counters
        if not counters and deal.variant is not Variant.FREECELL:
            return ShownChallenge()  # Other programs may have sentences that only look like a challenge.
        tree = self.window.tree()
        return read_challenge(tree, deal.variant, counters) if tree else ShownChallenge()

    def _explorer(self, table: Table, deal: Deal, moves: tuple[Move, ...] = ()) -> Explorer:
        self.status.game = str(deal.variant)
        if deal.goal != CLEAR or deal.max_moves is not None:
            self.status.notify(f"Goal: {in_words(deal)}")
        limits = replace(self.options.limits, improve=self.options.settings.improve_seconds)
        return Explorer(table, deal, self._solve, limits, moves=moves, on_surprise=self._on_surprise)

    def _on_surprise(self, what: str, count: int) -> None:
        self.status.recoveries += 1
        self.trace.keep(RECOVERIES, what)
        if count % SURPRISES_PER_NOTICE == 0:
            self.status.notify(f"The game has gone otherwise than planned {count} times. This time, {what}")

    def _tell_board(self, game: Explorer) -> None:
        """Says how a series stands, once on each new board."""
        if not game.board_start:
            return
        position = replay(game.known, game.moves[: game.board_start])
        title = f"{position.variant}, board {position.board_number}"
        if self.status.game != title:
            self.status.game = title
            points = f"; {position.score} so far" * (position.goal.kind == "score")
            self.status.notify(
                f"Board {position.board_number}. Goal now: {in_words(position.as_deal())}{points}"
            )

    def _solve(self, deal: Deal, limits: Limits) -> Result:
        result = self._service.solve(deal, limits, self.status.begin_search(limits))
        self.guard.check()
        return result
