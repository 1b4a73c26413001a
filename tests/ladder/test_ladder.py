import itertools

import numpy as np
import pytest

from solvitaire.ladder.activity import Zipf
from solvitaire.ladder.chain import Chain
from solvitaire.ladder.fit import fit_activity, read_observed
from solvitaire.ladder.hitting_times import expected_games, median_games
from solvitaire.ladder.ranks import Ladder, read_ladder
from solvitaire.ladder.seasons import play_seasons

CLASSIC = read_ladder()


def play(wins, start):
    level, streak = np.full(len(wins), start), 0
    for won in wins.T:
        streak = (streak + 1) * won
        moved = np.where(won, level + 1 + ((streak >= 3) & (level <= 70)), level - (level > 11))
        level = np.where(level == 96, 96, moved)
    return np.bincount(level - 1, minlength=96) / len(wins)


@pytest.mark.parametrize(
    ("model", "games", "share"), [("article", 18, 0.2833), ("article", 27, 0.0166), ("exact", 18, 0.3838)]
)
def test_springboard(model, games, share):
    assert Chain(CLASSIC, model).after([games])[0, :10].sum() == pytest.approx(share, abs=5e-5)


def test_recurrences_and_ridge():
    c, new = (dict(enumerate(row, 1)) for row in Chain(CLASSIC, "article").after([450, 451]))
    assert new[71] == pytest.approx(c[69] / 8 + 3 * c[70] / 8 + c[72] / 2)
    assert new[72] == pytest.approx(c[70] / 8 + c[71] / 2 + c[73] / 2)
    assert c[71] < c[72] > c[73]


@pytest.mark.parametrize("start", [1, 66, 90])
def test_enumeration(start):
    for games in range(1, 17):
        wins = np.array(list(itertools.product([False, True], repeat=games)))
        assert Chain(CLASSIC, start=start).after([games])[0] == pytest.approx(play(wins, start))


def test_simulation():
    wins = np.random.default_rng(1).random((20_000, 300)) < 0.55
    assert Chain(CLASSIC, win_rate=0.55).after([300])[0] == pytest.approx(play(wins, 1), abs=0.012)


def test_a_weak_players_mean_matches_the_closed_form():
    plain = Ladder.model_validate({"ranks": [{"name": "a", "sublevels": 80}, {"name": "b", "sublevels": 1}]})
    assert expected_games(Chain(plain, win_rate=0.25))[-1] == pytest.approx(3**81 - 3 - 160)


@pytest.mark.parametrize("sublevel", [11, 96])
def test_games_to_reach_agree_with_the_chances_where_nobody_falls_back(sublevel):
    chain = Chain(CLASSIC, win_rate=0.6)
    waiting = chain.after(range(3000))[:, : sublevel - 1].sum(axis=1)
    assert expected_games(chain)[sublevel - 1] == pytest.approx(waiting.sum())
    assert median_games(chain, [sublevel]) == [np.argmax(waiting <= 0.5)]


def test_z_follows_its_formula():
    peak = 1 / 1.5**2
    weights = np.array([0, peak / 2, peak / 2, peak, 1 / 2.5**2, 1 / 3.5**2])
    assert Zipf(2, 0.5, 2).shares(5) == pytest.approx(weights / weights.sum())


def test_seasons_agree_with_playing_them_one_by_one():
    z, counts = Zipf(1, 0, 3).shares(40), range(41)
    head_starts = np.repeat([r.head_start for r in CLASSIC.ranks], [r.sublevels for r in CLASSIC.ranks])
    ends = {start: Chain(CLASSIC, start=start).after(counts) for start in set(head_starts)}
    season = np.array([ends[start] for start in head_starts])  # Last season's end, games, this one's end.
    keep, redraw, outlooks = ends[1], z @ ends[1], play_seasons(Chain(CLASSIC), z, 3)
    for number in range(60):
        if number < 3:
            assert outlooks["keep"].seasons[number] == pytest.approx(z @ keep)
            assert outlooks["redraw"].seasons[number] == pytest.approx(redraw)
        keep, redraw = np.einsum("ga,agb->gb", keep, season), redraw @ (z @ season)
    assert outlooks["keep"].limit == pytest.approx(z @ keep, abs=1e-9)
    assert outlooks["redraw"].limit == pytest.approx(redraw, abs=1e-9)


def test_population_is_the_weighted_sum():
    chain, z = Chain(CLASSIC), Zipf(1.2, 0.3, 10).shares(60)
    assert chain.mixed(z) == pytest.approx(z @ chain.after(range(61)))


def test_fit_recovers_parameters_or_says_it_cannot():
    chain = Chain(CLASSIC)
    shares = CLASSIC.by_rank(chain.mixed(Zipf(1.4, 2, 37).shares(300)))
    found = fit_activity(chain, 300, dict(list(enumerate(shares))[::2]))
    assert (found.zipf.s, found.zipf.q, found.zipf.k) == pytest.approx((1.4, 2, 37), rel=1e-3)
    assert not found.undetermined
    assert fit_activity(chain, 50, {5: 0.6, 6: 0.4}).undetermined == ["s", "q", "k"]


@pytest.mark.parametrize(
    ("starts", "verdict"), [((1, 1), "single"), ((1, 2), "depends on start"), ((2, 1), "cycles")]
)
def test_season_limits(starts, verdict):
    ranks = [{"name": name, "sublevels": 1, "head_start": at} for name, at in zip("ab", starts, strict=True)]
    chain = Chain(Ladder.model_validate({"ranks": ranks}), win_rate=0)
    assert {o.verdict for o in play_seasons(chain, Zipf(1).shares(3), 2).values()} == {verdict}


def test_spreadsheet_csv(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(b"March\r\nRank;Share\r\n20;12,5 %\r\nLegend;0,5%\r\n")
    assert read_observed(path, CLASSIC) == {5: 12.5, 25: 0.5}
