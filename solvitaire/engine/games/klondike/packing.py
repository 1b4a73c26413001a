"""From a deal to the plain encoding, and from a line back to real moves."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from solvitaire.engine.encoded_deal import Puzzle
from solvitaire.engine.games.bits import (
    CARD,
    HIGHER_IN_SUIT,
    NUMBER,
    card_set,
    children_of,
    foundation_set,
    only,
)
from solvitaire.engine.games.klondike.board import BOARD, COLUMNS, GAME, HOME, STOCK, WASTE, Lanes, Rule
from solvitaire.engine.games.klondike.judgement import points_to_earn, weigh_hidden
from solvitaire.engine.games.klondike.talon import pack_talon
from solvitaire.engine.games.klondike.weights import weights_for
from solvitaire.engine.runtime.jit import Record, blank, kernel
from solvitaire.engine.target import Aim
from solvitaire.rules import moves as real
from solvitaire.rules.cards import UNKNOWN
from solvitaire.rules.deal import Deal, Pile
from solvitaire.rules.games import replay


def proved_rules(deal: Deal, aim: Aim) -> int:
    rules = Rule.ONE_GAP | Rule.SPLIT_TO_GO_HOME
    if not aim.scored and not aim.reveal:
        rules |= Rule.DRAW_ON_DEMAND
        if aim.clear or not aim.limited:
            rules |= Rule.SAFE_HOME | (Rule.NEVER_PASS_A_SAFE_CARD if deal.variant.number == 1 else 0)
    return rules


def pack(
    deal: Deal, aim: Aim, rules: int | None = None, lanes: Lanes = Lanes.HIDDEN, trust: float = 1
) -> Puzzle:
    proved, draw = proved_rules(deal, aim), deal.variant.number
    rules = proved if rules is None else rules
    game, board = blank(GAME), blank(BOARD)
    game["aim"], game["rules"], game["lanes"], game["weights"] = (
        aim.packed(),
        rules,
        lanes,
        weights_for(draw, trust),
    )
    game["draw"], game["recycle_points"], game["face_down"] = draw, 0, deal.face_down
    board["home"], board["talon"], board["score"] = (
        foundation_set(deal.foundation),
        pack_talon(deal),
        deal.score,
    )
    game["wanted"] = card_set(aim.wanted) & ~board["home"]
    game["unknown"] = any(UNKNOWN in pile for pile in (deal.stock, deal.waste, *deal.columns))
    board["down"] = list(map(hidden_cards, deal.columns, deal.face_down))
    _lay_out(game, board, bytes(map(NUMBER.__getitem__, chain(*deal.columns))), bytes(map(len, deal.columns)))
    return Puzzle(game, board, _spell, sound=not rules & ~proved)


def after_opening(puzzle: Puzzle, deal: Deal, opening: Sequence[real.Move]) -> Puzzle:
    """The puzzle with these moves made already. Other openings may do better, so it proves nothing."""
    start = pack(replay(replace(deal, max_moves=None), opening).as_deal(), Aim()).start
    start["length"] = len(opening)
    return Puzzle(puzzle.game, start, lambda rest, line: [*opening, *_spell(rest, line)], sound=False)


def hidden_cards(column: Pile, face_down: int) -> int:
    """A face-up `??` never moves, so it counts as hidden, with all that lies under it."""
    return max([face_down, *(depth + 1 for depth, card in enumerate(column) if card == UNKNOWN)])


@kernel
def _lay_out(game: Record, board: Record, cards: bytes, sizes: bytes) -> None:
    """The cards are those of each column in turn."""
    first = 0
    for column in range(COLUMNS):
        for height in range(board.down[column]):
            card, below, pile = (
                cards[first + height],
                game.hidden[column, height],
                game.hidden[column, height + 1],
            )
            pile.top, pile.buriers = card, below.buriers + (only(card) & below.burying != 0)
            pile.burying = below.burying | HIGHER_IN_SUIT[card]
            pile.orphans = below.orphans | children_of(only(card))
            pile.burden = below.burden + weigh_hidden(game, card, below)
        for height in range(board.down[column], sizes[column]):
            board.runs[column] |= only(cards[first + height])
        first += sizes[column]
    game.best_score = board.score + points_to_earn(board)


def _spell(puzzle: Puzzle, line: Sequence[int]) -> list[real.Move]:
    draw, boards = int(puzzle.game["draw"]), puzzle.boards(line)
    lengths, talon = boards["length"].tolist(), boards["talon"]
    stocks = (talon["size"] - talon["waste"]).tolist()
    spelt: list[real.Move] = []
    for made, move in enumerate(line):
        card, source, target, detail = move & 63, move >> 8 & 15, move >> 12 & 15, move >> 16
        if source == STOCK:
            spelt.append(real.DRAW if stocks[made] else real.RECYCLE)
            continue
        if source == WASTE:
            this_pass = -(-stocks[made] // draw)
            draws = range(lengths[made + 1] - lengths[made] - 1)
            spelt += [real.RECYCLE if number == this_pass else real.DRAW for number in draws]
        elif detail:
            cover = int(boards[made]["runs"][source]) & (1 << card) - 1
            spelt.append(real.Shift(CARD[cover.bit_length() - 1], source, detail - 1))
        spelt.append(real.Shift(CARD[card], _PLACES.get(source, source), _PLACES.get(target, target)))
    return spelt


_PLACES = {WASTE: real.WASTE, HOME: real.FOUNDATION}
