"""Plays the table as a person does: finds cards by their names, and moves the real mouse."""

import math
import time
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlencode

from solvitaire.formats.solutions import read_solution
from solvitaire.rules import Shift, Variant
from solvitaire.rules.dealing import shuffled

PATIENCE = 60
"""Seconds. Tests that search compile the kernels first, so this need not cover that."""
PHONE = {"width": 360, "height": 560}
DOUBLE_CLICK = 0.4
"""Seconds."""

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

_DROP = """([base64, copies, type, name]) => {
  const data = new DataTransfer();
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  data.items.add(new File([copies > 1 ? atob(base64).repeat(copies) : bytes], "dropped", { type }));
  const event = new Event(name, { bubbles: true, cancelable: true });
  document.body.dispatchEvent(Object.assign(event, { dataTransfer: data, clipboardData: data }));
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


def spoken(card):
    return f"{RANKS.get(card.rank, card.rank)} of {SUITS[card.suit]}"


def named(card, place=""):
    return f'.card[aria-label^="{spoken(card)}, {place}"]'


def top(pile):
    return f'[role=group] > [data-pile="{pile}"]'


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self._last_click = (0, 0), 0.0

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def button(self, name, within=None):
        return (self[within] if within else self.page).get_by_role("button", name=name)

    def drop(self, content, kind="text/plain", *, event="drop", copies=1):
        """Drops or pastes a file."""
        content = content.encode() if isinstance(content, str) else content
        self.page.evaluate(_DROP, [b64encode(content).decode(), copies, kind, event])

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
        """Pauses where two clicks would otherwise be a double click."""
        for selector, point in zip(selectors, self.points(*selectors), strict=True):
            where, when = self._last_click
            if math.dist(point, where) < 10 and "stock" not in selector:
                time.sleep(max(0, when + DOUBLE_CLICK - time.monotonic()))
            self.page.mouse.click(*point, **options)
            self._last_click = point, time.monotonic()

    def double_click(self, selector):
        """The events carry their own times, so a busy machine cannot pull them apart."""
        (x, y), began = self.points(selector)[0], time.time()
        screen = self.page.context.new_cdp_session(self.page)
        for step, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 + step // 2}
            screen.send("Input.dispatchMouseEvent", event | {"timestamp": began + step * 0.001})
            self.points()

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
