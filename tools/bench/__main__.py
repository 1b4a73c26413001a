"""Prints the figures of docs/performance.md. Nothing else should be running."""

import click

from tools.bench import peers, published, scale

USUAL = (peers.decide, peers.shorten, peers.credit, scale.start, scale.cores, scale.threads, scale.size)
PARTS = {part.__name__: part for part in (*USUAL, published.freecell, published.klondike)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for part in [PARTS[name] for name in parts] or USUAL:
        part()
        print()


main()
