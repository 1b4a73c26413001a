"""The way to the user's Redis. Its password goes to Redis and nowhere else."""

import json
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.resources import files
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

PREFIX = "solvitaire:"
TASK = "solvitaire.solve_batch"
TASK_QUEUE = PREFIX + "tasks"
TIMEOUT = 5.0
"""Seconds after which a silent broker counts as unreachable."""

_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


class BrokerError(Exception):
    """The message is fit to show: it never holds the password."""


class Unreachable(BrokerError):
    """Trying again later may help."""


class Broker:
    """Connects on first use. Threads and forked processes may share one."""

    def __init__(self, url: str, timeout: float = TIMEOUT) -> None:
        self._url = url.strip()
        self.timeout = timeout
        self.address, self._password = _parse(self._url)
        """The URL without its user and password."""
        self._redis = redis.Redis.from_url(
            self._url,
            socket_timeout=timeout,
            socket_connect_timeout=timeout,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
            decode_responses=True,
            encoding_errors="replace",
        )
        self._ledger = self._redis.register_script(files(__package__).joinpath("ledger.lua").read_text())

    @contextmanager
    def client(self) -> Iterator[Any]:
        """A Redis client whose failures become BrokerError."""
        try:
            yield self._redis
        except redis.AuthenticationError:
            raise BrokerError(
                f"the broker at {self.address} wants a password, or another one: redis://:PASSWORD@HOST:PORT"
            ) from None
        except (redis.ConnectionError, redis.TimeoutError, OSError) as error:
            raise Unreachable(f"cannot reach the broker at {self.address}: {self.redact(error)}") from None
        except redis.RedisError as error:
            raise BrokerError(f"the broker at {self.address} refused: {self.redact(error)}") from None

    def check(self) -> None:
        """Raises BrokerError unless the broker answers."""
        with self.client() as client:
            client.ping()

    def ledger(self, step: str, **arguments: object) -> Any:
        """Takes one of the atomic steps of ledger.lua."""
        with self.client():
            return json.loads(self._ledger(args=[step, json.dumps(arguments)]))

    def call_worker(self) -> None:
        """Keeps a Celery task queued while there is work, so that the next free slot comes for a batch.

        A failure does no harm: every worker repeats this with each heartbeat.
        """
        from kombu.exceptions import OperationalError

        with suppress(BrokerError, OperationalError, redis.RedisError):
            if self.ledger("needs_task", queue=TASK_QUEUE):
                self.celery.send_task(TASK, retry=False)

    @cached_property
    def celery(self) -> Any:
        from celery import Celery  # Slow to import, and only those who send or solve deals need it.

        app = Celery("solvitaire", set_as_current=False)
        app.conf.update(
            # These two, unlike broker_url, are not overruled by another project's CELERY_BROKER_URL.
            broker_read_url=self._url,
            broker_write_url=self._url,
            broker_use_ssl=self._url.startswith("rediss") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
            broker_transport_options={
                "ack_emulation": False,  # The ledger's leases take the place of the visibility timeout.
                "socket_timeout": self.timeout,
                "socket_connect_timeout": self.timeout,
                "health_check_interval": self.timeout,
                "max_retries": 0,
                "priority_steps": [0],
            },
            task_default_queue=TASK_QUEUE,
            task_serializer="json",
            accept_content=["json"],
            task_ignore_result=True,
        )
        return app

    def redact(self, text: object) -> str:
        """The text with stars for the password, however it is spelt."""
        text = str(text)
        for spelling in filter(None, (self._password, unquote(self._password))):
            text = text.replace(spelling, "***")
        return text


def _parse(url: str) -> tuple[str, str]:
    """The address and the password. No error quotes the URL: a misplaced password could be any part of it."""
    with suppress(ValueError):
        parts = urlsplit(url)
        database = parts.path.removeprefix("/")
        options = _TLS_OPTIONS if parts.scheme == "rediss" else ()
        if (
            url.startswith(("redis://", "rediss://"))
            and parts.hostname
            and parts.port != 0
            and (not database or database.isdecimal())
            and all(key in options for key, _ in parse_qsl(parts.query, strict_parsing=True))
            and not parts.fragment
        ):
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}", parts.password or ""
    raise BrokerError(
        "a broker's URL looks like redis://localhost:6379 or redis://:PASSWORD@HOST:6379/0; "
        "in a password, write / ? # @ as %2F %3F %23 %40"
    )
