"""Waiting for a kernel that is needed for the first time."""

from collections.abc import Callable
from concurrent.futures import wait
from threading import Event
from typing import TypeVar

from solvitaire.solving.service import POLL_SECONDS, in_daemon_thread, on_compile
from solvitaire.solving.watch import Watch

T = TypeVar("T")


class Stopped(Exception):
    """The watch was stopped while the search was waiting."""


def wait_for(watch: Watch, load: Callable[[Callable[[], None]], T]) -> T:
    """`load` calls its argument if it has to compile. numba cannot be interrupted, so it gets a thread."""
    compiling, announced = Event(), False
    loading = in_daemon_thread("loading", load, compiling.set)
    while not wait([loading], POLL_SECONDS).done:
        if compiling.is_set() and not announced:
            watch.phase, announced = "compiling", True
            on_compile.get()()
        if watch.stopped:
            raise Stopped
    watch.phase = "searching"
    return loading.result()
