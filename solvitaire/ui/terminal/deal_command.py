"""`solvitaire deal`: prints numbered or graded deals as a card file."""

from functools import partial
from itertools import chain

import click

from solvitaire.formats.cards import format_deal
from solvitaire.formats.number_ranges import parse_ranges
from solvitaire.grades import Grade, graded
from solvitaire.rules import ALL_VARIANTS, Variant
from solvitaire.rules.dealing import shuffled


def print_deals(game: str, numbers: tuple[str, ...], difficulty: str | None) -> None:
    needs_number = any(variant.number and variant.game == game.lower() for variant in ALL_VARIANTS)
    if needs_number and len(numbers) > (not difficulty):  # `klondike 3 7`, without quotes
        game, numbers = f"{game} {numbers[0]}", numbers[1:]
    try:
        variant = Variant.parse(game)
        if difficulty and not numbers:
            print(format_deal(graded(variant, Grade(difficulty))), end="")
            return
        dealt = partial(graded, variant, Grade(difficulty)) if difficulty else partial(shuffled, variant)
        wanted = parse_ranges(" ".join(numbers))
        dealt(min(span[0] for span in wanted))  # Refuses a number before anything is printed.
        dealt(max(span[-1] for span in wanted))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    for count, number in enumerate(chain.from_iterable(wanted)):
        print("---\n" if count else "", format_deal(dealt(number)), sep="", end="")
