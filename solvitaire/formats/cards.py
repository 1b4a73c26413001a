"""Card files: read as people type them, written in one canonical spelling."""

import re
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TextIO

from solvitaire.formats import peers
from solvitaire.formats.fields import build_deal, is_opening_layout, named_game
from solvitaire.formats.keys import MAX_NAME, STOCK_ORDER, Entries, is_option, read_entries
from solvitaire.formats.peers import shootme
from solvitaire.formats.peers.common import Translation
from solvitaire.formats.text import BadFile, Line, numbered_lines, one_line, open_text, plain, quoted, words
from solvitaire.formats.titles import check_titles
from solvitaire.rules import UNKNOWN, Board, Card, Deal
from solvitaire.rules.cards import PACK
from solvitaire.rules.deal_fields import PILES
from solvitaire.rules.options import format_option

MAX_LINES = 1_000
MAX_CHARACTERS = 100_000
"""In one deal, not counting blank lines and comments."""

Overrides = Mapping[str, str]
"""Values that replace the file's, by key and spelt as in a file: `{"max moves": "90"}`."""

_SEPARATOR = re.compile(r"-{3,}\s*(#.*)?")
_OWN_PILE = re.compile(r"\s*(\d{1,2}|seed)\s*[:：]", re.IGNORECASE)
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
    return _read_all(split_file(Path(path), overrides))


def split_file(path: Path, overrides: Overrides | None) -> Iterator["Block | BadFile"]:
    try:
        with open_text(path) as stream:
            yield from split_stream(stream, source=str(path), name=path.name, overrides=overrides)
    except OSError as error:
        yield BadFile(error.strerror or str(error), 0, str(path), path.name)


def read_stream(
    stream: TextIO, *, source: str = "", name: str = "", overrides: Overrides | None = None
) -> Iterator[Deal | BadFile]:
    """Like `read_deals`. Messages call the stream `source`, and `name` is for the deals that have none."""
    return _read_all(split_stream(stream, source=source, name=name, overrides=overrides))


def _read_all(blocks: Iterator["Block | BadFile"]) -> Iterator[Deal | BadFile]:
    return (block if isinstance(block, BadFile) else block.read() for block in blocks)


class Block(NamedTuple):
    """The lines of one deal. Finding them costs a tenth of reading them, which another process can do."""

    lines: list[Line]
    title: list[Line]
    """The text above the first deal of a file."""
    place: int
    """Among the deals of its file, from 1."""
    source: str
    name: str
    overrides: Overrides

    @property
    def where(self) -> str:
        return self.source if self.place == 1 else f"{self.source}, deal {self.place}"

    def read(self) -> Deal | BadFile:
        cause = "expected a deal's 'key: value' lines"
        return _read_block(self) or BadFile(cause, self.lines[0][0], self.source, self.name)


def split_stream(
    stream: TextIO, *, source: str = "", name: str = "", overrides: Overrides | None = None
) -> Iterator[Block | BadFile]:
    """Like `read_stream`, but leaves the deals unread."""
    found, title, overrides = 0, list[Line](), overrides or {}
    try:
        for lines in _blocks(numbered_lines(stream, keep_indent=True)):
            block = Block(lines, title, found + 1, source, name, overrides)
            if found or _has_own_piles(lines) or _read_block(block):
                found, title = found + 1, []
                yield block
            else:
                title = (title + lines)[:MAX_LINES]
    except BadFile as error:
        cause = f"{error.cause}; the rest of the file was not read" if found else error.cause
        yield BadFile(cause, error.line, source, name)
        return
    if not found:
        cause = (
            "no deal here: expected lines such as 'game: freecell'" if title else "no deal: the file is empty"
        )
        yield BadFile(cause, title[0][0] if title else 1, source, name)


def assumption_notice(assumed: str, source: str) -> str:
    """Tells the user what was assumed in reading a deal from `source`."""
    return one_line(f"{source}: assumed that {assumed}")


def assumed_without_flags(deal: Deal) -> str:
    """`deal.assumed`, for the console and the table, where a line of the file must do the work of a flag."""
    return re.sub(r"--stock-order (\w+)", rf"the line '{STOCK_ORDER}: \1'", deal.assumed)


def format_deal(deal: Deal) -> str:
    """The canonical text, after the name if the deal has one."""
    return name_line(deal.name) + canonical_text(deal)


def name_line(name: str) -> str:
    return f"name: {name}\n" if (name := clean_name(name)) else ""


def clean_name(name: str) -> str:
    """The name as a file keeps it."""
    return (name if name.isprintable() else one_line(name))[:MAX_NAME].replace("\ufffd", "?").strip()


def deal_id(deal: Deal) -> str:
    """Sixteen hex digits that every machine gives this deal, whatever its name."""
    return text_id(canonical_text(deal))


def text_id(canonical: str) -> str:
    return sha256(canonical.encode()).hexdigest()[:16]


def options_text(deal: Deal) -> str:
    """The options that are not at their default, such as `goal: 3 kings; max moves: 30`."""
    return "; ".join(_option_lines(deal))


def _option_lines(deal: Deal) -> list[str]:
    return [f"{key}: {format_option(key, value)}" for key, value in deal.changed_options().items()]


def _only(items: Iterator[Deal | BadFile], source: str) -> Deal:
    first = next(items)
    if isinstance(first, BadFile):
        raise first
    if next(items, None) is not None:
        raise BadFile("expected one deal, but there are several", 0, source)
    return first


def _blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines of each deal, without comments, code fences and a spreadsheet's empty rows."""
    block: list[Line] = []
    size = 0
    for number, line in lines:
        text = line.lstrip()
        if text[0] in '#`,;"' and (text.startswith(("#", "```")) or not words(text)):
            continue
        separator = text[0] == "-" and _SEPARATOR.fullmatch(text)
        if block and (separator or shootme.deal_ends(block, text)):
            if not (separator and len(block) == 1 and shootme.is_numbered_title(block[0][1])):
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


def _read_block(found: Block) -> Deal | BadFile | None:
    """None if the lines are only a title."""
    block, title, _, source, name, overrides = found
    entries: Entries = {}
    flags = {key: (0, value) for key, value in overrides.items()}

    def own_name() -> str:
        return entries.get("name", (0, ""))[1] or name

    try:
        read, unread = _read_lines(block, entries, flags)
        if not entries:
            return None
        if STOCK_ORDER in entries and not read.is_bare_list:
            raise BadFile(f"'{STOCK_ORDER}' is only for a bare list of cards", entries[STOCK_ORDER][0])
        given, assumed = entries | flags, read.assumed
        if (title or unread) and (doubt := check_titles(title + unread, given)):
            assumed = f"{assumed}; {doubt}" if assumed else doubt
        return build_deal(given, own_name(), assumed=assumed, ranks_only=read.ranks_only)
    except BadFile as error:
        first_key = min(entries.values(), default=block[0])
        return BadFile(error.cause, error.line or first_key[0], source, own_name())


def _read_lines(block: list[Line], entries: Entries, flags: Entries) -> tuple[Translation, list[Line]]:
    """Like `read_entries`, for any format. Also returns the lines that may be titles."""
    if not _has_own_piles(block):
        options = {number: line for number, line in block if is_option(line) and not shootme.is_seed(line)}
        read_entries(options.items(), entries)
        rest = [
            (number, plain(line).partition("#")[0].rstrip())
            for number, line in block
            if number not in options
        ]
        given = entries | flags
        if rest and (translation := peers.translate(rest, named_game(given), _stock_order(given))):
            entries.update(translation.entries)
            return translation, rest
        entries.clear()
    return Translation(entries), read_entries(block, entries)


def _has_own_piles(block: list[Line]) -> bool:
    """Whether the block is in our own format."""
    for _, line in block:
        if _OWN_PILE.match(line):
            return not (line.lstrip().startswith("0:") and shootme.is_diagram(block))
    return False


def _stock_order(entries: Entries) -> str:
    line, order = entries.get(STOCK_ORDER, (0, ""))
    if order.lower() not in ("", "first", "last"):
        raise BadFile(f"the stock order is 'first' or 'last', not {quoted(order)}", line)
    return order.lower()


def canonical_text(deal: Deal) -> str:
    """The card file without its name."""
    table = _format_columns(deal) if deal.columns else map(_format_cards, deal.rows)
    lines = [f"game: {deal.variant}", *_pile_lines(table, deal), *_option_lines(deal)]
    for number, board in enumerate(deal.later_boards, 2):
        lines += [f"board: {number}", *_pile_lines(map(_format_cards, board.rows), board)]
    return "\n".join(lines) + "\n"


def _pile_lines(table: Iterable[str], piles: Deal | Board) -> list[str]:
    lines = [f"{number}: {text}".rstrip() for number, text in enumerate(table, 1)]
    return lines + [f"{key}: {_format_cards(pile)}" for key in PILES if (pile := getattr(piles, key, ()))]


def _format_columns(deal: Deal) -> list[str]:
    columns = [
        f"{_format_cards(cards[:down])} | {_format_cards(cards[down:])}" if down else _format_cards(cards)
        for cards, down in zip(deal.columns, deal.face_down, strict=True)
    ]
    if not any(deal.face_down) and is_opening_layout(
        deal.variant, deal.columns, len(deal.stock + deal.waste)
    ):
        columns[0] = f"| {columns[0]}"  # With no bar at all, it would be read back as newly dealt.
    return columns


def _format_cards(cards: Iterable[Card | None]) -> str:
    return " ".join(map(_SPELLING.__getitem__, cards))
