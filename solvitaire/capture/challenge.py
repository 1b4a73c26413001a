"""Reads a challenge from the texts of a window: its sentence, in English, and its counters."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from solvitaire.batch.formatting import counted
from solvitaire.capture.desktop import Element
from solvitaire.capture.profiles import Counters
from solvitaire.capture.ui_automation import RANK_WORD
from solvitaire.rules import Deal, Goal, Variant
from solvitaire.rules.cards import SUITS
from solvitaire.rules.goal_wording import Challenge, parse_challenge
from solvitaire.rules.goals import Kind

_GLYPHS = str.maketrans("\U000f0001\U000f0002\U000f0003\U000f0004", SUITS)
_LIKE_A_CHALLENGE = re.compile(
    rf"^(clear|play|earn|finish|solve) (the |a score |\d|({RANK_WORD}) )"
    rf"|\b\d+ ({RANK_WORD})e?s\b|\bto the foundation",
    re.IGNORECASE,
)
_NUMBER = r"\d{1,3}(?:[,. ]\d{3}){1,2}|\d{1,9}"
_COUNTER = re.compile(rf"(?P<label>\D+?) ?:? (?P<done>{_NUMBER})(?: ?/ ?(?P<needed>{_NUMBER}))?")
_NUMBER_FIRST = re.compile(r"(\d{1,2}) (\D+)")
_RANK_LABEL = re.compile(rf"({RANK_WORD})e?s(?: cleared)?", re.IGNORECASE)


class ShownChallenge(NamedTuple):
    challenge: Challenge = Challenge()
    """What is left of it."""
    score: int | None = None
    """The points so far."""
    begun: bool = False
    """Whether a counter shows progress, so that a restart would not lead back here."""
    unread: str = ""
    """Why the goal is not known, if the window has one that is not understood."""

    def __str__(self) -> str:
        return f"{self.unread}; give it with --goal" if self.unread else in_words(self.challenge)


def in_words(challenge: Challenge | Deal) -> str:
    limits = ((challenge.deals, "deal"), (challenge.max_moves, "move"))
    within = " and ".join(counted(number, unit) for number, unit in limits if number is not None)
    return f"{challenge.goal}, in {within}" if within else str(challenge.goal)


class _Count(NamedTuple):
    label: str
    done: int
    needed: int | None


def read_challenge(root: Element, variant: Variant, labels: Counters | None) -> ShownChallenge:
    labels = labels or Counters()
    names = [name for each in root.walk() if (name := " ".join(each.name.translate(_GLYPHS).split()))]
    sentences, counts = list(filter(_LIKE_A_CHALLENGE.search, names)), _counts(names)
    stated = _first_challenge(sentences)
    challenge = stated or Challenge()
    goal, done = _counted_goal(stated, counts, labels, variant)

    unread = ""
    if not (stated or goal) and sentences:
        unread = f"the challenge {sentences[0][:80]!r} is not understood"
    elif not (stated or goal) and labels.goal and any(map(labels.goal.fullmatch, names)):
        unread = "the window shows a challenge, but its goal cannot be read"
    if goal:
        left = goal.count if goal.kind == "score" else max(goal.count - done, 0)
        challenge = challenge._replace(goal=replace(goal, count=left))
    if variant is Variant.FREECELL and (moves := _find(labels.moves, counts)) and moves.done:
        challenge = challenge._replace(max_moves=moves.done)
    if variant.has("deals") and (deals := _find(labels.deals, counts)):
        # The counter may or may not include this board. A life too many is only found missing once the
        # challenge is lost anyway, but one too few would lose it.
        most = deals.needed or deals.done + 1
        challenge = challenge._replace(deals=min(most, challenge.deals or most))
    score = _find(labels.score, counts)
    return ShownChallenge(challenge, score and score.done, bool(done), unread)


def _first_challenge(sentences: list[str]) -> Challenge | None:
    """That of the first text which reads as one. The others may be labels."""
    for sentence in sentences:
        with suppress(ValueError):
            return parse_challenge(re.sub(r"(?<=[0-9AJQK]) (?=[cdhs]\b)", "", sentence))
    return None


def _counts(names: list[str]) -> list[_Count]:
    """A counter is one text, or a label and then a number."""
    texts = [_NUMBER_FIRST.sub(r"\2 \1", name) if _NUMBER_FIRST.fullmatch(name) else name for name in names]
    found = filter(None, map(_COUNTER.fullmatch, [*texts, *map(" ".join, pairwise(names))]))
    return [
        _Count(each["label"], _whole(each["done"]), _whole(each["needed"]) if each["needed"] else None)
        for each in found
    ]


def _whole(digits: str) -> int:
    return int(re.sub(r"\D", "", digits))


def _find(label: re.Pattern[str] | None, counts: list[_Count]) -> _Count | None:
    return next((count for count in counts if label and label.fullmatch(count.label)), None)


def _counted_goal(
    stated: Challenge | None, counts: list[_Count], labels: Counters, variant: Variant
) -> tuple[Goal | None, int]:
    """The goal that a counter counts towards, and how far it has come. It must agree with the sentence."""
    counters: dict[Kind, re.Pattern[str] | None] = {
        "rank": _RANK_LABEL,
        "boards": labels.boards,
        "suits": labels.stacks,
        "score": labels.score,
    }
    for kind, label in counters.items():
        if not (count := _find(label, counts)) or kind not in variant.spec.goals:
            continue
        done = count.done - variant.opening_score * (kind == "score")
        if stated and stated.goal.kind == kind:
            return stated.goal, done
        if count.needed and not stated:
            rank = _RANK_LABEL.fullmatch(count.label)
            return Goal.parse(f"{count.needed} {rank[1]}") if rank else Goal(kind, count.needed), done
    return None, 0
