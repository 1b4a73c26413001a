"""The interface between a command and whatever solves its deals."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from solvitaire.rules import Deal
from solvitaire.store.outcome import Outcome


class Runner(Protocol):
    def run(self, deals: Iterable[Deal]) -> Iterator[Outcome]:
        """One outcome for each deal, as they finish. Only a bounded number of deals is read ahead."""

    def stop(self) -> None:
        """Makes `run` end soon, after the outcomes in hand. Safe in a signal handler."""
