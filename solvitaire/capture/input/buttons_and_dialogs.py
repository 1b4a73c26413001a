"""Presses the program's buttons and answers its dialogs. Only what the profile names is pressed."""

from typing import NamedTuple

from solvitaire.capture.desktop import DesktopError, Point
from solvitaire.capture.input.mouse_and_keys import MouseAndKeys
from solvitaire.capture.input.snapshot import Snapshot
from solvitaire.capture.profiles import Command, Dialog, Press, Profile
from solvitaire.capture.vision import Box
from solvitaire.capture.window import GameWindow


class Answer(NamedTuple):
    dialog: Dialog
    pressed: bool


class Controls:
    """Every method raises Stopped. `avoid` is where in the picture an ambiguous name means something else."""

    def __init__(self, window: GameWindow, inputs: MouseAndKeys, profile: Profile) -> None:
        self._window, self._inputs, self._profile = window, inputs, profile
        self._pending: Command | None = None
        """The command whose effect has not shown yet."""
        self._avoid: Box | None = None
        self._given = False
        """Whether a key or a button has been pressed for it."""
        self.held_back = False
        """Whether it has yet to be given, because a dialog was in its way."""

    def command(self, name: Command, avoid: Box | None = None) -> bool:
        """False if no key or button for it is there, the window is unavailable, or a dialog is in the way."""
        self.expect(name)
        self._avoid = avoid
        try:
            snapshot = Snapshot(self._window, self._profile)
            if self._blocking(snapshot):
                self.held_back = True
                return False
            presses = self._presses(name)
            if snapshot.dialog:  # In a dialog, the game's keys mean other things.
                presses, self._given = tuple(press for press in presses if not press.key), True
            pressed = self._press(snapshot.target(presses, avoid=avoid), snapshot)
        except DesktopError:
            return False
        self._given |= pressed
        return pressed

    def expect(self, name: Command | None) -> None:
        """From now on, the dialogs that follow this command are answered."""
        self._given &= name == self._pending
        self._pending, self.held_back = name, False

    def resume(self) -> bool:
        """Gives the command that was held back, if there is one and its way is free."""
        return bool(self.held_back and self._pending and self.command(self._pending, self._avoid))

    def dismiss(self) -> bool:
        """Tries to close a dialog that the profile does not know."""
        try:
            snapshot = Snapshot(self._window, self._profile)
            target = None if self._blocking(snapshot) else snapshot.target(self._presses("dismiss"))
            return self._press(target, snapshot)
        except DesktopError:
            return False

    def lacks(self, name: Command, avoid: Box | None = None) -> bool:
        """Whether the game is in full view, and has no key or button for this command now."""
        try:
            snapshot = Snapshot(self._window, self._profile)
            return not (self._blocking(snapshot) or snapshot.target(self._presses(name), avoid=avoid))
        except DesktopError:
            return False

    def blocked(self) -> bool:
        """Whether a dialog shows that keeps the game from being played, or the window is unavailable."""
        try:
            return bool(self._blocking(Snapshot(self._window, self._profile)))
        except DesktopError:
            return True

    def says_no_moves(self) -> bool:
        try:
            snapshot = Snapshot(self._window, self._profile)
            return any(dialog.no_moves and snapshot.shows(dialog) for dialog in self._profile.dialogs)
        except DesktopError:
            return False

    def answer(self) -> Answer | None:
        """Closes the dialog that shows, if the profile says how. None if it knows none.

        Raises DesktopError.
        """
        snapshot = Snapshot(self._window, self._profile)
        if dialog := self._blocking(snapshot):
            return Answer(dialog, self._close(dialog, snapshot))
        dialogs = self._profile.dialogs
        showing = [each for each in dialogs if (self._is_due(each) or each.ends) and snapshot.shows(each)]
        for dialog in showing:
            if self._close(dialog, snapshot):
                return Answer(dialog, pressed=True)
        return next((Answer(dialog, pressed=False) for dialog in showing if dialog.ends), None)

    def _presses(self, name: Command) -> tuple[Press, ...]:
        return self._profile.commands.get(name, ())

    def _is_due(self, dialog: Dialog) -> bool:
        """A modal dialog that came by itself may have a button for the command that it holds back."""
        in_its_place = self._profile.modal_dialogs and not dialog.confirms
        return not dialog.after or (self._pending in dialog.after and (self._given or in_its_place))

    def _blocking(self, snapshot: Snapshot) -> Dialog | None:
        """One to wait out. Where dialogs are modal, also the first to answer, or one that ends the game."""
        dialogs = self._profile.dialogs
        blocking = [dialog for dialog in dialogs if not dialog.press]
        if self._profile.modal_dialogs:
            blocking += [*filter(self._is_due, dialogs), *(dialog for dialog in dialogs if dialog.ends)]
        return next(filter(snapshot.shows, blocking), None)

    def _close(self, dialog: Dialog, snapshot: Snapshot) -> bool:
        pressed = self._is_due(dialog) and self._press(snapshot.target(dialog.press, dialog), snapshot)
        if pressed and dialog.after:  # Its button has done what the command would.
            self._given, self.held_back = True, False
        return pressed

    def _press(self, target: str | Point | None, snapshot: Snapshot) -> bool:
        window = snapshot.dialog.id if snapshot.dialog else 0
        if isinstance(target, str):
            for keys in target.split(","):
                self._inputs.press(keys, window)
        elif target:
            self._inputs.click(snapshot.shot, target, window)
        return bool(target)
