"""`solvitaire deal`."""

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
    from solvitaire.ui.terminal.deal_command import print_deals

    if not (numbers or difficulty):
        raise click.UsageError("give the deals' NUMBERS, or a --difficulty")
    print_deals(game, numbers, difficulty)
