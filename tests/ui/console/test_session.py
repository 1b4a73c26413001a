from pathlib import Path

import pytest

from solvitaire import Limits, Variant, format_deal, parse_deal, shuffled
from solvitaire.grades import Grade, grade_of, graded
from solvitaire.solving.explorer import SimulatedTable
from solvitaire.store import open_store
from solvitaire.ui.console.pipe_io import PipeIO
from solvitaire.ui.console.searches import Searches
from solvitaire.ui.console.session import Session
from solvitaire.ui.console.trace import Trace
from tests.shell import PATIENCE

DEAL = shuffled(Variant.TRIPEAKS, 3)


@pytest.fixture
def open_console(capsys):
    def open_console(node=None):
        limits = Limits(time_limit=PATIENCE, memory=200 << 20)
        session = Session(Searches(limits, open_store(Path("games")), PipeIO(), Trace()), node)

        def say(*commands):
            """The answer to the last command. The others must succeed."""
            answer = "ok"
            for command in commands:
                assert answer.splitlines()[-1].startswith("ok"), answer
                session.execute(command)
                answer = capsys.readouterr().out.rstrip("\n")
            return answer

        return say

    return open_console


@pytest.fixture
def say(open_console):
    say = open_console()
    say("version tripeaks", "difficulty seed 3", "deal")
    return say


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("slove", "did you mean 'solve'?"),
        ("solve now", "usage: solve"),
        ("version", "usage: version"),
        ("version klondike", "klondike 1 or klondike 3"),
        ("difficulty seed -1", "usage: difficulty"),
        ("mode msft", 'needs the "capture" extra'),
        ("goal 2 suits", "no meaning in tripeaks"),
        ("redeals 2", "no redeals"),
        ("maxmoves many", "number"),
        ("step", "say 'solve' first"),
        ("step 0", "not a number of moves"),
        ("list", "say 'solve' first"),
        ("back", "no move has been made"),
        ("move sideways", "not a move"),
        ("move take 2s", "2s"),
        ("readcards nowhere.cards", "nowhere.cards"),
        ("readcards .", "."),
        ("readsolution nowhere", "nowhere"),
        ("cards /", "cannot write"),
        ("tracelevel 10", "usage: tracelevel"),
    ],
)
def test_a_bad_command_gets_one_line_and_changes_nothing(say, command, cause):
    before = say("show all"), say("cards")
    [answer] = say(command).splitlines()
    assert answer.startswith("error: ")
    assert cause in answer
    assert (say("show all"), say("cards")) == before


@pytest.mark.parametrize("grade", Grade)
def test_deals_by_difficulty(say, grade):
    cards = say("version pyramid", f"difficulty {grade}", "deal", "cards").removesuffix("ok")
    assert grade_of(parse_deal(cards)) is grade


def test_show_hides_face_down_cards_unless_asked(say):
    peak = str(DEAL.rows[0][0])
    assert peak not in say("show")
    assert peak in say("show all")


def test_moves_taken_back_are_played_again(say):
    opening = say("solve", "show")
    stepped = say("step 4")
    assert say("back 99", "show") == opening
    assert say("step 4") == stepped


def test_solves_on_from_the_players_own_move(say):
    assert "after the 1 move made" in say("solve", "move draw", "solve")
    assert say("list").startswith("  1. draw\n")
    assert say("run").endswith("won")
    assert say("step") == "error: the game is over"


def test_a_saved_game_is_loaded_and_played_without_a_search(say, open_console):
    listed = say("solve", "cards my game.cards", 'list "my game.txt"', "list")
    again = open_console()
    assert again("readcards my game.cards", "readsolution my game.txt", "list") == listed
    assert again("run").endswith("won")
    again("version tripeaks", "difficulty seed 4", "deal")
    assert again("readsolution my game.txt").startswith("error")


def test_a_solution_never_replaces_a_card_file(say):
    assert "would be lost" in say("cards mine", "solve", "list mine")
    assert Path("mine").read_text() == format_deal(DEAL)
    assert say("list other", "list other") == "ok: wrote other"


def test_a_file_without_its_game_takes_the_version(open_console):
    Path("bare").write_text(format_deal(shuffled(Variant.KLONDIKE1, 1)).replace("game: klondike 1\n", ""))
    say = open_console()
    assert "say which" in say("readcards bare")
    assert "(klondike 3)" in say("version klondike 3", "readcards bare")


def test_a_goal_lasts_until_reset(say):
    assert say("goal 2 kings", "solve", "run").endswith("goal met")
    assert say("deal").endswith("goal 2 kings")
    assert "no game" in say("reset", "solve")
    assert say("deal").endswith("goal clear")


def test_the_games_wording_makes_a_series_that_ends_with_its_goal(say):
    assert say("goal Clear 2 boards in 2 deals", "move deal").endswith(
        "board 2, 0 of 2 boards, the last deal"
    )
    assert say("solve", "run").endswith("goal met")
    assert "deals" not in say("back 999", "goal clear", "cards")


def test_a_series_from_a_file_goes_on_with_another_board(say):
    say("cards one", "difficulty seed 4", "deal", "cards two", "readcards one")
    assert "not a series" in say("readboard two")
    assert "'readboard' adds them" in say("goal 2 boards", "solve", "run")
    assert say("readboard two") == "ok: 2 boards listed"
    assert say("solve", "run").endswith("goal met")


def test_a_limit_on_moves_is_kept(say):
    assert "unsolvable" in say("maxmoves 20", "solve")
    assert say("maxmoves none", "solve").startswith("ok: solved")


def test_the_trace_grows_with_its_level(say):
    log = Path("trace/console.log")
    assert not log.exists()
    say("tracelevel 3", "solve", "step")
    assert "commands: solve" in log.read_text()
    assert "moves:" not in log.read_text()
    say("tracelevel 9", "step")
    assert "moves:   2. " in log.read_text()
    assert "game: tripeaks" in log.read_text()


def test_mode_msft_plays_at_the_nodes_table(open_console):
    table = SimulatedTable(graded(Variant.TRIPEAKS, Grade.HARD, 1))
    say = open_console(lambda _: (table, table.look()))
    assert "deals its own cards" in say("mode msft", "deal")
    assert say("solve").startswith("ok: solved")
    assert not table.goal_met
    say("step 2")
    before = table.look()
    say("back 2", "step 2")
    assert table.look() == before
    assert say("run").endswith("won")
    assert table.goal_met


def test_a_rule_of_one_game_does_not_stand_in_the_way_of_another(say):
    assert say("version freecell", "deal", "freecells 2", "version pyramid", "deal").startswith("ok")
