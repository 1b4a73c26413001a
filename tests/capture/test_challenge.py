"""Reading a challenge from the texts of a window, and what the flags change."""

import pytest

from solvitaire.capture.challenge import in_words, read_challenge
from solvitaire.capture.desktop import Element
from solvitaire.capture.playing import NodeOptions
from solvitaire.capture.profiles import load_profile
from solvitaire.rules import Goal, InvalidDeal, Variant
from solvitaire.rules.dealing import shuffled
from tests.capture.mock_window import LABELS, LANGUAGES

PROFILE = load_profile("msc")


def to_play(game, *texts, **flags):
    variant = Variant.parse(game)
    shown = read_challenge(Element("", children=tuple(map(Element, texts))), variant, PROFILE.counters)
    return NodeOptions(profile=PROFILE, rules=flags).with_challenge(shuffled(variant, 1), shown)


@pytest.mark.parametrize(
    ("game", "texts", "goal"),
    [
        ("freecell", ["Undo", "New", "Game#", "617"], "clear"),
        ("freecell", ["Moves: 45", "Clear the 10\U000f0003"], "10h, in 45 moves"),
        ("freecell", ["Clear the Q\U000f0001"], "Qc"),
        ("freecell", ["Clear Seven of Spades"], "7s"),
        ("freecell", ["Clear 3 Twos", "Twos cleared", "1/3", "Moves: 0"], "2 twos"),
        ("klondike3", ["Goal", "Solve the deck", "Solve"], "clear"),
        ("klondike1", ["Play 3 Fives to the Foundation in no more than 85 moves"], "3 fives, in 85 moves"),
        ("klondike1", ["Earn a score of 735", "Score", "0", "Time", "0:07"], "score 735"),
        ("spider2", ["Score", "500", "Moves", "12"], "clear"),
        ("spider2", ["Finish 3 stacks", "Stacks", "1/3"], "2 suits"),
        ("pyramid", ["Clear 3 board(s) in 2 deal(s)"], "3 boards, in 2 deals"),
        ("pyramid", ["Clear 12 Aces in 3 deals", "Aces", "5/12", "1 Deal left"], "7 aces, in 2 deals"),
        ("pyramid", ["Clear 6 Aces"], "6 aces, in 1 deal"),
        ("tripeaks", ["Earn a score of 68,000", "Deals", "1/2"], "score 68000, in 2 deals"),
        ("tripeaks", ["Score", "0", "Deals left", "2"], "1 board, in 3 deals"),
    ],
)
def test_the_texts_become_a_goal(game, texts, goal):
    assert in_words(to_play(game, *texts)) == goal


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_counters_give_the_goal_in_every_language(language):
    def goal(game, *texts):
        labels = (LABELS[text][language] if text in LABELS else text for text in ("Goal", *texts))
        return in_words(to_play(game, *labels))

    assert goal("pyramid", "Boards", "1/3", "Deals left", "1") == "2 boards, in 2 deals"
    assert goal("tripeaks", "Score", "0 / 53.000", "Deals", "1/2") == "score 53000, in 2 deals"
    assert goal("spider1", "Stacks", "0/4") == "4 suits"
    with pytest.raises(InvalidDeal, match="its goal cannot be read; give it with --goal"):
        goal("klondike1", "Score", "0")


def test_the_points_so_far_count_towards_a_score():
    assert to_play("pyramid", "Earn a score of 2,400", "Score", "1,305").score == 1305


@pytest.mark.parametrize("text", ["Clear 3 Jokers", "Stack 4 Kings", "Play the Queen of Hearts twice"])
def test_a_challenge_that_is_not_understood_needs_the_flag(text):
    with pytest.raises(InvalidDeal, match="not understood; give it with --goal"):
        to_play("freecell", "Play Again", text)
    assert to_play("freecell", text, goal=Goal.parse("Qh")).goal == Goal.parse("Qh")


def test_the_flags_go_before_the_window():
    deal = to_play("pyramid", "Clear 3 boards in 2 deals", goal=Goal.parse("2 boards"), deals=3)
    assert in_words(deal) == "2 boards, in 3 deals"
