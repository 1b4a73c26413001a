"""Many deals on this machine's cores."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import Empty
from typing import Generic

from solvitaire.batch.backlog import Backlog, Input
from solvitaire.batch.chunks import Chunk
from solvitaire.batch.pool_handle import Inbox, PoolProcess
from solvitaire.batch.runner import Render, T
from solvitaire.batch.solve_chunk import Progress, Settings, next_chunk_size, solve_chunk
from solvitaire.rules.results import Verdict, this_solver
from solvitaire.solving import Limits, Watch, default_memory
from solvitaire.solving.answer import Answer
from solvitaire.solving.service import compiling_notice
from solvitaire.store import Store
from solvitaire.store.row import Row

POLL_SECONDS = 0.05


def all_cores() -> int:
    """The cores that this process may use."""
    import psutil

    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1


@dataclass
class LocalRunner:
    """One process a core, since reading and saving hold the GIL. Cores with no deal become threads."""

    limits: Limits
    """Its memory is for the whole run.

    Under a node budget a search keeps to one thread and one core's share of memory, to be repeatable.
    """
    store: Store | None = None
    jobs: int = field(default_factory=all_cores)
    force: bool = False
    """Search even if the store has an answer."""
    notify: Callable[[str], None] = lambda _: None
    """Is told once of each solver that is compiled, and once a file what its reader assumed."""
    on_search: Callable[[Watch], None] = lambda _: None
    """Is given the watch of each chunk that is solved in this process."""
    stopped: bool = field(default=False, init=False)
    _watch: Watch = field(default_factory=Watch, init=False)
    _told: set[Path | str] = field(default_factory=set, init=False)

    def run(self, inputs: Iterable[Input], render: Render[T]) -> Iterator[T]:
        return (rendered for _, rendered in self.run_chunks(inputs, render))

    def run_chunks(self, inputs: Iterable[Input], render: Render[T]) -> Iterator[tuple[Chunk, T]]:
        """Like `run`, with the deals that each step is about."""
        backlog = Backlog(inputs)
        first = [chunk for _ in range(self.jobs) if (chunk := backlog.take(1))]
        backlog.put_back(*first)
        repeatable = self.limits.nodes is not None
        shares = self.jobs if repeatable else max(len(first), 1)
        threads = 1 if repeatable or len(first) > 1 else self.jobs
        memory = max((self.limits.memory or default_memory()) // shares, 1)
        settings = Settings(replace(self.limits, memory=memory, threads=threads), self.store, self.force)
        if len(first) > 1:
            yield from _Pool(self, backlog, settings, render).run()
        else:
            yield from self._run_here(backlog, settings, render)
        if self.store:
            self.store.close()  # After Ctrl-C the program exits with no cleaning up.

    def stop(self) -> None:
        self.stopped = True
        self._watch.stop()

    def tell(self, progress: Progress) -> None:
        game = progress.compiling
        notices: dict[Path | str, str] = {Path(file): text for file, text in progress.assumptions.items()}
        for subject, notice in (notices | ({game: compiling_notice(game)} if game else {})).items():
            if subject not in self._told:
                self._told.add(subject)
                self.notify(notice)

    def _run_here(self, backlog: Backlog, settings: Settings, render: Render[T]) -> Iterator[tuple[Chunk, T]]:
        size = 1
        while chunk := backlog.take(size):
            self._watch = watch = Watch()
            if self.stopped:
                return
            self.on_search(watch)
            began, done = time.monotonic(), 0
            for progress in solve_chunk(chunk, settings, watch, hand_back=False):
                self.tell(progress)
                if items := progress.items:
                    yield chunk[done : done + len(items)], render(items)
                    done += len(items)
            size = next_chunk_size(done, time.monotonic() - began)
            if self.stopped:
                return


class _Pool(Generic[T]):
    """The processes of one run. Each starts only when there is a deal for it."""

    def __init__(self, runner: LocalRunner, backlog: Backlog, settings: Settings, render: Render[T]) -> None:
        self._runner, self._backlog, self._settings, self._render = runner, backlog, settings, render
        self._inbox = Inbox()
        self._processes: list[PoolProcess] = []
        self._suspects: deque[Chunk] = deque()
        """The deals that a process held when it died. Each is run alone, to find the one that kills."""

    def run(self) -> Iterator[tuple[Chunk, T]]:
        try:
            step = None
            while not self._runner.stopped:
                self._hand_out()
                if step:
                    yield step  # Only now, so that no process waits while it is shown.
                step = None
                if not self._busy():
                    return
                step = self._receive()
            yield from filter(None, [step])
            yield from self._finish()
        finally:
            list(self._finish())  # Even if the caller has left, what was found gets saved.
            for process in self._processes:
                process.close()

    def _busy(self) -> list[PoolProcess]:
        return [process for process in self._processes if process.chunk.size]

    def _hand_out(self) -> None:
        while len(self._busy()) < self._runner.jobs and not self._runner.stopped:
            idle = next((process for process in self._processes if not process.chunk.size), None)
            size = idle.chunk_size if idle else 1
            if not (chunk := self._suspects.popleft() if self._suspects else self._backlog.take(size)):
                self._lend_idle_cores()
                return
            if not idle:
                idle = PoolProcess(self._settings, self._render, self._inbox)
                self._processes.append(idle)
            idle.give(chunk)

    def _lend_idle_cores(self) -> None:
        """Once no deal can be handed back, the idle processes end, which frees their memory too."""
        busy = self._busy()
        if self._settings.limits.nodes is not None or any(process.chunk.size > 1 for process in busy):
            return
        for _ in range(self._runner.jobs - sum(1 + process.lent_cores for process in busy) if busy else 0):
            min(busy, key=lambda process: process.lent_cores).lend_core()
        idle, self._processes = [process for process in self._processes if process not in busy], busy
        for process in idle:
            process.close()

    def _receive(self) -> tuple[Chunk, T] | None:
        try:
            process, report = self._inbox.get(timeout=POLL_SECONDS)
        except Empty:
            return None
        if report is None:
            return self._note_death(process) if process in self._processes else None
        done, handed_back = process.note(report)
        self._backlog.put_back(handed_back)
        self._runner.tell(report.progress)
        return (done, report.rendered) if report.done else None

    def _note_death(self, process: PoolProcess) -> tuple[Chunk, T] | None:
        self._processes.remove(process)
        chunk, how = process.chunk, process.close()
        if chunk.size != 1 or self._runner.stopped:
            self._suspects += (chunk[place : place + 1] for place in range(chunk.size))
            return None
        [item] = chunk.load().items
        if isinstance(item, Row):
            error = Answer(Verdict.ERROR, message=f"the process that was solving this deal died ({how})")
            item.set_answer(error, this_solver(), self._settings.limits)
            if self._settings.store:
                self._settings.store.save([item])
        return chunk, self._render([item])

    def _finish(self) -> Iterator[tuple[Chunk, T]]:
        for process in self._busy():
            process.stop()
        while self._busy():
            yield from filter(None, [self._receive()])
