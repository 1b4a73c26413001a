"""Redis, workers and Prometheus as plain processes on loopback, with the configuration in deploy/."""

import json
import os
import secrets
import signal
import socket
import string
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import yaml

from solvitaire.cluster import Broker, Unreachable, list_nodes

T = TypeVar("T")

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
BIN = Path(sys.executable).parent


def free_port(preferred: int = 0) -> int:
    with suppress(OSError), socket.create_server(("127.0.0.1", preferred)) as server:
        return int(server.getsockname()[1])
    return free_port()


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = 300) -> T:
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.1)
    return value


class Process(subprocess.Popen[bytes]):
    """In a process group of its own, so that Ctrl-C does not stop Redis before the workers."""

    def __init__(self, command: list[str | Path], log: Path, env: dict[str, str]) -> None:
        self.log = log
        self.name = log.stem.rstrip(string.digits)
        with log.open("wb") as output:
            super().__init__(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=env, process_group=0
            )

    def check(self) -> None:
        if self.poll() is not None:
            raise ChildProcessError(f"{self.log.stem} has ended:\n{self.log.read_text()[-2000:]}")

    def events(self, *names: str) -> list[dict[str, Any]]:
        """The lines of a worker's log with these events."""
        lines = self.log.read_text().rpartition("\n")[0].splitlines()
        return [event for line in lines if line[:1] == "{" and (event := json.loads(line))["event"] in names]

    def crash(self) -> None:
        """As if its machine had lost power."""
        if self.poll() is None:
            os.killpg(self.pid, signal.SIGKILL)
        self.wait()


class Cluster:
    """Keeps its data and logs in `folder`, and stops what it has started when the block ends."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        self.folder = folder.resolve()
        self.port = free_port(port)
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.folder / "password").exists():  # It stays, so that callers outlast a restart.
            self.write_private("password", secrets.token_hex(16))
        self.password = (self.folder / "password").read_text().strip()
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}"
        self.broker = Broker(self.url)
        self.env = os.environ | {"SOLVITAIRE_BROKER": self.url}
        self.processes: list[Process] = []

    def __enter__(self) -> Self:
        (self.folder / "redis").mkdir(exist_ok=True)
        self.write_private(
            "redis.conf",
            f"include {json.dumps(str(DEPLOY / 'redis.conf'), ensure_ascii=False)}\n"
            f"dir {json.dumps(str(self.folder / 'redis'), ensure_ascii=False)}\n"
            f"bind 127.0.0.1\nport {self.port}\nrequirepass {self.password}\n",
        )
        try:
            self.start_redis()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        servers = [process for process in self.processes if process.name == "redis"]
        for group in ([process for process in self.processes if process not in servers], servers):
            for process in group:
                process.terminate()
            for process in group:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(30)
                process.crash()

    def write_private(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.touch(0o600)
        path.write_text(text)
        return path

    def start_redis(self) -> None:
        """Again after a crash, it has the same port and data."""
        self.redis = self.start("redis", "redis-server", self.folder / "redis.conf")

        def answers() -> bool:
            self.redis.check()
            with suppress(Unreachable):
                self.broker.check()
                return True
            return False

        wait_for(answers, "Redis")

    def start_worker(self, *options: str | Path) -> Process:
        """Returns at once; `metrics_port` waits for it to be ready. Later options overrule these."""
        usual = ("--out", self.folder / "games", "--metrics-port", "0", "--jobs", "1")
        return self.start("worker", BIN / "solvitaire-worker", *usual, *options)

    def metrics_port(self, worker: Process) -> int:
        def ready() -> int | None:
            worker.check()
            present = {node.id for node in list_nodes(self.broker) if node.present}
            return next((e["metrics_port"] for e in worker.events("started") if e["node"] in present), None)

        return wait_for(ready, "a worker")

    def start_prometheus(
        self, workers: list[Process], port: int = 0, interval: str = "5s", others: tuple[int, ...] = ()
    ) -> str:
        """Returns its address. `others` are the ports of capture nodes."""
        config = yaml.safe_load((DEPLOY / "prometheus.yml").read_text())
        config["global"]["scrape_interval"] = interval
        config["rule_files"] = [str(DEPLOY / name) for name in config["rule_files"]]
        (job,) = config["scrape_configs"]
        del job["dns_sd_configs"]
        job["static_configs"] = [
            {"targets": [f"127.0.0.1:{each}" for each in (*map(self.metrics_port, workers), *others)]}
        ]
        (self.folder / "prometheus.yml").write_text(yaml.safe_dump(config))
        address = f"127.0.0.1:{free_port(port)}"
        self.start(
            "prometheus",
            "prometheus",
            f"--config.file={self.folder / 'prometheus.yml'}",
            f"--storage.tsdb.path={self.folder / 'prometheus'}",
            f"--web.listen-address={address}",
        )
        return f"http://{address}"

    def start(self, name: str, *command: str | Path) -> Process:
        number = 1 + sum(process.name == name for process in self.processes)
        self.processes.append(Process(list(command), self.folder / f"{name}{number}.log", self.env))
        return self.processes[-1]
