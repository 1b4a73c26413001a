"""What callers and workers tell each other: JSON, with deals as card files."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from solvitaire.formats.cards import format_deal, parse_deal
from solvitaire.formats.solutions import spell_move
from solvitaire.formats.text import one_line
from solvitaire.rules import Deal, parse_move
from solvitaire.rules.results import Result, Verdict, this_solver
from solvitaire.solving import Limits
from solvitaire.store.outcome import Outcome
from solvitaire.store.trust import as_reported

VERSION = 1
MAX_SIZE = 65_536
"""Bytes in a job message, and in the card file of one deal."""
UNNAMED_SOLVER = "solvitaire 0.1.0"
"""The one release whose outcomes do not name their solver."""

_ASSUMED = "# assumed: "


class BadMessage(ValueError):
    """Says why a message is refused."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """What is asked for every deal of a run."""

    limits: Limits
    """A worker searches on one thread a slot, and with no more than the slot's share of its memory."""
    force: bool = False
    """Search even if the worker's store has an answer."""


def format_job(job: Job) -> str:
    return json.dumps({"version": VERSION, **asdict(job)})


@lru_cache(maxsize=16)
def parse_job(text: str) -> Job:
    """Raises BadMessage. An unknown field is refused too: passing over it would solve another problem."""
    from pydantic import TypeAdapter, ValidationError  # Slow to import, and only workers need it.

    check_size(text, "the job message")
    fields = _fields(text, "the job message")
    try:
        job = TypeAdapter(Job).validate_json(json.dumps(fields), strict=True, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        field = one_line(".".join(map(str, first["loc"])))[:80]
        raise BadMessage(f"the job message is malformed: {field}: {first['msg']}") from None
    for name, value in asdict(job.limits).items():
        if isinstance(value, int | float) and not value >= 0:
            raise BadMessage(f"the job message is malformed: limits.{name} cannot be {value}")
    return job


def check_size(text: str, what: str) -> None:
    if len(text.encode()) > MAX_SIZE:
        raise BadMessage(f"{what} is larger than {MAX_SIZE:,} bytes")


def format_cards(deal: Deal) -> str:
    """The card file, with what its reader assumed in a comment, for whoever follows the run later."""
    return format_deal(deal) + (f"{_ASSUMED}{one_line(deal.assumed)}\n" if deal.assumed else "")


def parse_cards(text: str) -> Deal:
    """Raises BadFile."""
    deal, assumed = parse_deal(text), text.partition(f"\n{_ASSUMED}")[2].strip()
    return replace(deal, assumed=assumed) if assumed else deal


def format_outcome(outcome: Outcome) -> str:
    result = outcome.result
    return json.dumps(
        {
            "version": VERSION,
            **vars(result),
            "moves": ",".join(map(spell_move, result.moves)),
            "file": outcome.file,
            "stored": outcome.stored,
            "store_error": outcome.store_error,
        }
    )


def format_refusal(reason: str) -> str:
    """The outcome of a deal that the worker could not read."""
    return json.dumps({"version": VERSION, "refused": reason})


def parse_outcome(text: str, deal: Deal) -> Outcome:
    """A message that cannot be read is that deal's error, and no more."""
    try:
        fields = _fields(text, "the message")
        if "refused" in fields:
            return _error(deal, f"the worker refused it: {fields['refused']}")
        result = Result(
            verdict=Verdict(fields["verdict"]),
            moves=tuple(map(parse_move, filter(None, str(fields["moves"]).split(",")))),
            optimal=bool(fields["optimal"]),
            score=int(fields["score"]),
            nodes=int(fields["nodes"]),
            seconds=float(fields["seconds"]),
            moves_saved=int(fields["moves_saved"]),
            message=str(fields["message"]),
            solver=str(fields.get("solver", UNNAMED_SOLVER)),
        )
        if result.solver != this_solver():
            if not (reported := as_reported(deal, result)):
                return _error(deal, f"the moves from {one_line(result.solver)} do not bear out its answer")
            result = reported
        return Outcome(
            deal=deal,
            result=result,
            file=str(fields["file"] or "") or None,
            stored=bool(fields["stored"]),
            store_error=str(fields["store_error"]),
        )
    except (ValueError, KeyError, TypeError, OverflowError) as error:
        return _error(deal, f"the worker's answer cannot be read: {error}")


def _error(deal: Deal, message: str) -> Outcome:
    return Outcome(deal=deal, result=Result(verdict=Verdict.ERROR, message=message))


def _fields(text: str, what: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise BadMessage(f"{what} is not JSON") from None
    if not isinstance(fields, dict) or not isinstance(version := fields.pop("version", None), int):
        raise BadMessage(f"{what} has no version")
    if version > VERSION:
        raise BadMessage(f"{what} has version {version}, which needs a newer Solvitaire")
    return fields
