"""The flag that names a broker."""

import click

broker_option = click.option(
    "--broker",
    "url",
    metavar="URL",
    envvar="SOLVITAIRE_BROKER",
    show_envvar=True,
    help="The Redis that the workers use, such as redis://localhost:6379.",
)

MAX_NAME = 60


def _run_name(context: click.Context, parameter: click.Parameter, name: str) -> str:
    if len(name) > MAX_NAME or not name.isprintable():
        raise click.BadParameter(f"a name is one line of up to {MAX_NAME} characters")
    return name.strip()


name_option = click.option(
    "--name",
    default="",
    callback=_run_name,
    help="What `runs` and the dashboard call this run of the broker.",
)
