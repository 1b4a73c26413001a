"""The explorer's `Table` for a game on the screen: makes each move with the mouse, and checks the result."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from solvitaire.capture import trace
from solvitaire.capture.desktop import DesktopError
from solvitaire.capture.input import AbortGuard, Controls, MouseAndKeys, gestures
from solvitaire.capture.input.gestures import PlaceNotFound
from solvitaire.capture.playing.options import NodeOptions
from solvitaire.capture.playing.position_check import (
    as_dead_end,
    is_part_of,
    new_faces,
    shows_next,
    with_new_cards,
)
from solvitaire.capture.playing.waiting import GameEnded, ScreenWatcher, Stuck, View
from solvitaire.capture.status import Status
from solvitaire.capture.vision import Box
from solvitaire.formats.cards import format_deal
from solvitaire.formats.peers.moves import automatic_finish
from solvitaire.rules import Deal, Move, Shift, start
from solvitaire.rules.moves import DEAL, DRAW, FOUNDATION, RECYCLE
from solvitaire.solving.explorer import NO_RESTART, is_blank, is_opening

TRIES = 3
"""How often a move that shows no effect is made, in all."""


class NoEffect(Stuck):
    """A move or a command was tried, and the screen stayed as it was."""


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
        self.last_seen: Deal
        """The position that the screen showed last."""
        self._view: View | None = None
        """The view of it."""
        self._pending: tuple[str, Callable[[], object], float] | None = None
        """The action that has not shown yet: its name, a function that repeats it, and its start time."""
        self._tries = 1
        """How often it has been made."""
        self.guessed = False
        """Whether a card has been guessed, so that no search of this game proves anything."""

    def begin_game(self, deal: Deal) -> None:
        self.last_seen, self._view, self._pending = deal, None, None

    def play(self, move: Move) -> None:
        if move == DEAL:
            self._give_up_board()
        else:
            self._do(str(move), partial(self._make, move))

    def undo(self) -> None:
        self._do("undo", partial(self._controls.command, "undo"))

    def restart(self) -> None:
        self._do("restart", partial(self._controls.command, "restart"))

    def observe(self, move: Move) -> Deal | None:
        """Makes a move whose result is unknown, and returns the best guess at that. None if it has none."""
        self.play(move)
        try:
            return self._await_change()
        except NoEffect:
            self._pending = None
            return None

    def take_back(self, count: int, *, restart: bool) -> None:
        """Undoes moves that were observed, or restarts if that leads to the same place."""
        for _ in range(min(count, 1) if restart else count):
            (self.restart if restart and count > 1 else self.undo)()
            self._await_change()

    def look(self, expected: Deal) -> Deal:
        try:
            return self._look(expected)
        except GameEnded as ending:
            if ending.how == "won" and (finished := self._automatic_finish(expected, to_the_goal=True)):
                return finished
            raise

    def _give_up_board(self) -> None:
        """A program may offer the next board only when the stock has run out, so it is drawn until then."""
        while True:
            position = start(self.last_seen)
            draw = next((move for move in (DRAW, RECYCLE) if not position.objection(move)), None)
            draw_button = _stock_and_draw_button(self._view) if draw else None
            if not (draw and self._controls.lacks("deal", draw_button)):
                return self._do("deal", partial(self._controls.command, "deal", draw_button))
            position.play(draw)
            self.play(draw)
            self.look(position.as_deal())

    def _look(self, expected: Deal) -> Deal:
        finished = self._automatic_finish(expected)
        automatic = bool(finished) or self._may_move_by_itself(expected)
        must_settle = automatic or is_blank(expected)
        for view in self._views(expected):
            if (view.steady or not must_settle) and (observed := self._as_expected(view, expected)):
                return self._accept(view, observed)
            if view.steady and not self._is_unchanged(view):
                if guess := self._hidden_dead_end(expected):
                    return self._accept(view, guess)
                # A card that a slow program has not yet put in its place can look like another position.
                due = view.late or automatic or not self._pending or _is_over(expected)
                if due and (observed := _unexpected_position(self._believed(view), expected, finished)):
                    if self._pending and not automatic and observed is not expected:
                        self._watcher.keep(trace.RECOVERIES, f"Not as expected:\n{format_deal(observed)}")
                    return self._accept(view, observed)
        raise AssertionError("views never end")

    def _hidden_dead_end(self, expected: Deal) -> Deal | None:
        """A guess at a new card, if the dialog that says "no more moves" has covered it a second time.

        The explorer corrects it if that card shows elsewhere, or this place is seen after all.
        """
        guess = as_dead_end(expected) if self._tries > 1 and self._controls.says_no_moves() else None
        if guess:
            self._note_guess("A dialog covers the new card, which is taken to be one that cannot be played")
        return guess

    def _note_guess(self, note: str) -> None:
        self.guessed = True
        self._status.misreads += 1
        self._watcher.keep(trace.FAULTS, note, tell=True)

    def _await_change(self) -> Deal:
        for view in self._views(self.last_seen):
            if view.steady and not self._is_unchanged(view) and (observed := self._believed(view)):
                return self._accept(view, observed)
        raise AssertionError("views never end")

    def _believed(self, view: View) -> Deal | None:
        """The cards around a dialog can look like a position of their own."""
        return view.sure_deal if view.sure_deal and not self._controls.blocked() else None

    def _views(self, expected: Deal) -> Iterator[View]:
        """Repeats the pending action while the screen stays as it was. Raises NoEffect."""
        wanted, self._tries = "the move" if self._pending else "the game", 1
        while True:
            for view in self._watcher.views(expected.variant, wanted, expected, self.last_seen):
                yield view
                if view.late and self._is_unchanged(view):
                    break
            assert self._pending
            if self._tries == TRIES:
                raise NoEffect(f"{self._pending[0]} has no effect")
            self._tries += 1
            self._repeat(*self._pending[:2])

    def _is_unchanged(self, view: View) -> bool:
        return bool(self._pending and view.reading and view.reading.shows(self.last_seen))

    def _do(self, name: str, action: Callable[[], object]) -> None:
        self._status.now("playing", name)
        self._guard.sleep(self._settings.playback_delay)
        self._pending = name, action, time.monotonic()
        action()

    def _repeat(self, name: str, action: Callable[[], object]) -> None:
        self._status.recoveries += 1
        self._watcher.keep(trace.RECOVERIES, f"{name} had no effect, and is made again", tell=True)
        self._controls.dismiss()  # A card may be left selected.
        action()

    def _make(self, move: Move) -> None:
        """Clicks or drags only while the screen still shows the position before the move."""
        deal, click = self.last_seen, self._settings.single_click
        at_stock = move in (DRAW, RECYCLE)
        for view in self._watcher.views(deal.variant, f"the cards for {move}", deal):
            if view.reading and view.reading.shows(deal):
                # A dialog can lie over the stock's place and hide no card, and may have an offer there.
                if at_stock and self._profile.modal_dialogs and self._controls.blocked():
                    continue
                try:
                    for gesture in gestures(move, deal, view.reading, self._profile, single_click=click):
                        self._inputs.make(view.shot, gesture, may_double=at_stock)
                    return
                except (DesktopError, PlaceNotFound) as error:
                    if view.late:
                        self._status.now("waiting", str(error))
            elif self._believed(view):
                return

    def _as_expected(self, view: View, expected: Deal) -> Deal | None:
        if not (view.reading and shows_next(view.reading, expected, self.last_seen)):
            return None
        if not (faces := new_faces(view.reading, expected)):
            return expected
        if self._pending and self._view and view.cards == self._view.cards:
            return None  # The old card could be mistaken for the new one.
        sure = view.steady and not view.reading.doubts
        observed = with_new_cards(expected, faces, guessing=sure)
        if not observed and view.late and (observed := with_new_cards(expected, faces, guessing=True)):
            guesses = ", ".join(f"{seen.spot} is taken for {seen.card}" for seen in faces.values())
            self._note_guess(f"In doubt: {guesses}")
        return observed

    def _automatic_finish(self, deal: Deal, *, to_the_goal: bool = False) -> Deal | None:
        """The cleared table, or with `to_the_goal` the goal, if the program may go there by itself."""
        if deal.variant.game not in self._profile.automatic_moves + self._profile.automatic_finish:
            return None
        position = start(deal)
        return position.as_deal() if automatic_finish(position) and (position.won or to_the_goal) else None

    def _may_move_by_itself(self, deal: Deal) -> bool:
        return deal.variant.game in self._profile.automatic_moves and any(
            isinstance(move, Shift) and move.target == FOUNDATION for move in start(deal).legal_moves()
        )

    def _accept(self, view: View, observed: Deal) -> Deal:
        if self._pending:
            self._status.moves += 1
            self._status.move_seconds += time.monotonic() - self._pending[2]
            self._watcher.keep(trace.MOVES, f"After {self._pending[0]}")
        self.last_seen, self._view, self._pending = observed, view, None
        self._controls.expect(None)
        return observed


def _unexpected_position(observed: Deal | None, expected: Deal, finished: Deal | None) -> Deal | None:
    """The position to report when a steady screen shows neither the expected one nor the last."""
    if observed and is_opening(observed) and expected.rows and start(expected).won:
        return expected  # The program has dealt the next board.
    if observed and not (start(observed).won or (_is_over(expected) and is_part_of(observed, expected))):
        return observed
    # The end of a game is covered by a dialog or by fireworks.
    return expected if _is_over(expected) else finished or observed


def _is_over(deal: Deal) -> bool:
    """Whether a program may end the game here."""
    position = start(deal)
    met = position.goal_met and not deal.goal.open_ended
    return met or not (position.shows_unknown or set(position.legal_moves()) - {DEAL})


def _stock_and_draw_button(view: View | None) -> Box | None:
    """From the stock up to the waste."""
    reading = view and view.reading
    if not (reading and reading.stock and reading.waste):
        return None
    return reading.stock._replace(width=reading.waste.x - reading.stock.x)
