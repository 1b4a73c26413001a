"""Says what to play, and asks what turned up."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.console import Console

from solvitaire.batch.formatting import counted
from solvitaire.formats.board import draw_board
from solvitaire.formats.text import MAX_LINE, one_line, typed_card, words
from solvitaire.rules import UNKNOWN, Card, Deal
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer import NO_RESTART, RESTART_COST, Plan, is_opening
from solvitaire.solving.explorer.planner import Planner
from solvitaire.solving.service import Solve
from solvitaire.ui.interactive.notebook import Notebook, Unread

HELP = """\
Name the cards that turn up, such as 7h or 10s Qd. Or say:
  back         to take back your last answer
  fix 7h 7d    if the card that you called 7h is 7d
  show         to see the board as it should be now
  quit         to stop; the card file has all that you have named"""


class Quit(Exception):
    """The person has left before the end."""


@dataclass
class _Costs:
    undo_costs: bool
    restart_cost: float


class Dialogue:
    """`save` is given the deal whenever a card of it has been named or put right."""

    def __init__(
        self, deal: Deal, solve: Solve, limits: Limits, screen: Console, save: Callable[[Deal], None]
    ) -> None:
        self._notebook, self._solve, self._limits = Notebook(deal), solve, limits
        self._screen, self._save = screen, save
        every_move_counts = deal.max_moves is not None or "score" in deal.goal.kind
        self._costs = _Costs(every_move_counts, RESTART_COST if is_opening(deal) else NO_RESTART)

    @property
    def known(self) -> Deal:
        return self._notebook.history.known

    def run(self) -> Result:
        """The result for `known`. Raises Quit."""
        self._say("Begin with the cards as they are here. If you have played on, undo to this point.\n")
        self._show()
        self._say(f"\n{HELP}")
        while True:
            while unread := self._notebook.unread():
                self._ask(_question(unread))
            plan = Planner(self._notebook.history, self._costs, self._solve, self._limits).plan()
            if isinstance(plan, Plan):
                self._tell(plan)
                self._notebook.follow(plan)
                if not plan.final:
                    continue
                history = self._notebook.history
                plan = Result(
                    verdict=Verdict.SOLVED, moves=tuple(history.moves), score=history.position.score
                )
            else:
                self._say("\nNo way to the goal was found.")
            if not self._last_word():
                return plan

    def _tell(self, plan: Plan) -> None:
        kept = len(self._notebook.history.moves) - len(plan.back_out)
        self._say("")
        if plan.restart:
            self._say("Restart the game, with the same cards.")
        elif plan.back_out:
            self._say(f"Undo {counted(len(plan.back_out), 'move')}: {', '.join(map(str, plan.back_out))}")
        if plan.final:
            self._say("These moves reach the goal:" if plan.moves else "The goal is reached.")
        for number, move in enumerate(plan.moves, kept + 1):
            self._say(f"{number:3}. {move}")

    def _last_word(self) -> bool:
        """Whether the person has found a slip, which calls for a new plan."""
        try:
            return self._ask("Press Enter to finish, or put a card right:", may_pass=True)
        except Quit:
            return False

    def _ask(self, question: str, *, may_pass: bool = False) -> bool:
        """Until the notebook has changed, or the person passes."""
        while True:
            try:
                line = input(f"{question} ")
            except EOFError:
                self._say("")
                raise Quit from None
            if may_pass and not line.strip():
                return False
            try:
                if self._hear(line):
                    self._save(self._notebook.history.seen)
                    return True
            except ValueError as error:
                self._screen.print(f"Sorry: {one_line(str(error))}", style="yellow", soft_wrap=True)

    def _hear(self, line: str) -> bool:
        """Whether the notebook has changed."""
        if len(line) > MAX_LINE:
            raise ValueError(f"the line is longer than {MAX_LINE:,} characters")
        notebook = self._notebook
        match words(line.lstrip("\ufeff")):
            case [] | ["help" | "?"]:
                self._say(HELP)
            case ["show"]:
                self._show()
            case ["quit" | "exit"]:
                raise Quit
            case ["back" | "undo"]:
                notebook.take_back()
                self._send_back()
                return True
            case ["fix", wrong, right]:
                moves = notebook.history.moves
                notebook.correct(_card(wrong), _card(right))
                if notebook.history.moves != moves:
                    self._send_back()
                return True
            case ["fix", *_]:
                raise ValueError("name the wrong card and then the right one, as in: fix 7h 7d")
            case cards:
                notebook.name(list(map(_card, cards)))
                return True
        return False

    def _send_back(self) -> None:
        moves = self._notebook.history.moves
        when = f"after move {len(moves)} ({moves[-1]})" if moves else "at the start"
        self._say(f"Put the table back as it was {when}:\n")
        self._show()

    def _show(self) -> None:
        self._screen.print(draw_board(self._notebook.history.position.as_deal(), hide=True), soft_wrap=True)

    def _say(self, text: str) -> None:
        self._screen.print(text, soft_wrap=True)


def _card(word: str) -> Card:
    if (card := typed_card(word)) == UNKNOWN:
        raise ValueError("that card should be face up now; 'show' draws the board as it should be")
    return card


def _question(unread: list[Unread]) -> str:
    first, last = unread[0].where, unread[-1].where
    if len(unread) == 1:
        return f"Which card turned up in {first}?"
    if first == last:
        return f"Which {len(unread)} cards turned up in {first}, with the top one last?"
    if len(unread) == 2:
        return f"Which cards turned up in {first} and in {last}?"
    return f"Which {len(unread)} cards turned up, from {first} to {last}?"
