import pytest

from solvitaire import parse_deal
from solvitaire.rules import Card, parse_move
from solvitaire.solving.explorer import Plan
from solvitaire.solving.explorer.named_cards import NamedCards

ENDING = """
    game: tripeaks
    1: Ah 2h 3c
    2: -- -- -- -- Kd --
    3: -- -- -- -- -- -- -- -- --
    4: -- -- -- -- -- -- -- -- -- --
    stock: ?? ?? ??
    waste: 5s
"""


def play(named, *moves):
    named.follow(Plan(moves=tuple(map(parse_move, moves))))


def stock(named):
    return " ".join(map(str, named.history.seen.stock))


@pytest.fixture
def named():
    named = NamedCards(parse_deal(ENDING))
    for card in "8d", "Qd":
        play(named, "draw")
        named.name([Card.parse(card)])
    play(named, "take Kd")
    return named


def test_an_old_slip_is_put_right_and_the_moves_stand(named):
    named.correct(Card.parse("8d"), Card.parse("8h"))
    assert (stock(named), len(named.history.moves)) == ("8h Qd ??", 3)


def test_moves_that_rested_on_a_slip_are_dropped(named):
    named.correct(Card.parse("Qd"), Card.parse("9d"))
    assert (stock(named), len(named.history.moves)) == ("8d 9d ??", 2)


def test_two_cards_named_the_wrong_way_round_swap(named):
    named.correct(Card.parse("8d"), Card.parse("Qd"))
    assert stock(named) == "Qd 8d ??"


def test_a_card_that_was_never_named_cannot_be_put_right(named):
    with pytest.raises(ValueError, match="7c has not been named"):
        named.correct(Card.parse("7c"), Card.parse("7s"))
    assert stock(named) == "8d Qd ??"
