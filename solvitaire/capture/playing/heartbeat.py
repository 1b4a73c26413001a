"""Announces the node to the broker every few seconds, and checks whether any worker is there."""

import threading
from contextlib import suppress
from dataclasses import replace

from solvitaire.capture.status import Status
from solvitaire.cluster import Broker, BrokerError, Node, announce, list_nodes

HEARTBEAT = 3


class Heartbeat:
    def __init__(self, broker: Broker, status: Status) -> None:
        self.broker, self._status = broker, status
        self.trouble = ""
        """Why the workers cannot be asked, if they cannot."""
        self._node = Node(kind="capture")
        self._closed = threading.Event()
        self.beat()
        self._thread = threading.Thread(target=self._keep_beating, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        with suppress(BrokerError):
            announce(self.broker, replace(self._node, stopped=True))

    def _keep_beating(self) -> None:
        while not self._closed.wait(HEARTBEAT):
            self.beat()

    def beat(self) -> None:
        status = self._status
        try:
            announce(
                self.broker,
                replace(self._node, work=f"{status}; {status.wins} of {status.games.total()} won"),
            )
            workers = any(node.kind == "worker" and node.present for node in list_nodes(self.broker))
            self.trouble = "" if workers else f"there is no worker at {self.broker.address}"
        except BrokerError as error:
            self.trouble = str(error)
