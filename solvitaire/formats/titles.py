"""Titles that were meant to set the goal or a rule, and would otherwise be passed over in silence."""

import re
from collections.abc import Sequence

from solvitaire.formats.keys import Entries
from solvitaire.formats.text import BadFile, Line, quoted, words
from solvitaire.rules import CLEAR
from solvitaire.rules.goal_wording import Challenge, parse_challenge
from solvitaire.rules.options import parse_option

_OTHER_WORDS = {
    "goal": "challenge|objective|target|task|aim|mission|quest|points",
    "max moves": "moves|limit|move limit|maximum moves|steps",
    "redeals": "recycles|passes|rounds",
    "deals": "deals|lives",
}
"""What people write in place of each key."""
_KEY_LIKE = {key: re.compile(rf"(?:\w+ )?({names}) ?[:=] ?\S") for key, names in _OTHER_WORDS.items()}
_COUNTED = "aces?|twos?|threes?|fours?|fives?|six(es)?|sevens?|eights?|nines?|tens?|jacks?|queens?|kings?"
_WORDING = {
    "goal": re.compile(
        rf"\b((\d+|most|two|three|four|all) ({_COUNTED}|stacks|boards|points)|score (of )?\d+|best score"
        rf"|({_COUNTED}) of (clubs|diamonds|hearts|spades))\b"
    ),
    "max moves": re.compile(r"\b(than|within|(?<!solved )(?<!solution )in) \d+ moves\b"),
}
_TALLY = re.compile(r"(?:\w+ )?(score|boards) ?[:=] ?\d")
_NUMBER_IN_GAME = re.compile(r"(?:draw|turn|suits) ?[:=] ?(\d)$")


def check_titles(titles: Sequence[Line], entries: Entries) -> str:
    """What to tell the user about a title that seems to set a key that `entries` lacks. Mostly nothing.

    Raises BadFile for one such as `Challenge: 3 kings`, which can mean nothing else.
    """
    doubt = ""
    for number, title in titles:
        text = " ".join(words(title))
        if "goal" not in entries and _sets_goal(text):
            raise BadFile(f"{quoted(title)} looks like a goal; write it as in 'goal: 3 kings'", number)
        if not doubt and (key := _key_meant(text, entries)):
            doubt = f"line {number}, {quoted(title)}, is only a title (to set a rule, write '{key}: ...')"
    return doubt


def _sets_goal(title: str) -> bool:
    key_like = bool(_KEY_LIKE["goal"].match(title))
    try:
        goal = parse_option("goal", re.split("[:=]", title, maxsplit=1)[1])
    except (IndexError, ValueError):
        return key_like and bool(_WORDING["goal"].search(title))
    # "Spider: 2 suits" and "Tableau1: 5d" are no goals.
    return key_like if goal.kind in ("card", "suits") else goal != CLEAR


def _key_meant(title: str, entries: Entries) -> str | None:
    if (found := _NUMBER_IN_GAME.match(title)) and found[1] not in entries.get("game", (0, ""))[1]:
        return "game"
    if "goal" not in entries and (_TALLY.match(title) or _is_challenge(title)):
        return "goal"
    for key, key_like in _KEY_LIKE.items():
        if key not in entries and (
            key_like.match(title) or (key in _WORDING and _WORDING[key].search(title))
        ):
            return key
    return None


def _is_challenge(title: str) -> bool:
    """In the game's own words. A card alone is more likely a pile, and "2 suits" Spider's name."""
    try:
        return (
            parse_challenge(title) != Challenge() and " " in title and not title.endswith(("suit", "suits"))
        )
    except ValueError:
        return False
