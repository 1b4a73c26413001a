"""`solvitaire convert`."""

from functools import partial
from itertools import chain, islice
from pathlib import Path

import click

from solvitaire.cli.options.common import deal_options, overrides
from solvitaire.ui.terminal.errors import Failure


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--to",
    "target",
    type=click.Choice(["cards", "fc-solve"], case_sensitive=False),
    default="cards",
    show_default=True,
    help="Our card file, or fc-solve's board for FreeCell.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write one file for each deal there, named by its ID.",
)
@deal_options
def convert(paths: tuple[str, ...], target: str, out: Path | None, **deal_flags: str | None) -> None:
    """Print deals, in any format that we read, as a card file or for fc-solve.

    PATH is a file, a folder, or - for standard input. The exit status is 2 if any deal cannot be converted.

    \b
        solvitaire convert deal.json --game "klondike 3"
        solvitaire convert tuesday.cards --to fc-solve | fc-solve -m
    """
    from solvitaire.batch.inputs import read_inputs
    from solvitaire.formats.converting import converted, save
    from solvitaire.formats.text import BadFile, one_line

    items = read_inputs(
        paths, overrides=overrides(**deal_flags), skip=out, notify=partial(click.echo, err=True)
    )
    first = list(islice(items, 2))
    if target == "fc-solve" and len(first) > 1 and not out:
        raise Failure("fc-solve reads one board a file, and there are several deals; use --out DIR")
    status, separator = 0, ""
    for item in chain(first, items):
        try:
            if isinstance(item, BadFile):
                raise item
            text = (
                one_line(f"{item.name}: {save(item, target, out)}") + "\n" if out else converted(item, target)
            )
        except BadFile as error:
            status = Failure.exit_code
            click.echo(one_line(str(error)), err=True)
        else:
            click.echo((separator + text).encode(), nl=False)  # Card files are UTF-8, whatever the locale.
            separator = "" if out else "---\n"
    raise SystemExit(status)
