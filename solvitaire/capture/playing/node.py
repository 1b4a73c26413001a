"""The capture node's main loop, which plays one game after another."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from solvitaire.capture import trace
from solvitaire.capture.desktop import Desktop, DesktopError
from solvitaire.capture.input import Controls, MouseAndKeys, Stopped
from solvitaire.capture.playing.components import NodeComponents
from solvitaire.capture.playing.options import NodeOptions
from solvitaire.capture.playing.screen_game import ScreenGame
from solvitaire.capture.playing.waiting import ScreenWatcher, Stuck
from solvitaire.capture.profiles import Command
from solvitaire.capture.status import Status
from solvitaire.formats.cards import format_deal
from solvitaire.rules import Deal, Variant, start
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.explorer import NO_RESTART, RESTART_COST, Explorer, OutOfSync, Plan, is_opening
from solvitaire.store.one_deal import keep
from solvitaire.store.row import Row

ATTEMPTS = 3
"""How often one game is tried from its start."""
MAX_FAILURES = 5
"""Games in a row that may end in an error, before the node stops."""

Pause = Callable[[Plan], None]


class CaptureNode(NodeComponents):
    """Its methods raise Stopped, Stuck, and InvalidDeal if the goal has no meaning in the game."""

    def __init__(self, options: NodeOptions, status: Status, desktop: Desktop | None = None) -> None:
        super().__init__(options, status, desktop)
        timing = options.profile.timing
        inputs = MouseAndKeys(self.window, self.guard, timing)
        self._controls = Controls(self.window, inputs, options.profile)
        self._can_restart = "restart" in options.profile.commands
        try:
            self._watcher = ScreenWatcher(self.window, self.guard, self._controls, timing, status, self.trace)
        except BaseException:
            self.close()
            raise
        self.table = ScreenGame(self._watcher, inputs, self._controls, self.guard, options, status)

    def bring_to_front(self) -> None:
        """Brings the game to the front."""
        self.window.desktop.activate(self.window.find().id)

    def games(self, count: int | None, pause: Pause | None = None) -> Iterator[Row]:
        """Plays `count` games, or without end. One that cannot be won is the last, unless New is allowed.

        `pause` is called before a solution is played, and the user may move the mouse meanwhile.
        """
        self.bring_to_front()
        played = failures = 0
        deal, new_allowed = self._await_game(), self.options.settings.new_when_unwinnable
        while True:
            result, game = self._play(deal, pause, fresh=played > 0)
            self.status.games[game.known.variant.value, result.verdict] += 1
            yield keep(game.known, result, self.store)
            self.guard.check()
            won = result.verdict is Verdict.SOLVED
            failures = failures + 1 if result.verdict is Verdict.ERROR else 0
            played += 1
            if failures == MAX_FAILURES:
                raise Stuck(f"{failures} games in a row went wrong")
            # With a pause, the user wants one win; New is pressed only to find a winnable deal.
            if played == count or (won and pause) or not (won or new_allowed):
                return
            deal = self._await_game("next" if won else "new", game.position, game.known)

    def begin_game(self, deal: Deal | None = None, *, fresh: bool = False, restart: bool = False) -> Deal:
        """Prepares `table` for the game on the screen. Restarts it if its stock cannot be counted."""
        deal = deal or self._await_game()
        untouched = is_opening(deal) and (fresh or deal.variant is not Variant.TRIPEAKS)
        counted = deal.variant.game in ("freecell", "spider") or not deal.stock + deal.waste
        if restart or not (untouched or counted):
            if not self._can_restart:
                raise Stuck("the game has been begun, and the profile has no way to restart it")
            deal = self._await_game("restart")
        deal = replace(self._with_challenge(deal), name=f"capture-{datetime.now():%Y%m%d-%H%M%S}")
        self.table.begin_game(deal)
        if deal.variant.game == "klondike" and deal.stock and not isinstance(self.options.game, Variant):
            drawn = replace(deal, variant=self.table.count_draw(deal), redeals=deal.variant.redeals)
            deal = self._with_challenge(drawn)
        self.table.undo_costs = self.options.undo_costs_matter(deal)
        self.table.restart_cost = RESTART_COST if self._can_restart and is_opening(deal) else NO_RESTART
        return deal

    def _play(self, deal: Deal, pause: Pause | None, *, fresh: bool) -> tuple[Result, Explorer]:
        game = self._explorer(self.table, self.begin_game(deal, fresh=fresh))
        try:
            result = self._attempt(game, pause)
            for _ in range(ATTEMPTS - 1 if self._can_restart else 0):
                failed = result.verdict is Verdict.ERROR
                # A game that the user had begun may still be won from its start.
                if result.verdict is Verdict.SOLVED or (is_opening(game.known) and not failed):
                    break
                self.status.recoveries += failed
                self.status.notify("Restarting this game")
                game = self._explorer(self.table, self.begin_game(deal, restart=True))
                result = self._attempt(game, pause)
        except Stopped as reason:
            result = Result(verdict=Verdict.UNDECIDED, score=game.known.score, message=str(reason))
        except Stuck as error:
            result = Result(verdict=Verdict.ERROR, message=str(error))
        return result, game

    def _attempt(self, game: Explorer, pause: Pause | None) -> Result:
        def on_plan(plan: Plan) -> None:
            nonlocal pause
            back = "restart" if plan.restart else f"undo {len(plan.back_out)}"
            self._watcher.keep(trace.PLANS, f"Plan: {', '.join([back, *map(str, plan.moves)])}")
            if plan.final and pause:
                self._wait_for_the_user(pause, plan)
                pause = None

        try:
            return game.run(on_plan)
        except (OutOfSync, Stuck) as error:
            self.status.misreads += isinstance(error, OutOfSync)
            self._watcher.keep(trace.FAULTS, f"Lost track of the game: {error}", tell=True)
            self.trace.keep(trace.FAULTS, "\n".join([format_deal(game.known), *map(str, game.moves)]))
            return Result(verdict=Verdict.ERROR, message=str(error))

    def _wait_for_the_user(self, pause: Pause, plan: Plan) -> None:
        self.guard.release_mouse()
        self.status.now("waiting", "the solution is ready")
        pause(plan)
        self.guard.check()
        with suppress(DesktopError):
            self.bring_to_front()

    def _await_game(self, command: Command | None = None, *old: Deal) -> Deal:
        """Waits for a readable deal. A command is repeated until a new deal shows that is not `old`."""
        self.status.now("reading")
        if command:
            self._controls.command(command)
        for view in self._watcher.views(self.options.game, "a new game" if command else "a game"):
            reading = view.reading if view.steady else None
            deal = reading.best_guess if reading and not reading.doubts else None
            if deal and start(deal).won:
                command = command or "next"
            elif (
                reading and deal and (not command or (is_opening(deal) and not any(map(reading.shows, old))))
            ):
                self._controls.pending = None
                return deal
            if command and view.late:
                self._controls.command(command)
        raise AssertionError("views never end")
