"""Z(i, N): the share of players who have played i games, when nobody has more than N."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from solvitaire.ladder.inputs import LadderError, check_games
from solvitaire.ladder.ranks import Floats
from solvitaire.ladder.spreadsheet import KeyColumn, read_spreadsheet
from solvitaire.ladder.spreadsheet_numbers import whole_number

MAX_GAMES = 10**6


@dataclass(frozen=True)
class Zipf:
    """Zipf-Mandelbrot with exponent s, offset q and start shift k. With q = k = 0 it is Zipf's law."""

    s: float
    q: float = 0.0
    k: int = 0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not 0 <= value < math.inf:
                raise LadderError(f"{name} must be a finite number of 0 or more, not {value}")

    def __str__(self) -> str:
        return f"s = {self.s:.4g}, q = {self.q:.4g}, k = {self.k}"

    def shares(self, games: int) -> Floats:
        """Z for 0 to `games` games."""
        check_games(games, 1, MAX_GAMES)
        # Weights are relative to the peak's, at k + 1 games, so that no exponent can underflow them all.
        weights = np.zeros(games + 1)
        weights[1 : self.k + 1] = 1 / self.k if games > self.k > 0 else 1
        weights[self.k + 1 :] = ((1 + self.q) / (np.arange(1, max(games - self.k, 0) + 1) + self.q)) ** self.s
        weights /= weights.sum()
        return weights


@dataclass(frozen=True)
class ObservedActivity:
    """Z from the user's own counts of players."""

    players: Floats
    name: str

    def __str__(self) -> str:
        return f"Z from {self.name}"

    @property
    def counts(self) -> range:
        """From the fewest games that anyone has to the most."""
        played = np.flatnonzero(self.players)
        return range(played[0], played[-1] + 1)

    def shares(self, games: int) -> Floats:
        """Z for 0 to `games` games. Players with more are left out."""
        check_games(games, 0, MAX_GAMES)
        if games < self.counts.start:
            raise LadderError(f"{self.name}: nobody has {games:,} games or fewer")
        kept = self.players[: games + 1]
        return np.pad(kept / kept.sum(), (0, games + 1 - len(kept)))


Activity = Zipf | ObservedActivity

PRESETS = {"article": Zipf(s=1.19, q=0.287, k=110)}


def read_activity(path: Path) -> ObservedActivity:
    def count(cell: str) -> int | None:
        games = whole_number(cell)
        return games if games is not None and games <= MAX_GAMES else None

    key = KeyColumn("games", r"game|match|played", f"a whole number of games from 0 to {MAX_GAMES:,}", count)
    rows = read_spreadsheet(path, key)
    players = np.zeros(max(rows) + 1)
    players[list(rows)] = list(rows.values())
    return ObservedActivity(players, path.name)


def choose_activity(
    s: float | None, q: float | None, k: int | None, preset: str | None, activity: Path | None
) -> Activity:
    """Z from the command line's options: the article's fit unless they say otherwise."""
    given = {name: value for name, value in {"s": s, "q": q, "k": k}.items() if value is not None}
    if activity:
        if given or preset:
            raise LadderError("--activity gives Z in full: leave out -s, -q, -k and --preset")
        return read_activity(activity)
    if preset or not given:
        return replace(PRESETS[preset or "article"], **given)  # type: ignore[arg-type]
    if s is None:
        raise LadderError("-q and -k need an exponent: add -s, or --preset article")
    return Zipf(s, q or 0.0, k or 0)
