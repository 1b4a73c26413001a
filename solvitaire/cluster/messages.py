"""What callers and workers tell each other: a run's job, the parts of its deals, and their results."""

import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any, Literal, TypeVar, cast

from solvitaire.batch.chunks import Chunk, ListChunk, NumberChunk
from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.text import BadFile, one_line
from solvitaire.rules import Deal, Variant
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits
from solvitaire.store.row import Row

T = TypeVar("T")

VERSION = 2
MAX_SIZE = 65_536
"""Bytes in a job, and in the card file of one deal."""

_ASSUMED, _RANKS_ONLY, _CLOCK = "# assumed: ", "# ranks only\n", "# clock: "
_COLUMNS = ("verdict", "optimal", "score", "value", "nodes", "moves_saved", "message", "solver")
_VERDICTS = {verdict.value: verdict for verdict in Verdict}


class BadMessage(ValueError):
    """Says why a message is refused."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """What is asked for every deal of a run."""

    limits: Limits
    """A worker searches on one thread a slot, and with no more than the slot's share of its memory."""
    force: bool = False
    """Search even if the worker's store has an answer."""


@dataclass(frozen=True, kw_only=True)
class Part:
    """A chunk as a task carries it: the deals of a run with the indexes from `first` to before `stop`."""

    run: str
    first: int
    stop: int
    cards: list[str] = field(default_factory=list)
    """A card file for each deal. Without them, the deals are those of `game` from `number` on."""
    game: str = ""
    number: int = 0
    options: dict[str, str] = field(default_factory=dict)
    queue: Literal["live", "bulk", "hard"] = "bulk"
    since: float = 0.0
    """When the caller sent it, by Redis's clock."""
    deaths: int = 0
    """How often a slot died while it held these deals."""
    seed: int = 0
    """Above 0, this is a racer's copy of a deal that another task holds."""
    invite: bool = True
    """Whether the next racer is still to be sent."""

    @classmethod
    def of(cls, chunk: Chunk, run: str, first: int) -> "Part":
        """Every deal of the chunk must be readable."""
        part = cls(run=run, first=first, stop=first + chunk.size)
        if isinstance(chunk, NumberChunk):
            return replace(
                part, game=str(chunk.variant), number=chunk.numbers[0], options={**chunk.overrides}
            )
        deals = [chunk.deal(place) for place in range(chunk.size)]
        games = {str(deal.variant) for deal in deals}
        return replace(
            part, cards=list(map(_format_cards, deals)), game=games.pop() if len(games) == 1 else "mixed"
        )

    @property
    def size(self) -> int:
        return self.stop - self.first

    def cut(self, first: int, stop: int, **changes: Any) -> "Part":
        skipped = first - self.first
        cards = self.cards[skipped : stop - self.first]
        return replace(self, first=first, stop=stop, cards=cards, number=self.number + skipped, **changes)

    def chunk(self) -> Chunk:
        if self.cards:
            return ListChunk(list(map(parse_cards, self.cards)))
        return NumberChunk(
            Variant.parse(self.game), range(self.number, self.number + self.size), self.options
        )

    def __str__(self) -> str:
        """Such as `freecell 1-2000`, or `freecell, deals 1-500 of run 5f3a9c01d2`."""
        start = self.first + 1 if self.cards else self.number
        span = f"{start}-{start + self.size - 1}" if self.size > 1 else start
        deals = f", deal{'s' * (self.size > 1)} {span} of" if self.cards else f" {span},"
        return f"{self.game}{deals} run {self.run}" + (f", racer {self.seed}" if self.seed else "")


def format_job(job: Job) -> str:
    return json.dumps({"version": VERSION, **asdict(job)})


@lru_cache(maxsize=16)
def parse_job(text: str) -> Job:
    """Raises BadMessage. An unknown field is refused too: passing over it would solve another problem."""
    if len(text.encode()) > MAX_SIZE:
        raise BadMessage(f"the job message is larger than {MAX_SIZE:,} bytes")
    job = validated(Job, versioned(text, "the job message"), "the job message")
    for name, value in asdict(job.limits).items():
        if isinstance(value, int | float) and not value >= 0:
            raise BadMessage(f"the job message is malformed: limits.{name} cannot be {value}")
    return job


def validated(kind: type[T], fields: object, what: str) -> T:
    """Raises BadMessage."""
    from pydantic import ValidationError

    try:
        value: T = _adapter(cast("Any", kind)).validate_json(json.dumps(fields), strict=True, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        place = one_line(".".join(map(str, first["loc"])))[:80]
        raise BadMessage(f"{what} is malformed: {place}: {first['msg']}") from None
    return value


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter  # Slow to import, and most callers do without.

    return TypeAdapter(kind)


def versioned(text: str | bytes, what: str) -> dict[str, Any]:
    """The other fields of a JSON object whose version is known here. Raises BadMessage."""
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise BadMessage(f"{what} is not JSON") from None
    if not isinstance(fields, dict) or not isinstance(version := fields.pop("version", None), int):
        raise BadMessage(f"{what} has no version")
    if version > VERSION:
        raise BadMessage(f"{what} has version {version}, which needs a newer Solvitaire")
    return fields


def _format_cards(deal: Deal) -> str:
    """The card file, with comments that say what its reader made of the original."""
    assumed = f"{_ASSUMED}{one_line(deal.assumed)}\n" if deal.assumed else ""
    clock = f"{_CLOCK}{deal.clock}\n" if deal.clock else ""
    return format_deal(deal) + _RANKS_ONLY * deal.ranks_only + clock + assumed


def parse_cards(text: str) -> Deal | BadFile:
    if len(text.encode()) > MAX_SIZE:
        return BadFile(f"the deal is larger than {MAX_SIZE:,} bytes")
    try:
        deal = parse_deal(text)
    except BadFile as error:
        return error
    if "\n#" not in text:
        return deal
    assumed, ranks_only = text.partition(f"\n{_ASSUMED}")[2].strip(), f"\n{_RANKS_ONLY}" in text
    if clock := re.search(rf"\n{_CLOCK}(\d{{1,9}})\n", text):
        deal = replace(deal, clock=int(clock[1]))
    return replace(deal, assumed=assumed or deal.assumed, ranks_only=ranks_only or deal.ranks_only)


def pack_results(rows: Sequence[Row]) -> bytes:
    """Compressed JSON with a list for each field, and then the lines, which would hardly shrink."""
    columns = {name: [getattr(row, name) for row in rows] for name in (*_COLUMNS, "stored", "store_error")}
    columns["microseconds"] = [round(row.seconds * 1e6) for row in rows]
    columns["bytes"] = [len(row.line) for row in rows]
    head = json.dumps({"version": VERSION, **columns}, separators=(",", ":"))
    return b"".join([zlib.compress(head.encode(), 1), *(row.line for row in rows)])


def unpack_results(data: bytes, rows: Sequence[Row]) -> None:
    """Gives the rows the results that were packed. Raises BadMessage."""
    try:
        stream = zlib.decompressobj()
        columns, lines = versioned(stream.decompress(data), "it"), stream.unused_data
        bounds = pairwise(accumulate(columns["bytes"], initial=0))
        fields = zip(*(columns[name] for name in _COLUMNS), strict=True)
        others = columns["microseconds"], columns["stored"], columns["store_error"]
        for row, (start, end), values, time, stored, error in zip(rows, bounds, fields, *others, strict=True):
            (
                verdict,
                row.optimal,
                row.score,
                row.value,
                row.nodes,
                row.moves_saved,
                row.message,
                row.solver,
            ) = values
            row.verdict, row.line, row.seconds = _VERDICTS[verdict], lines[start:end], time / 1e6
            row.stored, row.store_error, row.file = stored, error, None
    except (ValueError, KeyError, TypeError, zlib.error) as error:
        raise BadMessage(f"the worker's answer cannot be read: {error}") from None
