"""Measures the reader on boards of decks that it was not trained on: `make measure-reader`."""

import random
import time
from collections import Counter, defaultdict
from dataclasses import replace

import click

from solvitaire.capture import vision
from solvitaire.capture.vision.reading import tableau
from solvitaire.rules import UNKNOWN, Variant
from tests.capture.vision.arrangements import arrangement
from tests.capture.vision.painter import CardStyle, Painting, degraded
from tests.capture.vision.positions import played
from tools.train_reader import decks

SPLITS = {
    "test": decks.TEST,
    "development": decks.DEVELOPMENT,
    "training": decks.TRAINING,
    "unsupported": decks.UNSUPPORTED,
}
GAMES = ("klondike1", "klondike3", "spider1", "spider2", "spider4", "freecell", "pyramid", "tripeaks")
TABLES = (
    (28, 128, 78),
    (0, 128, 0),
    (12, 70, 35),
    (35, 85, 150),
    (120, 40, 50),
    (45, 45, 52),
    (205, 120, 40),
    (205, 205, 205),
)
OUTCOMES = ("exact", "in doubt", "refused", "misread")


def board(deck, number, rearranged=False):
    """A position, its painting, and that as a screenshot. The number decides them all."""
    rng = random.Random(f"{deck.name} {number}")
    deal = played(Variant(GAMES[number % len(GAMES)]), number + 1, rng.choice((0, 10, 25, 60)))
    height, width = decks.pictures(deck.name).shape[1:3]
    across, down = deck.corner
    style = CardStyle(
        deck=deck.name,
        width=rng.randint(64, 140),
        height=height / width,
        pitch=rng.uniform(1.08, 1.4),
        step=down * rng.uniform(0.85, 1.1),
        back_step=rng.uniform(0.07, 0.2),
        row_step=rng.uniform(0.58, 0.8),
        fan_step=across * rng.uniform(1, 1.3),
        shadow=rng.choice((0, 0.03)),
        grain=rng.choice((0, 9)),
        background=rng.choice(TABLES),
    )
    if rearranged:
        style = replace(style, margin=2.2, back_step=rng.uniform(0.07, style.step))
    painting = Painting(deal, style, **(arrangement(deal.variant.game, style, rng) if rearranged else {}))
    spoilt = {"scale": rng.uniform(0.85, 1.2), "quality": rng.randint(75, 95)} if rng.random() < 0.33 else {}
    return deal, painting, degraded(painting.picture, **spoilt)


def outcome(deal, painting, picture):
    """A misread has no doubt, yet has another game, card, count of backs or number of suits than shows."""
    try:
        reading = vision.read_picture(picture)
    except vision.NoGame:
        return "refused"
    if reading.doubts:
        return "in doubt"
    seen = {each.spot: each.card for each in reading.cards}
    suits = {card.suit for card in painting.cards.values()}
    spider = (
        Variant.SPIDER1 if suits <= {"s"} else Variant.SPIDER2 if suits <= {"s", "h"} else Variant.SPIDER4
    )
    right = (
        reading.variant.game == deal.variant.game
        and (deal.variant.game != "spider" or reading.variant is spider)
        and seen.keys() == painting.cards.keys()
        and all(card in (UNKNOWN, painting.cards[spot]) for spot, card in seen.items())
        and reading.backs == tableau(deal).keys() - seen.keys()
        and reading.has_stock == bool(deal.stock)
    )
    return "misread" if not right else "in doubt" if UNKNOWN in seen.values() else "exact"


@click.command(context_settings={"show_default": True})
@click.option("--split", default="test", type=click.Choice(list(SPLITS)))
@click.option("--boards", default=1000, type=click.IntRange(1))
@click.option("--first", default=4000, help="Each deck's first board. Rules were made from earlier ones.")
@click.option("--rearranged", is_flag=True, help="Put the piles where other programs do.")
def main(split, boards, first, rearranged):
    """Print each deck's outcomes as a Markdown table. Exits with 1 if a board is misread."""
    counts, seconds = defaultdict(Counter), 0.0
    for turn in range(boards):
        number, which = divmod(turn, len(SPLITS[split]))
        deck = SPLITS[split][which]
        painted, start = board(deck, first + number, rearranged), time.process_time()
        counts[deck.name][result := outcome(*painted)] += 1
        seconds += time.process_time() - start
        if result == "misread":
            click.echo(f"{deck.name}, board {first + number}, is misread", err=True)
    counts["All"] = sum(counts.values(), Counter())
    click.echo(f"| Deck | Boards | {' | '.join(OUTCOMES)} |\n|---|--:|--:|--:|--:|--:|")
    for name, count in counts.items():
        click.echo(f"| {name} | {count.total()} | {' | '.join(str(count[each]) for each in OUTCOMES)} |")
    click.echo(f"\n{seconds / boards:.2f} s of CPU a board")
    raise SystemExit(bool(counts["All"]["misread"]))


if __name__ == "__main__":
    main()
