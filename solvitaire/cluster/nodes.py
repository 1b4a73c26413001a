"""The register of workers and capture nodes, which each keeps up to date in the user's own broker."""

import json
import os
import socket
import uuid
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_data_path

from solvitaire.cluster.connection import PREFIX, Broker
from solvitaire.formats.atomic_write import write_first

SILENCE = 15
"""Seconds without a word after which a node counts as gone."""
KEEP = 86_400
"""Seconds for which it is still listed."""


@cache
def install_id() -> str:
    """Random, and the same in every run of this user on this machine. It says nothing about either."""
    path = user_data_path("solvitaire", appauthor=False) / "install-id"
    new = uuid.uuid4().hex[:16]
    with suppress(OSError):  # With no folder to keep it in, the id lasts as long as the process.
        if not path.exists():
            write_first(path, new)  # Of two that start together, the first decides.
        return path.read_text(errors="replace").strip() or new
    return new


@cache
def build_id() -> str:
    """A hash of the installed source, which tells two builds of one version apart."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    return sha256("".join(path.read_text("utf-8") for path in sources).encode()).hexdigest()[:8]


@dataclass(frozen=True, kw_only=True)
class Node:
    """One process. Make it once, and announce it every few seconds, with `replace` for what has changed."""

    kind: str
    """`worker` or `capture`."""
    id: str = field(default_factory=lambda: os.urandom(6).hex())
    install: str = field(default_factory=install_id)
    host: str = field(default_factory=socket.gethostname)
    version: str = field(default_factory=lambda: version("solvitaire"))
    build: str = field(default_factory=build_id)
    """Empty for release 0.1.0."""
    cores: int = os.cpu_count() or 1
    work: str = ""
    """What it is doing now; empty when idle."""
    stopped: bool = False
    last_seen: float = 0.0
    """Seconds ago."""

    @property
    def present(self) -> bool:
        return not self.stopped and self.last_seen < SILENCE


def announce(broker: Broker, node: Node) -> None:
    """Raises BrokerError."""
    with broker.client() as client:
        client.set(f"{PREFIX}node:{node.id}", json.dumps(asdict(node)), ex=KEEP)


def list_nodes(broker: Broker) -> list[Node]:
    """All that are present, and the last seen of each install that has none."""
    with broker.client() as client:
        pipeline = client.pipeline(transaction=False)  # Over its maxmemory, Redis would refuse one.
        for key in set(client.scan_iter(f"{PREFIX}node:*", count=1000)):
            pipeline.get(key).pttl(key)
        replies = pipeline.execute()
    # What is left of a record's life tells its age without trusting any machine's clock.
    found = [_read(text, KEEP - ttl / 1000) for text, ttl in zip(replies[::2], replies[1::2], strict=True)]
    nodes: list[Node] = []
    for node in sorted(filter(None, found), key=lambda node: (not node.present, node.last_seen)):
        if node.present or all((other.install, other.kind) != (node.install, node.kind) for other in nodes):
            nodes.append(node)
    return sorted(nodes, key=lambda node: (not node.present, node.kind, node.host, node.id))


def _read(text: str, age: float) -> Node | None:
    """Fields that a newer release has added are passed over, and so is a record that makes no sense."""
    with suppress(ValueError, TypeError, KeyError):
        record = {"build": ""} | json.loads(text) | {"last_seen": age}
        return Node(**{known.name: record[known.name] for known in fields(Node)})
    return None
