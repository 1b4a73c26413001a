"""The commands, as the help lists them and Tab completes them."""

from collections.abc import Iterable
from typing import NamedTuple

from solvitaire.grades import Grade
from solvitaire.rules import Variant

FILE = "filename"


class Command(NamedTuple):
    arguments: str
    purpose: str
    choices: Iterable[str] = ()


COMMANDS = {
    "mode": Command("msft | play", "play on the screen, or here", ("msft", "play")),
    "version": Command(
        "klondike <1|3> | spider <1|2|4> | freecell | pyramid | tripeaks", "", tuple(map(str, Variant))
    ),
    "difficulty": Command("easy | moderate | hard | seed <number>", "", (*Grade, "seed")),
    "goal": Command(
        "<goal>",
        "such as clear, 3 kings, Qh, 2 suits, score 1200, best score",
        ("clear", "best score", "most aces", "score"),
    ),
    "maxmoves": Command("<N> | none", "meet the goal within N moves", ("none",)),
    "redeals": Command("<N> | unlimited", "allow N recycles", ("unlimited",)),
    "deal": Command("", "a new game, in play mode"),
    "readcards": Command(f"<{FILE}>", "load and deal a card file"),
    "readsolution": Command(f"<{FILE}>", "load a saved solution of these cards"),
    "solve": Command("", "solve the loaded cards, from where they are"),
    "step": Command("[N]", "play the next move, or N"),
    "back": Command("[N]", "take back the last move, or N"),
    "run": Command("", "play the whole solution"),
    "move": Command("<move>", "play a move of your own, such as 9h 3>5 or draw", ("draw", "recycle")),
    "show": Command("[all]", "draw the board; with all, its face-down cards too", ("all",)),
    "list": Command(f"[{FILE}]", "print the solution, or write it as a solution file"),
    "cards": Command(f"[{FILE}]", "print the deal, or write it as a card file"),
    "reset": Command("", "leave the game, its goal and its limits"),
    "tracelevel": Command("<1-9>", "how much goes to the trace folder"),
    "help": Command("", "print this; so does an empty line"),
    "quit": Command("", "leave the console"),
}


def usage(name: str) -> str:
    return f"{name} {COMMANDS[name].arguments}".rstrip()


def listing() -> str:
    return "\n".join(f"{usage(name):27}{command.purpose}".rstrip() for name, command in COMMANDS.items())
