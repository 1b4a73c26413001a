"""What the processes of a worker share."""

import mmap
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from solvitaire.cluster import Broker
from solvitaire.store import Store, open_store


class Flag:
    """Shared with forked processes. It has no lock, which a killed process could leave held."""

    def __init__(self) -> None:
        self._byte = mmap.mmap(-1, 1)

    def set(self, value: bool = True) -> None:
        self._byte[0] = value

    def __bool__(self) -> bool:
        return bool(self._byte[0])


@dataclass(frozen=True)
class Slot:
    """What the processes of a worker's pool are forked with."""

    broker: Broker
    out: Path
    memory: int
    redelivery_timeout: float
    folder: Path
    """The worker's own, for as long as it runs."""
    closing: Flag = field(default_factory=Flag)
    broker_full: Flag = field(default_factory=Flag)

    def work_file(self, pid: int) -> Path:
        """While that process has a task, this says what it holds."""
        return self.folder / f"{pid}.work"

    @cached_property
    def store(self) -> Store:
        return open_store(self.out)
