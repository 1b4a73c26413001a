"""The way to the user's Redis. Its password goes to Redis and nowhere else."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

PREFIX = "solvitaire:"
TIMEOUT = 5.0
"""Seconds after which a silent broker counts as unreachable."""
OLDEST_REDIS = 6, 2
"""Celery's redelivery needs ZRANGE BYSCORE."""
DEFAULT_SIZE = 4 * 2**30
"""Bytes, for a Redis with no `maxmemory` of its own."""
NEARLY_FULL = 0.9
"""Past this share of its memory, the rest is kept for live deals and for the results in hand."""

_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


class BrokerError(Exception):
    """The message is fit to show: it never holds the password."""


class Unreachable(BrokerError):
    """Trying again later may help."""


class Full(BrokerError):
    """Redis has no memory to spare."""


class Broker:
    """Connects on first use. Threads and forked processes may share one."""

    def __init__(self, url: str, timeout: float = TIMEOUT) -> None:
        self.url = url.strip().replace(";", "%3B")  # Celery takes a semicolon to separate two URLs.
        self.timeout = timeout
        self.address, self._password = _parse(self.url)
        """The URL without its user and password."""
        options: dict[str, Any] = {
            "socket_timeout": timeout,
            "socket_connect_timeout": timeout,
            "protocol": 2,
        }
        options |= {"retry": Retry(NoBackoff(), 0), "encoding_errors": "replace"}
        self._clients = [redis.from_url(self.url, decode_responses=text, **options) for text in (True, False)]

    @contextmanager
    def client(self, *, binary: bool = False) -> Iterator[Any]:
        """A Redis client whose failures become BrokerError."""
        try:
            yield self._clients[binary]
        except redis.AuthenticationError:
            raise BrokerError(
                f"the broker at {self.address} wants a password, or another one: redis://:PASSWORD@HOST:PORT"
            ) from None
        except (redis.ConnectionError, redis.TimeoutError, OSError) as error:
            raise Unreachable(f"cannot reach the broker at {self.address}: {self.redact(error)}") from None
        except redis.OutOfMemoryError:
            raise Full(self.full_notice()) from None
        except redis.RedisError as error:
            raise BrokerError(f"the broker at {self.address} refused: {self.redact(error)}") from None

    def info(self, section: str) -> dict[str, Any]:
        with self.client() as client:
            return dict(client.info(section))

    def check(self) -> None:
        """Raises BrokerError unless the broker answers, and is new enough."""
        version = str(self.info("server")["redis_version"])
        if tuple(map(int, version.split(".")[:2])) < OLDEST_REDIS:
            oldest = ".".join(map(str, OLDEST_REDIS))
            raise BrokerError(f"the broker at {self.address} is Redis {version}; {oldest} or later is needed")

    def eviction_warning(self) -> str:
        memory = self.info("memory")
        if memory["maxmemory"] and (policy := memory["maxmemory_policy"]) != "noeviction":
            return f"When this Redis is full, {policy} drops runs. Set maxmemory-policy noeviction"
        return ""

    def is_nearly_full(self) -> bool:
        memory = self.info("memory")
        used = memory["used_memory"] - memory.get("mem_not_counted_for_evict", 0)
        return bool(used > NEARLY_FULL * (memory["maxmemory"] or DEFAULT_SIZE))

    def full_notice(self) -> str:
        return (
            f"the broker at {self.address} is full. Make room with `solvitaire runs follow RUN --out FILE "
            "--drain` or `solvitaire runs delete RUN`, or raise Redis's maxmemory"
        )

    def redact(self, text: object) -> str:
        """The text with stars for the password, however it is spelt."""
        text = str(text)
        for spelling in filter(
            None, (self._password, self._password.replace("%3B", ";"), unquote(self._password))
        ):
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
        "in a password, write / ? # @ [ ] as %2F %3F %23 %40 %5B %5D"
    )
