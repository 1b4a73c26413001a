"""Card and solution files that the player opens or saves."""

import re
from io import StringIO
from itertools import islice

from pydantic import Field

from solvitaire.formats.cards import assumed_without_flags, deal_id, format_deal, read_stream
from solvitaire.formats.solutions import Solution, format_solution, parse_solution
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, IllegalMove, Position, Variant, replay
from solvitaire.rules.results import unsearched
from solvitaire.store.trust import moves_to_play
from solvitaire.ui.web.game_state import BadRequest, Game, Message, PlayedGame
from solvitaire.ui.web.wording import without_game_flag

MAX_FILES = 20
MAX_DEALS = 1_000

_SOLUTION_START = re.compile(
    r"""^[ \t\ufeff]* (
        format [ \t]* :
      | (\d+[.)][ \t]+)? (                              # A bare list of moves, numbered or not.
            (draw|recycle) [ \t]* (\#|$)
          | deal [ \t]* $
          | (remove|take) [ \t]+ (10|[2-9ajqkt]) [cdhs♣♦♥♠]
          | (10|[2-9ajqkt]) \S{1,2} [ \t]+ \w{1,2} [ ]? >
        )
      | \d{5,9} [ \t]* ,                                # The original Solvitaire's.
      | -=-=-= | Move [ ] \w+ [ ] cards? [ ] from       # fc-solve's.
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Upload(Message):
    name: str = Field(max_length=300)
    text: str


class Uploads(Message):
    files: list[Upload] = Field(min_length=1, max_length=MAX_FILES)
    game: Variant | None = None
    """For files that don't say."""
    cards: str | None = None
    """The card file on the table, for a solution that comes alone."""


class OpenedGame(Game):
    name: str
    variant: Variant
    assumed: str
    """What the reader had to guess, if anything."""
    shortfall: str = ""
    """Why the moves are no solution, if they are none."""


class OpenedFiles(Message):
    games: list[OpenedGame]
    problems: list[str]


class Files(Message):
    id: str
    cards: str
    solution: str | None
    """None unless the moves reach the goal or turn up an unseen card."""
    position: str
    """A card file of the position after the moves."""


def open_files(uploads: Uploads) -> OpenedFiles:
    """Each file may hold deals, a solution, or a deal and then its solution."""
    overrides = {"game": str(uploads.game)} if uploads.game else {}
    items: list[Deal | BadFile] = []
    solutions: list[Upload] = []
    for file in uploads.files:
        cards, solution = _split(StringIO(file.text, newline=None).read())
        if solution:
            solutions.append(Upload(name=file.name, text=solution))
        read = read_stream(StringIO(cards), source=file.name, name=file.name, overrides=overrides)
        wanted = (item for item in read if not (solution and _is_no_deal(item)))
        items += islice(wanted, MAX_DEALS + 1 - len(items))
    problems = [without_game_flag(str(item)) for item in items[:MAX_DEALS] if isinstance(item, BadFile)]
    if len(items) > MAX_DEALS:
        problems.append(f"only the first {MAX_DEALS:,} deals are listed")
    deals = [item for item in items[:MAX_DEALS] if isinstance(item, Deal)]
    if not items and uploads.cards:
        deals = [Game(cards=uploads.cards, moves=[]).deal()]
    if solutions and not problems:
        return OpenedFiles(games=[_solved(deals, solutions, alone=not items)], problems=[])
    return OpenedFiles(games=[_opened_game(deal, Game.of(deal)) for deal in deals], problems=problems)


def files_of(played: PlayedGame) -> Files:
    result = unsearched(played.position, played.moves)
    return Files(
        id=deal_id(played.deal),
        cards=format_deal(played.deal),
        solution=format_solution(played.deal, result) if result else None,
        position=format_deal(played.position.as_deal()),
    )


def _split(text: str) -> tuple[str, str]:
    """The cards and the solution, which keeps its line numbers."""
    start = _SOLUTION_START.search(text)
    if not start:
        return text, ""
    cards = text[: start.start()]
    return cards, "\n" * cards.count("\n") + text[start.start() :]


def _is_no_deal(item: Deal | BadFile) -> bool:
    """The text above a solution may be only its title, which is no error."""
    return isinstance(item, BadFile) and item.cause.startswith("no deal")


def _solved(deals: list[Deal], solutions: list[Upload], *, alone: bool) -> OpenedGame:
    """A solution that comes `alone` is tried on the cards of the table."""
    if len(deals) != 1 or len(solutions) != 1:
        raise BadRequest("open one solution at a time, with the one deal that it solves")
    (deal,), (file,) = deals, solutions
    try:
        solution = parse_solution(file.text, deal)
        moves = moves_to_play(deal, solution)
        end = replay(deal, moves)
    except BadFile as error:
        raise BadRequest(str(BadFile(error.cause, error.line, file.name))) from None
    except IllegalMove as error:
        raise BadRequest(f"{file.name} does not fit these cards: {error}") from None
    shortfall = _shortfall(solution, end)
    same_deal = solution.header.get("id", deal_id(deal)) == deal_id(deal)
    if not same_deal and (shortfall or not end.goal_met or deal.goal.open_ended):
        raise BadRequest(f"{file.name} is the result of another deal; open it together with its card file")
    if alone and not moves:
        raise BadRequest(f"{file.name}: {shortfall}")
    return _opened_game(deal, Game.of(deal, moves), shortfall)


def _shortfall(solution: Solution, end: Position) -> str:
    count, promised = len(solution.moves), solution.header.get("moves", "")
    if end.goal_met and count and not end.goal.open_ended:
        return ""
    if re.fullmatch(r"[0-9]{1,9}", promised) and int(promised) > count:
        return f"the file is cut off after {count} of its {promised} moves"
    if not count:
        return "the file has no moves"
    return "" if end.goal_met or end.shows_unknown else "these moves do not reach the goal"


def _opened_game(deal: Deal, game: Game, shortfall: str = "") -> OpenedGame:
    return OpenedGame(
        cards=game.cards,
        moves=game.moves,
        name=deal.name,
        variant=deal.variant,
        assumed=assumed_without_flags(deal),
        shortfall=shortfall,
    )
