"""`solve --interactive`, with a player who reads its words and has real cards."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from solvitaire import Variant, format_deal, read_deal
from solvitaire.cli import main
from solvitaire.formats.ranks_only import rank_name, read_in_ranks
from solvitaire.grades import Grade, graded
from solvitaire.rules import UNKNOWN, Goal, parse_move
from solvitaire.solving.explorer import SimulatedTable
from solvitaire.solving.explorer.known_cards import cards_of
from tests.formats.test_ranks_only import without_suits
from tests.shell import PATIENCE, invoke

FILE = Path("mine.cards")


class Player:
    """`says` maps a question's number to the lines to type first; `{}` in one stands for the true answer."""

    def __init__(self, deal, capsys, says=None, *, in_ranks=False):
        self.in_ranks = in_ranks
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
            elif step := re.match(r" *(\d+)(?:-(\d+))?\. (.*)", line):
                assert self.made + 1 == int(step[1])
                move = re.split(r",| onto| into| \d+ times| \[| \(auto", step[3].replace(", card", " card"))[
                    0
                ]
                while self.made < int(step[2] or step[1]):
                    self.table.play(self.understood(move))
                    self.made += 1

    def understood(self, text):
        return read_in_ranks(self.table._positions[-1], text) if self.in_ranks else parse_move(text)

    def go_back(self, made):
        while self.made > made:
            self.table.undo()
            self.made -= 1

    def turned_up(self, question):
        cards = self.laid_out(question, observed := self.table.look()) or self.new_cards(question, observed)
        return list(map(rank_name if self.in_ranks else str, cards))

    def laid_out(self, question, observed):
        if question.startswith("The columns"):
            return [column[-1] for column in observed.columns]
        if not (row := re.match(r"Row (\d+)", question)):
            return None
        number = int(row[1]) - 1
        return observed.rows[number] if observed.rows else [c[number] for c in observed.columns if c[number:]]

    def new_cards(self, question, observed):
        count = int(number[1]) if (number := re.match(r"Which (\d+)", question)) else 1
        columns = [int(number) - 1 for number in re.findall(r"column (\d+)", question)]
        if "from column" in question:
            columns = range(columns[0], columns[1] + 1)
        cards = [observed.columns[column][-1] for column in columns]
        places = re.findall(r"place (\d+) of row (\d+)", question)
        cards += [observed.rows[int(row) - 1][int(place) - 1] for place, row in places]
        cards += observed.stock[:1] if "the stock" in question else ()
        cards += observed.waste[-count:] if "the waste" in question else ()
        return cards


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


@pytest.fixture
def from_nothing(capsys, monkeypatch):
    def play(deal, goal, says=None, *, in_ranks=False):
        player = Player(deal, capsys, says, in_ranks=in_ranks)
        monkeypatch.setattr("builtins.input", player)
        flags = "--interactive", "--jobs", "1", "--memory", "300M", "--time-limit", str(PATIENCE)
        player.status = main(
            ["solve", *flags, "--game", str(deal.variant), "--goal", goal], standalone_mode=False
        )
        player.obey()
        player.file = re.search(r"saved in (.*)", player.heard)[1]
        return player

    return play


def series(variant, goal):
    first, *later = (graded(variant, Grade.EASY, place) for place in (1, 2, 3))
    return replace(first, goal=Goal.parse(goal), deals=2, later_boards=tuple(deal.board for deal in later))


def assert_verified(player, file):
    assert (player.status, player.table.goal_met) == (0, True)
    assert invoke("verify", file, player.heard.rpartition("Saved in ")[2].strip()).exit_code == 0


def assert_won(player):
    assert_verified(player, FILE)
    saved = zip(cards_of(read_deal(FILE)), cards_of(player.deal), strict=True)
    assert all(card in (real, UNKNOWN) for card, real in saved)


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


@pytest.mark.parametrize("arguments", [[], ["-"], ["a", "b"], ["a", "--json"], ["nowhere"], ["."]])
def test_refuses_what_it_cannot_write_into(arguments):
    done = invoke("solve", "--interactive", *arguments)
    assert done.exit_code == 2
    assert "Error" in done.stderr


@pytest.mark.parametrize("variant", [Variant.KLONDIKE3, Variant.SPIDER1, Variant.FREECELL])
def test_starts_from_nothing(from_nothing, variant):
    player = from_nothing(replace(graded(variant, Grade.EASY, 1), goal=Goal.parse("1 ace")), "Clear 1 Ace")
    assert_verified(player, player.file)
    assert "Sorry" not in player.heard


@pytest.mark.parametrize("in_ranks", [False, True])
@pytest.mark.parametrize("variant", [Variant.PYRAMID, Variant.TRIPEAKS])
def test_goes_through_a_series_from_nothing(from_nothing, variant, in_ranks):
    player = from_nothing(series(variant, "2 boards"), "Clear 2 boards in 2 deals", in_ranks=in_ranks)
    assert_verified(player, player.file)
    assert "Now board 2, 1 of 2 boards, 2 deals left" in player.heard and "Sorry" not in player.heard
    assert read_deal(player.file).ranks_only == in_ranks
    assert bool(re.search(r"\b[2-9AJQK][cdhs]\b", player.heard.partition("you have named")[2])) != in_ranks


def test_checks_each_rank_against_the_pack_and_corrects_one_by_its_place(from_nothing):
    lines = ["", "7 7 7 7 7", "7 7 7 8", "fix 7 9", "fix 7 9 2", "quit"]
    says = {0: [lambda _, line=line: line for line in lines]}
    player = from_nothing(series(Variant.TRIPEAKS, "2 boards"), "Clear 2 boards in 3:15", says, in_ranks=True)
    assert "every 7 has been seen already" in player.heard and "2 for place 2 of row 4" in player.heard
    assert "4: 7 9 7 8 ?? " in Path(player.file).read_text()
    assert read_deal(player.file).clock == 195


def test_swaps_two_ranks_when_every_card_of_the_right_one_is_named(from_nothing):
    lines = ["7 8 8 8 8", "fix 7 8", "fix 7 8 1 3", "quit"]
    says = {0: [lambda _, line=line: line for line in lines]}
    player = from_nothing(series(Variant.TRIPEAKS, "2 boards"), "2 boards in 2 deals", says, in_ranks=True)
    assert "which of them is the 7? Add 1 for place 2 of row 4" in player.heard
    assert "4: 8 8 8 7 8 ?? " in Path(player.file).read_text()


def test_asks_for_the_deals_that_a_score_does_not_name(from_nothing):
    says = {0: [lambda _, line=line: line for line in ("many", "3", "7", "quit")]}
    player = from_nothing(series(Variant.TRIPEAKS, "score 2400"), "Earn a score of 2,400", says)
    assert read_deal(player.file).deals == 3


def test_quitting_on_a_later_board_leaves_a_file_to_go_on_from(from_nothing):
    class AtTheSecondBoard(dict):
        def get(self, _):
            return (
                [lambda _: "quit"]
                if "board: 2\n" in "".join(map(Path.read_text, Path().glob("*.cards")))
                else []
            )

    player = from_nothing(series(Variant.TRIPEAKS, "2 boards"), "2 boards in 2 deals", AtTheSecondBoard(x=0))
    rest = read_deal(player.heard.split()[-1])
    assert (str(rest.goal), rest.deals, rest.score > 0) == ("1 board", 2, True)
    assert rest.rows[-1] == player.deal.later_boards[0].rows[-1]


def test_a_file_in_ranks_stays_in_ranks(capsys, monkeypatch):
    player = Player(graded(Variant.TRIPEAKS, Grade.EASY, 1), capsys, in_ranks=True)
    FILE.write_text(without_suits(player.table.look()))
    monkeypatch.setattr("builtins.input", player)
    player.status = main(["solve", str(FILE), "--interactive", "--jobs", "1"], standalone_mode=False)
    player.obey()
    assert_verified(player, FILE)
    assert read_deal(FILE).ranks_only
