"""One deal of a batch: look in the store, search, and keep the result."""

from solvitaire.rules import Deal
from solvitaire.rules.results import Result
from solvitaire.solving import Limits, Watch
from solvitaire.solving.service import SolvingService
from solvitaire.store.folder import Store
from solvitaire.store.outcome import Outcome


def answer(
    deal: Deal,
    limits: Limits,
    store: Store | None,
    service: SolvingService,
    *,
    force: bool = False,
    watch: Watch | None = None,
) -> Outcome:
    """The stored answer if there is one and `force` is off; else the service's, saved."""
    stored = look_up(deal, store) if store and not force else None
    return stored or keep(deal, service.solve(deal, limits, watch), store)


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
