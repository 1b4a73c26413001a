"""What each command answers. Plots are imported only on demand, as matplotlib is slow to load."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from solvitaire.ladder.activity import Activity, ObservedActivity
from solvitaire.ladder.chain import MAX_GAMES, Chain
from solvitaire.ladder.fit import Fit, fit_activity, read_observed
from solvitaire.ladder.hitting_times import expected_games, median_games
from solvitaire.ladder.inputs import LadderError
from solvitaire.ladder.output import Column, Report, finite, first_sublevels, share_columns
from solvitaire.ladder.ranks import Floats
from solvitaire.ladder.seasons import Forecast, play_seasons

POOR_FIT = 0.05  # The share of players in the wrong rank.
MAP_COLUMNS = 120


def levels(chain: Chain, counts: Sequence[int], by: str, plot: Path | None, view: str) -> Report:
    counts = list(dict.fromkeys(counts))
    ladder, rows = chain.ladder, chain.after(counts)
    targets = first_sublevels(ladder) if by == "rank" else list(range(1, ladder.top + 1))
    means, medians = expected_games(chain)[np.array(targets) - 1], median_games(chain, targets)
    never = "never" if chain.win_rate == 0 else ""
    columns = share_columns(ladder, by, {f"share after\n{n} games": rows[at] for at, n in enumerate(counts)})
    columns += [
        Column("mean games\nto reach", means, lambda games: _games(games, 1, never or "over 1e+308")),
        Column(
            "median games\nto reach",
            medians,
            lambda games: _games(games, 0, never or f"over {MAX_GAMES:.0e}"),
        ),
    ]
    reach = [
        {"rank": rank, "sublevel": sublevel, "mean": finite(mean), "median": finite(median)}
        for rank, sublevel, mean, median in zip(columns[0].values, targets, means, medians, strict=True)
    ]
    records = [{**_record(chain, n, row), "reach": reach} for n, row in zip(counts, rows, strict=True)]
    title = f"One player's chances ({_setting(chain)})"
    if plot:
        _plot_counts(plot, view, title, "games", chain, chain.after, counts, fewest=0)
    return Report(title, columns, records)


def population(
    chain: Chain, activity: Activity, counts: Sequence[int], by: str, plot: Path | None, view: str
) -> Report:
    def spread(counts: Sequence[int]) -> Floats:
        return np.array([chain.mixed(activity.shares(count)) for count in counts])

    counts = list(dict.fromkeys(counts)) or [_most_games(activity)]
    rows = spread(counts)
    shares = {f"share at\nN = {count}": row for count, row in zip(counts, rows, strict=True)}
    records = [_record(chain, count, row) for count, row in zip(counts, rows, strict=True)]
    title = f"All players ({_setting(chain)}; {activity})"
    if plot:
        fewest = activity.counts.start if isinstance(activity, ObservedActivity) else 1
        _plot_counts(plot, view, title, "most games, N", chain, spread, counts, fewest)
    return Report(title, share_columns(chain.ladder, by, shares), records, _left_out(activity, min(counts)))


def fit(chain: Chain, file: Path, games: int, plot: Path | None) -> Report:
    found = fit_activity(chain, games, read_observed(file, chain.ladder))
    names = [chain.ladder.names[rank] for rank in found.ranks]
    columns = [
        Column("rank", names, str),
        Column("observed", found.observed),
        Column("fitted", found.fitted),
        Column("residual", found.residuals, "{:+z.2%}".format),
    ]
    rows = zip(*(column.values for column in columns), strict=True)
    record = {
        "games": games,
        **vars(found.zipf),
        "intervals": found.intervals,
        "undetermined": found.undetermined,
        "misplaced": found.misplaced,
        "coverage": found.coverage,
        "ranks": [dict(zip((column.heading for column in columns), row, strict=True)) for row in rows],
    }
    title = f"Best fit: {found.zipf} ({_setting(chain)}; N = {games})"
    if plot:
        from solvitaire.ladder import plots

        plots.fit(plot, title, chain.ladder, found)
    return Report(title, columns, [record], _fit_notes(found, len(chain.ladder.ranks)))


def seasons(
    chain: Chain, activity: Activity, games: int | None, count: int, by: str, plot: Path | None
) -> Report:
    games = _most_games(activity) if games is None else games
    forecasts = play_seasons(chain, activity.shares(games), count)
    shares = {"both\nseason 1": forecasts["keep"].seasons[0]}
    for case, forecast in forecasts.items():
        shares |= {f"{case}\nseason {at}": row for at, row in enumerate(forecast.seasons[1:], start=2)}
        if forecast.limit is not None:
            shares[f"{case}\nlimit"] = forecast.limit
    notes = [_verdict(case, forecast, chain.start) for case, forecast in forecasts.items()]
    keep, redraw = forecasts["keep"].limit, forecasts["redraw"].limit
    difference = None
    if keep is not None and redraw is not None:
        difference = shares["keep -\nredraw"] = keep - redraw
        moved = np.abs(chain.ladder.by_rank(difference)).sum() / 2
        notes.append(f"The two limits differ by {moved:.2%} of all players, counted by rank.")
    record = {"games": games, **{case: vars(o) for case, o in forecasts.items()}, "difference": difference}
    title = f"Season by season ({_setting(chain)}; {activity}; N = {games})"
    if plot:
        from solvitaire.ladder import plots

        plots.seasons(plot, title, chain.ladder, forecasts, difference)
    columns = share_columns(chain.ladder, by, shares, signed="keep -\nredraw")
    return Report(title, columns, [record], notes + _left_out(activity, games))


def _setting(chain: Chain) -> str:
    start = f", from sublevel {chain.start}" if chain.start > 1 else ""
    return f"{chain.model} model, win rate {chain.win_rate:g}{start}"


def _record(chain: Chain, games: int, shares: Floats) -> dict[str, Any]:
    ranks = dict(zip(chain.ladder.names, chain.ladder.by_rank(shares), strict=True))
    return {"games": games, "probabilities": shares, "ranks": ranks}


def _games(games: float, decimals: int, endless: str) -> str:
    if games == math.inf:
        return endless
    return f"{games:,.{decimals}f}" if games < MAX_GAMES else f"{games:.2e}"


def _most_games(activity: Activity) -> int:
    if not isinstance(activity, ObservedActivity):
        raise LadderError("give --games N, the most games that anyone has played")
    return activity.counts[-1]


def _left_out(activity: Activity, games: int) -> list[str]:
    if not isinstance(activity, ObservedActivity) or games >= activity.counts[-1]:
        return []
    share = activity.players[games + 1 :].sum() / activity.players.sum()
    return [f"At N = {games}, the {share:.2%} of players who have more games are left out."]


def _plot_counts(
    path: Path,
    view: str,
    title: str,
    axis: str,
    chain: Chain,
    shares: Callable[[Sequence[int]], Floats],
    counts: Sequence[int],
    fewest: int,
) -> None:
    """Lines show the given counts. A map spans them, or all counts up to a single one."""
    from solvitaire.ladder import plots

    if view != "lines":
        low, high = min(counts) if len(counts) > 1 else fewest, max(counts)
        if low == high:
            raise LadderError(f"--view {view} needs a range of games: give a larger --games")
        counts = sorted(set(np.linspace(low, high, MAP_COLUMNS).round().astype(int).tolist()))
    plots.VIEWS[view](path, title, chain.ladder, axis, counts, shares(counts))


def _fit_notes(found: Fit, ranks: int) -> list[str]:
    ranges = ", ".join(f"{name} {low:.4g} to {high:.4g}" for name, (low, high) in found.intervals.items())
    notes = [f"Best fit: {found.zipf}. It puts {found.misplaced:.2%} of the players in another rank."]
    if found.too_few_ranks:
        notes.append("The data cannot determine s, q or k: that takes five ranks with players in them.")
    else:
        notes.append(f"Approximate 95% ranges: {ranges}.")
        if found.undetermined:
            loose = " or ".join(found.undetermined)
            notes.append(f"The data cannot determine {loose}: quite different values fit about as well.")
    if found.misplaced > POOR_FIT:
        notes.append("The fit is poor. Check N, the win rate and the ladder; or Z may have another shape.")
    if len(found.ranks) < ranks:
        notes.append(
            f"Shares are among the listed ranks, where the fit has {found.coverage:.1%} of all players."
        )
    return notes


def _verdict(case: str, forecast: Forecast, start: int) -> str:
    who = {"keep": "keep their number of games", "redraw": "redraw it each season"}[case]
    verdict = {
        "single": "there is a single limit, wherever they begin",
        "depends on start": f"no single limit; it depends on where they begin; shown from sublevel {start}",
        "cycles": "no limit, as the seasons go round in a cycle",
    }[forecast.verdict]
    return f"Players who {who}: {verdict}."
