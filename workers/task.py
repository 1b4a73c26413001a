"""The Celery task: one go at one part of a run. Delivery is at least once, so each step may be repeated."""

import os
import socket
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from logging import ERROR, INFO, WARNING
from typing import Any, TypeVar

from celery.exceptions import Reject
from filelock import FileLock, Timeout

from solvitaire.batch.chunks import Item
from solvitaire.batch.formatting import counted
from solvitaire.batch.solve_chunk import MAX_CHUNK, Settings, solve_chunk
from solvitaire.cluster import BrokerError, Run, queues
from solvitaire.cluster.follower import blank_row, fail
from solvitaire.cluster.messages import BadMessage, Job, Part, pack_results, parse_job, validated
from solvitaire.cluster.queues import LARGE, MEDIUM, RACER, SMALL
from solvitaire.rules import Deal
from solvitaire.rules.results import Verdict
from solvitaire.solving import Watch
from solvitaire.store.row import Row
from workers import metrics
from workers.logs import deal_fields, log, log_results
from workers.slot import Slot

T = TypeVar("T")

TASK_SECONDS = {SMALL: 0.2, MEDIUM: 1.0, LARGE: 2.0}
"""How long a task is meant to take. Half as long again, and it hands back the deals that it has not begun."""
HARD_SECONDS = 1.0
"""A deal with no answer after so long may be set aside for a smaller run, or raced."""
CLAIM_SECONDS = 5.0
TASKS_A_SPLIT = 8
MAX_STARTS, MAX_RACERS = 3, 64
UNANSWERED = Verdict.UNDECIDED, Verdict.ERROR


def solve_part(slot: Slot, request: Any, fields: dict[str, object]) -> None:
    if slot.closing:
        raise Reject("closing", requeue=True)
    try:
        part = validated(Part, fields, "the task")
        if part.size < 1 or part.first < 0 or len(part.cards) not in (0, part.size):
            raise BadMessage("the task is malformed: its deals do not match its indexes")
        attempt = _Attempt(slot, part, request)
    except (BadMessage, BrokerError) as error:
        log(ERROR, "refused", reason=str(error))
        metrics.REFUSALS.inc()
        return
    with ExitStack() as stack:
        try:
            if part.deaths == MAX_STARTS - 1:  # Or a deal that kills the worker would use up others' starts.
                stack.enter_context(FileLock(slot.folder / "last-start", timeout=1))
        except Timeout:
            attempt.try_later()
            return
        stack.callback(slot.work_file(os.getpid()).unlink, missing_ok=True)
        attempt.run()


class _Attempt:
    def __init__(self, slot: Slot, part: Part, request: Any) -> None:
        self._slot, self._part, self._request = slot, part, request
        self._run = Run(slot.broker, part.run)
        self._claim = f"{part.first}-{part.stop}:{part.seed}"
        self._hold = min(CLAIM_SECONDS, slot.redelivery_timeout)
        self._priority = min((request.delivery_info or {}).get("priority") or SMALL, LARGE)
        self._first, self._stop = part.first, part.stop
        """The deals that it still holds."""
        self._watch = Watch()
        self._waited = 0.0
        self._shown = ""
        self._racing = self._hard = self._released = False

    def run(self) -> None:
        claim = self._step("claim", hold=self._hold, deaths=self._part.deaths)
        if claim["state"] == "taken":  # A duplicate, such as after an outage.
            self.try_later()
        elif claim["state"] != "done":
            try:
                self._begin(claim)
            except Reject:
                raise
            except Exception as error:
                refused = isinstance(error, BadMessage)
                self._fail(f"the worker refused it: {error}" if refused else f"the worker failed: {error!r}")
                metrics.REFUSALS.inc(refused)
            finally:
                if not self._released:
                    self._step("update", hold=0)

    def try_later(self) -> None:
        self._send(self._part, countdown=self._hold / 2)

    def _show_work(self, deals: int) -> None:
        text = f"{'racing in ' * bool(self._part.seed)}run {self._run.id} ({counted(deals, 'deal')})"
        if text != self._shown:  # The file is empty while it is rewritten.
            self._shown = text
            with suppress(OSError):
                self._slot.work_file(os.getpid()).write_text(text)

    def _begin(self, claim: dict[str, Any]) -> None:
        self._part = replace(self._part, deaths=0 if self._part.seed else claim["deaths"])
        part, seconds = self._part, claim["work"] / 1e6
        self._priority, self._waited = queues.priority_after(seconds), max(claim["now"] - part.since, 0)
        pieces = [part.cut(first, stop) for first, stop in claim["owed"]]
        if claim["state"] == "died" and not part.seed and part.size <= MAX_CHUNK:
            return self._after_death(pieces)
        while self._slot.broker_full and part.queue != "live":
            news = self._step("update", hold=self._hold)
            if self._is_over(news) or news["cancelled"]:
                return None
            time.sleep(0.5)
        # The run's pace so far, as if it had begun with 50 deals in the time of one small task.
        pace = (claim["done"] + 50) / (seconds + TASK_SECONDS[SMALL])
        size = min(max(int(pace * TASK_SECONDS[self._priority]), 1), MAX_CHUNK)
        if len(pieces) > 1 or (pieces[0].size > min(1.5 * size, MAX_CHUNK) and not part.deaths):
            return self._split(pieces, size)
        self._first, self._stop = pieces[0].first, pieces[0].stop
        return self._search(pieces[0], parse_job(claim["job"]))

    def _after_death(self, pieces: list[Part]) -> None:
        """Nobody knows which deal killed the slot, so for their last start the deals go one by one."""
        deaths, deals = self._part.deaths, sum(piece.size for piece in pieces)
        log(WARNING, "redelivered", run=self._run.id, deals=deals)
        metrics.REDELIVERIES.inc(deals)
        if deaths >= MAX_STARTS:
            return self._fail(f"given up after {deaths} starts: its worker died each time")
        for piece in pieces:
            size = 1 if deaths == MAX_STARTS - 1 else piece.size
            for first in range(piece.first, piece.stop, size):
                self._send(piece.cut(first, first + size, deaths=deaths))
        return None

    def _split(self, pieces: list[Part], size: int) -> None:
        """Sends a few chunks and then the rest as one task, so that a range of any length takes few bytes."""
        with suppress(BrokerError), self._slot.broker.client() as client:
            # A second split of the same task would have every later chunk sent twice.
            marker = f"{self._run.key}:split:{self._request.id}"
            if self._part.size > MAX_CHUNK and not client.set(marker, 1, nx=True, ex=300):
                return
        for piece in pieces:
            stop = min(piece.first + TASKS_A_SPLIT * size, piece.stop)
            chunks = [piece.cut(first, min(first + size, stop)) for first in range(piece.first, stop, size)]
            for part in chunks + self._shares(piece.cut(stop, piece.stop)):
                self._send(part)

    def _shares(self, rest: Part) -> list[Part]:
        """Two halves if no task waits, since other slots may be idle."""
        if rest.size < 2 or self._patiently(queues.waiting, self._slot.broker, [rest.queue]):
            return [rest] if rest.size else []
        middle = rest.first + rest.size // 2
        return [rest.cut(rest.first, middle), rest.cut(middle, rest.stop)]

    def _search(self, part: Part, job: Job) -> None:
        slot, watch, chunk = self._slot, self._watch, part.chunk()
        memory = min(job.limits.memory or slot.memory, slot.memory)
        limits = replace(job.limits, threads=1, memory=memory, seed=job.limits.seed + part.seed)
        settings = Settings(limits, None if part.seed else slot.store, job.force)
        if part.seed:
            log(INFO, "racing", run=part.run, **deal_fields(chunk.deal(0)), seed=limits.seed)
            self._invite_racer(part)
        seconds, meter = TASK_SECONDS[self._priority], metrics.SearchMeter(watch)
        items: list[Item] = []
        last_update = deal_began = time.monotonic()
        compiling = ""
        self._show_work(part.size)
        with closing(solve_chunk(chunk, settings, watch, hand_back=True, after=1.5 * seconds)) as steps:
            for progress in steps:
                items += progress.items
                meter.note(progress.items, partial(chunk.deal, self._first + len(items) - part.first))
                now, stop = time.monotonic(), self._first + len(items) + progress.held
                if stop < self._stop and not watch.stopped:
                    for share in self._shares(part.cut(stop, self._stop, deaths=0)):
                        self._send(share)
                self._stop = stop
                self._show_work(progress.held)
                if progress.compiling and compiling != (compiling := progress.compiling):
                    log(INFO, "compiling", run=part.run, game=compiling)
                    self._patiently(self._run.tell_of_compiling, compiling)
                if progress.items or progress.compiling or not watch.nodes or watch.best_length is not None:
                    deal_began = now
                if progress.held and now < last_update + min(seconds, self._hold / 3) and not slot.closing:
                    continue
                if part.seed and items:
                    # A racer that fails proves nothing: the deal's own search still has its time.
                    items[:] = [
                        row for row in items if isinstance(row, Row) and row.verdict not in UNANSWERED
                    ]
                    slot.store.save(items)  # type: ignore[arg-type]
                news = self._record(items, hold=self._hold if progress.held else 0)
                items.clear()
                last_update = now
                if not progress.held or self._is_over(news):
                    return
                if news["cancelled"]:
                    watch.stop()
                elif progress.held == 1 and (part.seed or now - deal_began > HARD_SECONDS):
                    deal = part.cut(self._first, self._stop)
                    if self._gives_way(deal, chunk.deal(self._first - part.first), job):
                        return

    def _gives_way(self, part: Part, deal: Deal, job: Job) -> bool:
        """For a hard deal. Setting it aside wastes its search, so only a smaller run makes it do so, once."""
        broker = self._slot.broker
        if part.queue == "bulk" and part.deaths < MAX_STARTS - 1:
            with suppress(BrokerError), broker.client() as client:
                smaller_waits = queues.waiting(broker, ["bulk"], before=max(self._priority, MEDIUM))
                if smaller_waits and client.set(f"{self._run.key}:gave-way", 1, nx=True, px=200):
                    self._send(replace(part, queue="hard"))
                    self._step("update", hold=self._hold, wasted=round(1e6 * self._watch.seconds))
                    log(INFO, "set aside", run=part.run, **deal_fields(deal))
                    return True
        work_waits = self._patiently(queues.waiting, broker, ["bulk", "hard"], before=RACER)
        if part.seed:
            if work_waits:
                self._send(replace(part, invite=False))
            return bool(work_waits)
        if not self._hard:
            self._hard = True
            log(INFO, "searching on", run=part.run, **deal_fields(deal))
        if not (work_waits or self._racing) and job.limits.nodes is None:  # A budget asks for repeatability.
            self._racing = True
            self._invite_racer(part)
        return False

    def _invite_racer(self, part: Part) -> None:
        """Only an idle slot takes it, and then invites the next."""
        if part.invite and part.seed < MAX_RACERS:
            self._send(replace(part, queue="hard", seed=part.seed + 1, deaths=0))

    def _is_over(self, news: dict[str, Any]) -> bool:
        """Whether the deals in hand are answered or deleted. Raises Reject if the worker is closing."""
        if news["owed"] and self._slot.closing:
            raise Reject("closing", requeue=True)
        return not news["owed"]

    def _fail(self, message: str) -> None:
        if self._part.seed:
            return
        part = self._part.cut(self._first, min(self._stop, self._first + MAX_CHUNK))
        items: list[Item] = [blank_row() for _ in range(part.size)]
        with suppress(ValueError):
            items = part.chunk().load().items
        fail([item for item in items if isinstance(item, Row)], message)
        self._record(items, hold=0)

    def _record(self, items: Sequence[Item], *, hold: float) -> Any:
        """Records the results of the next deals, but for those that have one by now. No `hold` releases."""
        rows = [
            item if isinstance(item, Row) else blank_row(f"the worker refused it: {item}") for item in items
        ]
        for row in rows:
            if row.store_error:
                row.store_error = f"the worker on {socket.gethostname()} {row.store_error}"
        first, self._first, self._released = self._first, self._first + len(rows), not hold
        if not rows:
            return self._step("update", hold=hold)
        news = self._offer(first, rows, hold)
        if not news.get("recorded"):
            for start, stop in self._step("owed", first=first, stop=self._first):
                news = self._offer(start, rows[start - first : stop - first], hold)
        return news

    def _offer(self, first: int, rows: list[Row], hold: float) -> Any:
        verdicts = Counter(row.verdict for row in rows)
        counts = {f"result:{verdict}": count for verdict, count in verdicts.items()}
        counts |= {"done": len(rows), "work": round(1e6 * sum(row.seconds for row in rows if not row.stored))}
        unanswered = [index for index, row in enumerate(rows, first) if row.verdict in UNANSWERED]
        results = {"first": first, "stop": first + len(rows), "counts": counts, "unanswered": unanswered}
        news = self._step("update", data=pack_results(rows), hold=hold, results=results)
        if news.get("recorded"):  # So each deal counts once in the cluster.
            metrics.count(rows, self._part.queue, self._waited)
            log_results(self._run.id, rows, self._waited)
        return news

    def _step(self, name: str, **arguments: Any) -> Any:
        held = {"claim": self._claim, "first": self._first, "stop": self._stop}
        delivery = queues.fresh_delivery(self._request)
        return self._patiently(self._run.step, name, delivery=delivery, **held | arguments)

    def _send(self, part: Part, countdown: float | None = None) -> None:
        self._patiently(queues.send, self._slot.broker, part, self._priority, countdown)

    def _patiently(self, step: Callable[..., T], *arguments: Any, **options: Any) -> T:
        """Repeats the step until the broker takes it. The search goes on meanwhile."""
        while True:
            try:
                return step(*arguments, **options)
            except BrokerError:
                if self._slot.closing:
                    raise Reject("closing", requeue=True) from None
                time.sleep(0.25)
