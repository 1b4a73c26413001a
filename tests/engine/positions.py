"""Small positions of every game, and slow, obvious ways to judge them."""

import random
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numba
import numpy as np

from solvitaire.engine import interface
from solvitaire.engine.games import plan_for
from solvitaire.engine.runtime.jit import BARE
from solvitaire.engine.runtime.memory import Memory
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.job import Job, Shared
from solvitaire.engine.search.portfolio import Found, Proof, for_slices
from solvitaire.engine.target import Target
from solvitaire.rules import InvalidDeal, replay, start
from solvitaire.rules.cards import UNKNOWN
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import CLEAR, Goal
from solvitaire.rules.move_codes import move_by_code
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve

_MEMORY = Memory(np.empty(64 << 20, np.uint8), [])


def job_for(deal, target):
    plan_for(deal.variant.game)  # It registers the encodings.
    own, shared = _MEMORY.shares(1, 1)
    return Job(deal, target, own, Shared(shared))


@numba.njit(**BARE)
def _list_moves(game, board, out):
    return interface.moves(game, board, out)


@numba.njit(**BARE)
def _key(game, board):
    return interface.key(game, board)


@numba.njit(**BARE)
def _play(game, board, move):
    interface.play(game, board, move)


def kernel_boards(encoded, line):
    """The start, and the board after each move."""
    boards = np.empty(len(line) + 1, encoded.start.dtype)
    boards[0] = encoded.start
    for made, move in enumerate(line):
        boards[made + 1] = boards[made]
        _play(encoded.game, boards[made + 1], move)
    return boards


def real_moves(encoded, line):
    return list(map(move_by_code, encoded.decode(line)))


def kernel_moves(encoded, board):
    out = np.empty(interface.MAX_MOVES, np.int64)
    return out[: _list_moves(encoded.game, board, out)].tolist()


def kernel_key(encoded, board):
    return _key(encoded.game, board)


def can_meet(deal, target, rules=None, *, encoded=None, slices=12):
    """Whether a depth-first search finds a line, or None if the position is too large to tell."""
    job = job_for(deal, target)
    encoded = encoded or plan_for(deal.variant.game).encoding.encode(deal, target, rules)
    for event in for_slices(slices, depth_first(job, encoded)):
        if isinstance(event, Found | Proof):
            return isinstance(event, Found)
    return None


def targets_at_the_edge(deal):
    """The hardest that a short search can meet, and the next."""
    target = Target.of(deal)
    result = solve(deal, Limits(nodes=100_000, improve=600, improve_nodes=100_000))
    if result.verdict is not Verdict.SOLVED:
        return [target]
    if not deal.goal.open_ended:
        return [
            target,
            *(replace(target, max_moves=len(result.moves) - less) for less in (0, 1) if result.moves),
        ]
    value = replay(deal, result.moves).goal_value
    return [replace(target, **{"score" if target.scored else "count": value + more}) for more in (0, 1)]


@cache
def won_games(variant, count=4):
    results = ((deal := shuffled(variant, n), solve(deal, Limits(nodes=3_000_000))) for n in range(1, 40))
    won = ((deal, result.moves) for deal, result in results if result.moves)
    return [next(won) for _ in range(count)]


def endgame(variant, dice, moves_left, slips):
    """A position near the end of a won game, after some random moves that may have spoilt it."""
    deal, moves = dice.choice(won_games(variant))
    return wander(replay(deal, moves[: max(len(moves) - moves_left, 0)]), dice, slips)


def wander(position, dice, moves):
    for _ in range(moves):
        after = position.copy()
        if legal := after.legal_moves():
            after.play(dice.choice(legal))
        position = position if after.won else after
    return position.as_deal()


def _goals(deal, dice):
    cards = [card for pile in (*deal.columns, *deal.rows) for card in pile if card and card.rank]
    card = dice.choice(cards or deal.stock + deal.waste + deal.cells)
    return [
        CLEAR,
        Goal("rank", dice.randint(1, 3), card.rank),
        Goal("card", card=card),
        Goal("suits", dice.randint(1, 2)),
        Goal("most", rank=card.rank),
        Goal("best score"),
        Goal("best score", and_clear=True),
        Goal("score", max(deal.score, 0) + dice.choice([10, 40, 90, 900])),
        Goal("score", max(deal.score, 0) + dice.choice([10, 40, 90, 900]), and_clear=True),
    ]


def goals_for(deal, dice):
    """The deal under one goal of each kind that its game has."""
    for goal in _goals(deal, dice):
        for and_clear in sorted({goal.and_clear, goal != CLEAR}):
            with suppress(InvalidDeal):
                yield replace(deal, goal=replace(goal, and_clear=and_clear))


def challenged(deal, dice):
    """The deal with a random goal of those that its game has, and perhaps fewer redeals."""
    goals = _goals(deal, dice)
    if deal.redeals and dice.random() < 0.5:
        deal = replace(deal, redeals=dice.randint(0, 1))
    while True:
        try:
            return replace(deal, goal=dice.choice(goals))
        except InvalidDeal:
            continue


def veiled(deal, dice):
    """The deal with some cards unseen: never one that can be played at once."""

    def veil(pile, count):
        return tuple(UNKNOWN if i < count and c and dice.random() < 0.4 else c for i, c in enumerate(pile))

    return replace(
        deal,
        columns=tuple(veil(column, len(column) - 1) for column in deal.columns),
        rows=tuple(veil(row, len(row) if row is not deal.rows[-1] else 0) for row in deal.rows),
        stock=deal.stock[:1] + veil(deal.stock[1:], len(deal.stock)),
    )


def every_position(deal, most):
    """Breadth first, by the rules alone. None if there are more than `most`."""
    waiting, found, seen = deque([start(deal)]), [], set()
    while waiting:
        found.append(position := waiting.popleft())
        for move in position.legal_moves():
            (after := position.copy()).play(move)
            if (state := _state(after)) not in seen:
                seen.add(state)
                waiting.append(after)
        if len(seen) > most:
            return None
    return found


def assert_agrees(deal, result, positions):
    """The result of a complete search must be what trying every line gives."""
    wins = [position for position in positions if position.goal_met]
    can_reveal = any(position.shows_unknown for position in positions)
    assert result.final, (deal, result)
    if can_reveal and (deal.goal.open_ended or not wins):
        assert (result.verdict, result.optimal) == (Verdict.REVEAL, False), deal
        assert replay(deal, result.moves).shows_unknown, deal
    elif wins:
        assert (result.verdict, result.optimal) == (Verdict.SOLVED, True), deal
        end = replay(deal, result.moves)
        assert end.goal_met and end.goal_value == max(win.goal_value for win in wins), deal
        assert deal.goal.open_ended or len(result.moves) == wins[0].moves_made, deal
    else:
        assert result.verdict is Verdict.UNSOLVABLE, deal


def _state(position):
    state = {name: value for name, value in vars(position).items() if name[0] != "_"}
    del state["moves_made"], state["goal"]
    if position.goal.kind not in ("score", "best score"):
        del state["score"]
    if position.variant.spec.layout.waste:  # Play is onto the waste, so only its top card matters.
        state["waste"] = position.waste[-1:]
    elif position.variant.game == "freecell":
        state.update(columns=sorted(position.columns), cells=sorted(position.cells))
    return repr(state)


def dice_for(*words):
    return random.Random(" ".join(map(str, words)))
