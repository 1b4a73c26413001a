"""A game's plan: which searches it runs, and when."""

from collections.abc import Callable, Iterable

from solvitaire.engine.encoding import Encoding
from solvitaire.engine.interface import NO_BOUNDS
from solvitaire.engine.search.credit import credit_search
from solvitaire.engine.search.depth_first import depth_first
from solvitaire.engine.search.exhaustive import exhaustive
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import Search, for_slices
from solvitaire.engine.target import Target
from solvitaire.rules.limits import Strategy

SLICES_IN_OWN_ORDER, NOISE = 4, 64


class Plan:
    """`Plan(ENCODING)` is enough for a game that is small enough to search whole.

    `encoding` is the game's general one, which serves every target. `decide` is for a target with no limit
    on moves, `shorten` for one with a limit, and `credit` for `--strategy credit`. Each thread on a deal
    calls them with a job of its own. The warm-up runs their first slices. `later_searches` gives it the
    searches that they reach only later, so that it can load every kernel.

    The compiled loop runs the first search of `decide` for up to `brief_slices`. It learns which that is from
    one deal of a batch, so unless a deal has a `??`, the choice may not depend on its cards.
    """

    def __init__(
        self,
        encoding: Encoding,
        *,
        decide: Callable[[Job], Search] | None = None,
        shorten: Callable[[Job], Search] | None = None,
        credit: Callable[[Job], Search] | None = None,
        first_credit: int = 60,
        brief_slices: int = 4,
        later_searches: Callable[[Job], Iterable[Search]] = lambda job: (),
    ) -> None:
        self.encoding, self.later_searches, self._first_credit = encoding, later_searches, first_credit
        self.brief_slices = brief_slices
        self.decide = decide or self._complete_search
        self.shorten = shorten or self.decide
        self.credit = credit or self._credit_search

    def search_for(self, strategy: Strategy, target: Target) -> Callable[[Job], Search]:
        usual = self.shorten if target.limited else self.decide
        return {"auto": usual, "credit": self.credit, "plain": self._plain_search}[strategy]

    def _plain_search(self, job: Job) -> Search:
        """Every legal move of every position, so that a proof rests on none of the game's arguments."""
        return self._complete_search(job, NO_BOUNDS)

    def _complete_search(self, job: Job, pruning: int | None = None) -> Search:
        """With a seed, it first tries a few slices in another order."""
        encoded = self.encoding.encode(job.deal, job.target, pruning)
        if job.seed:
            yield from for_slices(SLICES_IN_OWN_ORDER, depth_first(job, encoded, noise=NOISE))
        yield from exhaustive(job, encoded)

    def _credit_search(self, job: Job) -> Search:
        return credit_search(job, self.encoding.encode(job.deal, job.target), self._first_credit)
