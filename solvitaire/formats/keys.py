"""The `key: value` lines of one deal, told apart from its title and from misspelt keys."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import count

from solvitaire.formats.text import BadFile, Line, plain, quoted, words
from solvitaire.rules.deal_fields import MAX_BOARDS, PILES
from solvitaire.rules.options import OPTIONS, RULES
from solvitaire.rules.variants import GAMES

NUMBERS = tuple(str(number) for number in range(1, 11))
STOCK_ORDER = "stock order"
"""Not a part of the deal: it says how to read a bare list of cards."""
WORDS = ("name", "game", *PILES, *OPTIONS, STOCK_ORDER, "seed")
KEYS = frozenset(NUMBERS + WORDS)
BOARD_KEYS = (*NUMBERS, *PILES, "seed")
"""Those that each board of a series has for itself."""
NOT_PILES = ("name", "game", *OPTIONS, STOCK_ORDER)
"""The keys that may be added to another solver's file."""

MAX_NAME = 1_000
"""Characters."""

_TITLE_WORDS = ("freecell", "free cell", "deal", "speed")
"""They are near a key, but more likely begin a title, as in `FreeCell: game 617`."""
_COLON = re.compile("[:：]")

Entries = dict[str, Line]
"""For each key, its line number and its value. A later board's are `board 2`, `board 2 stock`, ..."""


def read_entries(lines: Iterable[Line], entries: Entries) -> list[Line]:
    """Fills `entries` line by line, so that what came before a BadFile is still known. Returns the titles."""
    titles, board = [], 1
    for number, line in lines:
        head, colon, value = plain(line).partition("#")[0].partition(":")
        key = head if head in KEYS else " ".join(head.lower().split())
        if colon and key == "board" and entries:
            board += 1
            _check_board_number(number, value.strip(), board)
            entries[f"board {board}"] = number, ""
        elif colon and key in KEYS:
            if board > 1 and key in ("redeals", "score", "streak"):
                raise BadFile(f"'{key}' is only for the first board, so put it above 'board: 2'", number)
            if board > 1 and key in BOARD_KEYS:
                key = f"board {board} {key}"
            if key in entries:
                raise BadFile(f"'{key}' is also on line {entries[key][0]}; put --- between deals", number)
            if key == "name":
                value = _COLON.split(line, maxsplit=1)[-1]
                _check_name(number, value.strip())
            entries[key] = number, value.strip()
        elif key == "solver" and value.startswith(" solvitaire "):
            raise BadFile("this is a solution file, not a card file", number)
        elif colon and (entries or _is_misspelt(key)):
            raise BadFile(_unknown(key), number)
        elif not colon and (entries or _lacks_colon(key)):
            raise BadFile(f"expected 'key: value', not {quoted(line)}", number)
        else:
            titles.append((number, line))
    return titles


def later_boards(entries: Entries) -> Iterator[tuple[int, Entries]]:
    """For each, the number of its `board` line, and its entries under their plain keys."""
    for board in count(2):
        if (name := f"board {board}") not in entries:
            return
        yield (
            entries[name][0],
            {key: entries[own] for key in BOARD_KEYS if (own := f"{name} {key}") in entries},
        )


def seed_error(text: str, line: int) -> BadFile:
    return BadFile(
        f"{quoted(text)} names a shuffle of another solver's own, by its seed; give its cards instead. "
        "For a deal of Microsoft's, name the game and write 'seed: N', or 'seed: $N' for FreeCell's game N",
        line,
    )


def is_option(line: str) -> bool:
    """Whether the line sets one of `NOT_PILES`, or was meant to."""
    head, colon, value = plain(line).partition("#")[0].partition(":")
    key = " ".join(head.lower().split())
    if colon and key.replace(" ", "") == "freecells" and not value.strip().isdecimal():
        return False  # fc-solve lists the cards in the cells like this.
    return _is_misspelt(key, NOT_PILES) if colon else _lacks_colon(key)


def _check_board_number(line: int, typed: str, expected: int) -> None:
    if expected > MAX_BOARDS:
        raise BadFile(f"a series lists {MAX_BOARDS} boards at most", line)
    if typed != str(expected):
        raise BadFile(f"expected 'board: {expected}': they go in order, and the first has no such line", line)


def _check_name(number: int, name: str) -> None:
    if len(name) > MAX_NAME:
        raise BadFile(f"the name is longer than {MAX_NAME:,} characters", number)
    if "\ufffd" in name:
        raise BadFile("the name is not UTF-8 text; save the file as UTF-8", number)


def _unknown(key: str) -> str:
    if key.isdecimal():
        return (
            f"unknown key {quoted(key)}; columns and rows are numbered from 1, and no game has more than 10"
        )
    return f"unknown key {quoted(key)}; the nearest is '{get_close_matches(key, (*WORDS, 'board'), 1, 0)[0]}'"


def _is_misspelt(key: str, keys: tuple[str, ...] = WORDS) -> bool:
    """`gaem:` is, but `Game 7:` begins a title."""
    is_title = key[-1:].isdecimal() or key in _TITLE_WORDS
    return not is_title and bool(get_close_matches(key, keys, 1, 0.75))


def _lacks_colon(line: str) -> bool:
    """Whether a line at the top sets what would be lost in silence if it were taken for a title."""
    typed = words(line.replace("=", " "))
    for length in (1, 2):
        key, rest = " ".join(typed[:length]), typed[length:]
        if key in RULES and rest and (key == "goal" or len(rest) == 1 or any(map(str.isdecimal, rest))):
            return True
    match typed:
        case ["stock", "order", *_]:
            return True
        case [key, value] if key in OPTIONS:
            return value.isdecimal()
        case ["game", game, *_]:
            return game.startswith(GAMES)
    return False
