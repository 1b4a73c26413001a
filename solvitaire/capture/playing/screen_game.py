"""The explorer's `Table` for a game on the screen: makes each move with the mouse, and checks the result."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solvitaire.capture import trace
from solvitaire.capture.desktop import DesktopError
from solvitaire.capture.input import AbortGuard, Controls, MouseAndKeys, gestures
from solvitaire.capture.input.gestures import PlaceNotFound
from solvitaire.capture.playing.options import NodeOptions
from solvitaire.capture.playing.position_check import new_faces, with_new_cards
from solvitaire.capture.playing.waiting import ScreenWatcher, Stuck, View
from solvitaire.capture.status import Status
from solvitaire.capture.vision import Reading
from solvitaire.formats.peers.moves import automatic_finish
from solvitaire.rules import Deal, Move, Shift, Variant, start
from solvitaire.rules.moves import DRAW, FOUNDATION
from solvitaire.solving.explorer import NO_RESTART

TRIES = 3
"""How often a move that shows no effect is made, in all."""


class ScreenGame:
    """Every method raises Stopped and Stuck."""

    def __init__(
        self,
        watcher: ScreenWatcher,
        inputs: MouseAndKeys,
        controls: Controls,
        guard: AbortGuard,
        options: NodeOptions,
        status: Status,
    ) -> None:
        self._watcher, self._inputs, self._controls, self._guard = watcher, inputs, controls, guard
        self._profile, self._settings, self._status = options.profile, options.settings, status
        self.undo_costs, self.restart_cost = False, NO_RESTART
        self._last_seen: Deal
        """The position that the screen showed last."""
        self._cards: object = None
        self._pending: tuple[str, Callable[[], object], float] | None = None
        """The action that has not shown yet: its name, a function that repeats it, and its start time."""

    def begin_game(self, deal: Deal) -> None:
        self._last_seen, self._cards, self._pending = deal, None, None

    def play(self, move: Move) -> None:
        self._do(str(move), partial(self._make, move))

    def undo(self) -> None:
        self._do("undo", partial(self._controls.command, "undo"))

    def restart(self) -> None:
        self._do("restart", partial(self._controls.command, "restart"))

    def count_draw(self, opening: Deal) -> Variant:
        """Finds Klondike's draw count by drawing once. The explorer then finds that move already made."""
        drawn = start(replace(opening, variant=Variant.KLONDIKE1, max_moves=None))
        drawn.play(DRAW)
        self.play(DRAW)
        fanned = len(self.look(drawn.as_deal(), must_settle=True).waste) > 1
        return Variant.KLONDIKE3 if fanned else Variant.KLONDIKE1

    def look(self, expected: Deal, *, must_settle: bool = False) -> Deal:
        finished, tries = self._automatic_finish(expected), 1
        automatic = bool(finished) or self._may_move_by_itself(expected)
        wanted = "the move" if self._pending else "the game"
        for view in self._watcher.views(expected.variant, wanted, expected, self._last_seen):
            if (view.steady or not (must_settle or automatic)) and (
                observed := self._as_expected(view, expected)
            ):
                return self._accept(view, observed)
            if not view.steady:
                continue
            if not (self._pending and view.reading and view.reading.shows(self._last_seen)):
                # A card that a slow program has not yet put in its place can look like another position.
                due = view.late or automatic or must_settle or not self._pending or _is_over(expected)
                if due and (observed := _unexpected_position(view.reading, expected, finished)):
                    return self._accept(view, observed)
            elif view.late and tries < TRIES:
                tries += 1
                self._repeat(*self._pending[:2])
            elif view.late:
                raise Stuck(f"{self._pending[0]} has no effect")
        raise AssertionError("views never end")

    def _do(self, name: str, action: Callable[[], object]) -> None:
        self._status.now("playing", name)
        self._guard.sleep(self._settings.playback_delay)
        self._pending = name, action, time.monotonic()
        action()

    def _repeat(self, name: str, action: Callable[[], object]) -> None:
        self._status.recoveries += 1
        self._watcher.keep(trace.RECOVERIES, f"{name} had no effect, and is made again", tell=True)
        self._controls.command("dismiss")  # A card may be left selected.
        action()

    def _make(self, move: Move) -> None:
        """Clicks or drags only while the screen still shows the position before the move."""
        deal, click = self._last_seen, self._settings.single_click
        for view in self._watcher.views(deal.variant, f"the cards for {move}", deal):
            if view.reading and view.reading.shows(deal):
                try:
                    for gesture in gestures(move, deal, view.reading, self._profile, single_click=click):
                        self._inputs.make(view.shot, gesture)
                    return
                except (DesktopError, PlaceNotFound) as error:
                    if view.late:
                        self._status.now("waiting", str(error))
            elif view.steady and view.reading and not view.reading.doubts:
                return

    def _as_expected(self, view: View, expected: Deal) -> Deal | None:
        if not (view.reading and view.reading.shows(expected)):
            return None
        if not (faces := new_faces(view.reading, expected)):
            return expected
        if self._pending and view.cards == self._cards:  # The old card could be mistaken for the new one.
            return None
        sure = view.steady and not view.reading.doubts
        observed = with_new_cards(expected, faces, guessing=sure)
        if not observed and view.late and (observed := with_new_cards(expected, faces, guessing=True)):
            self._status.misreads += 1
            guesses = ", ".join(f"{seen.spot} is taken for {seen.card}" for seen in faces.values())
            self._watcher.keep(trace.FAULTS, f"In doubt: {guesses}", tell=True)
        return observed

    def _automatic_finish(self, deal: Deal) -> Deal | None:
        """The end of the game, if the program may go there by itself."""
        if deal.variant.game not in self._profile.automatic_moves + self._profile.automatic_finish:
            return None
        position = start(deal)
        return position.as_deal() if automatic_finish(position) and position.won else None

    def _may_move_by_itself(self, deal: Deal) -> bool:
        return deal.variant.game in self._profile.automatic_moves and any(
            isinstance(move, Shift) and move.target == FOUNDATION for move in start(deal).legal_moves()
        )

    def _accept(self, view: View, observed: Deal) -> Deal:
        if self._pending:
            self._status.moves += 1
            self._status.move_seconds += time.monotonic() - self._pending[2]
            self._watcher.keep(trace.MOVES, f"After {self._pending[0]}")
        self._last_seen, self._cards = observed, view.cards
        self._pending = self._controls.pending = None
        return observed


def _unexpected_position(reading: Reading | None, expected: Deal, finished: Deal | None) -> Deal | None:
    """The position to report when a steady screen shows neither the expected one nor the last."""
    observed = reading.best_guess if reading and not reading.doubts else None
    if observed and not start(observed).won:
        return observed
    # The end of a game is covered by a dialog or by fireworks.
    return expected if _is_over(expected) else finished or observed


def _is_over(deal: Deal) -> bool:
    """Whether a program may end the game here."""
    position = start(deal)
    met = position.goal_met and not deal.goal.open_ended
    return met or not (position.shows_unknown or position.legal_moves())
