"""The plots. They go straight to a file, so no display is needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from solvitaire.ladder.fit import Fit
from solvitaire.ladder.inputs import LadderError
from solvitaire.ladder.ranks import Floats, Ladder
from solvitaire.ladder.seasons import Forecast

FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".webp")
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,  # A dollar sign in a rank's or a file's name is just that.
}


@contextmanager
def _figure(path: Path, title: str, height: float = 4.2) -> Iterator[Figure]:
    if path.suffix.lower() not in FORMATS:
        raise LadderError(f"{path}: a plot's name must end in one of {', '.join(FORMATS)}")
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(8, height), layout="constrained")
        figure.suptitle(title, fontsize=10, wrap=True)
        yield figure
        figure.savefig(path, dpi=100)


def _colours(count: int) -> Floats:
    return np.asarray(matplotlib.colormaps["viridis"](np.linspace(0.85, 0, count)))


def _rank_ticks(ladder: Ladder) -> tuple[list[float], list[str]]:
    """Ranks at the middle of their sublevels, from the top down, leaving out those with no room."""
    places: list[float] = []
    names: list[str] = []
    for span, name in zip(ladder.spans[::-1], ladder.names[::-1], strict=True):
        place = (span.start + span[-1]) / 2
        if not names or places[-1] - place > ladder.top * (len(name) + len(names[-1]) + 2) / 170:
            places.append(place)
            names.append(name)
    return places, names


def _rank_axis(axes: Axes, ladder: Ladder) -> None:
    room = 100 / len(ladder.names)  # In letters.
    axes.set_xticks(range(len(ladder.names)), ladder.names, fontsize=8)
    for label in axes.get_xticklabels():
        label.set_rotation(90 if len(label.get_text()) > room else 0)
    axes.set_xlabel("rank")


def _share_axis(axes: Axes, label: str) -> None:
    axes.set_ylabel(label)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", alpha=0.3)
    axes.set_axisbelow(True)


def _ceiling(shares: Floats) -> float:
    """The top of a map's scale: below the peaks at the start and at the top, which would dim the rest."""
    return float(np.quantile(shares[shares > 1e-4], 0.98))


def lines(path: Path, title: str, ladder: Ladder, axis: str, counts: Sequence[int], shares: Floats) -> None:
    with _figure(path, title) as figure:
        axes, sublevels = figure.add_subplot(), np.arange(1, ladder.top + 1)
        # Players pile up on the last sublevel. It gets a dot, at the edge if it would flatten the curves.
        highest = shares[:, :-1].max()
        ceiling = max(highest, min(shares.max(), 2 * highest)) if highest > 1e-3 else 1
        for count, row, colour in zip(counts, shares, _colours(len(counts)), strict=True):
            axes.plot(sublevels[:-1], row[:-1], color=colour, label=f"{count:,} ({row[-1]:.1%} at the top)")
            axes.plot(ladder.top, min(row[-1], ceiling), "^" if row[-1] > ceiling else "o", color=colour)
        axes.set(xlabel="sublevel", xlim=(0, ladder.top + 1), ylim=(0, ceiling * 1.05))
        _share_axis(axes, "share")
        axes.secondary_xaxis("top", xlabel="rank").set_ticks(*_rank_ticks(ladder))
        axes.legend(title=axis)


def heatmap(path: Path, title: str, ladder: Ladder, axis: str, counts: Sequence[int], shares: Floats) -> None:
    with _figure(path, title) as figure:
        axes = figure.add_subplot(xlabel=axis, ylabel="sublevel")
        scale = matplotlib.colors.PowerNorm(0.5, 0, _ceiling(shares))
        mesh = axes.pcolormesh(counts, range(1, ladder.top + 1), shares.T, norm=scale, rasterized=True)
        axes.secondary_yaxis("right", ylabel="rank").set_ticks(*_rank_ticks(ladder))
        figure.colorbar(mesh, label="share", extend="max", format=PercentFormatter(1))


def surface(path: Path, title: str, ladder: Ladder, axis: str, counts: Sequence[int], shares: Floats) -> None:
    with _figure(path, title, height=5) as figure:
        axes, ceiling = figure.add_subplot(projection="3d"), _ceiling(shares)
        grid = np.meshgrid(range(1, ladder.top + 1), counts)
        axes.plot_surface(
            *grid, shares.clip(max=ceiling), cmap="viridis", rcount=60, ccount=200, antialiased=False
        )
        axes.set(xlabel="sublevel", ylabel=axis, zlabel=f"share, cut off at {ceiling:.1%}")
        axes.zaxis.set_major_formatter(PercentFormatter(1, decimals=1))
        axes.view_init(elev=32, azim=-50)
        axes.set_box_aspect((1.5, 1.5, 0.8), zoom=1.05)


VIEWS = {"lines": lines, "heatmap": heatmap, "surface": surface}


def fit(path: Path, title: str, ladder: Ladder, found: Fit) -> None:
    if found.undetermined:
        title += f"\nNot determined by the data: {', '.join(found.undetermined)}"
    with _figure(path, title) as figure:
        above, below = figure.subplots(2, sharex=True, height_ratios=(3, 1))
        above.bar(found.ranks, found.observed, color="lightsteelblue", label="observed")
        above.plot(found.ranks, found.fitted, "o", color="midnightblue", markersize=4, label="fitted")
        above.legend()
        _share_axis(above, "share")
        below.bar(found.ranks, found.residuals, color="indianred")
        reach = max(1.1 * np.abs(found.residuals).max(), 1e-4)
        below.set_ylim(-reach, reach)
        _share_axis(below, "residual")
        _rank_axis(below, ladder)


def seasons(
    path: Path, title: str, ladder: Ladder, forecasts: dict[str, Forecast], difference: Floats | None
) -> None:
    with _figure(path, title, height=6) as figure:
        heights = [2, 2] if difference is None else [2, 2, 1]
        panels = figure.subplots(len(heights), sharex=True, height_ratios=heights)
        panels[1].sharey(panels[0])
        for axes, (case, forecast) in zip(panels, forecasts.items(), strict=False):
            rows = ladder.by_rank(forecast.seasons)
            for season, (row, colour) in enumerate(zip(rows, _colours(len(rows)), strict=True), start=1):
                named = season <= 4 or season == len(rows)
                axes.plot(row, color=colour, label=f"season {season}" if named else None)
            if forecast.limit is not None:
                axes.plot(ladder.by_rank(forecast.limit), "o", color="crimson", markersize=3, label="limit")
            axes.set_title(
                f"Players who {case} their number of games (limit: {forecast.verdict})", fontsize=9
            )
            axes.legend()
            _share_axis(axes, "share")
        if difference is not None:
            panels[2].bar(range(len(ladder.ranks)), ladder.by_rank(difference), color="indianred")
            _share_axis(panels[2], "keep - redraw")
        _rank_axis(panels[-1], ladder)
