"""One deal and its result, as plain values: the form in which many deals are solved, stored and sent."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any

from solvitaire.formats.cards import canonical_text, options_text, parse_deal, text_id
from solvitaire.formats.text import BadFile
from solvitaire.rules import CLEAR, Deal, Goal, Variant, replay
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.limits import Limits
from solvitaire.rules.move_codes import pack_line, unpack_line
from solvitaire.rules.results import Result, Verdict


@dataclass(slots=True)
class Row:
    """It costs about a microsecond to make, where a `Deal` and a `Result` cost a hundred."""

    id: str
    name: str
    variant: Variant
    cards: str
    """The deal's canonical text, whose hash is its ID. With a `number` it may be empty: see `card_text`."""
    options: str = ""
    """The lines of `cards` that set options, such as `goal: 3 kings`, joined by `; `."""
    number: int | None = None
    """Set if these are the cards of `shuffled(variant, number)`, which a store then need not keep."""
    assumed: str = ""
    ranks_only: bool = False
    clock: int | None = None

    # The fields of `Result`, but for the moves.
    verdict: Verdict = Verdict.UNDECIDED
    line: bytes = b""
    """The moves, in the codes of `rules.move_codes`."""
    optimal: bool = False
    score: int = 0
    value: int = 0
    """What the moves reach under `best score` and `most`; otherwise 0."""
    nodes: int = 0
    seconds: float = 0.0
    moves_saved: int = 0
    message: str = ""
    solver: str = ""
    limits: Limits | None = None
    """Those of the search that gave the result, where they are known."""

    # Where the result came from, and where it went. No store keeps these.
    stored: bool = False
    """Whether the result comes from the store, with no search."""
    file: str | None = None
    """The solution file or results file, unless none was written."""
    store_error: str = ""
    """Why it could not be written. The result stands all the same."""

    @classmethod
    def of(cls, deal: Deal, result: Result | None = None) -> "Row":
        """The result's moves must be legal."""
        cards = canonical_text(deal)
        row = cls(text_id(cards), deal.name, deal.variant, cards, options_text(deal))
        row.assumed, row.ranks_only, row.score = deal.assumed, deal.ranks_only, deal.score
        row.clock = deal.clock
        if result:
            row.set_result(deal, result)
        return row

    @property
    def length(self) -> int:
        return len(self.line) // 2

    @property
    def goal(self) -> Goal:
        key, _, text = self.options.partition("; ")[0].partition(": ")
        return _goal(text) if key == "goal" else CLEAR

    @property
    def final(self) -> bool:
        """Whether no further search could change the verdict."""
        return self.verdict not in (Verdict.UNDECIDED, Verdict.ERROR) and not self.message

    @property
    def hint(self) -> str:
        """Advice on a final verdict that may answer another question than the user meant."""
        if self.verdict is not Verdict.UNSOLVABLE or not self.variant.has("deals"):
            return ""
        deals = split_options(self.options).get("deals")
        if self.goal.kind == "boards" and deals == "1":
            return "this is with one deal; if the challenge allows more, give them with --deals"
        if deals or self.goal.kind not in ("rank", "cards", "score") or self.goal.and_clear:
            return ""
        return "one board cannot meet this goal; if the challenge allows more, give its deals with --deals"

    def card_text(self) -> str:
        """`cards`, dealt again if only the number was kept. Raises BadFile if a store has damaged them."""
        cards = self.cards
        if not cards and self.number is not None:
            try:
                cards = canonical_text(shuffled(self.variant, self.number))
            except ValueError as error:
                raise BadFile(str(error)) from None
            if self.options:
                cards = canonical_text(parse_deal(cards, overrides=split_options(self.options)))
        if text_id(cards) != self.id:
            raise BadFile("the cards do not have this ID")
        return cards

    def deal(self) -> Deal:
        """Raises BadFile if a store has damaged the cards."""
        deal = parse_deal(self.card_text())
        return replace(
            deal, name=self.name, assumed=self.assumed, ranks_only=self.ranks_only, clock=self.clock
        )

    def damage(self, cause: str) -> BadFile:
        """An error that names this stored row."""
        return BadFile(f"{self.name} ({self.id}): {cause}", 0, self.file or "")

    def result(self) -> Result:
        """Raises ValueError if a store has damaged the line."""
        return Result(moves=unpack_line(self.line), **{name: getattr(self, name) for name in _RESULT_FIELDS})

    def set_answer(self, answer: tuple[Any, ...], solver: str, limits: Limits) -> None:
        """Takes the fields from `verdict` to `message`, in their order."""
        self.verdict, self.line, self.optimal, self.score, self.value = answer[:5]
        self.nodes, self.seconds, self.moves_saved, self.message = answer[5:]
        self.solver, self.limits, self.file = solver, limits, None

    def copy_result(self, other: "Row") -> None:
        """Takes the other row's result, and where it came from."""
        self.verdict, self.line, self.optimal = other.verdict, other.line, other.optimal
        self.score, self.value, self.nodes, self.seconds = (
            other.score,
            other.value,
            other.nodes,
            other.seconds,
        )
        self.moves_saved, self.message, self.solver = other.moves_saved, other.message, other.solver
        self.limits, self.stored, self.file = other.limits, other.stored, other.file

    def set_result(self, deal: Deal | None, result: Result) -> None:
        """The deal is needed only under `best score` and `most`, to find the value."""
        for name in _RESULT_FIELDS:
            setattr(self, name, getattr(result, name))
        self.line, self.value = pack_line(result.moves), 0
        if deal and deal.goal.open_ended and result.verdict is Verdict.SOLVED:
            self.value = replay(deal, result.moves).goal_value


def split_options(options: str) -> dict[str, str]:
    """`Row.options` by key."""
    return dict(line.partition(": ")[::2] for line in options.split("; ") if line)


_goal = lru_cache(maxsize=256)(Goal.parse)
_RESULT_FIELDS = [field.name for field in fields(Result) if field.name != "moves"]
