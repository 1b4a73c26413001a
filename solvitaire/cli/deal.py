"""`solvitaire deal`."""

import re
from functools import partial
from itertools import chain

import click


@click.command()
@click.argument("game")
@click.argument("numbers", nargs=-1)
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "moderate", "hard"], case_sensitive=False),
    help="A winnable deal of this grade, at random. With NUMBERS, those places in the grade's list.",
)
def deal(game: str, numbers: tuple[str, ...], difficulty: str | None) -> None:
    """Print the deals with these numbers, such as 7, 1-100 or 3,5,8, as a card file.

    FreeCell's numbers are Microsoft's. Every number gives the same deal on every machine.

    \b
        solvitaire deal klondike3 7
        solvitaire deal spider2 --difficulty hard
        solvitaire deal freecell 1-32000 | solvitaire solve -
    """
    from solvitaire.formats.cards import format_deal
    from solvitaire.grades import Grade, graded
    from solvitaire.rules import Variant
    from solvitaire.rules.dealing import shuffled

    if not (numbers or difficulty):
        raise click.UsageError("give the deals' NUMBERS, or a --difficulty")
    if len(numbers) > (not difficulty) and game.lower() in (
        "klondike",
        "spider",
    ):  # `klondike 3 7`, without quotes
        game, numbers = f"{game} {numbers[0]}", numbers[1:]
    try:
        variant = Variant.parse(game)
        if difficulty and not numbers:
            print(format_deal(graded(variant, Grade(difficulty))), end="")
            return
        dealt = partial(graded, variant, Grade(difficulty)) if difficulty else partial(shuffled, variant)
        wanted = _ranges(" ".join(numbers))
        dealt(min(span[0] for span in wanted))  # Refuses a number before anything is printed.
        dealt(max(span[-1] for span in wanted))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    for count, number in enumerate(chain.from_iterable(wanted)):
        print("---\n" if count else "", format_deal(dealt(number)), sep="", end="")


def _ranges(text: str) -> list[range]:
    if unclear := re.search(r"\b\d{1,3},\d{3}\b", text):
        raise ValueError(f"is {unclear[0]} one number or two? Leave out the comma, or put a space after it")
    ranges = []
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split() or [text]:
        match = re.fullmatch(r"#?(\d{1,30})(?:-(\d{1,30}))?", part)
        if not match:
            raise ValueError(f"{part[:40]!r} is not a number or a range such as 1-100")
        ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
        if not ranges[-1]:
            raise ValueError(f"the range {part} runs backwards")
    return ranges
