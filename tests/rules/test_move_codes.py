import random

import pytest

from solvitaire import Variant, shuffled
from solvitaire.rules import parse_move, start
from solvitaire.rules.move_codes import format_moves, pack_line, unpack_line

STORED = {
    "9h 3>5": "2609",
    "Ks 10>f": "b727",
    "Ac w>1": "0434",
    "2d c>8": "c93d",
    "remove Ks": "3740",
    "remove 6h 7d": "5a47",
    "take 5h": "1680",
    "draw": "00c0",
    "recycle": "01c0",
    "deal": "02c0",
}


@pytest.mark.parametrize(("move", "code"), STORED.items())
def test_the_codes_that_results_files_hold_never_change(move, code):
    assert pack_line([parse_move(move)]).hex() == code
    assert format_moves(bytes.fromhex(code)) == [move]


@pytest.mark.parametrize("variant", Variant)
def test_every_legal_move_comes_back_from_its_code(variant):
    position, dice = start(shuffled(variant, 1)), random.Random(1)
    while position.moves_made < 60 and (moves := tuple(position.legal_moves())):
        assert unpack_line(pack_line(moves)) == moves
        position.play(dice.choice(moves))
    assert position.moves_made > 3


@pytest.mark.parametrize("line", [b"\xff\xff", b"\x01\x00", b"\x00"])
def test_bytes_that_are_no_line_are_refused(line):
    with pytest.raises(ValueError):
        unpack_line(line)
