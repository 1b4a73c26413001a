"""`capture doctor`: checks what the node needs, and zips a bug report. It presses nothing."""

import platform
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import cv2

from solvitaire.batch.formatting import counted, duration
from solvitaire.capture import vision
from solvitaire.capture.challenge import read_challenge
from solvitaire.capture.desktop import DesktopError, Element, open_desktop
from solvitaire.capture.playing import NodeOptions
from solvitaire.capture.ui_automation import read_tree
from solvitaire.capture.window import GameWindow, Screenshot, WindowUnavailable
from solvitaire.cluster import Broker, BrokerError, list_nodes
from solvitaire.formats.cards import format_deal
from solvitaire.rules import Variant

SMALL_CARD = 50
"""Pixels across, below which suits begin to blur."""
_ACTIVATION_TIMEOUT = 3
"""Seconds."""


class Finding(NamedTuple):
    subject: str
    text: str
    ok: bool = True


class Doctor:
    def __init__(self, options: NodeOptions) -> None:
        self._options = options
        self._files: dict[str, str | bytes] = {}
        self._report: list[str] = []
        self._variant: Variant | None = None

    def findings(self) -> Iterator[Finding]:
        for finding in self._examine():
            self._report.append(f"{'ok' if finding.ok else 'FAULT'}\t{finding.subject}\t{finding.text}")
            yield finding

    def save(self, path: Path) -> None:
        """Writes the zip file, which holds no other window's picture and no password. Raises OSError."""
        facts = {
            "report.txt": "\n".join(self._report) + "\n",
            "settings.json": self._options.settings.model_dump_json(indent=2),
            "profile.json": self._options.profile.model_dump_json(indent=2),
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in (facts | self._files).items():
                archive.writestr(name, content)

    def _examine(self) -> Iterator[Finding]:
        system = f"{platform.platform()}, Python {platform.python_version()}, OpenCV {cv2.__version__}"
        yield Finding("system", f"Solvitaire {version('solvitaire')} on {system}")
        try:
            with closing(open_desktop()) as desktop:
                yield from self._window(GameWindow(desktop, self._options.profile))
        except DesktopError as error:
            yield Finding("window", str(error), ok=False)
        yield self._broker()

    def _window(self, window: GameWindow) -> Iterator[Finding]:
        desktop = window.desktop
        _bring_to_front(window)
        found, began = window.find(), time.perf_counter()
        shot, box = window.screenshot(), found.box
        took, whole = time.perf_counter() - began, shot.box == box
        place = f"'{found.title}', {box.width} x {box.height} at {box.x}, {box.y}"
        yield Finding("window", place + ", partly off the screen" * (not whole), whole)
        self._files["window.png"] = cv2.imencode(".png", shot.picture)[1].tobytes()
        black = not shot.picture.any()
        yield Finding(
            "capture", f"{desktop.capture_method}, {duration(took)}" + "; it is all black" * black, not black
        )
        yield Finding("scaling", f"{desktop.scaling(found.id):.0%}")
        yield from self._cards(shot)
        yield from self._names(window, shot)

    def _names(self, window: GameWindow, shot: Screenshot) -> Iterator[Finding]:
        try:
            tree = window.desktop.tree(window.id)
        except DesktopError as error:
            yield Finding("tree", f"{error}; so no button or dialog can be found by its name", ok=False)
            return
        if tree:
            self._files["tree.txt"] = "\n".join(_outline(tree))
            freecell = read_tree(tree, shot)
            yield Finding("tree", "FreeCell" if freecell else "no FreeCell is in it, so the picture is read")
            if variant := Variant.FREECELL if freecell else self._variant:
                shown = read_challenge(tree, variant, self._options.profile.counters)
                yield Finding("goal", str(shown))
        for name, presses in self._options.profile.commands.items():
            if name in ("undo", "restart", "new") and not any(
                press.key or press.picture for press in presses
            ):
                names = [element.name.strip() for element in tree.walk()] if tree else []
                there = any(press.button and any(map(press.button.fullmatch, names)) for press in presses)
                yield Finding(name, "the button is there" if there else "the button cannot be found", there)

    def _cards(self, shot: Screenshot) -> Iterator[Finding]:
        try:
            reading = vision.read_picture(shot.picture, self._options.game, vision.load_themes())
            self._files["marked.png"] = cv2.imencode(".png", reading.marked(shot.picture))[1].tobytes()
            self._files["position.cards"] = format_deal(reading.deal())
        except vision.BadPicture as error:
            yield Finding("cards", str(error), ok=False)
            return
        width, self._variant = reading.cards[0].box.width, reading.variant
        text = f"{reading.variant.game}, {counted(len(reading.cards), 'card')} face up, {width} pixels wide"
        yield Finding("cards", text + "; a larger window is safer" * (width < SMALL_CARD))

    def _broker(self) -> Finding:
        if not self._options.broker:
            return Finding("broker", "none is set, so games are solved on this machine")
        try:
            broker = Broker(self._options.broker)
            workers = sum(node.kind == "worker" and node.present for node in list_nodes(broker))
        except BrokerError as error:
            return Finding("broker", str(error), ok=False)
        return Finding("broker", f"{broker.address} has {counted(workers, 'worker')}", workers > 0)


def _bring_to_front(window: GameWindow) -> None:
    """Raises WindowUnavailable."""
    window.desktop.activate(window.find().id)
    deadline = time.monotonic() + _ACTIVATION_TIMEOUT
    while True:
        time.sleep(0.3)  # Gives the window time to be drawn.
        try:
            window.dialog()
            return
        except WindowUnavailable:
            if time.monotonic() > deadline:
                raise


def _outline(element: Element, depth: int = 0) -> Iterator[str]:
    yield f"{'  ' * depth}{element.name!a} id={element.id!a} {tuple(element.box)}" + " off" * (
        not element.usable
    )
    for child in element.children:
        yield from _outline(child, depth + 1)
