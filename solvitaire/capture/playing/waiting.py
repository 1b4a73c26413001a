"""Watching the window until it shows what is wanted, and clearing away what covers it."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import cv2

from solvitaire.capture import trace
from solvitaire.capture.desktop import DesktopError, Window
from solvitaire.capture.input import AbortGuard, Controls
from solvitaire.capture.profiles import Timing
from solvitaire.capture.status import Status
from solvitaire.capture.ui_automation import read_tree
from solvitaire.capture.vision import NoGame, Reading, Tracker, load_themes
from solvitaire.capture.window import GameWindow, Screenshot
from solvitaire.rules import Deal, Variant

_QUICK, _SLOW = 0.015, 0.2
"""Seconds between shots: while a move is taking effect, and while nothing happens."""


class Stuck(Exception):
    """The screen does not come to show what it should. The message says what it lacks."""


class View(NamedTuple):
    shot: Screenshot
    reading: Reading | None
    """None if no game is there, or a window of the game's own covers it."""
    steady: bool = False
    """Whether the cards have lain so for a while."""
    late: bool = False
    """Whether the profile's patience has just run out once more."""

    @property
    def cards(self) -> object:
        """Equal in two views that show the same."""
        if not (self.reading and self.reading.settled):
            return None
        return self.reading.has_stock, [(seen.spot, seen.card) for seen in self.reading.cards]


class ScreenWatcher:
    """Without controls it only looks: the game need not be in front, and nothing is pressed."""

    def __init__(
        self,
        window: GameWindow,
        guard: AbortGuard,
        controls: Controls | None,
        timing: Timing,
        status: Status,
        traces: trace.Trace,
    ) -> None:
        self._window, self._guard, self._controls, self._timing = window, guard, controls, timing
        self._status, self._traces = status, traces
        self._tracker = Tracker(load_themes())
        self._last: View | None = None
        self._read_as: tuple[Variant | str | None, bool] = None, False
        """The game that the last view was read as, and whether all of it was."""
        self._fault = ""
        self._dialog: Window | None = None
        self._from_tree = False
        self._stillness = _QUICK
        """For how long a picture must not change, to be worth reading. It adapts to the program's pace."""
        self._glances = self._card_width = 0

    def views(self, game: Variant | str | None, wanted: str, *likely: Deal) -> Iterator[View]:
        """One after another, until the caller has what is `wanted`. Raises Stuck and Stopped.

        Unless a steady picture plainly shows one of the `likely` positions, it is read afresh.
        """
        timing, before, told, plain, self._glances = self._timing, None, "", False, 0
        still_since = patient_since = time.monotonic()
        waited = 0.0
        while True:
            now = time.monotonic()  # Reading takes time, in which the screen goes unseen.
            try:
                steady = now - still_since > timing.linger
                view = self._view(game, thorough=steady and not plain)
                plain = bool(
                    view.reading and not view.reading.doubts and any(map(view.reading.shows, likely))
                )
                if view.cards != before:
                    before, still_since, steady = view.cards, time.monotonic(), False
                late = steady and now - patient_since > timing.patience
                yield view._replace(steady=steady, late=late)
                if steady and self._controls:
                    told, acted = self._clear(view, self._controls, told, late=late)
                    if acted or late:
                        still_since = patient_since = time.monotonic()
                self._guard.sleep(_SLOW if steady else _QUICK)
            except DesktopError as error:
                self._await_window(str(error))
                still_since = patient_since = time.monotonic()
                waited = 0
            waited += min(time.monotonic() - now, timing.patience)  # The machine may have been asleep.
            if self._controls and waited > timing.longest_wait:
                raise Stuck(f"the screen does not show {wanted}" + (f": {self._fault}" * bool(self._fault)))

    def keep(self, level: int, note: str, *, tell: bool = False) -> None:
        """Puts the note in the trace folder, with the last shot."""
        if tell or level <= self._traces.level:
            path = self._traces.keep(level, note, self._last and self._last.shot.picture)
            if tell:
                self._status.notify(note + (f" (see {path})" if path else ""))

    def _await_window(self, reason: str) -> None:
        state, told = (self._status.state, self._status.detail), ""
        # The front changes hands for a moment as a dialog comes or goes.
        patient_until = time.monotonic() + 1
        while True:
            self._status.now("waiting", reason)
            if reason != told and time.monotonic() > patient_until:
                self._status.notify(f"Waiting: {(told := reason)}")
            self._guard.sleep(_SLOW)
            try:
                self._screenshot()
                return self._status.now(*state)
            except DesktopError as error:
                reason = str(error)

    def _clear(self, view: View, controls: Controls, told: str, *, late: bool) -> tuple[str, bool]:
        """Returns what the user was last told, and whether a dialog was dealt with."""
        if dialog := controls.answer():
            news = f"{'Answered' if dialog.press else 'Waiting out'} {dialog.name}"
            if news != told and not dialog.after:
                self._status.recoveries += 1
                self.keep(trace.RECOVERIES, news, tell=True)
            return news, True
        if late and self._fault:
            news = f"The screen cannot be read: {self._fault}"
            if not told.startswith(news.partition(":")[0]):
                self._status.misreads += 1
                self.keep(trace.FAULTS, news, tell=True)
                self._status.recoveries += controls.command("dismiss")
            else:
                controls.command("dismiss")
            return news, False
        return told, False

    def _screenshot(self) -> Screenshot:
        box = self._window.box()
        if self._controls:  # Another program's window is never even copied.
            self._dialog = self._window.dialog()
        return Screenshot(box, self._window.desktop.grab(box))

    def _still_shot(self) -> Screenshot:
        """Reading costs far more than looking, so it waits for the cards to land."""
        shot = self._screenshot()
        if self._last and self._same(self._last.shot, shot):
            return shot
        deadline = time.monotonic() + 2 * self._timing.linger
        while True:
            self._guard.sleep(self._stillness)
            before, shot = shot, self._screenshot()
            if self._same(before, shot) or time.monotonic() > deadline:
                return shot

    def _same(self, one: Screenshot, other: Screenshot) -> bool:
        """A change in a strip much lower than a card is no more than the ticking of a clock."""
        if one.box != other.box:
            return False
        changes = cv2.absdiff(one.picture, other.picture).reshape(len(one.picture), -1)
        rows = changes.max(axis=1).nonzero()[0]
        return not len(rows) or bool(rows[-1] - rows[0] < self._card_width / 3)

    def _pace(self) -> None:
        """A second glance for one move shows that the first came too soon."""
        self._glances += 1
        stillness = self._stillness * (1.5 if self._glances == 2 else 0.95)
        self._stillness = max(_QUICK, min(stillness, self._timing.linger / 2))

    def _view(self, game: Variant | str | None, *, thorough: bool) -> View:
        shot, last = self._still_shot(), self._last
        if self._dialog:
            self._fault, reading = f"the dialog '{self._dialog.title}' is in front", None
            self._read_as = "a dialog", False
        elif last and self._same(last.shot, shot) and self._read_as in ((game, True), (game, thorough)):
            return last
        else:
            thorough = thorough or not isinstance(game, Variant)  # A glance needs to know the game.
            reading, self._read_as = self._read(shot, game, thorough), (game, thorough)
            self._pace()
        self._last = View(shot, reading)
        self._card_width = reading.cards[0].box.width if reading and reading.cards else 0
        return self._last

    def _read(self, shot: Screenshot, game: Variant | str | None, thorough: bool) -> Reading | None:
        reading = None
        if game in (None, Variant.FREECELL) and (thorough or self._from_tree):
            tree = self._window.tree()
            reading = tree and read_tree(tree, shot)
            self._from_tree = bool(reading)
        try:
            if not reading or reading.doubts:
                if isinstance(game, Variant) and not thorough:
                    reading = self._tracker.update(shot.picture, game)
                else:
                    reading = self._tracker.read_picture(shot.picture, game)
        except NoGame as error:
            self._fault = str(error)
            return None
        self._fault = "; ".join(dict.fromkeys(doubt.text for doubt in reading.doubts[:3]))
        return reading
