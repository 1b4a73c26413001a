"""`solvitaire verify`."""

import click

from solvitaire.cli.options.common import deal_options, overrides
from solvitaire.ui.terminal.errors import Failure


@click.command()
@click.argument("cards")
@click.argument("solution")
@deal_options
@click.pass_context
def verify(context: click.Context, /, cards: str, solution: str, **deal_flags: str | None) -> None:
    """Replay a solution, and name the first illegal move.

    The exit status is 0 if the moves do what they should, 1 if not, and 2 if a file cannot be read.
    """
    from solvitaire.formats.text import BadFile, one_line
    from solvitaire.store.verifying import verify_files

    try:
        holds, finding, notice = verify_files(cards, solution, overrides(**deal_flags))
    except BadFile as error:
        raise Failure(one_line(str(error))) from None
    if notice:
        click.echo(notice, err=True)
    print(one_line(finding))
    context.exit(0 if holds else 1)
