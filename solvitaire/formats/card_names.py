"""The cards in a line as people type them: run together, or as ranks without suits."""

import re
from collections import Counter

from solvitaire.formats.text import BadFile, quoted, words
from solvitaire.rules import Variant
from solvitaire.rules.cards import RANKS

_RANK = r"10|[02-9atjqk]"
_MARKS = r"\?\?|--|\|"
_WITH_SUIT = re.compile(rf"(?:{_RANK})[cdhs]|{_MARKS}")
_WITHOUT_SUIT = re.compile(rf"{_RANK}|{_MARKS}")
_RANKS = {rank.lower(): rank for rank in RANKS} | {"t": "10", "0": "10"}


def card_names(text: str) -> list[str]:
    """Like `words`, but `3s3d` and `4a0` come apart. A word that is not made of cards stays whole."""
    return [name for word in words(text) for name in _split(word)]


def is_rank(name: str) -> bool:
    """Whether one of `card_names` is a rank with no suit."""
    return name in _RANKS


def as_shown(name: str) -> str:
    """One of `card_names` in our spelling, for a message."""
    if is_rank(name):
        return _RANKS[name]
    return _RANKS.get(name[:-1], name[:-1]) + name[-1]


class SuitAssigner:
    """Gives the cards of each rank the suits of the pack in turn, for a deal typed in ranks alone."""

    def __init__(self, variant: Variant, line: int) -> None:
        if variant.suits_matter:
            raise BadFile(f"the cards have no suits, and {variant} needs them, as in Ah, 10s or Qd", line)
        self._suits = [card.suit for card in variant.pack[:: len(RANKS)]]
        self._seen: Counter[str] = Counter()

    def with_suit(self, name: str, line: int) -> str:
        if not is_rank(name):
            if re.fullmatch(rf"{_MARKS}|[–—]", name):
                return name
            raise BadFile(f"{quoted(name)} is not a rank; ranks are A, 2 to 10 (or T, or 0), J, Q, K", line)
        rank = _RANKS[name]
        self._seen[rank] += 1
        if self._seen[rank] > len(self._suits):
            raise BadFile(f"the rank {rank} appears more than {len(self._suits)} times", line)
        return rank + self._suits[self._seen[rank] - 1]


def _split(word: str) -> list[str]:
    for pattern in (_WITH_SUIT, _WITHOUT_SUIT):
        names = pattern.findall(word)
        if "".join(names) == word:
            return names
    return [word]
