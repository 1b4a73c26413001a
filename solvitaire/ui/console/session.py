"""The commands. Each is a method `do_<name>`, which takes the rest of the line and returns its last line."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from solvitaire.batch.formatting import counted, describe
from solvitaire.formats.cards import format_deal, read_deal, read_deals
from solvitaire.formats.solutions import format_solution, read_solution, typed_move
from solvitaire.formats.text import MAX_LINE, BadFile, quoted
from solvitaire.formats.writing import write_named
from solvitaire.grades import Grade, graded
from solvitaire.rules import CLEAR, Deal, IllegalMove, Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.options import parse_option
from solvitaire.rules.results import Verdict
from solvitaire.solving.explorer import OutOfSync, Table
from solvitaire.ui.console import manual
from solvitaire.ui.console.arguments import misused, move_count, typed_path
from solvitaire.ui.console.face import Step, numbered
from solvitaire.ui.console.game import Game, Refusal
from solvitaire.ui.console.screen import ScreenGame
from solvitaire.ui.console.searches import Searches
from solvitaire.ui.console.trace import Level

Node = Callable[[Variant | None], tuple[Table, Deal]]
"""Finds the game on the screen, and gives its table and what that shows."""

ALIASES = {"": "help", "?": "help", "exit": "quit"}


class Session:
    def __init__(self, searches: Searches, node: Node | None = None) -> None:
        self._searches, self._face, self._trace, self._node = searches, searches.face, searches.trace, node
        self._mode = "play"
        self._variant: Variant | None = None
        self._difficulty: Grade | int = Grade.MODERATE
        self._terms: dict[str, Any] = {}
        """The goal and the limits that have been asked for, as fields of a deal."""
        self._game: Game | None = None
        self._open = True

    def serve(self, after_each: Callable[[], None] = lambda: None) -> None:
        for line in self._face.commands():
            self.obey(line)
            after_each()
            if not self._open:
                return

    def obey(self, line: str) -> None:
        """Answers one command. No failure of it ends the session."""
        self._trace.write(Level.COMMANDS, line)
        try:
            answer = self._dispatch(line)
        except KeyboardInterrupt:
            cause = "stopped"
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = ": ".join(filter(None, (error.filename, error.strerror))) or str(error)
        except (ValueError, OutOfSync) as error:
            cause = str(error)
        except Exception as error:
            self._trace.write(Level.FAULTS, f"{line}\n{traceback.format_exc()}")
            cause = f"a fault in Solvitaire ({error!r}); please report it, with {self._trace.path}"
        else:
            self._trace.write(Level.ANSWERS, answer)
            self._face.done(answer)
            return
        self._trace.write(Level.ERRORS, cause)
        self._face.failed(cause)

    def _dispatch(self, line: str) -> str:
        if len(line) > MAX_LINE:
            raise Refusal(f"the line is longer than {MAX_LINE:,} characters")
        word, text = [*line.strip().split(maxsplit=1), "", ""][:2]
        name = ALIASES.get(word.lower(), word.lower())
        if name not in manual.COMMANDS:
            nearest = "".join(
                f"did you mean '{near}'? " for near in get_close_matches(name, manual.COMMANDS, 1)
            )
            raise Refusal(f"{quoted(word)} is not a command; {nearest}'help' lists them")
        arguments = manual.COMMANDS[name].arguments
        if (text and not arguments) or (not text and arguments and arguments[0] != "["):
            raise misused(name)
        do: Callable[..., str] = getattr(self, f"do_{name}")
        return do(text) if text else do()

    # What to play

    def do_mode(self, text: str) -> str:
        mode = text.lower()
        if mode not in ("msft", "play"):
            raise misused("mode")
        if mode == "msft" and not self._node:
            raise Refusal('mode msft needs the capture node: pip install ".[capture]"')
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
                raise misused("difficulty")
        return f"difficulty {' '.join(text.lower().split())}"

    def do_goal(self, text: str) -> str:
        goal = parse_option("goal", text)
        self._set_terms(goal=goal)
        return f"goal {goal}"

    def do_maxmoves(self, text: str) -> str:
        self._set_terms(max_moves=parse_option("max moves", text))
        return f"maxmoves {text.lower()}"

    def do_redeals(self, text: str) -> str:
        self._set_terms(redeals=parse_option("redeals", text))
        return f"redeals {text.lower()}"

    def _set_terms(self, **terms: Any) -> None:
        try:
            self._game = self._game and self._game.under(terms)
        except IllegalMove as error:
            raise Refusal(f"the moves made do not fit that; go 'back' first: {error}") from None
        self._terms |= terms

    # Games

    def do_deal(self) -> str:
        if self._mode != "play":
            raise Refusal("the game on the screen deals its own cards; 'solve' reads them")
        if not self._variant:
            raise Refusal("say which game first, such as 'version klondike 3'")
        if isinstance(self._difficulty, Grade):
            return self._begin(graded(self._variant, self._difficulty))
        return self._begin(shuffled(self._variant, self._difficulty))

    def do_readcards(self, text: str) -> str:
        path = typed_path(text)
        try:
            deal = read_deal(path)
        except BadFile as error:
            if "--game" not in error.cause:
                raise
            if not self._variant:
                raise Refusal(
                    f"{path} does not name its game; say which, such as 'version klondike 3'"
                ) from None
            deal = read_deal(path, overrides={"game": str(self._variant)})
        return self._begin(deal, self._node(deal.variant)[0] if self._node and self._mode == "msft" else None)

    def do_reset(self) -> str:
        self._game, self._terms = None, {}
        return "no game"

    def _begin(self, deal: Deal, table: Table | None = None) -> str:
        """A goal or a limit that comes with the cards goes before one that was asked for earlier."""
        usual = {"goal": CLEAR, "max_moves": None, "redeals": deal.variant.redeals}
        deal = replace(
            deal, **{key: value for key, value in self._terms.items() if getattr(deal, key) == usual[key]}
        )
        self._game = ScreenGame(table, deal, self._searches) if table else Game(deal, self._searches)
        self._trace.write(Level.DEALS, f"\n{format_deal(deal)}")
        self._face.changed(self._game.position)
        return f"{deal.name} ({deal.variant}), goal {deal.goal}".lstrip()

    def _in_hand(self) -> Game:
        if not self._game and self._node and self._mode == "msft":
            table, sight = self._node(self._variant)
            self._begin(sight, table)
        if not self._game:
            raise Refusal("there is no game; say 'deal' or 'readcards' first")
        return self._game

    # Solutions

    def do_solve(self) -> str:
        game = self._in_hand()
        outcome = game.solve()
        if outcome.result.verdict is Verdict.ERROR:
            raise Refusal(outcome.result.message)
        self._trace.write(Level.SOLUTIONS, ", ".join(map(str, game.line)))
        from_here = outcome.deal != game.deal
        return describe(outcome) + (
            f", after the {counted(len(game.made), 'move')} made" if from_here else ""
        )

    def do_readsolution(self, text: str) -> str:
        game = self._in_hand()
        try:
            game.load(read_solution(typed_path(text), game.deal).moves)
        except IllegalMove as error:
            raise Refusal(f"that is not a solution of these cards: {error}") from None
        self._face.changed(game.position)
        return f"{counted(len(game.line), 'move')} to play"

    def do_list(self, text: str = "") -> str:
        game = self._in_hand()
        result = game.result()
        if text:
            if _holds_cards(path := typed_path(text)):
                raise Refusal(f"{path} is a card file, and would be lost; give the solution another name")
            return _write(path, format_solution(game.deal, result))
        for number, move in enumerate(result.moves, 1):
            self._face.say(numbered(number, move))
        return f"{result.verdict}, {counted(len(result.moves), 'move')}"

    def do_cards(self, text: str = "") -> str:
        cards = format_deal(self._in_hand().deal)
        if text:
            return _write(typed_path(text), cards)
        self._face.say(cards.rstrip())
        return ""

    # Moves

    def do_step(self, text: str = "1") -> str:
        return self._play_on(move_count("step", text))

    def do_run(self) -> str:
        return self._play_on(None)

    def do_move(self, text: str) -> str:
        game = self._in_hand()
        try:
            move = typed_move(text)
        except ValueError:
            raise Refusal(
                f"{quoted(text)} is not a move, such as 9h 3>5, draw, remove Ks or take 5h"
            ) from None
        game.play(move)
        self._face.changed(game.position)
        return _standing(game)

    def do_back(self, text: str = "1") -> str:
        count, game = move_count("back", text), self._in_hand()
        if not game.made:
            raise Refusal("no move has been made")
        game.back(min(count, len(game.made)))
        self._face.changed(game.position)
        return _standing(game)

    def do_show(self, text: str = "") -> str:
        if text.lower() not in ("", "all"):
            raise misused("show")
        game = self._in_hand()
        self._face.board(game.position.as_deal(), hide=not text)
        return _standing(game)

    def _play_on(self, count: int | None) -> str:
        game = self._in_hand()
        if not game.to_come:
            over = game.made and game.position.goal_met
            raise Refusal("the game is over" if over else "there are no moves to play; say 'solve' first")
        self._face.playing(self._steps(game, count), paced=count is None and self._mode == "play")
        return _standing(game)

    def _steps(self, game: Game, count: int | None) -> Iterator[Step]:
        first = len(game.made)
        while game.to_come and (count is None or len(game.made) < first + count):
            before = len(game.made)
            game.play(game.to_come[0])
            # A real table may drop or add moves.
            for number, move in enumerate(game.made[before:], before + 1):
                self._trace.write(Level.MOVES, numbered(number, move))
                self._trace.write(Level.POSITIONS, f"\n{format_deal(game.position.as_deal())}")
                yield number, move, game.position

    # The console itself

    def do_tracelevel(self, text: str) -> str:
        if text not in tuple("123456789"):
            raise misused("tracelevel")
        self._trace.set_level(Level(int(text)))
        return f"tracelevel {text}, in {self._trace.path}"

    def do_help(self) -> str:
        self._face.say(manual.listing())
        return ""

    def do_quit(self) -> str:
        self._open = False
        return ""


def _standing(game: Game) -> str:
    position = game.position
    parts = [f"move {len(game.made)} of {len(game.line)}"]
    if position.variant is not Variant.FREECELL:
        parts.append(f"score {position.score}")
    if position.goal_met and not game.to_come and (game.made or not position.goal.open_ended):
        parts.append("won" if position.won else "goal met")
    elif position.shows_unknown:
        parts.append("an unseen card can be read")
    return ", ".join(parts)


def _holds_cards(path: Path) -> bool:
    return path.is_file() and any(isinstance(item, Deal) for item in islice(read_deals(path), 1))


def _write(path: Path, text: str) -> str:
    try:
        write_named(path, text)
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror or error}") from None
    return f"wrote {path}"
