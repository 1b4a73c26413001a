"""One regression run over some corpora: hands out their deals, and judges the results."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from solvitaire.formats.cards import deal_id, read_deals
from solvitaire.formats.text import BadFile
from solvitaire.regression.baseline import Budget, Record, format_baseline
from solvitaire.regression.corpus import ANSWERS, Corpus
from solvitaire.regression.known_answers import Answer
from solvitaire.regression.result_check import (
    Fault,
    Tolerance,
    against_answer,
    against_baseline,
    invalid,
    record_of,
)
from solvitaire.rules import Deal
from solvitaire.solving import Limits
from solvitaire.store.row import Row

TIME_LIMIT = 7 * 86_400.0
"""Seconds: so many that the node budget always ends a search first."""
MEMORY = 2**30
"""For each search, on any machine: a smaller table could change the count of nodes."""


@dataclass
class Case:
    """One deal of a corpus."""

    name: str
    id: str = ""
    """Empty if the deal is missing or could not be read."""
    answer: Answer | None = None
    old: Record | None = None
    new: Record | None = None
    seconds: float = 0.0
    faults: list[Fault] = field(default_factory=list)

    @property
    def erred(self) -> bool:
        """Whether it could not be judged at all."""
        return any(fault.kind == "error" for fault in self.faults)


def limits_for(budget: Budget, searches: int = 1) -> Limits:
    return Limits(
        time_limit=TIME_LIMIT,
        nodes=budget.nodes,
        improve=TIME_LIMIT if budget.improve_nodes else 0.0,
        improve_nodes=budget.improve_nodes or None,
        strategy=budget.strategy,
        memory=MEMORY * searches,
    )


class Suite:
    def __init__(self, corpora: list[Corpus], tolerance: Tolerance, *, updating: bool = False) -> None:
        self.cases: dict[Corpus, list[Case]] = {corpus: [] for corpus in corpora}
        self.updating = updating
        self._tolerance = tolerance
        self._waiting: defaultdict[str, list[tuple[Deal, Case]]] = defaultdict(list)

    @property
    def budgets(self) -> list[Budget]:
        """Corpora with the same budget can share a runner."""
        return list(dict.fromkeys(corpus.budget for corpus in self.cases))

    @property
    def failures(self) -> list[Case]:
        return [case for cases in self.cases.values() for case in cases if case.faults]

    def deals(self, budget: Budget) -> Iterator[Deal | BadFile]:
        for corpus, cases in self.cases.items():
            if corpus.budget == budget:
                for item in read_deals(corpus.path):
                    cases.append(self._case(corpus, item))
                    yield item

    def judge(self, row: Row) -> None:
        waiting, result = self._waiting[row.id], row.result()
        deal, case = waiting.pop(0)
        if not waiting:
            del self._waiting[row.id]
        case.seconds = result.seconds
        if fault := invalid(deal, result):
            case.faults.append(fault)
            return
        case.new = record_of(deal, result)
        if case.answer:
            case.faults += against_answer(deal, result, case.answer)
        if case.old:
            faults = against_baseline(deal, result, case.old, self._tolerance)
            case.faults += (fault for fault in faults if fault.wrong or not self.updating)

    def finish(self) -> None:
        """Fails each deal with no result, and each answer or baseline record with no deal."""
        for waiting in self._waiting.values():
            for _, case in waiting:
                case.faults.append(Fault("error", "no result came back", wrong=True))
        for corpus, cases in self.cases.items():
            known = {key for case in cases for key in (case.id, case.name)}
            if strays := [key for key in corpus.answers if key not in known]:
                file = corpus.path.with_suffix(ANSWERS)
                text = f"{file} has answers for {len(strays):,} missing deals, such as {strays[0]}"
                cases.append(Case("answers", faults=[Fault("error", text, wrong=True)]))
            if not self.updating:
                fault = Fault("missing", "this deal has left the corpus; --update drops it from the baseline")
                cases += [Case(name, faults=[fault]) for name in self.missing(corpus)]

    def missing(self, corpus: Corpus) -> list[str]:
        """The names of the baseline's deals that the corpus no longer has."""
        ids = {case.id for case in self.cases[corpus]}
        names = corpus.baseline.names if corpus.baseline else {}
        return [name or key for key, name in names.items() if key not in ids]

    def baselines(self) -> Iterator[tuple[Path, str]]:
        """Each baseline file, with the text that records this run."""
        for corpus, cases in self.cases.items():
            rows = ((case.id, case.name, case.new) for case in cases if case.new)
            yield corpus.baseline_path, format_baseline(corpus.budget, rows)

    def _case(self, corpus: Corpus, item: Deal | BadFile) -> Case:
        if isinstance(item, BadFile):
            return Case(item.name, faults=[Fault("error", str(item), wrong=True)])
        key = deal_id(item)
        answer = corpus.answers.get(key) or corpus.answers.get(item.name)
        case = Case(item.name, key, answer, corpus.baseline.records.get(key) if corpus.baseline else None)
        if not (self.updating or case.old or (answer and not corpus.baseline)):
            case.faults.append(Fault("new", "this deal has no baseline; --update records one"))
        self._waiting[key].append((item, case))
        return case
