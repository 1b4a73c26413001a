import random
from dataclasses import replace

import pytest

from solvitaire.rules import IllegalMove, Variant, replay, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goals import Goal
from solvitaire.rules.moves import DRAW, parse_move
from solvitaire.solving.autoplay import with_autoplay

GAME_181 = shuffled(Variant.FREECELL, 181)
OLD_TEXT = """
Ah 5>f, 7s 8>2, 2c 3>c, As 3>f, 10c 4>c, 2s 4>f, Qh 5>8, 3s 5>f, 8s 4>5, 8d 2>4, 9c 4>2, Js 6>8, Qs 4>6,
10h 7>8, 3c 7>c, 9h 5>7, 6s 5>4, Ad 5>f, 7d 4>7, 10c c>5, 9d 4>5, 8s 7>5, 10s 7>4, Ks 7>c, 4s 7>f,
5s 3>f, 6s 5>f, 6c 3>5, 3c c>3, 7s 2>f, 9s 7>8, 5c 1>7, 4d 3>7, 4c 1>c, 8c 1>4, 7c 1>2, 5d 1>5, Ac 1>f,
2c c>f, 2d 1>f, 3c 7>f, Kh 6>1, 3d 6>f, 4d 7>f, 4c c>f, 5c 7>f, Qc 3>6, 6d 3>2, Kc 8>3, 7h 8>4, 5d 5>f,
6d 2>f, 6h 8>2, Jc 8>7, 2h 8>f, 10d 2>7, Qd 2>8, 3h 2>f, 4h 2>f, 5h 2>f, 6c 5>f, 6h 7>f, 7d 5>f, 7h 4>f,
7c 7>f, 8c 4>f, 8s 5>f, 8d 7>f, 8h 2>f, 9d 5>f, 9h 4>f, 9c 7>f, 9s 3>f, 10c 5>f, 10s 4>f, 10d 7>f,
10h 3>f, Jc 7>f, Js 3>f, Qc 6>f, Qs 1>f, Kd 6>2, Jh 6>f, Jd 6>f, Qd 8>f, Qh 3>f, Kd 2>f, Kh 1>f, Kc 3>f,
Ks c>f
"""
OLD_LINE = tuple(parse_move(text.strip()) for text in OLD_TEXT.split(","))


def test_an_old_line_is_mended_and_gets_no_longer():
    strict = replace(GAME_181, autoplay=True)
    with pytest.raises(IllegalMove, match="autoplay"):
        replay(strict, OLD_LINE)
    mended = with_autoplay(GAME_181, OLD_LINE)
    assert replay(strict, mended).won
    assert len(mended) <= len(OLD_LINE)
    assert with_autoplay(GAME_181, mended) == mended


def test_random_play_stays_legal_and_loses_no_ground():
    dice, changed = random.Random(1), 0
    for made in range(30, len(OLD_LINE) - 10, 2):
        position = replay(GAME_181, OLD_LINE[:made])
        deal, line = position.as_deal(), []
        position = start(deal)
        while len(line) < 25 and (legal := position.legal_moves()):
            line.append(dice.choice(legal))
            position.play(line[-1])
        mended = with_autoplay(deal, line)
        end = replay(replace(deal, autoplay=True), mended)
        assert set(end.cleared) >= set(position.cleared)
        changed += mended != tuple(line)
    assert changed >= 10


def test_other_lines_are_left_alone():
    assert with_autoplay(replace(GAME_181, goal=Goal("most", rank=13)), OLD_LINE) == OLD_LINE
    assert with_autoplay(GAME_181, OLD_LINE[5:]) == OLD_LINE[5:]
    assert with_autoplay(shuffled(Variant.KLONDIKE3, 1), [DRAW]) == (DRAW,)
