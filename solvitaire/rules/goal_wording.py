"""A goal in our words or in Microsoft's, such as `Clear 12 Aces in 2 deals`."""

import re
from typing import Any, NamedTuple

from solvitaire.rules.cards import RANKS, SUIT_SYMBOLS
from solvitaire.rules.goals import CLEAR, Goal

_ENDINGS = {
    "deals": r"(?:no more than )?(\d{1,9}) deals?(?: or (?:less|fewer))?",
    "max_moves": r"(?:no more than )?(\d{1,9}) moves?(?: or (?:less|fewer))?",
    "clock": r"(?:less than |no more than )?(\d{1,3}):([0-5]\d)(?: or less)?",
}
_AT_THE_END = {name: re.compile(rf" (?:and in|and|in) {ending}$") for name, ending in _ENDINGS.items()}
_SENTENCES = (
    (r"(?:solve|clear) the (?:deck|board)", "clear"),
    (r"earn a score of (\d+)", r"score \1"),
    (r"finish (\d+) stacks?", r"\1 suits"),
    (r"play (\d+ \w+) to the foundations?", r"\1"),
    (r"play the (\w+) to the foundations?", r"\1"),
    (r"clear (\d+ \w+)", r"\1"),
    (r"clear (?:the )?(\w+[cdhs])", r"\1"),
)
"""Each pattern, with the goal in our words."""
_CARD_IN_WORDS = re.compile(r"\b(\w+) of (club|diamond|heart|spade)s\b")
_MAX_LENGTH = 200


class Challenge(NamedTuple):
    """The fields of `Deal` that a goal's wording can set. None where it says nothing."""

    goal: Goal = CLEAR
    max_moves: int | None = None
    deals: int | None = None
    clock: int | None = None

    def stated(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value is not None}


def parse_challenge(text: str) -> Challenge:
    """Reads all that `Goal.parse` does, and Microsoft's sentences. Raises ValueError for any other words."""
    typed = " ".join(text.translate(SUIT_SYMBOLS).replace(",", "").replace("(s)", "s").lower().split())
    try:
        if len(typed) > _MAX_LENGTH:
            raise ValueError
        sentence, endings = _split_endings(typed.rstrip(".! "))
        return Challenge(Goal.parse(_in_our_words(sentence)), **endings)
    except ValueError:
        raise ValueError(
            f"{text[:80]!r} is not a goal; goals look like 'clear', '3 kings', 'Qh', '2 suits', '20 cards', "
            "'2 boards', 'score 1200', 'best score' or 'most aces', and may end in 'and clear'; "
            "or type the game's own words, such as 'Clear 12 Aces in 2 deals'"
        ) from None


def _split_endings(text: str) -> tuple[str, dict[str, int]]:
    """An ending that comes twice stays in the sentence, which is then no goal."""
    endings: dict[str, int] = {}
    for _ in _AT_THE_END:
        for name, pattern in _AT_THE_END.items():
            if name not in endings and (found := pattern.search(text)):
                endings[name] = int(found[1]) * 60 + int(found[2]) if name == "clock" else int(found[1])
                text = text[: found.start()]
    return text, endings


def _in_our_words(sentence: str) -> str:
    sentence = _CARD_IN_WORDS.sub(_card_name, sentence)
    for pattern, goal in _SENTENCES:
        if found := re.fullmatch(pattern, sentence):
            return found.expand(goal)
    return sentence


def _card_name(found: re.Match[str]) -> str:
    """`queen of hearts` is `qh`. Raises ValueError."""
    if not (rank := Goal.parse(f"1 {found[1]}").rank):
        raise ValueError
    return RANKS[rank - 1].lower() + found[2][0]
