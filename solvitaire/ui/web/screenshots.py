"""Fills the editor from a screenshot. The reading itself needs the `capture` extra."""

from io import BytesIO
from typing import TYPE_CHECKING

from solvitaire.rules import Variant
from solvitaire.ui.extras import missing_extra
from solvitaire.ui.web.editor import Board, board_of
from solvitaire.ui.web.game_state import BadRequest, Message
from solvitaire.ui.web.wording import without_game_flag

if TYPE_CHECKING:
    from solvitaire.capture.vision import Reading, SeenCard

MAX_SCREENSHOT = 20_000_000
"""Bytes."""


class DoubtfulCard(Message):
    key: str
    """Of its line of the board."""
    index: int
    text: str


class ReadBoard(Message):
    board: Board
    doubts: list[DoubtfulCard]
    notes: list[str]
    """What was assumed, and the doubts that are about no one card."""


def read_screenshot(image: bytes, chosen: Variant | None) -> ReadBoard:
    """The picture decides the game. `chosen` supplies what it cannot show, such as the draw count."""
    try:
        from solvitaire.capture import vision
    except ImportError:
        raise BadRequest(missing_extra("reading a screenshot", "capture")) from None
    try:
        picture, themes = vision.load_picture(BytesIO(image)), vision.load_themes()
        reading = vision.read_picture(picture, None, themes)
        seen = reading.variant
        if chosen and chosen != seen and (chosen.game, chosen.pack) == (seen.game, seen.pack):
            reading = vision.read_picture(picture, chosen, themes)
    except vision.BadPicture as error:
        raise BadRequest(str(error)) from None
    return board_from(reading)


def board_from(reading: "Reading") -> ReadBoard:
    if reading.best_guess is None:
        raise BadRequest("; ".join(dict.fromkeys(doubt.text for doubt in reading.doubts)))
    board = board_of(reading.best_guess)
    cards = {seen.visible: seen for seen in reading.cards}
    doubts, notes = [], list(map(without_game_flag, reading.notes))
    for text, box in reading.doubts:
        if box in cards and (place := _place(board, cards[box])):
            doubts.append(DoubtfulCard(key=place[0], index=place[1], text=text))
        else:
            notes.append(text)
    return ReadBoard(board=board, doubts=doubts, notes=list(dict.fromkeys(notes)))


def _place(board: Board, seen: "SeenCard") -> tuple[str, int] | None:
    """None for a card that the editor does not list, such as the king of a finished Spider suit."""
    area, name = seen.spot.area, str(seen.card)
    if area in ("column", "row"):
        return str(seen.spot.pile + 1), seen.spot.depth
    lines = (line for line in board.lines if line.key.startswith(area) and name in line.cards)
    return next(((line.key, line.cards.index(name)) for line in lines), None)
