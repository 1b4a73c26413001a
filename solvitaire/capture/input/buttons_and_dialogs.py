"""Presses the program's buttons and answers its dialogs. Only what the profile names is pressed."""

from collections.abc import Iterable
from functools import cached_property

from solvitaire.capture.desktop import DesktopError, Element, Point
from solvitaire.capture.input.mouse_and_keys import MouseAndKeys
from solvitaire.capture.input.templates import find_template
from solvitaire.capture.profiles import Command, Dialog, Press, Profile
from solvitaire.capture.window import GameWindow


class _Snapshot:
    """The window's picture, dialog and accessibility tree at one moment."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self.shot, self.dialog = window.screenshot(), window.dialog()

    @cached_property
    def elements(self) -> list[Element]:
        tree = self._window.tree()
        return [element for element in tree.walk() if element.box.width > 0] if tree else []

    def shows(self, dialog: Dialog) -> bool:
        if dialog.window:
            return bool(self.dialog and dialog.window.fullmatch(self.dialog.title))
        if dialog.text:
            return any(each.usable and dialog.text.fullmatch(each.name.strip()) for each in self.elements)
        return bool(dialog.picture and find_template(dialog.picture, self.shot.picture))

    def places(self, press: Press) -> list[Point]:
        """Where to click. The last in the tree comes first, as a dialog's buttons lie on top."""
        if press.button:
            named = (each for each in self.elements if press.button.fullmatch(each.name.strip()))
            return [each.box.centre for each in named if each.usable][::-1]
        box = press.picture and find_template(press.picture, self.shot.picture)
        return [self.shot.on_screen(box.centre)] if box else []


class Controls:
    """Every method raises Stopped."""

    def __init__(self, window: GameWindow, inputs: MouseAndKeys, profile: Profile) -> None:
        self._window, self._inputs, self._profile = window, inputs, profile
        self.pending: Command | None = None
        """The command whose effect has not shown yet."""

    def command(self, name: Command) -> bool:
        """False if no key or button for it is there, the window is unavailable, or an advert is running."""
        presses = self._profile.commands.get(name, ())
        try:
            snapshot = _Snapshot(self._window)
            if snapshot.dialog and name != "dismiss":  # In a dialog, the game's keys mean other things.
                presses, self.pending = tuple(press for press in presses if not press.key), name
            if self._dialog_to_wait_out(snapshot) or not self._press(presses, snapshot):
                return False
        except DesktopError:
            return False
        if name != "dismiss":
            self.pending = name
        return True

    def answer(self) -> Dialog | None:
        """Closes the dialog that shows, if the profile says how, and returns it. None if it knows none.

        Raises DesktopError.
        """
        snapshot = _Snapshot(self._window)
        if dialog := self._dialog_to_wait_out(snapshot):
            return dialog
        due = (dialog for dialog in self._profile.dialogs if not dialog.after or self.pending in dialog.after)
        return next(
            (dialog for dialog in due if snapshot.shows(dialog) and self._press(dialog.press, snapshot)), None
        )

    def _dialog_to_wait_out(self, snapshot: _Snapshot) -> Dialog | None:
        return next(
            (dialog for dialog in self._profile.dialogs if not dialog.press and snapshot.shows(dialog)), None
        )

    def _press(self, choices: Iterable[Press], snapshot: _Snapshot) -> bool:
        target, origin = snapshot.dialog.id if snapshot.dialog else 0, snapshot.shot.box
        for press in choices:
            if press.key:
                for keys in press.key.split(","):
                    self._inputs.press(keys, target)
                return True
            for x, y in snapshot.places(press):
                if not self._is_forbidden((x, y), snapshot):
                    self._inputs.click(snapshot.shot, (x - origin.x, y - origin.y), target)
                    return True
        return False

    def _is_forbidden(self, point: Point, snapshot: _Snapshot) -> bool:
        """Whether the point lies in an advert or on a purchase, whatever the button there calls itself."""
        never = self._profile.never_press
        return never is not None and any(
            each.box.x <= point[0] < each.box.right and each.box.y <= point[1] < each.box.bottom
            for each in snapshot.elements
            if never.fullmatch(each.name) or never.fullmatch(each.id)
        )
