"""Gets a game ready to be played: waits for its cards, reads its challenge, and counts its stock."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from solvitaire.capture.challenge import ShownChallenge
from solvitaire.capture.desktop import DesktopError
from solvitaire.capture.input import Controls
from solvitaire.capture.playing.components import NodeComponents
from solvitaire.capture.playing.screen_game import ScreenGame
from solvitaire.capture.playing.stock_count import count_stock, needs_counting
from solvitaire.capture.playing.waiting import GameEnded, ScreenWatcher
from solvitaire.capture.profiles import Command
from solvitaire.rules import Deal, InvalidDeal, Variant, start
from solvitaire.rules.goals import SCORE_KINDS
from solvitaire.solving.explorer import NO_RESTART, RESTART_COST, is_blank, is_opening


class GameStarter:
    """Its methods raise Stopped, Stuck, and InvalidDeal if the goal has no meaning in the game."""

    def __init__(
        self, node: NodeComponents, watcher: ScreenWatcher, controls: Controls, table: ScreenGame
    ) -> None:
        self._node, self._watcher, self._controls, self._table = node, watcher, controls, table
        self._options, self._status = node.options, node.status
        self.can_restart = "restart" in node.options.profile.commands

    def first_game(self) -> Deal:
        """Waits for a readable deal, and leaves the end of an earlier game if that shows."""
        try:
            return self.await_game()
        except GameEnded as ending:
            return self.await_game("next") if ending.how == "won" else self.restart()

    def await_game(self, command: Command | None = None, *old: Deal, press: bool = True) -> Deal:
        """Waits for a readable deal. A command is repeated until a new deal shows that is not `old`.

        Without `press`, only the dialogs that follow the command are answered.
        """
        self._status.now("reading")
        old = tuple(deal for deal in old if not is_blank(deal))
        give = self._controls.command if press else self._controls.expect
        if command:
            give(command)
        for view in self._watcher.views(self._options.game, "a new game" if command else "a game"):
            if view.reading and (deal := view.sure_deal):
                new = is_opening(deal) and not any(map(view.reading.shows, old))
                if start(deal).won:
                    command = command or "next"
                    if command == "next" and deal.variant.game in self._options.profile.series:
                        give = self._controls.expect
                elif (new or not command) and not self._controls.blocked():
                    self._controls.expect(None)
                    return deal
            if command and view.late:
                give(command)
        raise AssertionError("views never end")

    def restart(self) -> Deal:
        """Returns the position that a restart leads to.

        Some challenges start in mid-game. Such a position is believed once a restart has left it as it was.
        """
        self._status.now("reading", "restart")
        self._controls.command("restart")
        before = None
        for view in self._watcher.views(self._options.game, "the start of the game"):
            deal = view.sure_deal
            if deal and (is_opening(deal) or (view.late and deal == before)) and not self._controls.blocked():
                self._controls.expect(None)
                return deal
            if view.late:
                before = deal if self._controls.command("restart") else None
        raise AssertionError("views never end")

    def prepare(self, seen: Deal, *, at_start: bool = False) -> Deal:
        """Returns the deal to play, with the table ready for it. `at_start`: no move has been made."""
        shown = self._shown_challenge(seen)
        # Cards drawn in TriPeaks leave no trace.
        at_start = at_start or (is_opening(seen) and seen.variant is not Variant.TRIPEAKS)
        if self.can_restart and not at_start and self._needs_restart(seen, shown):
            return self.prepare(self.restart(), at_start=True)
        restartable = self.can_restart and not shown.begun and (at_start or is_opening(seen))
        self._check_series(self._options.with_challenge(seen, shown))
        deal = self._options.with_challenge(self._counted(seen, restartable), shown)
        if deal.is_series and "deal" not in self._options.profile.commands:
            deal = replace(deal, deals=1)
        self._table.undo_costs = self._options.undo_costs_matter(deal)
        self._table.restart_cost = RESTART_COST if restartable else NO_RESTART
        return replace(deal, name=f"capture-{datetime.now():%Y%m%d-%H%M%S}")

    def _shown_challenge(self, seen: Deal) -> ShownChallenge:
        """A window that is busy may not answer at once."""
        views = self._watcher.views(self._options.game, "its challenge")
        while True:
            with suppress(DesktopError):
                return self._node.shown_challenge(seen)
            next(views)

    def _check_series(self, deal: Deal) -> None:
        if self._options.rules.get("deals") not in (None, 1) and "deal" not in self._options.profile.commands:
            raise InvalidDeal(f"{deal.deals} deals need a profile with a `deal` command, to give a board up")

    def _needs_restart(self, seen: Deal, shown: ShownChallenge) -> bool:
        """Whether the game depends on what has been used up: redeals, a streak, points or moves."""
        if seen.rows:
            return bool(seen.stock or seen.waste)
        deal = self._options.with_challenge(seen, shown)
        return seen.variant.spec.keeps_score and (deal.goal.kind in SCORE_KINDS or deal.max_moves is not None)

    def _counted(self, seen: Deal, restartable: bool) -> Deal:
        self._table.begin_game(seen)
        find_draw = seen.variant.game == "klondike" and not isinstance(self._options.game, Variant)
        if not (find_draw or needs_counting(seen)):
            return seen
        deal, moves = count_stock(seen, self._table.observe, find_draw=find_draw)
        if not is_opening(deal):  # After an opening's one draw, the explorer finds that move made.
            self._table.take_back(moves, restart=restartable)
            self._table.begin_game(deal)
        return deal
