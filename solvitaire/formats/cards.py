"""Card files: read as people type them, written in one canonical spelling."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import TextIO

from solvitaire.formats import peers
from solvitaire.formats.fields import build_deal, looks_dealt, named_game
from solvitaire.formats.keys import MAX_NAME, Entries, is_option, read_entries
from solvitaire.formats.text import BadFile, Line, numbered_lines, one_line, open_text
from solvitaire.rules import UNKNOWN, Card, Deal
from solvitaire.rules.cards import PACK
from solvitaire.rules.deal_fields import PILES
from solvitaire.rules.options import spell_option

MAX_LINES = 1_000
MAX_CHARACTERS = 100_000
"""In one deal, not counting blank lines and comments."""

Overrides = Mapping[str, str]
"""Values that replace the file's, by key and spelt as in a file: `{"max moves": "90"}`."""

_SEPARATOR = re.compile(r"-{3,}\s*(#.*)?")
_NUMBERED = re.compile(r"\d{1,2}\s*:")
_SPELLING: dict[Card | None, str] = {None: "--"} | {card: str(card) for card in (*PACK, UNKNOWN)}


def parse_deal(text: str, *, name: str = "", overrides: Overrides | None = None) -> Deal:
    """The one deal in this text, called `name` unless it has its own. Raises BadFile."""
    return _only(read_stream(StringIO(text, newline=None), name=name, overrides=overrides), "")


def read_deal(path: str | PathLike[str], *, overrides: Overrides | None = None) -> Deal:
    """The one deal in this file. Raises BadFile."""
    return _only(read_deals(path, overrides=overrides), str(path))


def read_deals(path: str | PathLike[str], *, overrides: Overrides | None = None) -> Iterator[Deal | BadFile]:
    """The deals of a file, in our format or another solver's, one at a time.

    One that cannot be read comes as a BadFile, and the rest follow.
    """
    path = Path(path)
    try:
        with open_text(path) as stream:
            yield from read_stream(stream, source=str(path), name=path.name, overrides=overrides)
    except OSError as error:
        yield BadFile(error.strerror or str(error), 0, str(path), path.name)


def read_stream(
    stream: TextIO, *, source: str = "", name: str = "", overrides: Overrides | None = None
) -> Iterator[Deal | BadFile]:
    """Like `read_deals`. Messages call the stream `source`, and `name` is for the deals that have none."""
    found, title = False, 0
    try:
        for block in _blocks(numbered_lines(stream)):
            item = _read_block(block, source, name, overrides or {})
            if item is not None:
                found = True
                yield item
            elif found:
                yield BadFile("expected a deal's 'key: value' lines", block[0][0], source, name)
            else:
                title = title or block[0][0]
    except BadFile as error:
        cause = f"{error.cause}; the rest of the file was not read" if found else error.cause
        yield BadFile(cause, error.line, source, name)
        return
    if not found:
        cause = (
            "no deal here: expected lines such as 'game: freecell'" if title else "no deal: the file is empty"
        )
        yield BadFile(cause, title or 1, source, name)


def format_deal(deal: Deal) -> str:
    """The canonical text, after the name if the deal has one."""
    name = one_line(deal.name)[:MAX_NAME].replace("\ufffd", "?").strip()
    return (f"name: {name}\n" if name else "") + _canonical(deal)


def deal_id(deal: Deal) -> str:
    """Sixteen hex digits that every machine gives this deal, whatever its name."""
    return sha256(_canonical(deal).encode()).hexdigest()[:16]


def _only(items: Iterator[Deal | BadFile], source: str) -> Deal:
    first = next(items)
    if isinstance(first, BadFile):
        raise first
    if next(items, None) is not None:
        raise BadFile("expected one deal, but there are several", 0, source)
    return first


def _blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines of each deal, without those that are only a comment."""
    block: list[Line] = []
    size = 0
    for number, line in lines:
        if line[0] == "#":
            continue
        separator = _SEPARATOR.fullmatch(line)
        if block and (separator or peers.deal_ends(block, line)):
            underlined_title = separator and len(block) == 1 and peers.digits.is_seed(block[0][1])
            if not underlined_title:
                yield block
            block, size = [], 0
        if not separator:
            block.append((number, line))
            size += len(line)
        if len(block) > MAX_LINES or size > MAX_CHARACTERS:
            limit = f"{MAX_LINES:,} lines" if len(block) > MAX_LINES else f"{MAX_CHARACTERS:,} characters"
            raise BadFile(f"more than {limit} with no --- between deals", number)
    if block:
        yield block


def _read_block(block: list[Line], source: str, name: str, overrides: Overrides) -> Deal | BadFile | None:
    """None if the block is only a title."""
    entries: Entries = {}
    flags = {key: (0, value) for key, value in overrides.items()}

    def own_name() -> str:
        return entries.get("name", (0, ""))[1] or name

    try:
        if any(_NUMBERED.match(line) for _, line in block) or not _read_peer(block, entries, flags):
            entries.clear()
            read_entries(block, entries)
        return build_deal(entries | flags, own_name()) if entries else None
    except BadFile as error:
        first_key = min(entries.values(), default=block[0])
        return BadFile(error.cause, error.line or first_key[0], source, own_name())


def _read_peer(block: list[Line], entries: Entries, flags: Entries) -> bool:
    """Like `read_entries`, if the block is in another solver's format."""
    options = {number: line for number, line in block if is_option(line)}
    read_entries(options.items(), entries)
    rest = [(number, line.partition("#")[0].rstrip()) for number, line in block if number not in options]
    translated = peers.translate(rest, named_game(entries | flags)) if rest else None
    entries.update(translated or {})
    return translated is not None


@lru_cache(maxsize=16)
def _canonical(deal: Deal) -> str:
    variant = deal.variant
    table = _spell_columns(deal) if deal.columns else map(_spell, deal.rows)
    lines = [f"game: {variant}", *(f"{number}: {text}".rstrip() for number, text in enumerate(table, 1))]
    for key in PILES:
        if pile := getattr(deal, key):
            lines.append(f"{key}: {_spell(pile)}")
    lines += (f"{key}: {spell_option(key, value)}" for key, value in deal.changed_options().items())
    return "\n".join(lines) + "\n"


def _spell_columns(deal: Deal) -> list[str]:
    columns = [
        f"{_spell(cards[:down])} | {_spell(cards[down:])}" if down else _spell(cards)
        for cards, down in zip(deal.columns, deal.face_down, strict=True)
    ]
    if not any(deal.face_down) and looks_dealt(deal.variant, deal.columns, len(deal.stock + deal.waste)):
        columns[0] = f"| {columns[0]}"  # With no bar at all, it would be read back as newly dealt.
    return columns


def _spell(cards: Iterable[Card | None]) -> str:
    return " ".join(map(_SPELLING.__getitem__, cards))
