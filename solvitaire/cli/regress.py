"""`solvitaire regress`."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from solvitaire.cli.options.broker import broker_option
from solvitaire.cli.options.common import MAX_NODES, jobs_option
from solvitaire.rules.limits import Strategy
from solvitaire.ui.terminal.errors import Failure, connected, write_output

if TYPE_CHECKING:
    from solvitaire.batch.runner import Runner
    from solvitaire.cluster import Broker
    from solvitaire.regression.baseline import Budget
    from solvitaire.regression.corpus import Corpus
    from solvitaire.ui.terminal.run_view import View


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--update", is_flag=True, help="Record the results as the new baseline.")
@click.option(
    "--from",
    "games",
    type=click.Path(exists=True, path_type=Path),
    metavar="STORE",
    help="Make CORPUS from this folder of solutions or results file, and record its baseline.",
)
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Write JUnit XML here.")
@click.option(
    "--length-tolerance",
    type=click.IntRange(0),
    default=5,
    show_default=True,
    metavar="PERCENT",
    help="How much longer a deal's solution may get.",
)
@click.option(
    "--nodes-tolerance",
    type=click.IntRange(0),
    default=25,
    show_default=True,
    metavar="PERCENT",
    help="How many more nodes a deal may take.",
)
@click.option(
    "--nodes",
    type=click.IntRange(1, MAX_NODES),
    metavar="N",
    help="The budget for a deal's first answer.  [default: the baseline's, or 2000000]",
)
@click.option(
    "--improve-nodes",
    type=click.IntRange(0, MAX_NODES),
    metavar="N",
    help="A further budget, to hunt for a better solution.  [default: the baseline's, or 0]",
)
@click.option("--strategy", type=click.Choice(get_args(Strategy)), help="[default: the baseline's, or auto]")
@jobs_option
@broker_option
def regress(
    paths: tuple[Path, ...],
    update: bool,
    games: Path | None,
    junit: Path | None,
    length_tolerance: int,
    nodes_tolerance: int,
    jobs: int | None,
    url: str | None,
    **budget_flags: int | str | None,
) -> None:
    """Solve corpora on a node budget, and fail if any result got worse.

    A corpus is NAME.cards, or a folder of such files, to any depth. Beside it, NAME.tsv holds its known
    answers and NAME.baseline the results to compare with.

    The exit status is 0 if every deal passes, 1 for a regression, and 2 for any error.
    """
    from solvitaire.regression.junit import as_junit
    from solvitaire.regression.result_check import Tolerance
    from solvitaire.regression.suite import Suite
    from solvitaire.ui.terminal.regression_view import RegressView
    from solvitaire.ui.terminal.run_loop import run

    corpora = _open(paths, games, {flag: value for flag, value in budget_flags.items() if value is not None})
    suite = Suite(corpora, Tolerance(length_tolerance, nodes_tolerance), updating=update or bool(games))
    view = RegressView(suite)
    with connected(url) if url else nullcontext() as broker:
        for budget in suite.budgets:
            run(_runner(budget, view, jobs, broker), suite.deals(budget), view, interrupted_status=1)
    suite.finish()
    view.summary()
    if junit:
        write_output(junit, as_junit(suite))
    if suite.updating and not suite.failures:
        for path, text in suite.baselines():
            write_output(path, text)
    view.verdict()
    raise SystemExit(2 if any(case.erred for case in suite.failures) else 1 if suite.failures else 0)


def _open(paths: tuple[Path, ...], games: Path | None, budget: dict[str, int | str]) -> list["Corpus"]:
    from solvitaire.formats.text import BadFile, one_line
    from solvitaire.regression.corpus import make_corpus, open_corpora

    if games and len(paths) > 1:
        raise click.UsageError("--from makes one corpus, so name only one")
    try:
        if games:
            make_corpus(paths[0], games)
        return open_corpora(paths, **budget)
    except (BadFile, OSError) as error:
        raise Failure(one_line(str(error))) from None


def _runner(budget: "Budget", view: "View", jobs: int | None, broker: "Broker | None") -> "Runner":
    from solvitaire.batch.local import LocalRunner, all_cores
    from solvitaire.regression.suite import limits_for

    if broker:
        from solvitaire.cluster import BrokerRunner

        return BrokerRunner(broker, limits_for(budget), force=True, notify=view.notice)
    jobs = jobs or all_cores()
    return LocalRunner(limits_for(budget, jobs), jobs=jobs, notify=view.notice_once)
