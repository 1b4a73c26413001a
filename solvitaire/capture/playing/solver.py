"""Searching on the broker's workers while there are any, and on this machine while there are none."""

from solvitaire.batch.answering import answer
from solvitaire.capture.playing.heartbeat import Heartbeat
from solvitaire.capture.status import Status
from solvitaire.cluster import BrokerError, BrokerRunner
from solvitaire.rules import Deal, Variant
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits, Watch


class Solver:
    def __init__(self, status: Status, heartbeat: Heartbeat | None) -> None:
        self._status, self._heartbeat = status, heartbeat
        self._runner: BrokerRunner | None = None
        self._stopped = False
        self._remote: bool | None = None

    def solve(self, deal: Deal, limits: Limits) -> Result:
        status = self._status
        status.watch, status.allowed = Watch(), limits.time_limit + limits.improve
        status.watch.stopped = self._stopped
        if self._heartbeat and (result := self._ask_workers(self._heartbeat, deal, limits)):
            return result
        status.now("solving")
        return answer(deal, limits, None, watch=status.watch, on_compile=self._compiling).result

    def stop(self) -> None:
        self._stopped = True
        self._status.watch.stop()
        if runner := self._runner:
            runner.stop()

    def _ask_workers(self, heartbeat: Heartbeat, deal: Deal, limits: Limits) -> Result | None:
        result, trouble = None, heartbeat.trouble

        def hear(news: str) -> None:
            """A runner speaks when it has to wait. Only a compiler is worth waiting for."""
            nonlocal trouble
            heartbeat.beat()
            if trouble := heartbeat.trouble:
                runner.stop()
            else:
                self._status.notify(news)

        if not trouble and not self._stopped:
            self._status.now("solving", "on the workers")
            runner = self._runner = BrokerRunner(heartbeat.broker, limits, force=True, live=True, notify=hear)
            try:
                for outcome in runner.run([deal]):
                    result = outcome.result
                    self._status.watch.nodes, self._status.watch.seconds = result.nodes, result.seconds
            except BrokerError as error:
                trouble = trouble or str(error)
        self._tell(trouble)
        return None if trouble or (result and result.verdict is Verdict.ERROR) else result

    def _tell(self, trouble: str) -> None:
        if self._remote != (not trouble):
            self._remote = not trouble
            self._status.notify(
                f"Solving on this machine: {trouble}" if trouble else "Solving on the workers"
            )

    def _compiling(self, variant: Variant) -> None:
        self._status.notify(f"Compiling the {variant.game} solver. This happens only once.")
