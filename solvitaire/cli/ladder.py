"""`solvitaire ladder`: where players stand on a ranked ladder."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from solvitaire.ladder.inputs import LadderError
from solvitaire.ui.extras import missing_extra
from solvitaire.ui.terminal.errors import Failure

if TYPE_CHECKING:
    from solvitaire.ladder.chain import Chain
    from solvitaire.ladder.output import Report

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

_by = click.option(
    "--by",
    type=click.Choice(["rank", "sublevel"]),
    default="rank",
    help="What a row of the table stands for.",
)
_view = click.option(
    "--view",
    type=click.Choice(["lines", "heatmap", "surface"]),
    default="lines",
    help="The plot: a line for each N, or sublevel against games.",
)


def _activity_options(command: Callable[..., "Report"]) -> Callable[..., "Report"]:
    options = [
        click.option("-s", "--exponent", "s", type=float, help="Z's exponent. Alone, it gives Zipf's law."),
        click.option("-q", "--offset", "q", type=float, help="Z's Zipf-Mandelbrot offset."),
        click.option("-k", "--shift", "k", type=int, help="Z's start shift: the peak is at k + 1 games."),
        click.option(
            "--preset", type=click.Choice(["article"]), help="s = 1.19, q = 0.287, k = 110: the default Z."
        ),
        click.option("--activity", type=_FILE, help="Z from a CSV file of games and players."),
    ]
    return functools.reduce(lambda command, option: option(command), reversed(options), command)


def _reporting(command: Callable[..., "Report"]) -> Callable[..., None]:
    """Gives a command the chain that the shared options describe, and prints its report."""

    @click.option(
        "--model",
        type=click.Choice(["exact", "article"]),
        default="exact",
        help="exact tracks the winning streak; article has no memory.",
    )
    @click.option(
        "--win-rate", type=float, default=0.5, metavar="P", help="The chance to win a game, 0 to 1."
    )
    @click.option("--start", type=int, default=1, metavar="SUBLEVEL", help="Where players begin.")
    @click.option("--ladder", "ladder_file", type=_FILE, help="Another ladder; see `ladder template`.")
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
    @click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw a PNG, SVG or PDF.")
    @functools.wraps(command)
    def run(
        model: str,
        win_rate: float,
        start: int,
        ladder_file: Path | None,
        as_json: bool,
        as_csv: bool,
        **rest: Any,
    ) -> None:
        if as_json and as_csv:
            raise click.UsageError("choose one of --json and --csv")
        try:
            from solvitaire.ladder.chain import Chain
            from solvitaire.ladder.ranks import read_ladder

            report = command(Chain(read_ladder(ladder_file), model, win_rate, start), **rest)
        except ModuleNotFoundError as error:
            raise Failure(f"{error}: {missing_extra('the ladder', 'ladder')}") from None
        except (LadderError, OSError) as error:
            raise Failure(str(error)) from None
        click.echo(report.as_json() if as_json else report.as_csv() if as_csv else report.as_table())
        if as_csv:
            for note in report.notes:
                click.echo(note, err=True)

    return run


@click.group(context_settings={"show_default": True})
def ladder() -> None:
    """Work out where players stand on a ranked ladder."""


@ladder.command()
@click.option(
    "-n", "--games", type=int, metavar="N", multiple=True, required=True, help="Repeat it to compare."
)
@_by
@_view
@_reporting
def levels(chain: "Chain", games: tuple[int, ...], by: str, plot: Path | None, view: str) -> "Report":
    """One player's chance of each rank after N games.

    Also the mean and median games that it takes to reach each rank.
    """
    from solvitaire.ladder import reports

    return reports.levels(chain, games, by, plot, view)


@ladder.command()
@click.option(
    "-n", "--games", type=int, metavar="N", multiple=True, help="The most that anyone has; may be repeated."
)
@_by
@_view
@_reporting
@_activity_options
def population(
    chain: "Chain", games: tuple[int, ...], by: str, plot: Path | None, view: str, **z: Any
) -> "Report":
    """How all players spread over the ranks.

    Z is the share of players who have played each number of games.
    """
    from solvitaire.ladder import activity, reports

    return reports.population(chain, activity.choose_activity(**z), games, by, plot, view)


@ladder.command()
@click.argument("file", type=_FILE)
@click.option("-n", "--games", type=int, metavar="N", required=True, help="The most that anyone has played.")
@_reporting
def fit(chain: "Chain", file: Path, games: int, plot: Path | None) -> "Report":
    """Find s, q and k from observed shares by rank.

    FILE is a CSV file of ranks and their shares or numbers of players. Ranks may be missing.
    """
    from solvitaire.ladder import reports

    return reports.fit(chain, file, games, plot)


@ladder.command()
@click.option("-n", "--games", type=int, metavar="N", help="The most that anyone plays in a season.")
@click.option("--seasons", "count", type=int, default=3, help="How many seasons to show.")
@_by
@_reporting
@_activity_options
def seasons(chain: "Chain", games: int | None, count: int, by: str, plot: Path | None, **z: Any) -> "Report":
    """The spread season by season, and its limit.

    A season's final rank gives a head start in the next. Players either keep their number of games from
    season to season or redraw it from Z; both are shown.
    """
    from solvitaire.ladder import activity, reports

    return reports.seasons(chain, activity.choose_activity(**z), games, count, by, plot)


@ladder.command()
def template() -> None:
    """Print the default ladder file, to edit for --ladder."""
    from solvitaire.ladder.ranks import CLASSIC

    click.echo(CLASSIC.read_text(encoding="utf-8"), nl=False)
