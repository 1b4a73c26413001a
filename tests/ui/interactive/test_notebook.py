import pytest

from solvitaire import parse_deal
from solvitaire.rules import Card, parse_move
from solvitaire.solving.explorer import Plan
from solvitaire.ui.interactive.notebook import Notebook

ENDING = """
    game: tripeaks
    1: Ah 2h 3c
    2: -- -- -- -- Kd --
    3: -- -- -- -- -- -- -- -- --
    4: -- -- -- -- -- -- -- -- -- --
    stock: ?? ?? ??
    waste: 5s
"""


def play(notebook, *moves):
    notebook.follow(Plan(moves=tuple(map(parse_move, moves))))


def stock(notebook):
    return " ".join(map(str, notebook.history.seen.stock))


@pytest.fixture
def notebook():
    notebook = Notebook(parse_deal(ENDING))
    for card in "8d", "Qd":
        play(notebook, "draw")
        notebook.name([Card.parse(card)])
    play(notebook, "take Kd")
    return notebook


def test_an_old_slip_is_put_right_and_the_moves_stand(notebook):
    notebook.correct(Card.parse("8d"), Card.parse("8h"))
    assert (stock(notebook), len(notebook.history.moves)) == ("8h Qd ??", 3)


def test_moves_that_rested_on_a_slip_are_dropped(notebook):
    notebook.correct(Card.parse("Qd"), Card.parse("9d"))
    assert (stock(notebook), len(notebook.history.moves)) == ("8d 9d ??", 2)


def test_two_cards_named_the_wrong_way_round_swap(notebook):
    notebook.correct(Card.parse("8d"), Card.parse("Qd"))
    assert stock(notebook) == "Qd 8d ??"


def test_a_card_that_was_never_named_cannot_be_put_right(notebook):
    with pytest.raises(ValueError, match="7c has not been named"):
        notebook.correct(Card.parse("7c"), Card.parse("7s"))
    assert stock(notebook) == "8d Qd ??"
