"""`solvitaire verify`."""

from pathlib import Path

import click

from solvitaire.cli.options.common import deal_options, overrides
from solvitaire.ui.terminal.errors import Failure


@click.command()
@click.argument("cards", metavar="CARDS SOLUTION | STORE")
@click.argument("solution", required=False, metavar="")
@deal_options
@click.pass_context
def verify(context: click.Context, /, cards: str, solution: str | None, **deal_flags: str | None) -> None:
    """Replay a solution, and name the first illegal move. Or replay all in a games folder or results file.

    The exit status is 0 if the moves do what they should, 1 if not, and 2 if a file cannot be read.
    """
    from solvitaire.formats.text import BadFile, one_line
    from solvitaire.store.verifying import verify_files

    if solution is None:
        context.exit(_verify_store(Path(cards), deal_flags))
    try:
        holds, finding, notice = verify_files(cards, solution, overrides(**deal_flags))
    except BadFile as error:
        raise Failure(one_line(str(error))) from None
    if notice:
        click.echo(notice, err=True)
    print(one_line(finding))
    context.exit(0 if holds else 1)


def _verify_store(path: Path, deal_flags: dict[str, str | None]) -> int:
    from solvitaire.store import is_results_file
    from solvitaire.ui.terminal.store_commands import verify_results

    if path.is_file() and not is_results_file(path):
        raise click.UsageError("give a card file and its SOLUTION, or a games folder, or NAME.sqlite")
    if any(value is not None for value in deal_flags.values()):
        raise click.UsageError("a store has the game and rules of each deal, so it takes no flags")
    return verify_results(path)
