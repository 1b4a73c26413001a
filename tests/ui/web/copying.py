"""A player who copies a game off another program, and does there what the page says."""

import re

from solvitaire.formats.cards import parse_deal
from solvitaire.rules import UNKNOWN, parse_move
from solvitaire.solving.explorer import SimulatedTable
from solvitaire.ui.web.game_state import Game
from solvitaire.ui.web.piles import piles

_AT_REST = """() => document.body.ariaBusy === "false" && document.getElementById("cancel").hidden && (
  ["reveal", "advice", "won", "next-board"].some((id) => document.getElementById(id).checkVisibility())
  || !document.getElementById("forward").disabled && document.getElementById("forward").checkVisibility())"""
_PLAY = """() => JSON.parse(
  localStorage["solvitaire play 2 " + new URLSearchParams(location.search).get("play")]).play"""


def kept_deal(player):
    return parse_deal(player.page.evaluate(_PLAY)["cards"])


class Copyist:
    """`other` is the other program. It refuses an illegal move with an exception."""

    def __init__(self, player, deal):
        self.player, self.other, self.advice = player, SimulatedTable(deal), []
        self._deal, self._made = deal, []

    def enter(self, goal="", slips=None):
        """Types a new game into the editor, and has it solved. `slips` has what is typed for some cards."""
        player = self.player
        player.visit(game=self._deal.variant)
        player["edit"].click()
        player["editor"].get_by_label("Goal").fill(goal)
        player["editor"].get_by_label("Goal").press("Enter")
        self.type_board(slips or {})

    def type_board(self, slips):
        cards = (str(card) for _, pile in self.other.look().piles() for card in pile if card != UNKNOWN)
        self.player["editor-board"].locator(":focus").wait_for()
        self.player.page.keyboard.type(" ".join(slips.get(card, card) for card in cards) + "\n")
        self.player["editor"].wait_for(state="hidden")

    def step(self):
        """Does the next thing that the page asks for. False once the game is won."""
        player = self.player
        if self.is_asked():
            self.name(self.asked_card())
        elif player["advice"].is_visible():
            self._take_advice(player["advice-text"].inner_text())
        elif player["next-board"].is_visible():
            player["next-board-enter"].click()
            self.type_board({})
        elif player["won"].is_visible():
            return False
        else:
            play = player.page.evaluate(_PLAY)
            for move in play["line"][play["cursor"] :]:
                self.other.play(parse_move(move))
                self._made.append(move)
            player["last"].click()
        return True

    def is_asked(self):
        self.player.page.wait_for_function(_AT_REST)
        return self.player["reveal"].is_visible()

    def asked_card(self):
        spot = self.player.page.locator(".asked").evaluate("card => ({ ...card.dataset })")
        shown = piles(Game(cards=Game.of(self._deal).cards, moves=self._made).played())
        return next(pile for pile in shown if pile.id == spot["pile"]).cards[int(spot["index"])]

    def name(self, card):
        self.player.page.keyboard.type(str(card))

    def _take_advice(self, text):
        self.advice.append(text)
        kept = int(move[1]) if (move := re.search(r"after move (\d+)", text)) else 0
        if text.startswith("Restart"):
            self.other.restart()
        else:
            for _ in self._made[kept:]:
                self.other.undo()
        del self._made[kept:]
        self.player["advice-done"].click()
