"""The routes, on a real server."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from solvitaire.formats.cards import deal_id, format_deal, parse_deal, read_deals
from solvitaire.formats.solutions import format_solution
from solvitaire.rules import ALL_VARIANTS, Deal, Variant, start
from solvitaire.rules.dealing import shuffled
from solvitaire.rules.goal_wording import parse_challenge
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving.explorer.known_cards import cards_of
from solvitaire.ui.web import card_files, editor, saved_games
from solvitaire.ui.web.app import MAX_REQUEST
from solvitaire.ui.web.game_state import Game
from solvitaire.ui.web.position_view import view
from solvitaire.ui.web.screenshots import MAX_SCREENSHOT
from tests.formats.peer_files import ORIGINAL
from tests.stores import load
from tests.tables import CORPORA, FREECELL, KLONDIKE, KLONDIKE_OPENING, SPIDER, TRIPEAKS, deals, seeded
from tests.ui.web.player import known_win


def refusal(response, status=422):
    assert response.status_code == status
    return response.json()["detail"]


def piles(api, cards, *moves):
    shown = api.post("view", json={"cards": cards, "moves": moves}).json()
    return {pile["id"]: pile["cards"] for pile in shown["piles"]}


def opened(api, *texts, **options):
    uploads = [{"name": f"file{number}", "text": text} for number, text in enumerate(texts, 1)]
    return api.post("open", json={"files": uploads, **options})


@settings(seeded, max_examples=60)
@given(deals())
def test_every_legal_move_is_a_gesture_that_picks_up_its_card(deal):
    game = Game.of(deal)
    shown = view(game.played())
    cards = {pile.id: pile.cards for pile in shown.piles}
    made = set()
    for gesture in shown.gestures:
        made.update(Game(cards=game.cards, moves=[gesture.move]).played().moves)
        assert gesture.index == -1 or cards[gesture.pile][gesture.index] in gesture.move.split()
        assert gesture.target is None or gesture.target in cards
    assert made == set(start(deal).legal_moves())


@settings(seeded, max_examples=40)
@given(deals())
def test_a_position_goes_through_the_editor_unchanged(deal):
    assert parse_deal(editor.review(editor.board_of(deal)).cards) == deal


@pytest.mark.parametrize("variant", Variant)
def test_a_blank_board_is_a_deal_with_the_whole_pack_left(variant):
    review = editor.review(editor.blank(variant))
    assert review.problem is None
    assert sum(review.left.values()) == (104 if variant.game == "spider" else 52)


def test_cards_stay_in_the_cell_or_foundation_that_the_player_chose(api):
    shown = piles(api, FREECELL, "Kc 2>c4", "Qc 4>c", "Kd 5>c4")
    assert [shown[f"c{n}"] for n in (1, 2, 3, 4)] == [["10s"], ["Qc"], ["Kd"], ["Kc"]]
    cards = KLONDIKE_OPENING.replace("5d", "_").replace("Ad", "5d").replace("_", "Ad")
    assert piles(api, cards, "Ad 1>f3")["f3"] == ["Ad"]


def test_spider_shows_the_suits_that_have_gone(api):
    shown = piles(api, SPIDER, "As 2>1")
    assert sorted(card for n in range(1, 9) for card in shown[f"f{n}"][-1:]) == ["Kh"] * 3 + ["Ks"] * 4


def test_a_named_card_goes_where_its_question_marks_began(api):
    deal = format_deal(shuffled(Variant.SPIDER4, 1)).partition("stock:")
    game = {"cards": deal[0] + "stock:" + " ??" * 50, "moves": ["draw", "draw"]}
    card = deal[2].split()[12]
    sighting = game | {"pile": "3", "index": 7, "card": card}
    assert api.post("reveal", json=sighting).json()["cards"].split()[-50:].index(card) == 12
    assert refusal(api.post("reveal", json=sighting | {"index": 0})) == "no unseen card lies there"
    assert "not among" in refusal(api.post("reveal", json=sighting | {"card": "??"}))


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("view", {"cards": KLONDIKE, "moves": ["Qh 2>4"]}, "only a king fills a gap"),
        ("view", {"cards": KLONDIKE, "moves": ["jump"]}, "'jump' is not a move"),
        ("view", {"cards": KLONDIKE, "moves": ["draw"] * 10_001}, "a game's moves can number at most 10,000"),
        ("view", {"cards": "game: whist", "moves": []}, "unknown game"),
        ("searches", {"cards": KLONDIKE, "moves": ["recycle"]}, "the stock is not empty"),
        ("deal", {"game": "klondike"}, "which klondike?"),
        ("deal", {"game": "freecell", "deal": -1}, "the deal's number must be at least 0"),
        ("deal", {"game": "freecell", "redeals": "1"}, "freecell has no redeals"),
    ],
)
def test_bad_requests_are_told_why(api, route, body, cause):
    assert cause in refusal(api.post(route, json=body))


def test_requests_that_are_too_large_or_too_deep_are_refused(api):
    headers = {"Content-Type": "application/json"}
    assert api.post("open", content=b" " * (MAX_REQUEST + 1), headers=headers).status_code == 413
    assert api.post("screenshots", content=b" " * (MAX_SCREENSHOT + 1)).status_code == 413
    assert api.post("open", content=b"[" * 100_000, headers=headers).status_code == 400


def test_other_sites_and_host_names_are_refused(api, server):
    assert server.listener.getsockname()[0] == "127.0.0.1"
    for headers in (
        {"Host": "cards.example"},
        {"Host": "localhost.example"},
        {"Origin": "http://cards.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert api.patch("settings", json={"no_pause": True}, headers=headers).status_code == 403
        assert api.get(server.url, headers=headers).status_code == 403
    own = api.get("settings", headers={"Origin": server.url.rstrip("/"), "Sec-Fetch-Site": "same-origin"})
    assert own.json()["no_pause"] is False
    assert "default-src 'self'" in own.headers["Content-Security-Policy"]


def test_each_game_is_described_with_its_own_options(api):
    games = {game["id"]: game for game in api.get("variants").json()}
    assert list(games) == [variant.value for variant in ALL_VARIANTS]
    titles = [games[name]["title"] for name in ("klondike3", "spider1", "spider2", "freecell")]
    assert titles == ["Klondike, draw 3", "Spider, 1 suit", "Spider, 2 suits", "FreeCell"]
    options = {(name, option["name"]): option for name, game in games.items() for option in game["options"]}
    redeals = [options[name, "redeals"]["default"] for name in ("klondike1", "pyramid", "tripeaks")]
    assert redeals == ["unlimited", "2", None]
    for name in games:
        for goal in options[name, "goal"]["suggestions"]:
            assert api.post("deal", json={"game": name, "goal": goal}).status_code == 200


def test_every_route_is_described(api):
    routes = api.get("openapi.json").json()["paths"]
    assert all(operation["description"] for route in routes.values() for operation in route.values())


def test_settings_keep_what_the_table_does_not_change(api, tmp_path):
    (tmp_path / "settings.json").write_text('{"gdi": true}')
    saved = api.patch("settings", json={"playback_delay": 2}).json()
    assert (saved["gdi"], saved["playback_delay"]) == (True, 2)
    assert "playback delay must be" in refusal(api.patch("settings", json={"playback_delay": -1}))
    (tmp_path / "settings.json").write_text("{")
    assert "not JSON" in refusal(api.get("settings"))


@pytest.mark.parametrize("variant", ["freecell", "pyramid", "tripeaks"])
def test_a_solution_opens_however_it_comes_with_its_cards(api, variant):
    deal, _, moves = known_win(variant)
    cards, solution = format_deal(deal), format_solution(deal, Result(verdict=Verdict.SOLVED, moves=moves))
    numbered = "".join(f"{number}. {str(move).upper()}\r\n" for number, move in enumerate(moves, 1))
    for response in (
        opened(api, solution, cards),
        opened(api, cards + solution),
        opened(api, (cards + solution).replace("\n", "\r")),
        opened(api, f"{cards}---\n{numbered}"),
        opened(api, f"My win\n{numbered}", cards=cards),
    ):
        (game,) = response.json()["games"]
        assert (game["cards"], game["moves"]) == (cards, list(map(str, moves)))


def test_the_original_solvitaires_solution_opens(api):
    assert opened(api, ORIGINAL, "10710,10011,").json()["games"][0]["moves"] == ["10c 8>c", "6s 1>c"]


@pytest.mark.parametrize("text", ['{"stock": ["AS"]}', "AS KD QH"])
def test_no_message_about_a_file_names_a_flag(api, text):
    (problem,) = opened(api, text).json()["problems"]
    assert "--" not in problem


def test_a_correction_keeps_the_chosen_cell(api):
    game = {"cards": FREECELL, "moves": ["Kc 2>c4"]}
    (king,) = (named for named in api.post("named-cards", json=game).json() if named["card"] == "Kc")
    swap = game | {"place": king["place"], "right": "Kd"}
    assert api.post("corrections", json=swap).json()["moves"] == ["Kd 2>c4"]
    assert "no card has been named there" in refusal(api.post("corrections", json=swap | {"place": -1}))


def test_a_swap_in_spider_needs_the_other_copy_and_keeps_the_legal_moves(api):
    deal, _, moves = known_win("spider1")
    game = Game.of(deal, moves).model_dump()
    one, *others = api.post("named-cards", json=game).json()
    other = next(named for named in others if named["card"] != one["card"])
    swap = game | {"place": one["place"], "right": other["card"]}
    assert "say which of them" in refusal(api.post("corrections", json=swap))
    swapped = Game(**api.post("corrections", json=swap | {"other_place": other["place"]}).json())
    changed = [
        str(new) for old, new in zip(*map(cards_of, (deal, swapped.deal())), strict=True) if old != new
    ]
    assert changed == [other["card"], one["card"]]
    assert 0 < len(swapped.played().moves) < len(moves)


def test_the_next_board_must_be_awaited_and_newly_dealt(api):
    def entering(board, moves=("deal",)):
        board = editor.board_of(board).model_dump(mode="json") if isinstance(board, Deal) else board
        return api.post("next-board", json={"cards": series, "moves": moves, "board": board})

    first, second = (shuffled(Variant.TRIPEAKS, number) for number in (1, 2))
    series = format_deal(first) + "goal: Clear 2 boards in 3 deals\n"
    assert parse_deal(entering(second).json()["cards"]) == replace(
        parse_deal(series), later_boards=(second.board,)
    )
    assert "not waiting" in refusal(entering(second, moves=[]))
    assert "one of TriPeaks" in refusal(entering(shuffled(Variant.PYRAMID, 1)))
    assert "as it was dealt" in refusal(entering(parse_deal(TRIPEAKS)))
    assert "cards that show" in refusal(entering(api.get("boards/tripeaks").json()))


def test_faulty_files_are_named_and_good_deals_are_kept(api, monkeypatch):
    found = opened(api, f"{KLONDIKE}---\n{FREECELL.replace('Kc', 'Kx')}---\n{SPIDER}").json()
    assert [game["variant"] for game in found["games"]] == ["klondike1", "spider2"]
    assert found["problems"][0].startswith("file1, line 16: 'kx' is not a card")
    assert "file2 does not fit these cards: move 1" in refusal(opened(api, KLONDIKE, "recycle"))
    assert refusal(opened(api, KLONDIKE + "draw\njump")) == "file1, line 14: 'jump' is not a move"
    monkeypatch.setattr(card_files, "MAX_DEALS", 2)
    assert opened(api, *[KLONDIKE] * 4).json()["problems"] == ["only the first 2 deals are listed"]


def test_a_saved_game_never_replaces_a_better_one(api, tmp_path):
    deal, _, moves = known_win("pyramid")
    for line in moves, moves[:3]:
        assert api.post("games", json=Game.of(deal, line).model_dump()).status_code == 200
    assert load(tmp_path / "games", deal).moves == moves
    (entry,) = api.get("games").json()["entries"]
    assert (entry["name"], entry["summary"]) == (deal.name, f"solved, {len(moves)} moves")


def test_the_games_folder_is_listed_a_page_at_a_time(api, monkeypatch):
    monkeypatch.setattr(saved_games, "PAGE_SIZE", 2)
    for number in range(3):
        api.post("games", json=Game.of(shuffled(Variant.PYRAMID, number)).model_dump())
    pages = [api.get("games", params={"skip": skip}).json() for skip in (0, 2)]
    assert [page["more"] for page in pages] == [True, False]
    assert len({entry["id"] for page in pages for entry in page["entries"]}) == 3
    assert api.get("games", params={"variant": "freecell"}).json()["entries"] == []


def test_no_request_reaches_a_file_outside_the_games_folder(api, server, tmp_path):
    deal = replace(shuffled(Variant.FREECELL, 1), name="private")
    (tmp_path / "private").write_text(format_deal(deal))
    (tmp_path / "games" / "freecell").mkdir(parents=True)
    (tmp_path / "games" / "freecell" / f"cards{deal_id(deal)}").symlink_to(tmp_path / "private")
    assert "out of the games folder" in refusal(api.get(f"games/freecell/{deal_id(deal)}"))
    assert "private" not in api.get("games").text
    for path in "games/freecell/..%2F..%2Fprivate", "games/%2E%2E/private", f"{server.url}..%2Fapp.py":
        assert api.get(path).status_code in (404, 422)


def test_the_longest_series_is_dealt_whole_and_shares_no_board_with_the_next(api):
    order = {"game": "tripeaks", "goal": "Clear 500 boards in 2 deals"}
    texts = [api.post("deal", json=order | {"deal": number}).json()["cards"] for number in (1, 2)]
    boards = {board.board for text in texts for board in parse_deal(text).single_boards()}
    assert len(boards) == 200
    series = api.post("view", json={"cards": texts[0], "moves": ["deal"]}).json()["series"]
    assert series == {"board": 2, "deal": 2, "deals": 2, "can_deal": False, "board_unseen": False}


def test_every_daily_is_offered_in_words_that_read_back_as_its_challenge(api):
    offered = api.get("dailies").json()
    assert len(offered) == 305
    for entry, deal in zip(offered, read_deals(CORPORA / "dailies.cards"), strict=True):
        assert deal.name == f"{entry['date']}-{deal.variant.game}"
        deals = None if deal.goal.kind == "score" else deal.deals
        assert parse_challenge(entry["goal"]) == (deal.goal, deal.max_moves, deals, None)


def test_every_example_of_a_goal_can_be_dealt(api):
    for variant in api.get("variants").json():
        for goal in next(option for option in variant["options"] if option["name"] == "goal")["suggestions"]:
            assert api.post("deal", json={"game": variant["id"], "goal": goal}).is_success, goal


def test_a_daily_that_cannot_be_dealt_is_told_why(api):
    def asking(**order):
        return refusal(api.post("deal", json={"game": "pyramid", "daily": "2017-01-06"} | order))

    assert "June 2015 and January 2017" in asking(daily="2020-02-02")
    assert "must be a date" in asking(daily="today")
    assert "its own cards" in asking(goal="3 kings")
    assert "chess" in asking(game="chess")
