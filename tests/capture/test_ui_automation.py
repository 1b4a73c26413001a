"""The UI Automation reader, on trees that are built as other programs describe Microsoft's."""

import numpy as np
import pytest

from solvitaire.capture.desktop import Element
from solvitaire.capture.input import gestures
from solvitaire.capture.profiles import load_profile
from solvitaire.capture.ui_automation import read_challenge, read_tree
from solvitaire.capture.vision import Box
from solvitaire.capture.window import Screenshot
from solvitaire.rules import Goal, InvalidDeal, Variant, replay
from solvitaire.rules.dealing import shuffled

RANKS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()  # noqa: SIM905
SUITS = {"h": "Hearts", "c": "Clubs", "d": "Diamonds", "s": "Spades"}
SHOT = Screenshot(Box(100, 50, 1000, 700), np.full((700, 1000, 3), 255, np.uint8))
OPENING = shuffled(Variant.FREECELL, 2)


def pile(cards, number, y, step=0, *, named_itself=False):
    boxes = [Box(110 + 120 * number, y + step * depth, 90, 120) for depth in range(len(cards) or 1)]
    names = [f"{RANKS[card.rank - 1]} of {SUITS[card.suit]}, face up" for card in cards]
    if named_itself:
        return Element(names[-1] if names else "Empty", box=boxes[0])
    children = tuple(Element(name, box=box) for name, box in zip(names, boxes, strict=False))
    return Element("pile", box=boxes[0], children=children[::-1])


def tree(deal, named_itself=False):
    """Children come in no useful order."""
    homes = [[top for top in deal.foundation if top.suit == suit] for suit in SUITS]
    groups = {
        "Group_Tableau": [pile(cards, n, 250, 30) for n, cards in enumerate(deal.columns)],
        "Group_Free": [pile(deal.cells[n : n + 1], n, 80, named_itself=named_itself) for n in range(4)],
        "Group_Foundation": [
            pile(cards, n, 80, named_itself=named_itself) for n, cards in enumerate(homes, 4)
        ],
    }
    return Element(
        "Solitaire", children=tuple(Element("", id, children=tuple(p[::-1])) for id, p in groups.items())
    )


def ace_home():
    return next(move for move in replay(OPENING, []).legal_moves() if str(move).endswith(">f"))


@pytest.mark.parametrize("named_itself", [False, True])
def test_reads_columns_cells_and_foundations(named_itself):
    position = replay(OPENING, [ace_home()])
    position.play(next(move for move in position.legal_moves() if str(move).endswith(">c")))
    deal = position.as_deal()
    seen = read_tree(tree(deal, named_itself), SHOT).deal()
    assert (seen.columns, seen.cells, seen.foundation) == (deal.columns, deal.cells, deal.foundation)


def test_an_ace_is_dragged_to_the_foundation_of_its_suit():
    move, reading = ace_home(), read_tree(tree(OPENING), SHOT)
    [(_, (x, y))] = gestures(move, OPENING, reading, load_profile("msc"), single_click=False)
    assert (x - 10) // 120 == 4 + list(SUITS).index(move.card.suit)
    assert 30 < y < 150


def test_cards_that_the_picture_does_not_show_are_in_doubt():
    assert read_tree(tree(OPENING), SHOT._replace(picture=SHOT.picture // 4)).doubts


def test_another_game_or_half_a_tree_is_no_reading():
    whole = tree(OPENING)
    columns, *others = whole.children
    assert read_tree(Element("Klondike"), SHOT) is None
    assert (
        read_tree(whole._replace(children=(columns._replace(children=columns.children[1:]), *others)), SHOT)
        is None
    )


@pytest.mark.parametrize(
    ("texts", "goal", "moves"),
    [
        (["Undo", "New"], "clear", None),
        (["Moves: 45", "Clear the 10\U000f0003"], "10h", 45),
        (["Clear the Q\U000f0001"], "Qc", None),
        (["Clear Seven of Spades"], "7s", None),
        (["Play 3 Fives to the Foundation in no more than 85 moves"], "3 fives", 85),
        (["Clear 3 Sixes"], "3 sixes", None),
        (["Clear 3 Twos", "Twos cleared", "1/3", "Moves: 0"], "2 twos", None),
    ],
)
def test_the_challenge_text_becomes_a_goal(texts, goal, moves):
    assert read_challenge(Element("", children=tuple(map(Element, texts))))[:2] == (Goal.parse(goal), moves)


@pytest.mark.parametrize("text", ["Clear 3 Jokers", "Stack 4 Kings", "Play the Queen of Hearts twice"])
def test_a_challenge_that_is_not_understood_is_an_error(text):
    with pytest.raises(InvalidDeal, match="not understood"):
        read_challenge(Element("", children=(Element("Play Again"), Element(text))))
