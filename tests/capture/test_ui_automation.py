"""The UI Automation reader, on trees that are built as other programs describe Microsoft's."""

import numpy as np
import pytest

from solvitaire.capture.desktop import Element
from solvitaire.capture.input import gestures
from solvitaire.capture.profiles import load_profile
from solvitaire.capture.ui_automation import read_tree
from solvitaire.capture.vision import Box
from solvitaire.capture.window import Screenshot
from solvitaire.rules import Variant, replay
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
