import re

import pytest

from solvitaire import Variant, parse_deal, shuffled
from tests.shell import invoke
from tests.tables import CORPORA


def test_freecell_numbers_are_microsofts():
    corpus = (CORPORA / "freecell.cards").read_text().split("---\n")
    printed = invoke("deal", "freecell", "1-1000").stdout.split("---\n")
    assert list(map(parse_deal, printed)) == list(map(parse_deal, corpus))


@pytest.mark.parametrize("game", [["spider2"], ["Spider 2"], ["spider", "2"]])
def test_a_game_may_be_spelt_any_way(game):
    assert parse_deal(invoke("deal", *game, 7).stdout) == shuffled(Variant.SPIDER2, 7)


def test_numbers_come_in_lists_and_ranges():
    printed = invoke("deal", "pyramid", "9,3-4", "7 - 8,", "#100", 200).stdout
    assert list(map(int, re.findall(r"name: pyramid-(\d+)", printed))) == [9, 3, 4, 7, 8, 100, 200]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("klondike 7", "which klondike?"),
        ("golf 1", "unknown game"),
        ("freecell 5-1", "runs backwards"),
        ("freecell 1-32,000", "one number or two?"),
        ("freecell ten", "not a number"),
        ("freecell 1 8589934592", "end at 8589934591"),
    ],
)
def test_bad_arguments_print_no_deal(arguments, cause):
    done = invoke("deal", *arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
