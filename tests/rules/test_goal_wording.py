import pytest

from solvitaire.formats.cards import deal_id, parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import Goal
from solvitaire.rules.goal_wording import Challenge, parse_challenge
from tests.tables import KLONDIKE, PYRAMID


@pytest.mark.parametrize(
    ("typed", "goal", "endings"),
    [
        ("Solve the deck", "clear", {}),
        ("Earn a score of 2,400.", "score 2400", {}),
        ("Play the Queen of Hearts to the Foundation", "Qh", {}),
        ("Clear the Q♥", "Qh", {}),
        ("Clear the 10 of Clubs!", "10c", {}),
        ("Play 3 Fives to the Foundation in no more than 85 moves", "3 fives", {"max_moves": 85}),
        ("Clear 12 Aces in 2 deals", "12 aces", {"deals": 2}),
        ("Finish 3 stacks in less than 3:15", "3 suits", {"clock": 195}),
        ("Clear 3 board(s) in 2 deal(s) and in 3:15 or less", "3 boards", {"deals": 2, "clock": 195}),
        ("Solve the deck in 0:45 or less and no more than 9 moves", "clear", {"max_moves": 9, "clock": 45}),
        ("best score and clear", "best score and clear", {}),
    ],
)
def test_the_games_words_are_a_goal(typed, goal, endings):
    assert parse_challenge(typed) == Challenge(Goal.parse(goal), **endings)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "Clear 3 Jokers",
        "Clear 3 Aces quickly",
        "Solve the deck in 2 deals in 3 deals",
        "Clear the card of clubs",
    ],
)
def test_other_words_are_an_error(typed):
    with pytest.raises(ValueError, match="is not a goal"):
        parse_challenge(typed)


def test_a_flag_overrides_the_file_whichever_of_them_is_wording():
    assert parse_deal(PYRAMID + "deals: 3", overrides={"goal": "Clear 2 Aces in 2 deals"}).deals == 2
    assert parse_deal(PYRAMID + "goal: Clear 2 Aces in 2 deals", overrides={"deals": "3"}).deals == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PYRAMID + "goal: Clear 2 Aces in 2 deals\ndeals: 3", "line 11: 'deals' is 3, but the goal says 2"),
        (PYRAMID + "goal: Clear 2 Aces in 0 deals", "'deals' must be a whole number from 1"),
        (KLONDIKE + "goal: Solve the deck in 2 deals", "line 13: klondike has no deals"),
    ],
)
def test_wording_must_fit_the_deal(text, cause):
    with pytest.raises(BadFile, match=cause):
        parse_deal(text)


def test_a_clock_is_carried_but_is_no_part_of_the_id():
    timed, plain = parse_deal(KLONDIKE + "goal: Solve the deck in 3:15 or less"), parse_deal(KLONDIKE)
    assert (timed.clock, timed, deal_id(timed)) == (195, plain, deal_id(plain))
