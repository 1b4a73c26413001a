"""The shortening that nobody asks for: at a terminal, and under a clock."""

from contextlib import closing
from pathlib import Path

import pytest

from solvitaire import Limits, Variant, format_deal, parse_deal, shuffled, solve
from solvitaire.batch.chunks import ListChunk
from solvitaire.cluster.messages import Part
from solvitaire.formats.cards import split_file
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.shortening import with_shortening
from solvitaire.store import open_store
from solvitaire.store.one_deal import answer
from solvitaire.store.row import Row
from tests.shell import PATIENCE, Terminal, invoke, json_lines, started

DEAL = shuffled(Variant.TRIPEAKS, 3)
TIMED = "Solve the deck in 3:15 or less"
NUMBER = "--game", "tripeaks", "--numbers", "3"


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("plain").write_text(format_deal(DEAL))
    Path("timed").write_text(format_deal(DEAL) + f"goal: {TIMED}\n")


def limits_of_the_stored_line():
    [row] = open_store(Path("games")).find([Row.of(DEAL)])
    return row.limits


def solved(*arguments):
    [row] = json_lines(invoke("solve", *arguments, "--json", "--jobs", 1).stdout)
    return row


@pytest.mark.parametrize("timed", [["timed"], ["plain", "--goal", TIMED], [*NUMBER, "--goal", TIMED]])
def test_a_clock_shortens_a_stored_line_once(timed):
    first = solved("plain")
    assert limits_of_the_stored_line().improve == 0
    second = solved(*timed)
    assert "stored" not in second and len(second["moves"]) <= len(first["moves"])
    assert limits_of_the_stored_line().improve == 1
    assert solved(*timed)["stored"]


def test_a_clock_reaches_the_solver_a_row_and_a_worker():
    timed = parse_deal(Path("timed").read_text())
    limits = Limits(time_limit=PATIENCE, nodes=10**7)
    assert solve(timed, limits).nodes > solve(DEAL, limits).nodes
    assert Row.of(timed).deal().clock == Part.of(ListChunk([timed]), "run", 0).chunk().deal(0).clock == 195


def test_a_clock_reaches_every_deal_of_a_long_file():
    Path("many").write_text("---\n".join(format_deal(shuffled(Variant.TRIPEAKS, n)) for n in range(1, 20)))
    rows = ListChunk(list(split_file(Path("many"), {"goal": TIMED}))).load().items
    assert {row.clock for row in rows} == {195}


def test_a_clock_shortens_on_workers(lab):
    lab.start_worker()
    plain, timed = (solved(name, "--broker", lab.url) for name in ("plain", "timed"))
    assert timed["nodes"] > plain["nodes"]
    assert solved("timed", "--broker", lab.url)["stored"]


def test_a_line_that_cannot_be_shortened_is_tried_only_once():
    store, searches = open_store(Path("games")), []
    line = solve(DEAL).moves

    def search(deal, limits):
        searches.append(limits.improve)
        return Result(verdict=Verdict.SOLVED, moves=line)

    for limits in Limits(), Limits(), with_shortening(Limits()), with_shortening(Limits()):
        assert answer(DEAL, limits, store, search).length == len(line)
    assert searches == [0, 1]


def test_only_a_terminal_gets_it_and_only_unasked():
    def at_a_terminal(*flags):
        with (
            closing(Terminal()) as terminal,
            started("solve", "plain", *flags, stdout=terminal.device) as run,
        ):
            terminal.wait_for("Solved in")
            assert run.wait(PATIENCE) == 0
        return limits_of_the_stored_line().improve

    invoke("solve", "plain")
    assert (limits_of_the_stored_line().improve, at_a_terminal("--improve", 0), at_a_terminal()) == (0, 0, 1)
