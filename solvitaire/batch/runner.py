"""The interface between a command and whatever solves its deals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from solvitaire.batch.backlog import Input
from solvitaire.batch.chunks import Item

T = TypeVar("T")

Render = Callable[[Sequence[Item]], T]
"""Turns results into what the command shows of them. It may run in another process, so it must pickle."""


class Runner(Protocol):
    def run(self, inputs: Iterable[Input], render: Render[T]) -> Iterator[T]:
        """Renders each deal's result once, as they finish. Only a bounded number of deals is read ahead."""

    def stop(self) -> None:
        """Makes `run` end soon, after the results in hand. Safe in a signal handler."""
