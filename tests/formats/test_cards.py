import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvitaire.formats.cards import deal_id, format_deal, parse_deal, read_deal, read_deals, read_stream
from solvitaire.formats.text import BadFile
from solvitaire.rules import UNLIMITED, Deal, Goal, Variant
from tests.tables import CORPORA, FREECELL, KLONDIKE, PYRAMID, SPIDER, TRIPEAKS, after, deals, seeded
from tests.tables import KLONDIKE_OPENING as OPENING

ID = "dec922891e489995"
SUITS = str.maketrans("cdhs", "♣♦♥♠")


def in_values(change):
    """The opening with the cards of every line changed."""
    lines = [line.partition(": ") for line in OPENING.splitlines()]
    return "\n".join(f"{key}: {value if key == 'game' else change(value)}" for key, _, value in lines)


TYPED = {
    "upper case": OPENING.upper(),
    "T for 10": OPENING.replace("10", "T"),
    "0 for 10": OPENING.replace("10", "0"),
    "run together": in_values(lambda cards: cards.replace(" ", "")),
    "run together with 0": in_values(lambda cards: cards.replace(" ", "").replace("10", "0")),
    "full-width colons": OPENING.replace(": ", "："),
    "code fence": f"```text\n{OPENING}```\n",
    "indented": OPENING.replace("\n", "\n    "),
    "suit symbols": in_values(lambda cards: cards.translate(SUITS)),
    "emoji": in_values(lambda cards: cards.translate(SUITS).replace("♥", "♥\ufe0f")),
    "commas": in_values(lambda cards: cards.replace(" ", ", ")),
    "tabs": OPENING.replace(" ", "\t"),
    "no-break spaces": OPENING.replace(" ", "\xa0"),
    "CRLF": OPENING.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + OPENING,
    "blank lines": OPENING.replace("\n", "\n\n"),
    "comments": OPENING.replace("\n", " # a: b\n# c\n"),
    "title": "Tuesday's challenge\nHard: 2 tries\n" + OPENING,
    "underlined title": "Game 7\n------\n" + OPENING,
    "no bars": OPENING.replace("| ", ""),
    "tight": OPENING.replace(" | ", "|").replace(": ", ":").replace("klondike 3", "Klondike3"),
    "any order": "\n".join(reversed(OPENING.splitlines())),
    "defaults": OPENING + "waste:\ngoal: clear\nredeals: unlimited\nscore: 0\n---\n",
    "a lone ??": OPENING.replace("As", "??"),
}

FAULTS = [
    (OPENING.replace("5d", "5c"), 3, "5c appears twice; 5d is missing (see also line 2)"),
    (OPENING.replace(" 9c", ""), 1, "9c is missing; there are 51 cards, and the pack has 52"),
    (OPENING.replace("5d", "5x"), 2, "'5x' is not a card"),
    (OPENING.replace("1: 5d\n", ""), 1, "column 1 is missing"),
    (OPENING + "8: Ks", 10, "klondike has 7 columns, so there is no column 8"),
    (OPENING.replace("klondike 3", "golf"), 1, "unknown game 'golf'"),
    (OPENING.replace("klondike 3", "klondike"), 1, "Say klondike 1 or klondike 3"),
    (OPENING.replace("game: klondike 3\n", ""), 1, "use --game"),
    (OPENING.replace("stock", "stok"), 9, "unknown key 'stok'; the nearest is 'stock'"),
    ("gaol: 3 kings\n" + OPENING, 1, "unknown key 'gaol'; the nearest is 'goal'"),
    ("Challenge: 3 kings\n" + OPENING, 1, "'Challenge: 3 kings' looks like a goal"),
    ("Challenge: Clear 3 Kings\n---\n" + OPENING, 1, "'Challenge: Clear 3 Kings' looks like a goal"),
    ("stock order: last\n" + OPENING, 1, "only for a bare list of cards"),
    ("name: x\n" + OPENING.replace("klondike 3", "617"), 2, "by its seed"),
    ("goal 3 kings\n" + OPENING, 1, "expected 'key: value'"),
    (OPENING + OPENING, 10, "'game' is also on line 1; put --- between deals"),
    (OPENING + "goal: win", 10, "'win' is not a goal"),
    (OPENING + "max moves: lots", 10, "'lots' is not a whole number"),
    (OPENING + "max moves: -1", 10, "'max moves' must be a whole number from 0"),
    (OPENING + "redeals: -1", 10, "'redeals' must be a whole number from 0"),
    (OPENING.replace("2h 3d | 6s", "2h | 3d 6s"), 4, "6s does not go on 3d, so they are not a run"),
    (OPENING.replace("9d | 5c", "| 9d | 5c"), 3, "one | at most"),
    (
        KLONDIKE.replace("1: Kc\n2: Qs |", "1: Qs | Kc\n2:"),
        2,
        "column 1 has 1 card face down, and is dealt 0",
    ),
    (KLONDIKE.replace("Jc Qd", "10c Jc Qd"), 11, "only the top card of each suit"),
    (FREECELL + "redeals: 1", 12, "freecell has no redeals"),
    (FREECELL.replace("cells", "stock"), 11, "freecell has no stock"),
    (SPIDER.replace("2: As", "2:") + "stock: As", 12, "dealt ten at a time"),
    (SPIDER.replace("2s\n2: As", "2s As\n2:"), 2, "a finished suit lifts off by itself"),
    (SPIDER.replace("2: As", "2:"), 1, "As is missing"),
    (PYRAMID.replace("-- -- As", "As"), 4, "row 3 needs 3 cards, not 1"),
    (PYRAMID.replace("Kh", "--"), 2, "row 1 has a removed card that 6h still covers"),
    (PYRAMID.replace(" Qc", ""), 1, "missing"),
    (TRIPEAKS.replace("waste: Qs", ""), 1, "the waste needs its top card"),
    (TRIPEAKS + "streak: 25", 8, "the streak is 25, with 24 cards taken"),
    ("", 1, "the file is empty"),
    ("Dear diary\n", 1, "no deal here"),
    ("format: 1\nsolver: solvitaire 0.1.0\n", 2, "this is a solution file"),
    (OPENING.replace("9d | 5c", "5C -9D"), 3, "'-9d' is not a card"),
    ("name: " + "x" * 1001 + "\n" + OPENING, 1, "the name is longer than 1,000 characters"),
    (OPENING + "#" * 10_001, 10, "the line is longer than 10,000 characters"),
    ("x\n" * 1001, 1001, "more than 1,000 lines"),
    (("x" * 10_000 + "\n") * 11, 11, "more than 100,000 characters"),
]


def test_the_id_of_the_first_klondike_deal():
    assert deal_id(next(read_deals(CORPORA / "klondike3.cards"))) == ID


@pytest.mark.parametrize("variant", Variant)
def test_the_reference_deals_are_read_and_written_back_unchanged(variant):
    path = CORPORA / f"{variant.value}.cards"
    for deal, text in zip(read_deals(path), path.read_text().split("---\n"), strict=True):
        assert sorted(format_deal(deal).splitlines()) == sorted(text.splitlines())


@pytest.mark.parametrize("kind", TYPED)
def test_a_typed_file_gives_the_same_deal(kind, tmp_path):
    (tmp_path / "typed").write_bytes(TYPED[kind].encode())
    assert deal_id(read_deal(tmp_path / "typed")) == ID


@pytest.mark.parametrize(("text", "line", "cause"), FAULTS, ids=[cause for *_, cause in FAULTS])
def test_a_fault_is_named_with_its_file_and_line(text, line, cause, tmp_path):
    path = tmp_path / "bad.cards"
    path.write_text(text, encoding="utf-8")
    (error,) = read_deals(path)
    assert str(error).startswith(f"{path}, line {line}: ")
    assert cause in str(error)


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", OPENING.encode("utf-16-le")])
def test_a_picture_or_other_encoding_is_refused(content, tmp_path):
    (tmp_path / "shot").write_bytes(content)
    with pytest.raises(BadFile, match="picture or another file that is not UTF-8 text"):
        read_deal(tmp_path / "shot")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(encoding, tmp_path):
    text = "\ufeffname: mardi ♥\n" + TYPED["suit symbols"]
    (tmp_path / "saved").write_text(text, encoding=encoding, newline="\r\n")
    deal = read_deal(tmp_path / "saved")
    assert (deal.name, deal_id(deal)) == ("mardi ♥", ID)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadFile, match="absent: No such file"):
        read_deal(tmp_path / "absent")


def test_an_endless_stream_is_refused_without_reading_on():
    stream = io.StringIO("x" * 1_000_000)
    assert isinstance(next(read_stream(stream)), BadFile)
    assert stream.tell() < 20_000


def test_a_bad_deal_leaves_the_others_and_keeps_its_name():
    text = f"{OPENING}---\nname: slip\n{OPENING.replace('5d', '5c')}---\n{PYRAMID}"
    first, bad, last = read_stream(io.StringIO(text), name="week")
    assert (first.name, last.variant) == ("week", Variant.PYRAMID)
    assert (bad.name, bad.line) == ("slip", 14)


def test_a_name_runs_to_the_end_of_its_line_and_stays_on_it():
    deal = parse_deal("name: Game #5: hard\n" + OPENING)
    assert (deal.name, deal_id(deal)) == ("Game #5: hard", ID)
    assert parse_deal(format_deal(replace(deal, name="a\ngoal: Qh" + "x" * 2000))) == deal


def test_a_full_width_colon_sets_the_goal():
    assert str(parse_deal("goal：3 kings\n" + OPENING).goal) == "3 kings"


@pytest.mark.parametrize(
    ("title", "rule"),
    [
        *(
            (title, "goal: Qh")
            for title in ("Clear 3 Kings", "Target: 1200", "Target score: 500", "Boards: 3")
        ),
        *(
            (title, "goal: Qh")
            for title in ("Clear the Qh", "Play the Q♥ to the Foundation", "Finish 1 stack")
        ),
        ("Clear 1 board in 2 deals", "goal: Qh"),
        ("Moves: 90", "max moves: 90"),
    ],
)
def test_a_title_that_may_be_a_rule_gets_a_notice_unless_the_rule_is_set(title, rule):
    assert f"{title!r}, is only a title" in parse_deal(f"{title}\n{OPENING}").assumed
    assert not parse_deal(f"{title}\n{OPENING}{rule}").assumed


def test_a_draw_count_in_the_title_gets_a_notice_if_it_is_not_the_games():
    assert "'game: ...'" in parse_deal("Draw: 1\n" + OPENING).assumed
    assert not parse_deal("Draw: 3\n" + OPENING).assumed


def test_flags_override_the_file():
    flags = {"game": "klondike1", "goal": "Q♥", "max moves": "90", "redeals": "2"}
    deal = parse_deal(OPENING + "goal: 2 suits\nmax moves: 5", overrides=flags)
    assert (deal.variant, str(deal.goal), deal.max_moves, deal.redeals) == (Variant.KLONDIKE1, "Qh", 90, 2)


def test_the_canonical_order_of_the_keys():
    deal = parse_deal(
        "score: 1,200\nredeals: Unlimited\nmax moves: 0\ngoal: Score 2,400 and clear\n" + PYRAMID
    )
    assert deal.redeals == UNLIMITED
    assert format_deal(deal) == (
        PYRAMID + "goal: score 2400 and clear\nmax moves: 0\nredeals: unlimited\nscore: 1200\n"
    )


def test_the_order_of_cells_and_foundations_does_not_matter():
    one, other = (after(FREECELL, played).as_deal() for played in ("Jc 8>c, Jd 7>c", "Jd 7>c, Jc 8>c"))
    assert format_deal(one) == format_deal(other)
    assert format_deal(parse_deal(FREECELL.replace("10c 10d 9h 9s", "9s 9h 10d 10c"))) == FREECELL


def test_spider_in_other_suits_becomes_spades_and_hearts_with_its_goal():
    head, cards = SPIDER.split("\n", 1)
    deal = parse_deal(f"{head}\n{cards.translate(str.maketrans('sh', 'cd'))}goal: Qd")
    assert deal == replace(parse_deal(SPIDER), goal=Goal.parse("Qh"))


@seeded
@given(deals())
def test_round_trip(deal):
    read = parse_deal(format_deal(deal))
    assert (read, read.name) == (deal, deal.name)


@seeded
@given(
    st.sampled_from([OPENING, FREECELL, SPIDER, PYRAMID, TRIPEAKS]), st.integers(0, 200), st.text(max_size=5)
)
def test_a_damaged_file_gives_deals_or_errors(text, place, slip):
    items = list(read_stream(io.StringIO(text[:place] + slip + text[place + 1 :])))
    assert items
    assert all(isinstance(item, Deal) or item.line for item in items)
