"""Plays the table as a person does: finds cards by their names, and moves the real mouse."""

import time
from pathlib import Path
from urllib.parse import urlencode

from solvitaire.formats.solutions import read_solution
from solvitaire.rules import Shift, Variant
from solvitaire.rules.dealing import shuffled

PATIENCE = 60
"""Seconds. Tests that search compile the kernels first, so this need not cover that."""

RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}

# Waits until the table is at rest, then gives a point near the top of the last match of each selector.
_POINTS = """async (selectors) => {
  while (document.body.ariaBusy !== "false" || document.getAnimations().length) {
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  return selectors.map((selector) => {
    const element = [...document.querySelectorAll(selector)].findLast((one) => one.checkVisibility());
    if (!element) throw new Error(`nothing on the table matches ${selector}`);
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.width * 0.15];
  });
}"""


def known_win(variant):
    """A numbered deal, its number, and moves that win it."""
    solution = read_solution(Path(__file__).with_name("wins") / f"{variant}.txt")
    number = int(solution.header["deal"])
    return shuffled(Variant(variant), number), number, solution.moves


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def named(card, place=""):
    return f'.card[aria-label^="{RANKS.get(card.rank, card.rank)} of {SUITS[card.suit]}, {place}"]'


def top(pile):
    return f'[role=group] > [data-pile="{pile}"]'


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def visit(self, **query):
        self.page.goto(f"{self.url}?{urlencode({'badge': 'off'} | query)}")
        self.points()

    def paste(self, text, **query):
        """Puts a card file on the table."""
        self.visit(**query)
        self["open"].click()
        self["open-text"].fill(text)
        self["open-pasted"].click()
        self["open-dialog"].wait_for(state="hidden")

    def points(self, *selectors):
        return self.page.evaluate(_POINTS, selectors)

    def click(self, *selectors, **options):
        for point in self.points(*selectors):
            self.page.mouse.click(*point, **options)

    def drag(self, source, target):
        start, end = self.points(source, target)
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.points()

    def play(self, move):
        if isinstance(move, Shift):
            source = f'[data-pile="{move.source + 1}"]' if isinstance(move.source, int) else ""
            places = {"f": top("f1"), "c": '.place[aria-label^="cell"][aria-hidden="false"]'}
            self.drag(named(move.card) + source, places.get(move.target) or top(move.target + 1))
        else:
            self.click(*map(named, move.cards) if move.cards else [f"{top('stock')}, #draw"])

    def pile(self, pile):
        """What a screen reader calls its cards, from the bottom."""
        self.points()
        cards = self.page.locator(f'.card[data-pile="{pile}"]')
        return cards.evaluate_all("cards => cards.map(card => card.ariaLabel.split(',')[0])")
