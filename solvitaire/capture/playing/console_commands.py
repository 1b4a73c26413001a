"""Runs the console's `mode msft` commands. The node has the mouse for one command at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from solvitaire.capture.desktop import DesktopError
from solvitaire.capture.input import Stopped
from solvitaire.capture.playing.node import CaptureNode
from solvitaire.capture.playing.options import NodeOptions
from solvitaire.capture.playing.waiting import Stuck
from solvitaire.capture.status import Status
from solvitaire.rules import Deal, Move, Variant
from solvitaire.solving.explorer import OutOfSync, Table


class ConsoleCommands:
    """A `Table` for the console's explorer. Every error is raised as Lost."""

    def __init__(self, options: NodeOptions, status: Status, trace_level: Callable[[], int]) -> None:
        self._options, self._status, self._trace_level = options, status, trace_level
        self._node: CaptureNode | None = None
        self._console_window: int | None = None
        """The window that was in front when this command began."""
        self.undo_costs, self.restart_cost = options.profile.undo_costs, 0.0

    def open(self, variant: Variant | None) -> tuple[Table, Deal]:
        self.close()
        with self._active_node(variant) as node:
            deal = node.begin_game()
            self.restart_cost = node.table.restart_cost
            return self, deal

    def look(self, expected: Deal) -> Deal:
        with self._active_node() as node:
            self.undo_costs = node.options.undo_costs_matter(expected)
            return node.table.look(expected)

    def play(self, move: Move) -> None:
        with self._active_node() as node:
            node.table.play(move)

    def undo(self) -> None:
        with self._active_node() as node:
            node.table.undo()

    def restart(self) -> None:
        with self._active_node() as node:
            node.table.restart()

    def rest(self) -> None:
        """Gives the mouse and the keys back, at the end of a command."""
        if self._node and self._console_window is not None:
            self._node.guard.release_mouse()
            if self._console_window:
                self._node.window.desktop.activate(self._console_window)
        self._console_window = None

    def close(self) -> None:
        self.rest()
        if self._node:
            self._node.close()
        self._node = None

    @contextmanager
    def _active_node(self, variant: Variant | None = None) -> Iterator[CaptureNode]:
        try:
            node = self._node = self._node or CaptureNode(replace(self._options, game=variant), self._status)
            if self._console_window is None:
                self._console_window, node.trace.level = node.window.desktop.front(), self._trace_level()
                node.guard.resume()
                node.bring_to_front()
            yield node
        except (DesktopError, Stopped, Stuck) as error:
            raise OutOfSync(str(error)) from None
