"""One deal, wherever it runs: look in the store, search, and keep the result."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

from solvitaire import solving
from solvitaire.batch.runner import Outcome
from solvitaire.rules import Deal, Variant
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits, Strategy, Watch
from solvitaire.store.folder import Store

POLL_SECONDS = 0.01

OnCompile = Callable[[Variant], None]

_warm: set[tuple[Variant, Strategy, bool]] = set()


def answer(
    deal: Deal,
    limits: Limits,
    store: Store | None,
    *,
    force: bool = False,
    watch: Watch | None = None,
    on_compile: OnCompile | None = None,
) -> Outcome:
    """The stored answer if there is one and `force` is off; else a search's, saved. A failure is a result."""
    stored = look_up(deal, store) if store and not force else None
    return stored or keep(deal, _search(deal, limits, watch or Watch(), on_compile), store)


def look_up(deal: Deal, store: Store) -> Outcome | None:
    result = store.load(deal)
    return Outcome(deal=deal, result=result, file=str(store.path(deal)), stored=True) if result else None


def keep(deal: Deal, result: Result, store: Store | None) -> Outcome:
    """Saves the result. It stands even if that fails."""
    if store is None:
        return Outcome(deal=deal, result=result)
    try:
        return Outcome(deal=deal, result=result, file=str(store.save(deal, result)))
    except OSError as error:
        cause = f"cannot write to {store.root}: {error.strerror or error}"
        return Outcome(deal=deal, result=result, store_error=cause)


def _search(deal: Deal, limits: Limits, watch: Watch, on_compile: OnCompile | None) -> Result:
    try:
        if not _warm_up(deal.variant, limits, watch, on_compile):
            return Result(verdict=Verdict.UNDECIDED, score=deal.score, message="stopped before the search")
        return solving.solve(deal, limits, watch)
    except Exception as error:  # One deal's failure must not stop the others.
        return Result(verdict=Verdict.ERROR, message=f"the search failed: {error!r}")


def _warm_up(variant: Variant, limits: Limits, watch: Watch, on_compile: OnCompile | None) -> bool:
    """False if the watch was stopped first. The compiler cannot be interrupted, so it gets its own thread."""
    kernels = variant, limits.strategy, limits.improve > 0
    if kernels in _warm:
        return True
    loaded: Future[None] = Future()

    def load() -> None:
        try:
            solving.warm_up(variant, limits, partial(on_compile, variant) if on_compile else None)
            loaded.set_result(None)
        except Exception as error:
            loaded.set_exception(error)

    threading.Thread(target=load, daemon=True).start()
    while not wait([loaded], POLL_SECONDS).done:
        if watch.stopped:
            return False
    loaded.result()
    _warm.add(kernels)
    return True
