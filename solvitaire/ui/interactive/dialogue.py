"""The dialogue of `solve --interactive`: prints what to play, and asks which cards turned up."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rich.console import Console

from solvitaire.batch.formatting import counted
from solvitaire.formats.card_names import as_shown, card_names, is_rank
from solvitaire.formats.ranks_only import format_in_ranks, rank_name
from solvitaire.formats.text import MAX_LINE, one_line, typed_card, words
from solvitaire.formats.text_drawing import draw_board
from solvitaire.rules import CLEAR, UNKNOWN, Card, Deal
from solvitaire.rules.options import parse_option
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.solving.explorer import Plan
from solvitaire.solving.explorer.goal_check import why_impossible
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.known_cards import cards_of
from solvitaire.solving.explorer.named_cards import Named, NamedCards, Unnamed
from solvitaire.solving.explorer.planner import Planner
from solvitaire.solving.explorer.table_protocol import AssumedCosts
from solvitaire.solving.service import Solve
from solvitaire.ui.terminal.move_list import board_heading, move_list

HELP = """\
Name the cards that you are asked for, such as 7h or 10s Qd. Or say:
  back         to take back your last answer
  fix 7h 7d    if the card that you called 7h is 7d
  show         to see the board as it should be now
  quit         to stop; the card file has all that you have named"""
MAX_LISTED_UNDOS = 4
"""After more than these, the board says better than their list where to stop."""


class Quit(Exception):
    """The person has left before the end."""


def ask_for_deals(deal: Deal) -> Deal:
    """The deal with its lives, which a goal's wording may not give. Raises Quit."""
    adds_up = deal.variant.has("deals") and deal.goal != CLEAR and not deal.goal.and_clear
    while adds_up and deal.deals in (None, 1):
        default = "one" if deal.is_series else "a single board"
        line = _read(f"How many deals does the challenge allow? Press Enter for {default}:").strip()
        try:
            return replace(deal, deals=parse_option("deals", line)) if line else deal
        except ValueError as error:
            if line.lower() in ("quit", "exit"):
                raise Quit from None
            print(f"Sorry: {one_line(str(error))}")
    return deal


def _chosen(copies: Sequence[Named], typed: str, question: str, command: str) -> Named:
    """By its number in the list that the ValueError gives."""
    choices = {str(number): copy for number, copy in enumerate(copies, 1)}
    if typed not in choices:
        listed = "; ".join(f"{number} for {copy.where}" for number, copy in choices.items())
        raise ValueError(f"{question} Add {listed}. As in: {command} 1")
    return choices[typed]


class Dialogue:
    """`save` is given the deal whenever a card of it has been named or corrected."""

    def __init__(
        self, deal: Deal, solve: Solve, limits: Limits, screen: Console, save: Callable[[Deal], None]
    ) -> None:
        self._named, self._solve, self._limits = NamedCards(deal), solve, limits
        self._screen, self._save = screen, save
        self._costs = AssumedCosts.of(deal)

    @property
    def history(self) -> History:
        return self._named.history

    def run(self) -> Result:
        """The result for the history's `known`. Raises Quit."""
        if not self._is_blank():
            self._say("Begin with the cards as they are here. If you have played on, undo to this point.\n")
            self._show()
        self._say(f"\n{HELP}\n")
        if self._is_blank() and self._ranks_will_do():
            self._say("Suits do not matter here, so ranks alone will do: A 2 ... 10 J Q K.\n")
        while True:
            self._ask_for_cards()
            plan = Planner(self.history, self._costs, self._solve, self._limits).plan()
            if isinstance(plan, Plan):
                self._follow(plan)
                if not plan.final:
                    continue
                moves, score = tuple(self.history.moves), self.history.position.score
                plan = Result(verdict=Verdict.SOLVED, moves=moves, score=score)
            else:
                self._say(f"\nNo way to the goal was found{plan.message and f': {plan.message}'}.")
            if not self._offer_correction():
                return plan

    # Plans

    def _follow(self, plan: Plan) -> None:
        history, board = self.history, self.history.board_number
        kept = len(history.moves) - len(plan.back_out)
        self._say("")
        if plan.restart:
            self._say("Restart the game, with the same cards.")
        elif len(plan.back_out) > MAX_LISTED_UNDOS:
            where = "the start of this board" if kept == history.board_start else "this position"
            self._say(f"Undo {counted(len(plan.back_out), 'move')}, back to {where}:\n")
            self._show(kept)
            self._say("")
        elif plan.back_out:
            undone = map(self._format_move, reversed(range(kept, len(history.moves))))
            self._say(f"Undo {counted(len(plan.back_out), 'move')}: {', '.join(undone)}")
        if plan.final:
            self._say("These moves reach the goal:" if plan.moves else "The goal is reached.")
        if plan.moves:
            self._screen.print(move_list(history.positions[kept], plan.moves), soft_wrap=True)
        self._named.follow(plan)
        if not plan.final and self.history.board_number > board and self.history.position.shows_unknown:
            self._screen.print(f"\n{board_heading(self.history.position)}", style="bold", soft_wrap=True)

    def _format_move(self, index: int) -> str:
        history, move = self.history, self.history.moves[index]
        return format_in_ranks(history.positions[index], move) if history.seen.ranks_only else str(move)

    # Questions

    def _ask_for_cards(self) -> None:
        """A new board goes row by row. It is then drawn for the player to check, as is a row in Spider."""
        last_row, many = "", False
        while not why_impossible(self.history.known):
            is_new = len(self.history.moves) == self.history.board_start
            if row := self._named.unnamed_row():
                cards = counted(len(row), "more card" if row[0].where == last_row else "card")
                last_row, many = row[0].where, True
                self._ask(f"{last_row.capitalize()}, {cards}{' from the left' * (len(row) > 1)}:", row)
            elif unnamed := self._named.unnamed():
                last_row, many = "", many or len(unnamed) == len(self.history.seen.columns)
                self._ask(
                    f"Which card shows on {unnamed[0].where}?" if is_new else _question(unnamed), unnamed
                )
            else:
                break
        if many:
            self._say("")
            self._show()

    def _offer_correction(self) -> bool:
        """Whether the person has corrected a card, which calls for a new plan."""
        try:
            return self._ask("Press Enter to finish, or put a card right:", [])
        except Quit:
            return False

    def _ask(self, question: str, unnamed: Sequence[Unnamed]) -> bool:
        """Asks until a card is named or corrected (True). With none unnamed, Enter ends it (False)."""
        while (line := _read(question)).strip() or unnamed:
            try:
                if self._execute(line, unnamed):
                    self._save(self.history.seen)
                    return True
            except ValueError as error:
                self._screen.print(f"Sorry: {one_line(str(error))}", style="yellow", soft_wrap=True)
        return False

    # Answers

    def _execute(self, line: str, unnamed: Sequence[Unnamed]) -> bool:
        """Carries out a typed line, and returns whether it changed the named cards."""
        if len(line) > MAX_LINE:
            raise ValueError(f"the line is longer than {MAX_LINE:,} characters")
        line, made = line.lstrip("\ufeff"), len(self.history.moves)
        match words(line):
            case [] | ["help" | "?"]:
                self._say(HELP)
                return False
            case ["show"]:
                self._show()
                return False
            case ["quit" | "exit"]:
                raise Quit
            case ["back" | "undo"]:
                self._named.take_back()
            case ["fix", wrong, right, *which] if len(which) <= 2 * self.history.seen.ranks_only:
                self._correct(self._card(wrong), self._card(right), *which)
            case ["fix", *_]:
                raise ValueError("name the wrong card and then the right one, as in: fix 7h 7d")
            case _:
                self._name(card_names(line), unnamed)
        if len(self.history.moves) < made:
            self._print_rewind()
        return True

    def _name(self, names: list[str], unnamed: Sequence[Unnamed]) -> None:
        """The first card of all settles whether the deal is typed in ranks alone."""
        if self._is_blank():
            in_ranks = is_rank(names[0]) and self._ranks_will_do()
            self._named = NamedCards(replace(self.history.seen, ranks_only=in_ranks), self.history.moves)
        self._named.name(list(map(self._card, names)), unnamed)

    def _correct(self, wrong: Card, right: Card, which: str = "", swap: str = "") -> None:
        if not self.history.seen.ranks_only:
            self._named.correct(wrong, right)
            return
        rank, other_rank = rank_name(wrong), rank_name(right)
        if not (copies := self._named.of_rank(wrong.rank)):
            raise ValueError(f"no {rank} has been named")
        command, which = f"fix {rank} {other_rank}", which or "1" * (len(copies) == 1)
        chosen, others, other = (
            _chosen(copies, which, f"which {rank}?", command),
            self._named.of_rank(right.rank),
            None,
        )
        if len(others) == sum(card.rank == right.rank for card in self.history.seen.variant.pack):
            question = f"every {other_rank} has been named, so which of them is the {rank}?"
            other = _chosen(others, swap, question, f"{command} {which}")
        self._named.correct(chosen.card, right, chosen.place, other)

    def _card(self, name: str) -> Card:
        """Where suits are not told apart, the card has the pack's first."""
        deal = self.history.seen
        suits = sorted({card.suit for card in deal.variant.pack})
        any_suit = deal.ranks_only or len(suits) == 1
        if is_rank(name) and not any_suit:
            why = "the other cards have theirs" if self._ranks_will_do() else "it matters in this game"
            raise ValueError(f"{as_shown(name)} needs its suit, as in {as_shown(name)}{suits[-1]}: {why}")
        if (card := typed_card(name + suits[0] if is_rank(name) else name)) == UNKNOWN:
            raise ValueError("that card should be face up now; 'show' draws the board as it should be")
        return Card(card.rank, suits[0]) if any_suit else card

    def _is_blank(self) -> bool:
        deal = self.history.seen
        return not deal.foundation and set(cards_of(deal)) == {UNKNOWN}

    def _ranks_will_do(self) -> bool:
        deal = self.history.seen
        return not deal.variant.suits_matter and not deal.goal.card

    # Output

    def _print_rewind(self) -> None:
        made = len(self.history.moves)
        when = f"after move {made} ({self._format_move(made - 1)})" if made else "at the start"
        self._say(f"Put the table back as it was {when}:\n")
        self._show()

    def _show(self, depth: int = -1) -> None:
        self._screen.print(draw_board(self.history.positions[depth].as_deal(), hide=True), soft_wrap=True)

    def _say(self, text: str) -> None:
        self._screen.print(text, soft_wrap=True)


def _read(question: str) -> str:
    try:
        return input(f"{question} ")
    except EOFError:
        print()
        raise Quit from None


def _question(unnamed: list[Unnamed]) -> str:
    first, last = unnamed[0].where, unnamed[-1].where
    if len(unnamed) == 1:
        return f"Which card turned up in {first}?"
    if first == last:
        return f"Which {len(unnamed)} cards turned up in {first}, with the top one last?"
    if len(unnamed) == 2:
        return f"Which cards turned up in {first} and in {last}?"
    return f"Which {len(unnamed)} cards turned up, from {first} to {last}?"
