"""Feeds damaged files to every reader: `make fuzz`, or `python -m tests.formats.fuzz SECONDS SEED`.

Any bytes must give a deal or a BadFile, and soon.
"""

import faulthandler
import random
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from solvitaire.formats.cards import format_deal, parse_deal, read_deals
from solvitaire.formats.solutions import read_solution
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, IllegalMove, Variant, replay, start
from solvitaire.settings import BadSettings, load_settings
from tests import tables
from tests.formats.peer_files import FILES, MID_GAME, TRIPEAKS

HANG_SECONDS = 10
FREECELL = parse_deal(tables.FREECELL)

SAMPLES = [
    *(text.encode() for text, _, _ in FILES.values()),
    *(path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("compatibility/*/games/*/*"))),
    tables.KLONDIKE_OPENING.encode(),
    tables.FREECELL.encode(),
    MID_GAME.encode(),
    re.sub("[cdhs ]", "", TRIPEAKS).encode(),
    b"".join(b"Play%d: |XX 9S..2S\n" % number for number in range(10)) + b"Deal0:\nOff: KS",
    b"1010711,11112,2020204,1011207,",
    b"Move a card from stack 7 to freecell 1\nMove 2 cards from stack 2 to stack 4\n",
    b'{"format": 1, "playback_delay": 0.5, "gdi": true}',
]
SIGNS = '?? -- --- | : # , < > [ ] { } " \\ - 0 1 10 ² ٣ ♥ İ \\ud800 1e999 null'
PIECES = [
    *SIGNS.encode().split(),
    *(b"\n", b"\r", b" ", b"\0", b"\xff", b"9" * 5000, b"\ngoal: ", b"\nTalon:", b"\nGame 1\n", b"\nFC:"),
]


def damaged(chance):
    data = chance.choice(SAMPLES)
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        at = chance.randrange(len(data) + 1)
        other = chance.choice(SAMPLES)
        piece = chance.choice(
            [
                b"",
                chance.choice(PIECES),
                chance.choice(PIECES),
                chance.randbytes(1),
                chance.choice(other.splitlines(keepends=True)),
                other[chance.randrange(len(other)) :][:3],
            ]
        )
        repeats = chance.choice([1] * 30 + [2, 100, 3000])
        data = data[:at] + (piece * repeats)[:200_000] + data[at + chance.choice([0, 0, 1, 2, 3, 30, 300]) :]
    return data


def read_every_way(path, game):
    for item in read_deals(path, overrides={"game": game.value} if game else {}):
        if isinstance(item, Deal):
            assert parse_deal(format_deal(item)) == item
            start(item).legal_moves()
        else:
            assert str(item).encode(errors="strict")
    with suppress(BadFile, IllegalMove):
        replay(FREECELL, read_solution(path, FREECELL).moves)
    with suppress(BadFile):
        read_solution(path).result()
    with suppress(BadSettings):
        load_settings(path)


def main(seconds=60.0, seed=0):
    chance, end = random.Random(seed), time.monotonic() + seconds
    path = Path(tempfile.mkdtemp(prefix="solvitaire-fuzz-"), "input")
    print(f"If this fails or hangs, the input is in {path}", flush=True)
    count = slowest = 0
    while (began := time.monotonic()) < end:
        path.write_bytes(damaged(chance))
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        read_every_way(path, chance.choice([None] * 8 + list(Variant)))
        count, slowest = count + 1, max(slowest, time.monotonic() - began)
    path.unlink()
    path.parent.rmdir()
    print(f"{count:,} inputs, no failure; the slowest took {slowest:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
