"""Solution files: `key: value` lines, then the moves, one a line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import lru_cache
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import Protocol

from solvitaire.formats.cards import deal_id
from solvitaire.formats.listing import read_listing
from solvitaire.formats.peers.moves import moves_from_steps, read_steps
from solvitaire.formats.text import (
    BadFile,
    Line,
    numbered_lines,
    one_line,
    open_text,
    quoted,
    typed_card,
    words,
)
from solvitaire.rules import Deal, Move, Variant, parse_move
from solvitaire.rules.limits import Limits
from solvitaire.rules.results import Result, Verdict

FORMAT = 1
MAX_LINES = 100_000
MAX_CHARACTERS = 2_000_000


class NewerFormat(BadFile):
    """A later release wrote the file."""


@dataclass(frozen=True)
class Solution:
    """A solution file as it was read. Nothing that it claims has been checked."""

    header: dict[str, str]
    moves: tuple[Move, ...]
    lines: tuple[int, ...]
    """The line number of each move."""

    def result(self) -> Result:
        """What a file that the program wrote says. Raises BadFile if it is cut short or damaged."""
        header = self.header
        try:
            if int(header["format"]) != FORMAT or int(header["moves"]) != len(self.moves):
                raise ValueError("its format or its number of moves is wrong")
            return Result(
                verdict=Verdict(header["result"]),
                moves=self.moves,
                optimal=header["optimal"] == "yes",
                score=int(header["score"]),
                nodes=int(header["nodes"]),
                seconds=float(header["seconds"]),
                moves_saved=int(header.get("moves saved", 0)),
                message=header.get("message", ""),
                solver=header.get("solver", ""),
            )
        except KeyError as error:
            raise BadFile(f"the solution file has no {error} line") from None
        except ValueError as error:
            raise BadFile(f"the solution file is damaged: {error}") from None

    def limits(self) -> Limits | None:
        """Those of the search, if the file gives them and they can be read."""
        return _read_limits(self.header.get("limits", ""))


def format_solution(deal: Deal, result: Result) -> str:
    return solution_text(deal.name, deal.variant, deal_id(deal), result, list(map(format_move, result.moves)))


class Claim(Protocol):
    """The fields of a `Result` that go into the header."""

    @property
    def verdict(self) -> Verdict: ...
    @property
    def optimal(self) -> bool: ...
    @property
    def score(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    @property
    def seconds(self) -> float: ...
    @property
    def moves_saved(self) -> int: ...
    @property
    def message(self) -> str: ...
    @property
    def solver(self) -> str: ...


def solution_text(
    name: str, variant: Variant, id: str, result: Claim, moves: list[str], limits: Limits | None = None
) -> str:
    header = {
        "format": FORMAT,
        "solver": one_line(result.solver)[:100],
        "name": one_line(name),
        "game": variant,
        "id": id,
        "result": result.verdict,
        "message": one_line(result.message)[:1000],
        "moves": len(moves),
        "moves saved": result.moves_saved or "",
        "optimal": "yes" if result.optimal else "no",
        "score": result.score,
        "nodes": result.nodes,
        "seconds": f"{result.seconds:.6f}",
        "limits": _format_limits(limits) if limits else "",
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value != ""]
    return "\n".join([*lines, *moves, ""])


@lru_cache(maxsize=16)
def _format_limits(limits: Limits) -> str:
    return " ".join(f"{name}={value}" for name, value in asdict(limits).items() if value is not None)


@lru_cache(maxsize=16)
def _read_limits(text: str) -> Limits | None:
    types = {"time_limit": float, "improve": float, "strategy": str}
    try:
        pairs = (word.split("=") for word in text.split())
        return Limits(**{name: types.get(name, int)(value) for name, value in pairs}) if text else None
    except (TypeError, ValueError):
        return None


def parse_solution(text: str, deal: Deal | None = None) -> Solution:
    """Raises BadFile. The header is optional, so a bare list of moves will do, or `solve`'s output.

    Given the deal, it also reads the original Solvitaire's and fc-solve's solutions, and adds the automatic
    moves that they leave out. One of their moves that has no card to move raises IllegalMove.
    """
    return _read(numbered_lines(StringIO(text, newline=None)), deal)


def read_solution(path: str | PathLike[str], deal: Deal | None = None) -> Solution:
    """Like `parse_solution`, from a file."""
    try:
        with open_text(Path(path)) as stream:
            return _read(numbered_lines(stream), deal)
    except OSError as error:
        raise BadFile(error.strerror or str(error), 0, str(path)) from None
    except BadFile as error:
        error.source = str(path)
        raise


@lru_cache(maxsize=16384)
def format_move(move: Move) -> str:
    """`str(move)`, remembered: a bulk run writes the same few thousand moves over and over."""
    return str(move)


def _read(stream: Iterable[Line], deal: Deal | None) -> Solution:
    lines = list(_within_limits(stream))
    if not lines:
        raise BadFile("no solution: the file is empty", 1)
    is_stored = lines[0][1].startswith("format:")
    if not is_stored and (listed := read_listing(lines, deal)):
        return _read_own(listed)
    steps = None if is_stored else read_steps(lines)
    if steps is None:
        return _read_own(lines)
    if deal is None:
        raise BadFile("another solver's solution can be read only together with its deal", steps[0].line)
    moves = list(moves_from_steps(deal, steps))
    return Solution({}, tuple(move for _, move in moves), tuple(line for line, _ in moves))


def _within_limits(lines: Iterable[Line]) -> Iterator[Line]:
    size = 0
    for count, (number, line) in enumerate(lines, 1):
        size += len(line)
        if count > MAX_LINES or size > MAX_CHARACTERS:
            raise BadFile(f"more than {MAX_LINES:,} lines or {MAX_CHARACTERS:,} characters", number)
        if line[0] != "#":
            yield number, line


def _read_own(lines: Iterable[Line]) -> Solution:
    header: dict[str, str] = {}
    moves: list[Move] = []
    numbers = []
    for number, line in lines:
        text = line.partition("#")[0]
        if ":" in text and not moves:
            key, _, value = line.partition(":")
            key = " ".join(words(key))
            header[key] = (value if key in ("name", "message") else value.partition("#")[0]).strip()
            if key == "format" and re.fullmatch(r"\d{1,9}", header[key]) and int(header[key]) > FORMAT:
                raise NewerFormat(f"format {header[key]} needs a newer Solvitaire", number)
        else:
            try:
                moves.append(typed_move(text))
            except ValueError:
                raise BadFile(f"{quoted(text.strip())} is not a move", number) from None
            numbers.append(number)
    if not moves and not _is_our_header(header):
        raise BadFile("no move can be read here; moves look like '9h 3>5', 'draw' or 'take 5h'", number)
    return Solution(header, tuple(moves), tuple(numbers))


def _is_our_header(header: dict[str, str]) -> bool:
    """Moves in an unknown notation, such as `Moves: IK KI` or `1: 3-5`, can look like a header too."""
    return "format" in header or (
        header.get("result", "").lower() in set(Verdict) and header.get("moves", "0").isdecimal()
    )


@lru_cache(maxsize=16384)
def typed_move(text: str) -> Move:
    """The move may have its number before it."""
    typed = words(re.sub(r" ?> ?", ">", " ".join(re.sub(r"^\d+[.)]\s", "", text).split())))
    verbs = ("draw", "recycle", "deal", "remove", "take")
    return parse_move(
        " ".join(word if word in verbs or ">" in word else str(typed_card(word)) for word in typed)
    )
