"""A regression run as people see it."""

from collections.abc import Callable
from typing import Self

from rich.text import Text

from solvitaire.batch.formatting import counted
from solvitaire.batch.inputs import estimate_deals
from solvitaire.formats.text import one_line
from solvitaire.regression.baseline import Record
from solvitaire.regression.suite import Case, Suite
from solvitaire.rules.results import Verdict
from solvitaire.ui.terminal.rendering import Output
from solvitaire.ui.terminal.run_view import View
from solvitaire.ui.terminal.widgets import Bar, new_table, plain_console

LISTED_FAILURES = 10
"""For each corpus. The JUnit file has them all."""


class RegressView(View):
    """Passes each result to the suite, and prints the failures at the end."""

    def __init__(self, suite: Suite) -> None:
        super().__init__()
        self._suite = suite
        self._bar = Bar(lambda: estimate_deals([str(corpus.path) for corpus in suite.cases]))
        self._console = plain_console()

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._bar.live.stop()

    def show(self, output: Output) -> None:
        for row in output.rows:
            self._suite.judge(row)
        self._bar.advance(output.count)

    def summary(self) -> None:
        table = new_table("corpus", "deals", "undecided", "mean moves", "change", "nodes", "change", "failed")
        for corpus, cases in self._suite.cases.items():
            failed = [case for case in cases if case.faults]
            self._list(corpus.name, failed)
            records = [case.new for case in cases if case.new]
            lengths = [record.moves for record in records if record.verdict is Verdict.SOLVED]
            table.add_row(
                one_line(corpus.name),
                f"{sum(bool(case.id) for case in cases):,}",
                f"{sum(record.verdict is Verdict.UNDECIDED for record in records):,}",
                f"{sum(lengths) / len(lengths):.1f}" if lengths else "-",
                _change(cases, lambda record: record.moves),
                f"{sum(record.nodes for record in records):,}",
                _change(cases, lambda record: record.nodes),
                Text(f"{len(failed):,}", "red" if failed else "dim"),
            )
        self._console.print(table, "")

    def verdict(self) -> None:
        suite = self._suite
        deals = counted(sum(bool(case.id) for cases in suite.cases.values() for case in cases), "deal")
        for corpus in suite.cases:
            if corpus.answers and not (corpus.baseline or suite.updating):
                self.notice(f"{corpus.path} has no baseline, so only its answers were checked.")
            if suite.updating and not suite.failures and (missing := suite.missing(corpus)):
                dropped = counted(len(missing), "deal")
                self.notice(f"{corpus.baseline_path} drops {dropped} no longer there, such as {missing[0]}.")
        if suite.failures:
            unrecorded = " No baseline was recorded." if suite.updating else ""
            text = f"Failed: {counted(len(suite.failures), 'failure')} in {deals}.{unrecorded}"
        else:
            text = f"Recorded the baseline of {deals}." if suite.updating else f"Passed: {deals}."
        self._console.print(text, style="red" if suite.failures else "green")

    def _list(self, corpus: str, failed: list[Case]) -> None:
        worst_first = sorted(failed, key=lambda case: not any(fault.wrong for fault in case.faults))
        for case in worst_first[:LISTED_FAILURES]:
            print(one_line(f"{corpus}: {case.name}: {'; '.join(fault.text for fault in case.faults)}"))
        if len(failed) > LISTED_FAILURES:
            print(one_line(f"{corpus}: and {len(failed) - LISTED_FAILURES:,} more"))
        if failed:
            print()


def _change(cases: list[Case], figure: Callable[[Record], int]) -> str:
    """From the baseline, over the deals that kept their verdict."""
    pairs = [(c.old, c.new) for c in cases if c.old and c.new and c.old.verdict is c.new.verdict]
    before, after = sum(figure(old) for old, _ in pairs), sum(figure(new) for _, new in pairs)
    return "-" if not before else "none" if after == before else f"{after / before - 1:+.1%}"
