"""The formats that a deal can be written in."""

from pathlib import Path

from solvitaire.formats.atomic_write import write_whole
from solvitaire.formats.cards import deal_id, format_deal
from solvitaire.formats.peers.fc_solve import format_board
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal

WRITERS = {"cards": format_deal, "fc-solve": format_board}
SUFFIXES = {"cards": ".cards", "fc-solve": ".board"}


def converted(deal: Deal, target: str) -> str:
    """Raises BadFile if the format cannot hold the deal."""
    try:
        return WRITERS[target](deal)
    except ValueError as error:
        raise BadFile(str(error), source=deal.name) from None


def save(deal: Deal, target: str, folder: Path) -> Path:
    """Writes the deal under its ID, which unlike its name is safe in a path. Raises BadFile."""
    path = folder / (deal_id(deal) + SUFFIXES[target])
    try:
        write_whole(path, converted(deal, target))
    except OSError as error:
        raise BadFile(f"cannot be written: {error.strerror or error}", source=str(path)) from None
    return path
