"""Parsers for the commands' arguments."""

from pathlib import Path

from solvitaire.formats.text import quoted
from solvitaire.ui.console import command_list
from solvitaire.ui.console.game import CommandError


def usage_error(name: str) -> CommandError:
    return CommandError(f"usage: {command_list.usage(name)}")


def move_count(name: str, text: str) -> int:
    if not (text.isdecimal() and len(text) <= 9 and int(text)):
        raise CommandError(f"{quoted(text)} is not a number of moves; usage: {command_list.usage(name)}")
    return int(text)


def typed_path(text: str) -> Path:
    """The rest of the line is the name, so it needs no quotes; but Windows adds them to a copied path."""
    is_quoted = len(text) > 2 and text[0] == text[-1] and text[0] in "\"'"
    path = Path(text[1:-1] if is_quoted else text)
    return path.expanduser() if path.parts[:1] == ("~",) else path
