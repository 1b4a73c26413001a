"""`solvitaire nodes`, once its flags are read."""

import json
from dataclasses import asdict

from solvitaire.batch.formatting import rough_duration
from solvitaire.cluster import Node, list_nodes
from solvitaire.formats.text import one_line
from solvitaire.ui.terminal.errors import connected
from solvitaire.ui.terminal.widgets import new_table, plain_console


def print_nodes(url: str | None, *, as_json: bool) -> None:
    with connected(url) as broker:
        nodes = list_nodes(broker)
    if as_json:
        for node in nodes:
            print(json.dumps(asdict(node) | {"last_seen": round(node.last_seen, 1), "present": node.present}))
    elif nodes:
        _print_table(nodes)
    else:
        print(f"No nodes at {broker.address}. Start one with solvitaire-worker --broker URL")


def _print_table(nodes: list[Node]) -> None:
    table = new_table("install", "kind", "host", "version", "build", "cores", "last seen", "work", left=8)
    for node in nodes:
        work = (node.work or "idle") if node.present else "stopped" if node.stopped else "gone"
        last_seen = f"{rough_duration(node.last_seen)} ago"
        cells = (
            node.install,
            node.kind,
            node.host,
            node.version,
            node.build or "-",
            node.cores,
            last_seen,
            work,
        )
        table.add_row(*(one_line(str(cell)) for cell in cells), style=None if node.present else "dim")
    plain_console().print(table)
