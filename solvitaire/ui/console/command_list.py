"""The commands, as the help lists them and Tab completes them."""

from collections.abc import Iterable
from typing import NamedTuple

from solvitaire.grades import Grade
from solvitaire.rules import ALL_VARIANTS
from solvitaire.rules.options import OPTIONS, RULES
from solvitaire.rules.variants import GAMES
from solvitaire.ui.option_suggestions import suggestions

FILE = "filename"


class Command(NamedTuple):
    arguments: str
    purpose: str
    choices: Iterable[str] = ()


OPTION_COMMANDS = {key.replace(" ", ""): key for key in RULES}
"""Each rule of a deal has a command that sets it, such as `maxmoves` for the key `max moves`."""


def _option_command(key: str) -> Command:
    option, choices = OPTIONS[key], suggestions(key)
    number = [] if option.values.choices else [f"<{option.values.metavar}>"]
    arguments = "<goal>" if key == "goal" else " | ".join([*number, *choices])
    return Command(arguments, option.help[0].lower() + option.help[1:].rstrip("."), choices)


def _variants_of(game: str) -> str:
    numbers = [str(variant.number) for variant in ALL_VARIANTS if variant.game == game and variant.number]
    return f"{game} <{'|'.join(numbers)}>" if numbers else game


COMMANDS = {
    "mode": Command("msft | play", "play on the screen, or here", ("msft", "play")),
    "version": Command(" | ".join(map(_variants_of, GAMES)), "", tuple(map(str, ALL_VARIANTS))),
    "difficulty": Command("easy | moderate | hard | seed <number>", "", (*Grade, "seed")),
    **{name: _option_command(key) for name, key in OPTION_COMMANDS.items()},
    "deal": Command("", "a new game, in play mode"),
    "readcards": Command(f"<{FILE}>", "load and deal a card file"),
    "readboard": Command(f"<{FILE}>", "add a card file's boards to this series"),
    "readsolution": Command(f"<{FILE}>", "load a saved solution of these cards"),
    "solve": Command("", "solve the loaded cards, from where they are"),
    "step": Command("[N]", "play the next move, or N"),
    "back": Command("[N]", "take back the last move, or N"),
    "run": Command("", "play the whole solution"),
    "move": Command("<move>", "play a move of your own, such as 9h 3>5 or draw", ("draw", "recycle", "deal")),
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
