"""A process of the local pool, from the inside: one thread solves chunks, and another listens.

It reads pickles from standard input: the settings and the render function, then chunks, STOP and LEND.
It writes a pickled Report for each step of progress.
"""

import os
import pickle
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple

from solvitaire.batch.chunks import Chunk
from solvitaire.batch.solve_chunk import Progress, solve_chunk
from solvitaire.solving import Watch

STOP, LEND = "stop", "lend"
"""End the search in hand; give it one more core, with that core's share of the memory."""


class Report(NamedTuple):
    done: int
    rendered: Any
    progress: Progress
    """Without its items."""

    @classmethod
    def of(cls, progress: Progress, render: Any) -> "Report":
        items = progress.items
        return cls(len(items), render(items) if items else None, progress._replace(items=()))


def serve() -> None:
    requests, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(sys.stderr.fileno(), 1)  # A stray print must not land among the reports.
    # On Windows, loading scipy examines standard input, and would wait for the listener's read to end.
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    with suppress(EOFError, BrokenPipeError):
        settings, render = pickle.load(requests)
        chunks: SimpleQueue[tuple[Chunk, Watch] | None] = SimpleQueue()
        threading.Thread(target=_listen, args=(requests, chunks), daemon=True).start()
        while work := chunks.get():
            for progress in solve_chunk(work[0], settings, work[1], hand_back=True):
                pickle.dump(Report.of(progress, render), reports)
                reports.flush()
        if settings.store:
            settings.store.close()
    os._exit(0)  # A compiler's thread may still be running.


def _listen(requests: BinaryIO, chunks: "SimpleQueue[tuple[Chunk, Watch] | None]") -> None:
    """Until the parent closes the pipe, or dies."""
    watch = Watch()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            request = pickle.load(requests)
            if request == STOP:
                watch.stop()
            elif request == LEND:
                watch.extra_threads += 1
            else:
                watch = Watch()
                chunks.put((request, watch))
    watch.stop()
    chunks.put(None)
