"""Prints the figures of docs/performance.md. Nothing else should be running."""

import click

from tools.bench import cells, peers, published, scale

USUAL = (peers.decide, peers.shorten, peers.credit, scale.start, scale.bulk, scale.threads, scale.size)
LONG = (cells.cells, published.freecell, published.no_cells, published.klondike)
PARTS = {part.__name__: part for part in (*USUAL, *LONG)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for part in [PARTS[name] for name in parts] or USUAL:
        part()
        print()


main()
