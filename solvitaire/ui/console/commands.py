"""Each console command is a method `do_<name>`: it takes the rest of the line and returns the `ok` text."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from solvitaire.batch.formatting import counted, describe
from solvitaire.formats.atomic_write import write_named
from solvitaire.formats.cards import assumed_without_flags, deal_id, format_deal, read_deal, read_deals
from solvitaire.formats.listing import series_status
from solvitaire.formats.ranks_only import read_in_ranks
from solvitaire.formats.solutions import format_solution, read_solution, typed_move
from solvitaire.formats.text import BadFile, quoted
from solvitaire.grades import Grade, graded
from solvitaire.rules import Board, Deal, IllegalMove, Variant, replay, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.options import FIELD_NAMES, parse_options
from solvitaire.rules.results import Verdict
from solvitaire.solving.explorer import Table
from solvitaire.store.trust import moves_to_play
from solvitaire.ui.console import command_list
from solvitaire.ui.console.arguments import move_count, typed_path, usage_error
from solvitaire.ui.console.explored_game import ExploredGame
from solvitaire.ui.console.game import CommandError, Game
from solvitaire.ui.console.pipe_io import Step, numbered
from solvitaire.ui.console.searches import Searches
from solvitaire.ui.console.trace import Level
from solvitaire.ui.extras import missing_extra

OpenScreen = Callable[[Variant | None], tuple[Table, Deal]]
"""Finds the game on the screen, and returns its table and the position shown."""
DEALT_BOARDS = 10
"""In a series that the console deals. Microsoft's challenges list up to five."""


class Commands:
    def __init__(self, searches: Searches, node: OpenScreen | None = None) -> None:
        self._searches, self._io, self._trace, self._node = searches, searches.io, searches.trace, node
        self._mode = "play"
        self._variant: Variant | None = None
        self._difficulty: Grade | int = Grade.MODERATE
        self._options: dict[str, Any] = {}
        """The options that commands have set, by field name. They apply to later games that have them."""
        self._worded: set[str] = set()
        """Those of them that the goal's wording has set, which end with that goal."""
        self._game: Game | None = None
        self._dealt: tuple[Board, ...] = ()
        """If the console dealt this game, the boards that follow once it is a series."""
        self.finished = False

    # What to play

    def do_mode(self, text: str) -> str:
        mode = text.lower()
        if mode not in ("msft", "play"):
            raise usage_error("mode")
        if mode == "msft" and not self._node:
            raise CommandError(missing_extra("mode msft", "capture"))
        if mode != self._mode:
            self._mode, self._game = mode, None
        return f"mode {mode}"

    def do_version(self, text: str) -> str:
        self._variant = Variant.parse(text)
        return f"version {self._variant}"

    def do_difficulty(self, text: str) -> str:
        match text.lower().split():
            case [grade] if grade in tuple(Grade):
                self._difficulty = Grade(grade)
            case ["seed", number] if number.isdecimal() and len(number) <= 30:
                self._difficulty = int(number)
            case _:
                raise usage_error("difficulty")
        return f"difficulty {' '.join(text.lower().split())}"

    def set_option(self, name: str, text: str) -> str:
        """Carries out one of `OPTION_COMMANDS`."""
        key = command_list.OPTION_COMMANDS[name]
        options = parse_options({key: text})
        worded = options.keys() - {"goal"} if key == "goal" else self._worded - options.keys()
        if key == "goal":
            options = dict.fromkeys([*self._worded, "clock"]) | options
        try:
            if game := self._game:
                self._game = game.with_options(self._with_dealt_boards(game.deal, options))
        except IllegalMove as error:
            raise CommandError(f"the moves made do not fit that; go 'back' first: {error}") from None
        self._options, self._worded = self._options | options, worded
        return f"{name} {options['goal'] if key == 'goal' else text.lower()}"

    def _with_dealt_boards(self, deal: Deal, options: dict[str, Any]) -> dict[str, Any]:
        """The options, with later boards if they make a series of a game that the console dealt."""
        if not self._dealt:
            return options
        is_series = deal.with_options(**options, later_boards=()).is_series
        return options | {"later_boards": self._dealt if is_series else ()}

    # Games

    def do_deal(self) -> str:
        if self._mode != "play":
            raise CommandError("the game on the screen deals its own cards; 'solve' reads them")
        if not self._variant:
            raise CommandError("say which game first, such as 'version klondike 3'")
        variant, difficulty = self._variant, self._difficulty
        deal, *later = (
            graded(variant, difficulty)
            if isinstance(difficulty, Grade)
            else shuffled(variant, difficulty + n)
            for n in range(DEALT_BOARDS if variant.has("deals") else 1)
        )
        return self._begin(deal, dealt=tuple(board.board for board in later))

    def do_readcards(self, text: str) -> str:
        path = typed_path(text)
        try:
            deal = read_deal(path)
        except BadFile as error:
            if "--game" not in error.cause:
                raise
            if not self._variant:
                raise CommandError(
                    f"{path} does not name its game; say which, such as 'version klondike 3'"
                ) from None
            deal = read_deal(path, overrides={"game": str(self._variant)})
        began = self._begin(
            deal, self._node(deal.variant)[0] if self._node and self._mode == "msft" else None
        )
        return f"{began}; assumed that {assumed_without_flags(deal)}" if deal.assumed else began

    def do_readboard(self, text: str) -> str:
        game = self._current_game()
        if not game.deal.is_series:
            raise CommandError("this game is not a series; in Pyramid and TriPeaks, 'deals 2' makes it one")
        read = read_deal(typed_path(text), overrides={"game": str(game.deal.variant)})
        boards = (*game.deal.later_boards, read.board, *read.later_boards)
        self._game, self._dealt = game.with_options({"later_boards": boards}), ()
        self._io.changed(self._game.position)
        return f"{counted(len(boards) + 1, 'board')} listed"

    def do_reset(self) -> str:
        self._game, self._options, self._worded = None, {}, set()
        return "no game"

    def _begin(self, deal: Deal, table: Table | None = None, dealt: tuple[Board, ...] = ()) -> str:
        """An option that the deal sets itself takes precedence over one set by an earlier command."""
        own = {FIELD_NAMES[key]: value for key, value in deal.changed_options().items()}
        foreign = {name for key, name in FIELD_NAMES.items() if not deal.variant.has(key)}
        earlier = {name: value for name, value in self._options.items() if name not in foreign}
        deal = deal.with_options(**(earlier | own | ({"clock": deal.clock} if "goal" in own else {})))
        deal = deal.with_options(later_boards=dealt) if dealt and deal.is_series else deal
        self._dealt = dealt
        self._game = ExploredGame(table, deal, self._searches) if table else Game(deal, self._searches)
        self._trace.write(Level.DEALS, f"\n{format_deal(deal)}")
        self._io.changed(self._game.position)
        return f"{deal.name} ({deal.variant}), goal {deal.goal}".lstrip()

    def _current_game(self) -> Game:
        if not self._game and self._node and self._mode == "msft":
            table, deal = self._node(self._variant)
            self._begin(deal, table)
        if not self._game:
            raise CommandError("there is no game; say 'deal' or 'readcards' first")
        return self._game

    # Solutions

    def do_solve(self) -> str:
        game = self._current_game()
        row = game.solve()
        if row.verdict is Verdict.ERROR:
            raise CommandError(row.message)
        self._trace.write(Level.SOLUTIONS, ", ".join(map(str, game.line)))
        from_here = row.id != deal_id(game.deal)
        return describe(row) + (f", after the {counted(len(game.made), 'move')} made" if from_here else "")

    def do_readsolution(self, text: str) -> str:
        game = self._current_game()
        try:
            game.load(moves_to_play(game.deal, read_solution(typed_path(text), game.deal)))
        except IllegalMove as error:
            raise CommandError(f"that is not a solution of these cards: {error}") from None
        self._io.changed(game.position)
        return f"{counted(len(game.line), 'move')} to play"

    def do_list(self, text: str = "") -> str:
        game = self._current_game()
        result = game.result()
        if text:
            if _holds_cards(path := typed_path(text)):
                raise CommandError(
                    f"{path} is a card file, and would be lost; give the solution another name"
                )
            return _write(path, format_solution(game.deal, result))
        self._io.listing(start(game.deal), result.moves)
        return f"{result.verdict}, {counted(len(result.moves), 'move')}"

    def do_cards(self, text: str = "") -> str:
        cards = format_deal(self._current_game().deal)
        if text:
            return _write(typed_path(text), cards)
        self._io.say(cards.rstrip())
        return ""

    # Moves

    def do_step(self, text: str = "1") -> str:
        return self._play_upcoming(move_count("step", text))

    def do_run(self) -> str:
        return self._play_upcoming(None)

    def do_move(self, text: str) -> str:
        game = self._current_game()
        try:
            move = (read_in_ranks(game.position, text) if game.deal.ranks_only else None) or typed_move(text)
        except ValueError:
            raise CommandError(
                f"{quoted(text)} is not a move, such as 9h 3>5, draw, remove Ks or take 5h"
            ) from None
        game.play(move)
        self._io.changed(game.position)
        return _status(game)

    def do_back(self, text: str = "1") -> str:
        count, game = move_count("back", text), self._current_game()
        if not game.made:
            raise CommandError("no move has been made")
        game.back(min(count, len(game.made)))
        self._io.changed(game.position)
        return _status(game)

    def do_show(self, text: str = "") -> str:
        if text.lower() not in ("", "all"):
            raise usage_error("show")
        game = self._current_game()
        self._io.board(game.position.as_deal(), hide=not text)
        return _status(game)

    def _play_upcoming(self, count: int | None) -> str:
        game = self._current_game()
        if not game.upcoming:
            over = game.made and game.position.goal_met
            raise CommandError(
                "the game is over" if over else "there are no moves to play; say 'solve' first"
            )
        self._io.playing(self._steps(game, count), paced=count is None and self._mode == "play")
        return _status(game)

    def _steps(self, game: Game, count: int | None) -> Iterator[Step]:
        first = len(game.made)
        while game.upcoming and (count is None or len(game.made) < first + count):
            before = len(game.made)
            game.play(game.upcoming[0])
            # A real table may drop or add moves.
            for number, move in enumerate(game.made[before:], before + 1):
                self._trace.write(Level.MOVES, numbered(number, move))
                self._trace.write(Level.POSITIONS, f"\n{format_deal(game.position.as_deal())}")
                yield Step(replay(game.deal, game.made[: number - 1]), move, game.position)

    # The console itself

    def do_tracelevel(self, text: str) -> str:
        if text not in tuple("123456789"):
            raise usage_error("tracelevel")
        self._trace.set_level(Level(int(text)))
        return f"tracelevel {text}, in {self._trace.path}"

    def do_help(self) -> str:
        self._io.say(command_list.listing())
        return ""

    def do_quit(self) -> str:
        self.finished = True
        return ""


def _status(game: Game) -> str:
    position = game.position
    parts = [f"move {len(game.made)} of {len(game.line)}"]
    if position.variant.spec.keeps_score:
        parts.append(f"score {position.score}")
    if position.deals and not (position.goal_met and not position.goal.open_ended):
        parts.append(series_status(position))
    if position.goal_met and not game.upcoming and (game.made or not position.goal.open_ended):
        parts.append("won" if position.won else "goal met")
    elif position.awaits_board:
        parts.append("its cards are not listed; 'readboard' adds them")
    elif position.shows_unknown:
        parts.append("an unseen card can be read")
    return ", ".join(parts)


def _holds_cards(path: Path) -> bool:
    return path.is_file() and any(isinstance(item, Deal) for item in islice(read_deals(path), 1))


def _write(path: Path, text: str) -> str:
    try:
        write_named(path, text)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror or error}") from None
    return f"wrote {path}"
