"""`solve --interactive`, with a player who reads its words and has real cards."""

import re
from pathlib import Path

import pytest

from solvitaire import Variant, format_deal, read_deal
from solvitaire.cli import main
from solvitaire.grades import Grade, graded
from solvitaire.rules import UNKNOWN, parse_move
from solvitaire.solving.explorer import SimulatedTable
from solvitaire.solving.explorer.known_cards import cards_of
from tests.formats.peer_files import TRIPEAKS as TRIPEAKS_LIST
from tests.shell import PATIENCE, invoke

FILE = Path("mine.cards")


class Player:
    """`says` maps a question's number to the lines to type first; `{}` in one stands for the true answer."""

    def __init__(self, deal, capsys, says=None):
        self.deal, self.table = deal, SimulatedTable(deal)
        self.capsys, self.says, self.heard = capsys, says or {}, ""
        self.made = self.answers = 0

    def __call__(self, question):
        self.obey()
        if lines := self.says.get(self.answers):
            return lines.pop(0)(self.turned_up(question))
        self.answers += 1
        return " ".join(self.turned_up(question))

    def obey(self):
        text = self.capsys.readouterr().out
        self.heard += text
        for line in text.splitlines():
            if line.startswith("Restart"):
                self.table.restart()
                self.made = 0
            elif undo := re.match(r"Undo (\d+) move", line):
                self.go_back(self.made - int(undo[1]))
            elif back := re.match(r"Put the table back as it was (?:after move (\d+)|at the start)", line):
                self.go_back(int(back[1] or 0))
            elif move := re.match(r" *(\d+)\. (.*)", line):
                self.table.play(parse_move(move[2]))
                self.made += 1
                assert self.made == int(move[1])

    def go_back(self, made):
        while self.made > made:
            self.table.undo()
            self.made -= 1

    def turned_up(self, question):
        observed = self.table.look()
        count = int(number[1]) if (number := re.match(r"Which (\d+)", question)) else 1
        columns = [int(number) - 1 for number in re.findall(r"column (\d+)", question)]
        if "from column" in question:
            columns = range(columns[0], columns[1] + 1)
        cards = [observed.columns[column][-1] for column in columns]
        places = re.findall(r"place (\d+) of row (\d+)", question)
        cards += [observed.rows[int(row) - 1][int(place) - 1] for place, row in places]
        cards += observed.stock[:1] if "the stock" in question else ()
        cards += observed.waste[-count:] if "the waste" in question else ()
        return list(map(str, cards))


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SOLVITAIRE_BROKER", raising=False)


@pytest.fixture
def play(capsys, monkeypatch):
    def play(variant, says=None, *, options=(), title=""):
        player = Player(graded(variant, Grade.EASY, 1), capsys, says)
        FILE.write_text(title + format_deal(player.table.look()))
        monkeypatch.setattr("builtins.input", player)
        flags = "--interactive", "--jobs", "1", "--memory", "300M", "--time-limit", str(PATIENCE), *options
        player.status = main(["solve", str(FILE), *flags], standalone_mode=False)
        player.obey()
        return player

    return play


def assert_won(player):
    assert player.status == 0
    assert player.table.goal_met
    saved = zip(cards_of(read_deal(FILE)), cards_of(player.deal), strict=True)
    assert all(card in (real, UNKNOWN) for card, real in saved)
    solution = player.heard.rpartition("Saved in ")[2].strip()
    assert invoke("verify", FILE, solution).exit_code == 0


@pytest.mark.parametrize("variant", [Variant.KLONDIKE3, Variant.SPIDER1, Variant.PYRAMID, Variant.TRIPEAKS])
def test_a_player_who_does_as_told_wins(play, variant):
    player = play(variant)
    assert_won(player)
    assert "Sorry" not in player.heard


def test_the_searches_can_run_on_workers(play, lab):
    lab.start_worker()
    assert_won(play(Variant.TRIPEAKS, options=("--broker", lab.url)))
    assert any(Path(lab.folder, "games").rglob("solution_*"))


def test_an_impossible_goal_asks_for_no_card():
    FILE.write_text(format_deal(SimulatedTable(graded(Variant.PYRAMID, Grade.EASY, 1)).look()))
    done = invoke("solve", FILE, "--interactive", "--goal", "9 kings")
    assert done.exit_code == 0
    assert "unsolvable: the goal is 9 kings, and at most 4 can be cleared" in done.stdout
    assert "Which" not in done.stdout


def another_card(_):
    """The last of the stock, which is not seen for a long time."""
    return str(graded(Variant.TRIPEAKS, Grade.EASY, 1).stock[-1])


def test_a_slip_is_taken_back(play):
    player = play(Variant.TRIPEAKS, {0: [another_card, lambda _: "back"]})
    assert "Put the table back" in player.heard
    assert_won(player)


def test_bad_answers_are_explained_and_asked_again(play):
    seen = str(graded(Variant.TRIPEAKS, Grade.EASY, 1).waste[0])
    lines = ["back", "7x", seen, "??", "Ah 2h 3h 4h 5h", "fix 7h", "x" * 1_000_000, "help", "show"]
    player = play(Variant.TRIPEAKS, {0: [lambda _, line=line: line for line in lines]})
    assert player.heard.count("Sorry: ") == 7
    assert f"{seen} has been seen already" in player.heard
    assert_won(player)


def test_quitting_keeps_the_cards_named_and_the_users_own_file(play):
    player = play(Variant.TRIPEAKS, {3: [lambda _: "quit"]}, title="# Tuesday's\n")
    assert player.status == 1
    first = Path("mine.cards.orig")
    assert first.read_text().startswith("# Tuesday's\n")
    assert cards_of(read_deal(FILE)).count(UNKNOWN) <= cards_of(read_deal(first)).count(UNKNOWN) - 3


@pytest.mark.parametrize("arguments", [["-"], ["a", "b"], ["a", "--json"], ["nowhere"], ["."]])
def test_refuses_what_it_cannot_write_into(arguments):
    done = invoke("solve", "--interactive", *arguments)
    assert done.exit_code == 2
    assert "Error" in done.stderr


def test_refuses_a_deal_whose_suits_were_made_up(tmp_path):
    (tmp_path / "ranks").write_text("game: tripeaks\n" + "".join(c for c in TRIPEAKS_LIST if c not in "cdhs"))
    done = invoke("solve", "--interactive", tmp_path / "ranks")
    assert (done.exit_code, "needs the cards' suits" in done.stderr) == (2, True)
