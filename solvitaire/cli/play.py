"""`solvitaire play`."""

from importlib.util import find_spec
from pathlib import Path

import click

from solvitaire.cli.options.common import out_option
from solvitaire.ui.extras import missing_extra

DEFAULT_PORT = 8752


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port on this machine; 0 takes any that is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the table's address.")
@out_option
def play(port: int, no_browser: bool, out: Path) -> None:
    """Open a card table in the browser: play, ask the solver, watch a solution."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise click.ClickException(missing_extra("the table", "play"))
    from solvitaire.ui.web.server import serve

    serve(out, port, open_browser=not no_browser)
