"""Small positions and random games for the tests of the rules and the files."""

from dataclasses import replace
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st

from solvitaire.formats.cards import parse_deal
from solvitaire.rules import UNKNOWN, Goal, InvalidDeal, Variant, parse_move, replay, start
from solvitaire.rules.card_counts import deduced
from solvitaire.rules.dealing import shuffled

CORPORA = Path(__file__).parents[1] / "corpora"

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

KLONDIKE_OPENING = """\
game: klondike 3
1: 5d
2: 9d | 5c
3: 2h 3d | 6s
4: Jh 7d 6h | Qh
5: 8s 7c Ks Qd | Jd
6: Qc 9h 10d Ad Js | 8h
7: As 5s 3s 2d 3c 9s | 10h
stock: 6c Kh 7h 7s 8c Qs 3h 2s 4d Ac 5h 6d 2c Kc 4c Kd Ah Jc 10c 4h 10s 8d 4s 9c
"""
KLONDIKE = """\
game: klondike 1
1: Kc
2: Qs | Qh
3: Kh
4:
5:
6:
7:
stock: Kd Qc
waste: Ks
foundation: Jc Qd Jh Js
score: 100
"""
FREECELL = """\
game: freecell
1: Ks Qh Js 10h
2: Kc
3: Kh Qs Jh
4: Qc
5: Kd
6: Qd
7: Jd
8: Jc
foundation: 10c 10d 9h 9s
cells: 10s
"""
SPIDER = """\
game: spider 2
1: Ah | Ks Qs Js 10s 9s 8s 7s 6s 5s 4s 3s 2s
2: As
3: Kh Qh Jh 10h 9h 8h 7h 6h 5h 4h 3h 2h
4:
5:
6:
7:
8:
9:
10:
"""
PYRAMID = """\
game: pyramid
1: Kh
2: 6h 7d
3: -- -- As
4: -- -- -- --
5: -- -- -- -- --
6: -- -- -- -- -- --
7: -- -- -- -- -- -- --
stock: Ac Qd Qc
"""
TRIPEAKS = """\
game: tripeaks
1: Ah 2h 9c
2: -- -- -- -- Kd --
3: -- -- -- -- -- -- -- -- --
4: -- -- -- -- -- -- -- -- -- --
stock: 8d
waste: Qs
"""

GOALS = [
    "clear",
    "2 aces",
    "1 two and clear",
    "As",
    "1 suit",
    "score 40",
    "best score",
    "most kings and clear",
]


def moves(text):
    return tuple(parse_move(move.strip()) for move in text.split(",") if move.strip())


def after(cards, played="", **overrides):
    """The position after some moves, which commas separate."""
    deal = parse_deal(
        cards, overrides={key.replace("_", " "): str(value) for key, value in overrides.items()}
    )
    return replay(deal, moves(played))


@st.composite
def deals(draw, variants=tuple(Variant)):
    """Positions from the middle of random games, some with a challenge and some with unseen cards."""
    chance = draw(st.randoms(use_true_random=True))
    position = start(shuffled(draw(st.sampled_from(variants)), draw(st.integers(1, 10_000))))
    for _ in range(draw(st.sampled_from([0, 5, 40]))):
        if legal := position.legal_moves():
            position.play(chance.choice(legal))
    deal = replace(position.as_deal(), max_moves=draw(st.none() | st.integers(0, 200)))
    try:
        deal = replace(deal, goal=Goal.parse(draw(st.sampled_from(GOALS))))
    except InvalidDeal as error:
        assert "no meaning" in str(error)
    share = draw(st.sampled_from([0, 0.03, 0.5]))

    def hide(pile):
        return tuple(UNKNOWN if card and chance.random() < share else card for card in pile)

    columns, rows = tuple(map(hide, deal.columns)), tuple(map(hide, deal.rows))
    return deduced(replace(deal, columns=columns, rows=rows, stock=hide(deal.stock)))


def long_columns_spread(deal):
    """A Spider opening as some programs deal it, with columns 1, 4, 7 and 10 the long ones."""
    order = (0, 4, 5, 1, 6, 7, 2, 8, 9, 3)
    return replace(
        deal, **{key: tuple(getattr(deal, key)[each] for each in order) for key in ("columns", "face_down")}
    )
