"""FreeCell under its options, alone and together, and its estimate."""

from collections import Counter
from dataclasses import replace

import numba
import pytest

from solvitaire.engine import interface
from solvitaire.engine.games.freecell.codec import ENCODING
from solvitaire.engine.games.freecell.state import PruningRule
from solvitaire.engine.games.freecell.weights import QUICK, SHORT
from solvitaire.engine.runtime.jit import BARE
from solvitaire.engine.target import Target
from solvitaire.rules import Variant, replay, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from tests.engine.positions import (
    assert_agrees,
    can_meet,
    challenged,
    dice_for,
    endgame,
    every_position,
    kernel_boards,
    kernel_moves,
    real_moves,
    targets_at_the_edge,
    veiled,
)

FREECELL = Variant.FREECELL
OPTIONS = [(0, False), (1, False), (2, False), (3, False), (0, True), (1, True), (4, True)]
with_options = pytest.mark.parametrize(("cells", "autoplay"), OPTIONS)


def position(dice, cells, autoplay, moves_left):
    """Late in a game, under these options and any goal."""
    while len((deal := endgame(FREECELL, dice, dice.choice(moves_left), dice.randrange(4))).cells) > cells:
        pass
    deal = replace(deal, free_cells=cells, autoplay=autoplay)
    goals = [deal.goal, challenged(deal, dice).goal, Goal("cards", dice.randint(1, 8)), Goal("most cards")]
    return replace(deal, goal=dice.choice(goals))


@with_options
def test_unpruned_moves_are_the_legal_moves(cells, autoplay):
    dice = dice_for("legal", cells, autoplay)
    for deal in (shuffled(FREECELL, 1), *(position(dice, cells, autoplay, [30, 50]) for _ in range(3))):
        deal = replace(deal, free_cells=cells, autoplay=autoplay, goal=Goal("most cards"))
        encoded, table, line = ENCODING.encode(deal, Target.of(deal), 0), start(deal), []
        for _ in range(15):
            moves = kernel_moves(encoded, kernel_boards(encoded, line)[-1])
            decoded = {move: real_moves(encoded, [*line, move])[-1] for move in moves}
            assert Counter(decoded.values()) == Counter(table.legal_moves())
            if not moves:
                break
            line.append(dice.choice(moves))
            table.play(decoded[line[-1]])


@with_options
def test_pruning_rules_lose_no_line(cells, autoplay):
    dice, outcomes = dice_for("pruning", cells, autoplay), Counter()
    for _ in range(25):
        deal = position(dice, cells, autoplay, [6, 12, 20, 40, 60, 80])
        for target in targets_at_the_edge(deal):
            proved = ENCODING.proved_pruning(deal, target)
            if (expected := can_meet(deal, target, interface.NO_BOUNDS, slices=4)) is None:
                continue
            for rules in {0, proved, *(rule for rule in PruningRule if rule & proved)}:
                found = can_meet(deal, target, rules)
                assert found in (expected, None), (deal, target, rules)
                outcomes[found] += 1
    assert min(outcomes[True], outcomes[False]) >= 8


@with_options
def test_answers_agree_with_trying_every_line(cells, autoplay):
    dice, verdicts = dice_for("every line", cells, autoplay), Counter()
    limits = Limits(nodes=2_000_000, improve=600, improve_nodes=2_000_000)
    while verdicts.total() < 20:
        deal = position(dice, cells, autoplay, [2, 3, 4, 6, 40, 70])
        deal = replace(veiled(deal, dice) if dice.random() < 0.3 else deal, max_moves=dice.randint(1, 4))
        if positions := every_position(deal, 40):
            assert_agrees(deal, result := solve(deal, limits), positions)
            verdicts[result.verdict] += 1
    assert min(verdicts[Verdict.SOLVED], verdicts[Verdict.UNSOLVABLE]) >= 2


def test_with_no_cells_the_most_cards_are_those_of_trying_every_line():
    compared = 0
    for number in range(1, 16):
        deal = replace(shuffled(FREECELL, number), free_cells=0, goal=Goal("most cards"))
        if positions := every_position(deal, 60):
            assert_agrees(deal, solve(deal), positions)
            compared += 1
    assert compared >= 5


@pytest.mark.parametrize(
    "limits",
    [Limits(), Limits(improve=600, improve_nodes=60_000), Limits(strategy="credit", nodes=300_000)],
    ids=["first", "shortened", "credit"],
)
def test_every_solution_obeys_autoplay_unasked(limits):
    deals = [shuffled(FREECELL, number) for number in range(175, 195)]
    solved = [(deal, moves) for deal in deals if (moves := solve(deal, limits).moves)]
    assert len(solved) >= 5
    assert all(replay(replace(deal, autoplay=True), moves).won for deal, moves in solved)


def test_a_line_to_an_unseen_card_obeys_autoplay_unasked():
    dice = dice_for("unseen")
    for number in range(1, 30):
        deal = veiled(shuffled(FREECELL, number), dice)
        assert replay(replace(deal, autoplay=True), solve(deal).moves).shows_unknown


@numba.njit(**BARE)
def _estimate(game, board):
    return interface.estimate(game, board)


@numba.njit(**BARE)
def _estimate_after(game, board, move, scratch):
    return interface.estimate_after(game, board, move, scratch)


@pytest.mark.parametrize("weights", [QUICK, SHORT])
def test_looking_ahead_gives_the_estimate_of_playing(weights):
    dice, compared = dice_for("estimates"), 0
    for deal in (shuffled(FREECELL, 1), *(endgame(FREECELL, dice, left, 0) for left in range(40, 90, 4))):
        deal = veiled(deal, dice) if dice.random() < 0.2 else deal
        encoded, line = ENCODING.encode(deal, Target(), weights=weights), []
        while len(line) < 12 and (moves := kernel_moves(encoded, board := kernel_boards(encoded, line)[-1])):
            for move in moves:
                scratch, *_, after = kernel_boards(encoded, [*line, move])
                assert _estimate_after(encoded.game, board, move, scratch) == _estimate(encoded.game, after)
            compared += len(moves)
            line.append(dice.choice(moves))
    assert compared > 300
