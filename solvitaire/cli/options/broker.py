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
