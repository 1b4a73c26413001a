"""Advice: the next move is shown, and the user plays. Nothing is ever pressed."""

from collections.abc import Iterator
from dataclasses import replace

from solvitaire.batch.formatting import counted, describe
from solvitaire.capture.playing.components import NodeComponents
from solvitaire.capture.playing.position_check import new_faces, shows_next, with_new_cards
from solvitaire.capture.playing.waiting import ScreenWatcher
from solvitaire.capture.vision import Reading
from solvitaire.rules import Deal, InvalidDeal, Move, replay
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.explorer import NO_RESTART, Explorer, OutOfSync, Plan, is_blank
from solvitaire.store import Store
from solvitaire.store.one_deal import keep


class _UsersTable:
    undo_costs, restart_cost = False, NO_RESTART

    def __init__(self, observed: Deal) -> None:
        self.observed = observed

    def look(self, expected: Deal) -> Deal:
        return self.observed

    def play(self, move: Move) -> None:
        """The user has already done it."""

    def undo(self) -> None:
        """The user has already done it."""

    def restart(self) -> None:
        raise AssertionError("no plan restarts this table")


class Adviser(NodeComponents):
    def advice(self) -> Iterator[str]:
        """Yields a line of advice whenever the position changes. Raises Stopped and InvalidDeal."""
        watcher = ScreenWatcher(
            self.window, self.guard, None, self.options.profile.timing, self.status, self.trace
        )
        game, cards = None, None
        self.status.now("reading")
        for view in watcher.views(self.options.game, "a game"):
            view = watcher.recounted(view, *game.likely()) if game else view
            if (reading := view.reading) and view.sure_deal and view.cards != cards:
                cards = view.cards
                if not (game and game.follow(reading)):
                    game = self._new_game(reading)
                self._tell_board(game.explorer)
                yield game.advise(self.store)
                self.status.now("waiting", "for your move")

    def _new_game(self, reading: Reading) -> "_AdvisedGame":
        for note in reading.notes:
            self.status.notify(f"Note: {note}")
        table = _UsersTable(deal := reading.deal())
        deal = self.options.with_challenge(deal, self.shown_challenge(deal))
        return _AdvisedGame(self._explorer(table, deal), table)


class _AdvisedGame:
    """One game. Its plan is kept while the user follows it, since new plans could go in circles."""

    def __init__(self, explorer: Explorer, table: _UsersTable) -> None:
        self.explorer, self._table = explorer, table
        self._plan = Plan()

    def likely(self) -> tuple[Deal, Deal]:
        """The position after the step that was advised, and the one before it."""
        explorer, plan = self.explorer, self._plan
        line = explorer.moves[:-1] if plan.back_out else explorer.moves + plan.moves[:1]
        return replay(explorer.known, line).as_deal(), explorer.position

    def follow(self, reading: Reading) -> bool:
        """False if the reading is of another game."""
        expected, before = self.likely()
        explorer, plan, self._plan = self.explorer, self._plan, Plan()
        if is_blank(before):  # The series is over.
            return False
        step = Plan(back_out=plan.back_out[:1]) if plan.back_out else Plan(moves=plan.moves[:1])
        observed = shows_next(reading, expected, before) and with_new_cards(
            expected, new_faces(reading, expected), guessing=True
        )
        try:
            if not observed:
                seen = reading.deal()
                same_game = seen.variant.game == expected.variant.game
                self._table.observed = replace(seen, variant=expected.variant) if same_game else seen
                explorer.look()
            else:
                self._table.observed = observed
                if explorer.follow(step):
                    self._plan = replace(
                        plan, back_out=plan.back_out[1:], moves=plan.moves[len(step.moves) :]
                    )
        except (OutOfSync, InvalidDeal):
            return False
        return True

    def advise(self, store: Store) -> str:
        explorer = self.explorer
        if not (self._plan.moves or self._plan.back_out):
            plan = explorer.plan()
            if isinstance(plan, Result):
                return f"No advice: the game is {describe(keep(explorer.known, plan, store))}"
            self._plan = plan
            if plan.final:
                line = explorer.moves[: len(explorer.moves) - len(plan.back_out)] + plan.moves
                score = replay(explorer.known, line).score
                keep(explorer.known, Result(verdict=Verdict.SOLVED, moves=line, score=score), store)
        plan = self._plan
        if not (left := len(plan.back_out) + len(plan.moves)):
            return "The goal is met."
        move = f"undo {plan.back_out[0]}" if plan.back_out else str(plan.moves[0])
        end = "the goal" if plan.final else "the next board" if explorer.leaves_board(plan) else "a new card"
        return f"{move:<16}{counted(left, 'move')} to {end}"
