"""The program's buttons and dialogs. Nothing is pressed but what the profile names."""

from collections.abc import Iterable
from functools import cached_property

from solvitaire.capture.desktop import DesktopError, Element, Point
from solvitaire.capture.input.mouse_and_keys import MouseAndKeys
from solvitaire.capture.input.templates import find_template
from solvitaire.capture.profiles import Command, Dialog, Press, Profile
from solvitaire.capture.window import GameWindow


class _Scene:
    """The window at one moment."""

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
        """On the screen. The last in the tree comes first, as a dialog's buttons lie over the table's."""
        if press.button:
            named = (each for each in self.elements if press.button.fullmatch(each.name.strip()))
            return [each.box.centre for each in named if each.usable][::-1]
        box = press.picture and find_template(press.picture, self.shot.picture)
        return [self.shot.on_screen(box.centre)] if box else []


class Controls:
    """Every method raises Stopped."""

    def __init__(self, window: GameWindow, inputs: MouseAndKeys, profile: Profile) -> None:
        self._window, self._inputs, self._profile = window, inputs, profile
        self.called: Command | None = None
        """The command whose effect has not shown yet."""

    def command(self, name: Command) -> bool:
        """False if nothing of it is there to press, the window is away, or a dialog is being waited out."""
        presses = self._profile.commands.get(name, ())
        try:
            scene = _Scene(self._window)
            if scene.dialog and name != "dismiss":  # There the table's keys mean other things.
                presses, self.called = tuple(press for press in presses if not press.key), name
            if self._waited_out(scene) or not self._press(presses, scene):
                return False
        except DesktopError:
            return False
        if name != "dismiss":
            self.called = name
        return True

    def answer(self) -> Dialog | None:
        """The dialog that shows, if the profile knows it. It has then been closed, or is to be waited out.

        Raises DesktopError.
        """
        scene = _Scene(self._window)
        if dialog := self._waited_out(scene):
            return dialog
        due = (dialog for dialog in self._profile.dialogs if not dialog.after or self.called in dialog.after)
        return next(
            (dialog for dialog in due if scene.shows(dialog) and self._press(dialog.press, scene)), None
        )

    def _waited_out(self, scene: _Scene) -> Dialog | None:
        return next(
            (dialog for dialog in self._profile.dialogs if not dialog.press and scene.shows(dialog)), None
        )

    def _press(self, choices: Iterable[Press], scene: _Scene) -> bool:
        target, origin = scene.dialog.id if scene.dialog else 0, scene.shot.box
        for press in choices:
            if press.key:
                for keys in press.key.split(","):
                    self._inputs.press(keys, target)
                return True
            for x, y in scene.places(press):
                if not self._is_forbidden((x, y), scene):
                    self._inputs.click(scene.shot, (x - origin.x, y - origin.y), target)
                    return True
        return False

    def _is_forbidden(self, point: Point, scene: _Scene) -> bool:
        """Whether the point lies in an advert or on a purchase, whatever the button there calls itself."""
        never = self._profile.never_press
        return never is not None and any(
            each.box.x <= point[0] < each.box.right and each.box.y <= point[1] < each.box.bottom
            for each in scene.elements
            if never.fullmatch(each.name) or never.fullmatch(each.id)
        )
