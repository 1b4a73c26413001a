"""The boards of fc-solve and PySol: a column a line, under headings such as `Freecells:` or `Talon:`."""

import re
from collections.abc import Iterable

from solvitaire.formats.keys import Entries
from solvitaire.formats.peers.common import is_line_of_cards, marked_column, names_in, need_klondike, numbered
from solvitaire.formats.text import BadFile, Line, quoted
from solvitaire.rules import CLEAR, Card, Deal, Variant
from solvitaire.rules.card_counts import count_unknown
from solvitaire.rules.games.freecell import CELLS
from solvitaire.rules.options import RULES

_HEADING = re.compile(r"(talon|freecells?|fc|foundations?|founds?)\s*:(.*)", re.IGNORECASE)
_SOLVERS_VERDICT = re.compile(r".*\bTook \d+ ms")
_COLUMNS = len(Variant.FREECELL.spec.layout.columns)
_BLANK = " "
"""The value of a column that has no line of its own."""


def read(lines: list[Line], variant: Variant | None) -> Entries | None:
    """A board with neither a heading nor a colon is left to the reader of bare lists."""
    if not any(_is_labelled(line) for _, line in lines):
        return None
    start = next(
        index for index, (_, line) in enumerate(lines) if _is_labelled(line) or is_line_of_cards(line)
    )
    end = next((index for index, (_, line) in enumerate(lines) if _SOLVERS_VERDICT.match(line)), 0)
    headings, piles = _split(lines[start : end if end > start else None])
    first = lines[start][0]
    if "stock" in headings:
        need_klondike(variant, first)
        return headings | _klondike_columns(piles)
    if not piles:
        return None
    if variant not in (None, Variant.FREECELL):
        raise BadFile(f"this is a FreeCell deal, not {variant}", first)
    above = max((number for number, _ in headings.values() if number < piles[0][0]), default=piles[0][0] - 1)
    return headings | freecell_columns(piles, above) | {"game": (first, "freecell")}


def freecell_columns(piles: list[Line], above: int) -> Entries:
    """Where columns are lacking, each blank line after line `above` is an empty one, and so are the last."""
    columns = [(number, " ".join(names_in(line.removeprefix(":")))) for number, line in piles]
    if len(columns) < _COLUMNS and piles[-1][0] - above <= _COLUMNS:
        written = dict(columns)
        columns = [(number, written.get(number, _BLANK)) for number in range(above + 1, above + _COLUMNS + 1)]
    if len(columns) != _COLUMNS:
        raise BadFile(f"FreeCell has {_COLUMNS} columns, not {len(piles)}; an empty one is written ':'")
    return numbered(columns)


def blank_columns(entries: Entries) -> str:
    """What `freecell_columns` assumed, if anything."""
    blank = [key for key, (_, cards) in entries.items() if key.isdecimal() and cards == _BLANK]
    return f"a blank or missing line is an empty column: {', '.join(blank)}" if blank else ""


def format_board(deal: Deal) -> str:
    """Raises ValueError for a deal that the format cannot hold, as fc-solve would solve another problem."""
    if deal.variant is not Variant.FREECELL:
        raise ValueError(f"fc-solve's boards hold FreeCell, not {deal.variant}")
    if deal.goal != CLEAR or deal.max_moves is not None:
        raise ValueError("fc-solve's boards cannot hold a goal or a limit on moves")
    if other_rules := deal.changed_options().keys() & set(RULES):
        raise ValueError(f"fc-solve's boards cannot hold '{min(other_rules)}'; convert the deal without it")
    if count_unknown(deal):
        raise ValueError("fc-solve's boards cannot hold unseen cards (??)")
    lines = []
    if deal.foundation:
        lines.append(["Foundations:", *(f"{top[1]}-{top[0]}" for top in _card_names(deal.foundation))])
    if deal.cells:
        lines.append(["Freecells:", *_card_names(deal.cells), *"-" * (CELLS - len(deal.cells))])
    lines += [_card_names(column) or [":"] for column in deal.columns]
    return "".join(" ".join(line) + "\n" for line in lines)


def _card_names(cards: Iterable[Card]) -> list[str]:
    return [str(card).replace("10", "T").upper() for card in cards]


def _is_labelled(line: str) -> bool:
    if heading := _HEADING.match(line):  # But "FreeCell: game 617" is a title.
        return heading[1].lower() != "freecell" or not re.search(r"[a-z]{3}|\d{3}", heading[2])
    return line == ":" or (line.startswith(":") and is_line_of_cards(line[1:]))


def _split(lines: list[Line]) -> tuple[Entries, list[Line]]:
    """The piles that have a heading, and the other lines."""
    headings: Entries = {}
    piles = []
    for number, line in lines:
        if not (heading := _HEADING.match(line)):
            piles.append((number, line))
            continue
        for key, cards in _headed_piles(heading[1].lower(), names_in(heading[2]), number).items():
            if key in headings:
                raise BadFile(
                    f"'{heading[1]}' is also on line {headings[key][0]}; put --- between deals", number
                )
            headings[key] = number, " ".join(cards).strip()
    return headings, piles


def _headed_piles(label: str, names: list[str], line: int) -> dict[str, list[str]]:
    if label.startswith("found"):
        return {"foundation": [_foundation_top(name, line) for name in names]}
    if label != "talon":
        return {"cells": [name for name in names if name not in ("-", "*")]}
    # ShootMe's solver prints the waste, top card first, and then the stock between ==> and <==.
    arrow = names.index("==>") if "==>" in names else 0
    stock = [name.strip("<>") for name in names[arrow:] if name not in ("==>", "<==")]
    return {"stock": stock, "waste": names[:arrow][::-1]}


def _foundation_top(entry: str, line: int) -> str:
    if not (found := re.fullmatch(r"([cdhs])-(10|[0-9atjqk])", entry)):
        raise BadFile(f"{quoted(entry)} is not a foundation; those look like H-5, C-A or S-0", line)
    suit, rank = found.groups()
    return "" if rank == "0" else {"1": "a"}.get(rank, rank) + suit


def _klondike_columns(piles: list[Line]) -> Entries:
    columns = [(number, names_in(line.removeprefix(":"))) for number, line in piles]
    if [len(cards) for _, cards in columns] == [7, 6, 5, 4, 3, 2, 1]:
        raise BadFile("the longest column comes first, so this is Small Harp, not Klondike", piles[0][0])
    return numbered(marked_column(cards, number) for number, cards in columns)
