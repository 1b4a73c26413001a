"""The node at the console's service: it has the mouse for one command at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from solvitaire.capture.desktop import DesktopError
from solvitaire.capture.input import Stopped
from solvitaire.capture.playing.lookout import Stuck
from solvitaire.capture.playing.node import CaptureNode
from solvitaire.capture.playing.orders import Orders
from solvitaire.capture.status import Status
from solvitaire.rules import Deal, Move, Variant
from solvitaire.solving.explorer import Lost, Table


class Errands:
    """An explorer's table. Whatever goes wrong is raised as Lost."""

    def __init__(self, orders: Orders, status: Status, trace_level: Callable[[], int]) -> None:
        self._orders, self._status, self._trace_level = orders, status, trace_level
        self._node: CaptureNode | None = None
        self._caller: int | None = None
        """The window that was in front when this command began."""
        self.undo_costs, self.restart_cost = orders.profile.undo_costs, 0.0

    def open(self, variant: Variant | None) -> tuple[Table, Deal]:
        self.close()
        with self._at_work(variant) as node:
            deal = node.sit_down()
            self.restart_cost = node.table.restart_cost
            return self, deal

    def look(self, expected: Deal) -> Deal:
        with self._at_work() as node:
            self.undo_costs = node.orders.counts_undos(expected)
            return node.table.look(expected)

    def play(self, move: Move) -> None:
        with self._at_work() as node:
            node.table.play(move)

    def undo(self) -> None:
        with self._at_work() as node:
            node.table.undo()

    def restart(self) -> None:
        with self._at_work() as node:
            node.table.restart()

    def rest(self) -> None:
        """Gives the mouse and the keys back, at the end of a command."""
        if self._node and self._caller is not None:
            self._node.guard.hand_back()
            if self._caller:
                self._node.window.desktop.activate(self._caller)
        self._caller = None

    def close(self) -> None:
        self.rest()
        if self._node:
            self._node.close()
        self._node = None

    @contextmanager
    def _at_work(self, variant: Variant | None = None) -> Iterator[CaptureNode]:
        try:
            node = self._node = self._node or CaptureNode(replace(self._orders, game=variant), self._status)
            if self._caller is None:
                self._caller, node.trace.level = node.window.desktop.front(), self._trace_level()
                node.guard.resume()
                node.take_over()
            yield node
        except (DesktopError, Stopped, Stuck) as error:
            raise Lost(str(error)) from None
