"""A program written against release 0.1. program.out is what that release printed. Neither may change."""

from dataclasses import replace

import solvitaire
from solvitaire import Limits, Variant, Verdict, Watch
from solvitaire.formats.cards import parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import Card, IllegalMove, InvalidDeal, parse_move, replay, start, unseen_cards

for variant in Variant:
    deal = solvitaire.shuffled(variant, 617)
    text = solvitaire.format_deal(deal)
    print(text, Variant.parse(str(variant)) is variant, parse_deal(text) == deal)
    print(variant.value, variant.game, deal.goal, deal.max_moves, deal.redeals, deal.score, deal.name)
    game = start(deal)
    for _ in range(5):
        moves = sorted(map(str, game.legal_moves()))
        print(moves)
        game.play(parse_move(moves[-1]))
    copy = game.copy()
    print(copy.won, copy.goal_met, copy.goal_value, copy.progress, copy.moves_left, copy.score)
    print(solvitaire.format_deal(game.as_deal()))

deal = solvitaire.shuffled(Variant.FREECELL, 617)
watch = Watch()
result = solvitaire.solve(deal, Limits(time_limit=600, threads=1, seed=0), watch)
print(result.verdict, result.verdict is Verdict.SOLVED, replay(deal, result.moves).won)
print(watch.nodes == result.nodes, watch.best_length == len(result.moves))

challenge = parse_deal(solvitaire.format_deal(deal), overrides={"goal": "2 aces", "max moves": "40"})
print(challenge.goal, challenge.max_moves, replay(challenge, solvitaire.solve(challenge).moves).goal_met)

hidden = solvitaire.format_deal(solvitaire.shuffled(Variant.KLONDIKE3, 1))
hidden = parse_deal(hidden.replace("Qh", "??").replace("7s", "??"))
print(sorted(map(str, unseen_cards(hidden))), all(isinstance(card, Card) for card in unseen_cards(hidden)))

try:
    parse_deal("\ngaem: freecell")
except BadFile as error:
    print("BadFile", error.line, "gaem" in error.cause, isinstance(error, ValueError))
try:
    start(deal).play(parse_move("draw"))
except IllegalMove:
    print("IllegalMove", bool(start(deal).objection(parse_move("draw"))))
try:
    replace(deal, variant=Variant.PYRAMID)
except InvalidDeal:
    print("InvalidDeal")
