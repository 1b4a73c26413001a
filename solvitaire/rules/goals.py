"""What a game is played for: clearing the table, or a challenge."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from solvitaire.rules.cards import ACE, KING, PACK, RANKS, TYPED_NAMES, Card

Kind = Literal[
    "clear",
    "rank",
    "card",
    "suits",
    "score",
    "best score",
    "most",
    "cards",
    "most cards",
    "boards",
    "most boards",
]

COMMON_KINDS: tuple[Kind, ...] = ("clear", "rank", "card", "most", "cards", "most cards")
SCORE_KINDS: tuple[Kind, ...] = ("score", "best score")
BOARD_KINDS: tuple[Kind, ...] = ("boards", "most boards")
TALLY_KINDS: tuple[Kind, ...] = ("rank", "suits", "cards", "boards")
"""Those that ask the moves to clear a number of something."""
OPEN_KINDS: tuple[Kind, ...] = ("best score", "most", "most cards", "most boards")

MAX_NUMBER = 999_999_999
"""The largest count, score or limit. It fits 32 bits."""

_SINGULARS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_PLURALS = [name + ("es" if name == "six" else "s") for name in _SINGULARS]
_RANKS = {name.lower(): rank for names in (_SINGULARS, _PLURALS, RANKS) for rank, name in enumerate(names, 1)}


@dataclass(frozen=True)
class Goal:
    """Counts are of what the moves clear, so cards that had left play before do not help."""

    kind: Kind = "clear"
    count: int = 0
    """Cards under `rank`, points under `score`, and otherwise what the kind names."""
    rank: int = 0
    """Under `rank` and `most`."""
    card: Card | None = None
    """Under `card`."""
    and_clear: bool = False
    """Whether the table must be cleared as well."""

    def __post_init__(self) -> None:
        most = MAX_NUMBER if self.kind in (*TALLY_KINDS, "score") else 0
        if not (
            self.kind in get_args(Kind)
            and type(self.count) is int
            and 0 <= self.count <= most
            and (ACE <= self.rank <= KING if self.kind in ("rank", "most") else self.rank == 0)
            and (self.card in PACK if self.kind == "card" else self.card is None)
            and not (self.kind == "clear" and self.and_clear)
        ):
            raise ValueError(f"{self!r} is not a goal")

    def __str__(self) -> str:
        return self._challenge() + (" and clear" if self.and_clear else "")

    @staticmethod
    def parse(text: str) -> "Goal":
        """Reads what `str` writes, in any case, singular or plural. Raises ValueError."""
        words = text.lower().split()
        and_clear = words[-2:] == ["and", "clear"]
        goal = _parse(words[:-2] if and_clear else words)
        if goal is None:
            raise ValueError(
                f"{text[:40]!r} is not a goal; goals look like 'clear', '3 kings', 'Qh', '2 suits', "
                "'20 cards', '2 boards', 'score 1200', 'best score' or 'most aces', "
                "and may end in 'and clear'"
            )
        return goal if goal == CLEAR else replace(goal, and_clear=and_clear)

    @property
    def open_ended(self) -> bool:
        """Whether the goal asks for as much as can be had, so that meeting it does not end the game."""
        return self.kind in OPEN_KINDS

    @property
    def needs_clear(self) -> bool:
        return self.kind == "clear" or self.and_clear

    def _challenge(self) -> str:
        match self.kind:
            case "rank":
                return f"{self.count} {(_SINGULARS if self.count == 1 else _PLURALS)[self.rank - 1]}"
            case "card":
                return str(self.card)
            case "suits" | "cards" | "boards":
                return f"1 {self.kind[:-1]}" if self.count == 1 else f"{self.count} {self.kind}"
            case "score":
                return f"score {self.count}"
            case "most":
                return f"most {_PLURALS[self.rank - 1]}"
        return self.kind


CLEAR = Goal()


def _parse(words: list[str]) -> Goal | None:
    match words:
        case ["clear"]:
            return CLEAR
        case ["best", "score"]:
            return Goal("best score")
        case ["most", rank] if rank in _RANKS:
            return Goal("most", rank=_RANKS[rank])
        case ["most", "cards"]:
            return Goal("most cards")
        case [count, "card" | "cards"] if _is_count(count):
            return Goal("cards", int(count))
        case ["most", "boards"]:
            return Goal("most boards")
        case [count, "board" | "boards"] if _is_count(count):
            return Goal("boards", int(count))
        case ["score", points] if _is_count(points):
            return Goal("score", int(points))
        case [count, "suit" | "suits"] if _is_count(count):
            return Goal("suits", int(count))
        case [count, rank] if _is_count(count) and rank in _RANKS:
            return Goal("rank", int(count), _RANKS[rank])
        case [card] if card in TYPED_NAMES:
            return Goal("card", card=TYPED_NAMES[card])
    return None


def _is_count(word: str) -> bool:
    return word.isdecimal() and len(word) <= len(str(MAX_NUMBER))
