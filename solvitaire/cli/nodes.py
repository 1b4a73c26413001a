"""`solvitaire nodes`."""

import json
from dataclasses import asdict

import click

from solvitaire.cli.options.broker import broker_option, connected, span


@click.command()
@broker_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a node.")
def nodes(url: str | None, as_json: bool) -> None:
    """List the workers and capture nodes that use the broker."""
    from solvitaire.cluster import list_nodes
    from solvitaire.formats.text import one_line
    from solvitaire.ui.terminal.widgets import new_table, plain_console

    with connected(url) as broker:
        found = list_nodes(broker)
    if as_json:
        for node in found:
            print(json.dumps(asdict(node) | {"last_seen": round(node.last_seen, 1), "present": node.present}))
        return
    if not found:
        print(f"No nodes at {broker.address}. Start one with solvitaire-worker --broker URL")
        return
    table = new_table("install", "kind", "host", "version", "cores", "last seen", "work", left=7)
    for node in found:
        work = (node.work or "idle") if node.present else "stopped" if node.stopped else "gone"
        cells = (
            node.install,
            node.kind,
            node.host,
            node.version,
            node.cores,
            f"{span(node.last_seen)} ago",
            work,
        )
        table.add_row(*(one_line(str(cell)) for cell in cells), style=None if node.present else "dim")
    plain_console().print(table)
