import csv
import subprocess
import sys
from collections import defaultdict
from hashlib import sha256
from itertools import islice
from statistics import mean

import pytest
from click.testing import CliRunner

from solvitaire import Limits, Variant, Verdict, format_deal, parse_deal, read_deals, shuffled, solve
from solvitaire.cli import main
from solvitaire.grades import GRADED_VARIANTS, Grade, grade_of, graded, numbers
from solvitaire.grades.casual_player import ease
from tests.tables import CORPORA


def test_the_measure_never_changes():
    assert {variant.value: ease(shuffled(variant, 1)) for variant in GRADED_VARIANTS} == {
        "klondike1": 755,
        "klondike3": 115,
        "spider1": 537,
        "spider2": 491,
        "spider4": 181,
        "freecell": 97,
        "pyramid": 866,
        "tripeaks": 976,
    }


def test_the_lists_only_grow():
    first = [numbers(variant, grade)[:100] for variant in GRADED_VARIANTS for grade in Grade]
    assert sha256(repr(first).encode()).hexdigest()[:16] == "82cd52a505b703cd"


@pytest.mark.parametrize("variant", GRADED_VARIANTS)
@pytest.mark.parametrize("grade", Grade)
def test_listed_deals_have_their_grade(variant, grade):
    listed = numbers(variant, grade)
    assert list(listed) == sorted(set(listed))
    assert [grade_of(graded(variant, grade, place)) for place in (1, len(listed))] == [grade, grade]


def test_unwinnable_deals_are_left_out():
    listed = sorted(number for grade in Grade for number in numbers(Variant.PYRAMID, grade))
    deals = {number: shuffled(Variant.PYRAMID, number) for number in range(1, 21)}
    won = [n for n, deal in deals.items() if solve(deal, Limits(memory=200 << 20)).verdict is Verdict.SOLVED]
    assert len(won) < len(deals)
    assert won == [number for number in listed if number in deals]


@pytest.mark.parametrize("variant", [Variant.KLONDIKE3, Variant.SPIDER2, Variant.FREECELL, Variant.PYRAMID])
def test_harder_deals_take_other_solvers_more_moves(variant):
    with (CORPORA / f"{variant.value}.tsv").open() as table:
        best = {row["name"]: row["best_moves"] for row in csv.DictReader(table, delimiter="\t")}
    lengths = defaultdict(list)
    for deal in islice((d for d in read_deals(CORPORA / f"{variant.value}.cards") if best[d.name]), 40):
        lengths[grade_of(deal)].append(int(best[deal.name]))
    assert mean(lengths[Grade.EASY]) + 2 < mean(lengths[Grade.HARD])


def deal(*arguments):
    return CliRunner().invoke(main, ["deal", *arguments])


@pytest.mark.parametrize("game", [["klondike3"], ["klondike 3"], ["klondike", "3"]])
def test_the_command_draws_a_deal_of_the_grade(game):
    dealt = parse_deal(deal(*game, "--difficulty", "Hard").stdout)
    assert int(dealt.name.removeprefix("klondike3-")) in numbers(Variant.KLONDIKE3, Grade.HARD)


def test_the_command_counts_within_the_grade():
    wanted = [format_deal(graded(Variant.PYRAMID, Grade.EASY, place)) for place in (1, 2)]
    assert deal("pyramid", "1-2", "--difficulty", "easy").stdout == "---\n".join(wanted)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pyramid 0-3 --difficulty easy", "numbered from 1 to"),
        ("pyramid 1-99999 --difficulty easy", "numbered from 1 to"),
        ("pyramid --difficulty expert", "'easy', 'moderate', 'hard'"),
        ("klondike --difficulty easy", "which klondike"),
        ("pyramid", "--difficulty"),
    ],
)
def test_the_command_refuses(arguments, cause):
    done = deal(*arguments.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_dealing_does_not_wait_for_the_engine():
    script = (
        "import sys; from solvitaire.cli import main;"
        "main(['deal', 'spider4', '--difficulty', 'hard'], standalone_mode=False);"
        "sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
