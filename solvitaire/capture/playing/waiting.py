"""Polls the window until it shows what the caller waits for, and answers dialogs meanwhile."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import cv2

from solvitaire.capture import trace
from solvitaire.capture.desktop import DesktopError, Window
from solvitaire.capture.input import AbortGuard, Controls
from solvitaire.capture.playing.face_down import recounted
from solvitaire.capture.profiles import Dialog, Timing
from solvitaire.capture.status import Status
from solvitaire.capture.ui_automation import read_tree
from solvitaire.capture.vision import NoGame, Reading, Tracker, load_themes
from solvitaire.capture.window import GameWindow, Screenshot
from solvitaire.rules import Deal, Variant

_FAST_POLL, _SLOW_POLL = 0.015, 0.2
"""Seconds between screenshots: while a move is taking effect, and while nothing happens."""


class Stuck(Exception):
    """The screen did not show what was waited for in time. The message says what that was."""


class GameEnded(Stuck):
    """The program shows a dialog that ends the game."""

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(f"the program shows {dialog.name}")
        self.how = dialog.ends


class View(NamedTuple):
    shot: Screenshot
    reading: Reading | None
    """None if no game is there, or a window of the game's own covers it."""
    steady: bool = False
    """Whether the cards have been still for the profile's `linger` seconds."""
    late: bool = False
    """Whether the profile's `patience` seconds have passed again with no progress."""

    @property
    def sure_deal(self) -> Deal | None:
        """The position, if the cards lie still and none is in doubt."""
        return self.reading.best_guess if self.steady and self.reading and not self.reading.doubts else None

    @property
    def cards(self) -> object:
        """A key for comparing views: equal if they show the same cards."""
        if not (self.reading and self.reading.settled):
            return None
        return self.reading.has_stock, [(seen.spot, seen.card) for seen in self.reading.cards]


class ScreenWatcher:
    """Without `controls`, nothing is pressed, and the game need not be in front."""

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
        """The game that the last view was read as, and whether that was a full read."""
        self._error = self._in_the_way = ""
        """Why the cards cannot be read, and which known dialog showed last without being closed."""
        self._dialog: Window | None = None
        self._from_tree = False
        self._settle_seconds = _FAST_POLL
        """How long a picture must stay unchanged before it is read. It adapts to the program's speed."""
        self._reads = self._card_width = 0

    def views(self, game: Variant | str | None, wanted: str, *likely: Deal) -> Iterator[View]:
        """Yields views until the caller stops. `wanted` is for the message. Raises Stuck and Stopped.

        A steady picture is read in full, unless it shows one of the `likely` positions without doubt.
        They also settle how many cards lie face down.
        """
        timing, before, last_notice, recognised, self._reads = self._timing, None, "", False, 0
        still_since = progress_at = time.monotonic()
        waited, was_steady, self._in_the_way = 0.0, False, ""
        while True:
            now = time.monotonic()  # Taken first: the screen may change while a picture is read.
            try:
                steady = now - still_since > timing.linger
                view = self.recounted(self._view(game, full=steady and not recognised), *likely)
                recognised = bool(
                    view.reading and not view.reading.doubts and any(map(view.reading.shows, likely))
                )
                if view.cards != before:
                    before, still_since, steady = view.cards, time.monotonic(), False
                # Dialogs are looked for at least once before a view is late, however slow the machine is.
                late, was_steady = steady and was_steady and now - progress_at > timing.patience, steady
                if not (self._controls and self._controls.held_back):
                    yield view._replace(steady=steady, late=late)
                if steady and self._controls:
                    last_notice, acted = self._handle_dialogs(view, self._controls, last_notice, late=late)
                    if acted or late:
                        still_since = progress_at = time.monotonic()
                self._guard.sleep(_SLOW_POLL if steady else _FAST_POLL)
            except DesktopError as error:
                self._await_window(str(error))
                still_since = progress_at = time.monotonic()
                waited = 0
            waited += min(time.monotonic() - now, timing.patience)  # The machine may have been asleep.
            if self._controls and waited > timing.longest_wait:
                cause = self._in_the_way or self._error
                raise Stuck(f"the screen does not show {wanted}" + f": {cause}" * bool(cause))

    def recounted(self, view: View, *likely: Deal) -> View:
        """The view of the last picture, with as many face-down cards as the likely positions have."""
        if view.reading and (reading := recounted(view.reading, likely, self._tracker)) is not view.reading:
            self._error = _doubts_in_words(reading)
            return view._replace(reading=reading)
        return view

    def keep(self, level: int, note: str, *, tell: bool = False) -> None:
        """Saves the note in the trace folder, with the last screenshot. `tell` also shows it."""
        if tell or level <= self._traces.level:
            path = self._traces.keep(level, note, self._last and self._last.shot.picture)
            if tell:
                self._status.notify(note + (f" (see {path})" if path else ""))

    def _await_window(self, reason: str) -> None:
        state, last_notice = (self._status.state, self._status.detail), ""
        # The focus is lost for a moment as a dialog opens or closes, which is not worth a message.
        quiet_until = time.monotonic() + 1
        while True:
            self._status.now("waiting", reason)
            if reason != last_notice and time.monotonic() > quiet_until:
                self._status.notify(f"Waiting: {(last_notice := reason)}")
            self._guard.sleep(_SLOW_POLL)
            try:
                self._screenshot()
                return self._status.now(*state)
            except DesktopError as error:
                reason = str(error)

    def _handle_dialogs(
        self, view: View, controls: Controls, last_notice: str, *, late: bool
    ) -> tuple[str, bool]:
        """Answers a known dialog, or dismisses an unknown one. Returns the notice, and if it was known."""
        answer = controls.answer()
        self._in_the_way = f"{answer.dialog.name} is in the way" if answer and not answer.pressed else ""
        if answer:
            dialog, pressed = answer
            if dialog.ends and not pressed:  # Some are only banners, which go by themselves.
                if late:
                    raise GameEnded(dialog)
                return last_notice, False
            notice = f"{'Answered' if pressed else 'Waiting out'} {dialog.name}"
            if notice != last_notice and not (dialog.after and pressed):
                self._status.recoveries += 1
                self.keep(trace.RECOVERIES, notice, tell=True)
            return notice, True
        if controls.resume():
            return last_notice, True
        if late and self._error:
            notice = f"The screen cannot be read: {self._error}"
            if not last_notice.startswith(notice.partition(":")[0]):
                self._status.misreads += 1
                self.keep(trace.FAULTS, notice, tell=True)
                self._status.recoveries += controls.dismiss()
            else:
                controls.dismiss()
            return notice, False
        return last_notice, False

    def _screenshot(self) -> Screenshot:
        box = self._window.box()
        if self._controls:  # Raises if another program is in front, so that its window is never copied.
            self._dialog = self._window.dialog()
        return Screenshot(box, self._window.desktop.grab(box))

    def _settled_screenshot(self) -> Screenshot:
        """Waits for animations to end, since reading costs far more than a screenshot."""
        shot = self._screenshot()
        if self._last and self._same(self._last.shot, shot):
            return shot
        deadline = time.monotonic() + 2 * self._timing.linger
        while True:
            self._guard.sleep(self._settle_seconds)
            before, shot = shot, self._screenshot()
            if self._same(before, shot) or time.monotonic() > deadline:
                return shot

    def _same(self, one: Screenshot, other: Screenshot) -> bool:
        """Ignores a change in a strip under a third of a card's width high, such as the game's clock."""
        if one.box != other.box:
            return False
        changes = cv2.absdiff(one.picture, other.picture).reshape(len(one.picture), -1)
        rows = changes.max(axis=1).nonzero()[0]
        return not len(rows) or bool(rows[-1] - rows[0] < self._card_width / 3)

    def _adapt_settle_time(self) -> None:
        """A second read for one move means that the first came too soon, so the wait grows."""
        self._reads += 1
        seconds = self._settle_seconds * (1.5 if self._reads == 2 else 0.95)
        self._settle_seconds = max(_FAST_POLL, min(seconds, self._timing.linger / 2))

    def _view(self, game: Variant | str | None, *, full: bool) -> View:
        shot, last = self._settled_screenshot(), self._last
        if self._dialog:
            self._error, reading = f"the dialog '{self._dialog.title}' is in front", None
            self._read_as = "a dialog", False
        elif last and self._same(last.shot, shot) and self._read_as in ((game, True), (game, full)):
            return last
        else:
            full = full or not isinstance(game, Variant)  # An update needs to know the game.
            reading, self._read_as = self._read(shot, game, full), (game, full)
            self._adapt_settle_time()
        self._last = View(shot, reading)
        self._card_width = reading.cards[0].box.width if reading and reading.cards else 0
        return self._last

    def _read(self, shot: Screenshot, game: Variant | str | None, full: bool) -> Reading | None:
        reading = None
        if game in (None, Variant.FREECELL) and (full or self._from_tree):
            tree = self._window.tree()
            reading = tree and read_tree(tree, shot)
            self._from_tree = bool(reading)
        try:
            if not reading or reading.doubts:
                if isinstance(game, Variant) and not full:
                    reading = self._tracker.update(shot.picture, game)
                else:
                    reading = self._tracker.read_picture(shot.picture, game)
        except NoGame as error:
            self._error = str(error)
            return None
        self._error = _doubts_in_words(reading)
        return reading


def _doubts_in_words(reading: Reading) -> str:
    return "; ".join(dict.fromkeys(doubt.text for doubt in reading.doubts[:3]))
