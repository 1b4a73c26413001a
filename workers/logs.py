"""Logs as JSON, an object a line, on standard error."""

import json
import logging
from datetime import UTC, datetime

from solvitaire.cluster import Broker

MAX_TEXT = 4_000
"""Characters. Celery quotes a message that it refuses, however large."""


def log(level: int, event: str, **fields: object) -> None:
    logging.getLogger("solvitaire").log(level, event, extra={"fields": fields})


def start_logging(broker: Broker, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(broker))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("solvitaire").setLevel(level.upper())
    logging.captureWarnings(True)


class _JsonLines(logging.Formatter):
    def __init__(self, broker: Broker) -> None:
        super().__init__()
        self._broker = broker

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "pid": record.process,
        }
        if hasattr(record, "fields"):
            line |= {"event": record.msg, **record.fields}
        else:  # A library's own words, which may quote the broker's URL.
            text = self._broker.redact(super().format(record))
            line |= {"event": "library", "logger": record.name, "message": text[:MAX_TEXT]}
        return json.dumps(line)
