"""The capture node's main loop, which plays one game or series after another."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solvitaire.capture import trace
from solvitaire.capture.desktop import Desktop, DesktopError
from solvitaire.capture.input import Controls, MouseAndKeys, Stopped
from solvitaire.capture.playing.components import NodeComponents
from solvitaire.capture.playing.game_start import GameStarter
from solvitaire.capture.playing.options import NodeOptions
from solvitaire.capture.playing.screen_game import ScreenGame
from solvitaire.capture.playing.waiting import GameEnded, ScreenWatcher, Stuck
from solvitaire.capture.status import Status
from solvitaire.formats.cards import format_deal
from solvitaire.rules import UNKNOWN, Deal, replay
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.explorer import NO_RESTART, Explorer, OutOfSync, Plan, is_opening
from solvitaire.solving.explorer.known_cards import cards_of
from solvitaire.store.one_deal import keep
from solvitaire.store.row import Row

ATTEMPTS = 3
"""How often one game is tried from its start. A loss that has shown new cards does not count."""
MAX_FAILURES = 5
"""Games in a row that may end in an error, before the node stops."""

Pause = Callable[[Plan], None]


class _Outcome(NamedTuple):
    result: Result
    ended: str | None = None
    """`won` or `lost`, if the program has said so before the explorer did."""

    @property
    def won(self) -> bool:
        return self.result.verdict is Verdict.SOLVED or self.ended == "won"


class CaptureNode(NodeComponents):
    """Its methods raise Stopped, Stuck, and InvalidDeal if the goal has no meaning in the game."""

    def __init__(self, options: NodeOptions, status: Status, desktop: Desktop | None = None) -> None:
        super().__init__(options, status, desktop)
        timing = options.profile.timing
        inputs = MouseAndKeys(self.window, self.guard, timing)
        controls = Controls(self.window, inputs, options.profile)
        try:
            self._watcher = ScreenWatcher(self.window, self.guard, controls, timing, status, self.trace)
        except BaseException:
            self.close()
            raise
        self.table = ScreenGame(self._watcher, inputs, controls, self.guard, options, status)
        self._starter = GameStarter(self, self._watcher, controls, self.table)

    def bring_to_front(self) -> None:
        """Brings the game to the front."""
        self.window.desktop.activate(self.window.find().id)

    def games(self, count: int | None, pause: Pause | None = None) -> Iterator[Row]:
        """Plays `count` games, or without end. One that cannot be won is the last, unless New is allowed.

        `pause` is called before a solution is played, or the first board of a series is left for good. The
        user may move the mouse meanwhile.
        """
        self.bring_to_front()
        played = failures = 0
        seen, new_allowed = self._starter.first_game(), self.options.settings.new_when_unwinnable
        while True:
            outcome, game = self._play(self._starter.prepare(seen, at_start=played > 0), pause)
            self.status.games[game.known.variant.value, outcome.result.verdict] += 1
            yield keep(game.known, outcome.result, self.store)
            self.guard.check()
            failures = failures + 1 if outcome.result.verdict is Verdict.ERROR else 0
            played += 1
            if failures == MAX_FAILURES:
                raise Stuck(f"{failures} games in a row went wrong")
            # With a pause, the user wants one win; New is pressed only to find a winnable deal.
            if played == count or (outcome.won and pause) or not (outcome.won or new_allowed):
                return
            seen = self._next_game(game, won=outcome.won)

    def begin_game(self) -> Deal:
        """Prepares `table` for the game on the screen."""
        return self._starter.prepare(self._starter.first_game())

    def _next_game(self, game: Explorer, *, won: bool) -> Deal:
        end = replay(game.known, game.moves)
        if won and (end.won or end.awaits_board) and end.variant.game in self.options.profile.series:
            # The next board comes by itself, and New would abandon the game that it belongs to.
            return self._starter.await_game("next", game.known, press=False)
        return self._starter.await_game("next" if won else "new", self.table.last_seen, game.known)

    def _play(self, deal: Deal, pause: Pause | None) -> tuple[_Outcome, Explorer]:
        game, attempts, self.table.guessed = self._explorer(self.table, deal), ATTEMPTS, False
        try:
            while True:
                known_before, outcome = _known_cards(game), self._attempt(game, pause)
                failed = outcome.result.verdict is Verdict.ERROR
                attempts -= not (outcome.ended and _known_cards(game) > known_before)
                # A game that the user had begun may still be won from its start.
                begun = self.table.restart_cost == NO_RESTART and not is_opening(game.known)
                if outcome.won or not (attempts and self._starter.can_restart):
                    return outcome, game
                if not (failed or outcome.ended or begun):
                    return outcome, game
                self.status.recoveries += failed or bool(outcome.ended)
                self.status.notify("Restarting this game")
                game = self._restarted(game, keep_cards=not failed and not begun)
        except Stopped as reason:
            result = Result(verdict=Verdict.UNDECIDED, score=game.known.score, message=str(reason))
        except Stuck as error:
            result = Result(verdict=Verdict.ERROR, message=str(error))
        return _Outcome(result), game

    def _restarted(self, game: Explorer, *, keep_cards: bool) -> Explorer:
        """A program may go back to the start of a series, or only to that of its present board."""
        seen, earlier = self._starter.restart(), game.moves[: game.board_start]
        board = replay(game.known, earlier).as_deal()
        if earlier and _same_board(board, seen):
            self.table.begin_game(board)
            return self._explorer(self.table, game.known, earlier)
        deal = self._starter.prepare(seen, at_start=True)
        return self._explorer(
            self.table, game.known if keep_cards and _same_board(game.known, seen) else deal
        )

    def _attempt(self, game: Explorer, pause: Pause | None) -> _Outcome:
        def on_plan(plan: Plan) -> None:
            nonlocal pause
            self._tell_board(game)
            back = "restart" if plan.restart else f"undo {len(plan.back_out)}"
            self._watcher.keep(trace.PLANS, f"Plan: {', '.join([back, *map(str, plan.moves)])}")
            if pause and (plan.final or game.leaves_board(plan)):
                self._wait_for_the_user(pause, plan)
                pause = None

        try:
            result = game.run(on_plan)
        except GameEnded as ending:
            self._watcher.keep(trace.FAULTS, f"Before the goal was met, {ending}", tell=True)
            result = Result(verdict=Verdict.UNDECIDED, score=game.known.score, message=str(ending))
            return _Outcome(result, ending.how)
        except (OutOfSync, Stuck) as error:
            self.status.misreads += isinstance(error, OutOfSync)
            self._watcher.keep(trace.FAULTS, f"Lost track of the game: {error}", tell=True)
            self.trace.keep(trace.FAULTS, "\n".join([format_deal(game.known), *map(str, game.moves)]))
            return _Outcome(Result(verdict=Verdict.ERROR, message=str(error)))
        if result.verdict is Verdict.UNSOLVABLE and self.table.guessed:
            result = replace(result, verdict=Verdict.UNDECIDED, message="unwinnable, but a card was guessed")
        return _Outcome(result)

    def _wait_for_the_user(self, pause: Pause, plan: Plan) -> None:
        self.guard.release_mouse()
        self.status.now("waiting", "the solution is ready")
        pause(plan)
        self.guard.check()
        with suppress(DesktopError):
            self.bring_to_front()


def _known_cards(game: Explorer) -> int:
    return sum(card != UNKNOWN for card in cards_of(game.known))


def _same_board(known: Deal, seen: Deal) -> bool:
    """Whether the cards of the columns or rows agree, wherever both are known."""
    ours, theirs = known.columns + known.rows, seen.columns + seen.rows
    if list(map(len, ours)) != list(map(len, theirs)):
        return False
    pairs = [pair for piles in zip(ours, theirs, strict=True) for pair in zip(*piles, strict=True)]
    both_known = [one == other for one, other in pairs if UNKNOWN not in (one, other)]
    return bool(both_known) and all(both_known)
