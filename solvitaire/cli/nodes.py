"""`solvitaire nodes`."""

import click

from solvitaire.cli.options.broker import broker_option


@click.command()
@broker_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a node.")
def nodes(url: str | None, as_json: bool) -> None:
    """List the workers and capture nodes that use the broker."""
    from solvitaire.ui.terminal.nodes_command import print_nodes

    print_nodes(url, as_json=as_json)
