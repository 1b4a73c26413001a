"""The dialogue of `solve --interactive`: prints what to play, and asks which cards turned up."""

from collections.abc import Callable

from rich.console import Console

from solvitaire.batch.formatting import counted
from solvitaire.formats.text import MAX_LINE, one_line, typed_card, words
from solvitaire.formats.text_drawing import draw_board
from solvitaire.rules import UNKNOWN, Card, Deal
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer import Plan
from solvitaire.solving.explorer.goal_check import why_impossible
from solvitaire.solving.explorer.named_cards import NamedCards, Unnamed
from solvitaire.solving.explorer.planner import Planner
from solvitaire.solving.explorer.table_protocol import AssumedCosts
from solvitaire.solving.service import Solve

HELP = """\
Name the cards that turn up, such as 7h or 10s Qd. Or say:
  back         to take back your last answer
  fix 7h 7d    if the card that you called 7h is 7d
  show         to see the board as it should be now
  quit         to stop; the card file has all that you have named"""


class Quit(Exception):
    """The person has left before the end."""


class Dialogue:
    """`save` is given the deal whenever a card of it has been named or corrected."""

    def __init__(
        self, deal: Deal, solve: Solve, limits: Limits, screen: Console, save: Callable[[Deal], None]
    ) -> None:
        self._named, self._solve, self._limits = NamedCards(deal), solve, limits
        self._screen, self._save = screen, save
        self._costs = AssumedCosts.of(deal)

    @property
    def known(self) -> Deal:
        return self._named.history.known

    def run(self) -> Result:
        """The result for `known`. Raises Quit."""
        self._say("Begin with the cards as they are here. If you have played on, undo to this point.\n")
        self._show()
        self._say(f"\n{HELP}")
        while True:
            while (unnamed := self._named.unnamed()) and not why_impossible(self.known):
                self._ask(_question(unnamed))
            plan = Planner(self._named.history, self._costs, self._solve, self._limits).plan()
            if isinstance(plan, Plan):
                self._print_plan(plan)
                self._named.follow(plan)
                if not plan.final:
                    continue
                history = self._named.history
                plan = Result(
                    verdict=Verdict.SOLVED, moves=tuple(history.moves), score=history.position.score
                )
            else:
                self._say(f"\nNo way to the goal was found{plan.message and f': {plan.message}'}.")
            if not self._offer_correction():
                return plan

    def _print_plan(self, plan: Plan) -> None:
        kept = len(self._named.history.moves) - len(plan.back_out)
        self._say("")
        if plan.restart:
            self._say("Restart the game, with the same cards.")
        elif plan.back_out:
            self._say(f"Undo {counted(len(plan.back_out), 'move')}: {', '.join(map(str, plan.back_out))}")
        if plan.final:
            self._say("These moves reach the goal:" if plan.moves else "The goal is reached.")
        for number, move in enumerate(plan.moves, kept + 1):
            self._say(f"{number:3}. {move}")

    def _offer_correction(self) -> bool:
        """Whether the person has corrected a card, which calls for a new plan."""
        try:
            return self._ask("Press Enter to finish, or put a card right:", may_pass=True)
        except Quit:
            return False

    def _ask(self, question: str, *, may_pass: bool = False) -> bool:
        """Asks until a card is named or corrected (True), or with `may_pass` until an empty line (False)."""
        while True:
            try:
                line = input(f"{question} ")
            except EOFError:
                self._say("")
                raise Quit from None
            if may_pass and not line.strip():
                return False
            try:
                if self._execute(line):
                    self._save(self._named.history.seen)
                    return True
            except ValueError as error:
                self._screen.print(f"Sorry: {one_line(str(error))}", style="yellow", soft_wrap=True)

    def _execute(self, line: str) -> bool:
        """Carries out a typed line, and returns whether it changed the named cards."""
        if len(line) > MAX_LINE:
            raise ValueError(f"the line is longer than {MAX_LINE:,} characters")
        named = self._named
        match words(line.lstrip("\ufeff")):
            case [] | ["help" | "?"]:
                self._say(HELP)
            case ["show"]:
                self._show()
            case ["quit" | "exit"]:
                raise Quit
            case ["back" | "undo"]:
                named.take_back()
                self._print_rewind()
                return True
            case ["fix", wrong, right]:
                made = len(named.history.moves)
                named.correct(_card(wrong), _card(right))
                if len(named.history.moves) < made:
                    self._print_rewind()
                return True
            case ["fix", *_]:
                raise ValueError("name the wrong card and then the right one, as in: fix 7h 7d")
            case cards:
                named.name(list(map(_card, cards)))
                return True
        return False

    def _print_rewind(self) -> None:
        moves = self._named.history.moves
        when = f"after move {len(moves)} ({moves[-1]})" if moves else "at the start"
        self._say(f"Put the table back as it was {when}:\n")
        self._show()

    def _show(self) -> None:
        self._screen.print(draw_board(self._named.history.position.as_deal(), hide=True), soft_wrap=True)

    def _say(self, text: str) -> None:
        self._screen.print(text, soft_wrap=True)


def _card(word: str) -> Card:
    if (card := typed_card(word)) == UNKNOWN:
        raise ValueError("that card should be face up now; 'show' draws the board as it should be")
    return card


def _question(unnamed: list[Unnamed]) -> str:
    first, last = unnamed[0].where, unnamed[-1].where
    if len(unnamed) == 1:
        return f"Which card turned up in {first}?"
    if first == last:
        return f"Which {len(unnamed)} cards turned up in {first}, with the top one last?"
    if len(unnamed) == 2:
        return f"Which cards turned up in {first} and in {last}?"
    return f"Which {len(unnamed)} cards turned up, from {first} to {last}?"
