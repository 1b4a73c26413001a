"""What is particular to Spider: gaps before a deal, and long depth-first lines."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, takewhile
from pathlib import Path

import pytest

from solvitaire.engine.games.spider.codec import ENCODING
from solvitaire.engine.games.spider.plan import LONG_LINE, delay_long_lines
from solvitaire.engine.games.spider.state import PruningRule
from solvitaire.engine.search.beam import ALL_LANES, Window, wider_beams
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.portfolio import SLICE, Found, Step, in_turns
from solvitaire.engine.target import Target
from solvitaire.formats.cards import parse_deal
from solvitaire.rules import Deal, Variant, replay
from solvitaire.rules.cards import SUIT_CARDS, UNKNOWN
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits, solve
from tests.engine.positions import can_meet, dice_for, job_for

QUICK = Limits(nodes=1_000_000, time_limit=600, memory=256 << 20)
FIVE_GAPS, EIGHT_GAPS = (
    parse_deal((Path(__file__).parent / f"deals/spider-gaps-{number}.cards").read_text()) for number in (1, 2)
)
GOALS = ["clear", "1 suit", "2 suits", "Qs", "2 kings", "most aces", "score 520", "score 600 and clear"]
GOALS += ["14 cards", "most cards"]


def with_gaps(dice, gaps, suits, deals, variant=Variant.SPIDER2):
    """Whole suits with some cards taken out for the stock, and the rest cut into columns."""
    cards = [card for suit in variant.pack[::-13][:suits] for card in SUIT_CARDS[suit.suit][::-1]]
    stock = tuple(cards.pop(dice.randrange(len(cards))) for _ in range(10 * deals))
    cuts = [0, *sorted(dice.sample(range(1, len(cards)), min(9 - gaps, len(cards) - 1))), len(cards)]
    columns = [tuple(cards[first:end]) for first, end in pairwise(cuts)]
    columns += [()] * (10 - len(columns))
    dice.shuffle(columns)
    return Deal(variant=variant, columns=tuple(columns), face_down=(0,) * 10, stock=stock)


@pytest.mark.parametrize("strategy", ["auto", "credit"])
@pytest.mark.parametrize("deal", [FIVE_GAPS, EIGHT_GAPS], ids=["five", "eight"])
def test_gaps_are_filled_for_a_deal_under_every_goal(deal, strategy):
    for goal in map(Goal.parse, GOALS):
        if strategy == "auto" or not goal.kind.startswith("score"):
            result = solve(replace(deal, goal=goal), replace(QUICK, strategy=strategy))
            assert result.verdict is Verdict.SOLVED, goal
            assert result.optimal or not goal.open_ended


@pytest.mark.parametrize("variant", [Variant.SPIDER1, Variant.SPIDER2, Variant.SPIDER4], ids=str)
@pytest.mark.parametrize(("suits", "deals"), [(2, 1), (3, 1), (3, 2), (4, 3)])
def test_any_number_of_gaps_is_decided_quickly(variant, suits, deals):
    dice = dice_for(variant, suits, deals)
    for gaps in range(1, 10):
        deal = replace(with_gaps(dice, gaps, suits, deals, variant), goal=Goal.parse(dice.choice(GOALS)))
        assert solve(deal, QUICK).verdict is Verdict.SOLVED, deal


@pytest.mark.parametrize(("suits", "deals"), [(1, 1), (2, 2), (3, 3)])
def test_too_few_cards_to_deal_on_is_lost_at_once(suits, deals):
    deal, limits = with_gaps(dice_for(suits), 3, suits, deals), replace(QUICK, nodes=1000)
    for goal in map(Goal.parse, GOALS):
        result = solve(replace(deal, goal=goal), limits)
        assert (
            result.optimal and not result.moves if goal.open_ended else result.verdict is Verdict.UNSOLVABLE
        )
    assert solve(replace(deal, goal=Goal("best score")), limits).optimal
    assert solve(replace(deal, stock=(UNKNOWN,) * len(deal.stock)), limits).verdict is Verdict.UNSOLVABLE


@pytest.mark.parametrize(
    ("goal", "max_moves"),
    [("clear", 24), ("2 suits", 24), ("1 suit", 8), ("1 cards", 8), ("14 cards", 24), ("score 676", None)],
)
def test_a_limit_that_the_gaps_rule_out_is_refuted_quickly(goal, max_moves):
    deal = replace(EIGHT_GAPS, goal=Goal.parse(goal), max_moves=max_moves)
    assert solve(deal, QUICK).verdict is Verdict.UNSOLVABLE


@pytest.mark.parametrize(("cards", "suits"), [(1, 1), (13, 1), (14, 2), (26, 2)])
def test_a_number_of_cards_takes_the_suits_that_hold_them(cards, suits):
    limits = replace(QUICK, improve=600, improve_nodes=1_000_000)
    deal = with_gaps(dice_for("cards"), 4, 2, 0)
    by_cards, by_suits = (
        solve(replace(deal, goal=goal), limits) for goal in (Goal("cards", cards), Goal("suits", suits))
    )
    assert by_cards.optimal and by_suits.optimal
    assert len(by_cards.moves) == len(by_suits.moves) > 0


def test_the_most_cards_are_those_of_every_suit_in_play():
    deal = replace(shuffled(Variant.SPIDER2, 1), goal=Goal("most cards"))
    result = solve(deal, QUICK)
    assert (replay(deal, result.moves).goal_value, result.optimal) == (104, True)
    assert _ruled_out(EIGHT_GAPS, Target.of(replace(deal, goal=Goal("cards", 27))))


def test_a_window_of_lanes_wins_in_fewer_nodes():
    def nodes(window):
        total = 0
        for number in range(1, 6):
            job = job_for(deal := shuffled(Variant.SPIDER2, number), Target())
            beams = wider_beams(
                job, [ENCODING.encode(deal, Target(), sum(PruningRule))], 30, patience=12, window=window
            )
            total += sum(step.nodes for step in takewhile(lambda event: isinstance(event, Step), beams))
        return total

    assert nodes(Window(2, 2)) < 0.75 * nodes(ALL_LANES)


def test_an_unseen_stock_is_shown_in_the_fewest_moves():
    deal = replace(EIGHT_GAPS, stock=(UNKNOWN,) * 10)
    result = solve(deal, QUICK)
    assert (result.verdict, len(result.moves)) == (Verdict.REVEAL, 9)
    assert solve(replace(deal, max_moves=8), QUICK).verdict is Verdict.UNSOLVABLE


def test_the_bound_on_deals_loses_no_line_that_the_unpruned_search_finds():
    """At the tightest limit that the unpruned search can settle, where a bound one too high would show."""
    dice, outcomes = dice_for("must deal"), Counter()
    for _ in range(70):
        deal = _just_before_a_deal(dice)
        goal = Goal.parse(dice.choice(["1 suit", "13 cards", "Ks", "score 590", "score 595", "score 597"]))
        deal = replace(deal, goal=goal)
        targets = [Target.of(deal), Target(clear=False, reveal=True)]
        if target := dice.choice([0, 0, 1]):
            deal = replace(deal, stock=(*deal.stock[:9], UNKNOWN))
        for max_moves in range(1, 5):
            limited = replace(targets[target], max_moves=max_moves)
            if (expected := can_meet(deal, limited, 0, slices=4)) is None:
                break
            assert can_meet(deal, limited, PruningRule.MUST_DEAL, slices=4) == expected, (deal, limited)
            outcomes[target, expected] += 1
            if expected:
                break
    assert len(outcomes) == 4
    assert min(outcomes.values()) >= 10


def _just_before_a_deal(dice):
    """The deal puts a spade on a long run of spades. One or two columns are empty."""
    spades, hearts = SUIT_CARDS["s"][::-1], dice.sample(SUIT_CARDS["h"] * 2, 26)
    columns = [spades[:12], *(tuple(hearts[9 + place :: 9]) for place in range(9))]
    for gap in range(9, 9 - dice.randint(1, 2), -1):
        columns[gap - 4], columns[gap] = columns[gap - 4] + columns[gap], ()
    stock = (spades[12], *hearts[:9])
    return Deal(variant=Variant.SPIDER2, columns=tuple(columns), face_down=(0,) * 10, stock=stock)


def test_the_bound_on_clearing_is_never_above_a_real_line():
    """Clearing takes too many moves for an unpruned search, so lines that the rules replay are the test."""
    dice = dice_for("clearing")
    for deal in (FIVE_GAPS, EIGHT_GAPS, *(with_gaps(dice, gaps, 2, 1) for gaps in (1, 4, 7))):
        line = solve(deal, replace(QUICK, improve=600, improve_nodes=100_000)).moves
        end = replay(deal, line)
        assert end.won
        for made in range(len(line)):
            rest = replay(deal, line[:made]).as_deal()
            assert not _ruled_out(rest, Target(max_moves=len(line) - made)), rest
            assert not _ruled_out(rest, Target("score", clear=False, score=end.score)), rest


def test_the_bound_on_clearing_can_be_exact():
    """Two gaps to fill, a deal that lands on parents only, and two runs to join."""
    spades = SUIT_CARDS["s"]
    whole, lacking_a_seven = spades[:0:-1], spades[:6:-1] + spades[5:0:-1]
    columns = (lacking_a_seven,) * 2 + (whole,) * 6 + ((),) * 2
    stock = (spades[6],) * 2 + (spades[0],) * 8
    deal = Deal(variant=Variant.SPIDER1, columns=columns, face_down=(0,) * 10, stock=stock)
    assert len(solve(replace(deal, max_moves=5), QUICK).moves) == 5
    assert not _ruled_out(deal, Target(max_moves=5))
    assert _ruled_out(deal, Target(max_moves=4))


def _ruled_out(deal, target):
    """Whether the bound refutes the start, before any move is tried."""
    return next(depth_first(job_for(deal, target), ENCODING.encode(deal, target))).nodes == 1


def first_line(depth_first_length, slices_until_the_beams_win):
    beams = iter([*[Step("beam", None, SLICE)] * slices_until_the_beams_win, Found(None, [0] * 90)])
    complete = delay_long_lines(iter([Found(None, [0] * depth_first_length)]))
    return next(len(event.line) for event in in_turns((30, beams), (1, complete)) if isinstance(event, Found))


def test_a_long_line_waits_for_the_beams_but_not_for_ever():
    assert first_line(LONG_LINE, 100) == LONG_LINE
    assert first_line(LONG_LINE + 1, 100) == 90
    assert first_line(LONG_LINE + 1, 10_000) == LONG_LINE + 1
