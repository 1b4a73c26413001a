"""Logs as JSON, an object a line, on standard error."""

import json
import logging
from collections.abc import Sequence
from datetime import UTC, datetime
from logging import ERROR, INFO

from solvitaire.cluster import Broker
from solvitaire.formats.cards import deal_id
from solvitaire.rules import Deal
from solvitaire.rules.results import Verdict
from solvitaire.store.row import Row

MAX_TEXT = 4_000
"""Characters. Celery quotes a message that it refuses, however large."""


def log(level: int, event: str, **fields: object) -> None:
    logging.getLogger("solvitaire").log(level, event, extra={"fields": fields})


def deal_fields(deal: Deal) -> dict[str, str]:
    return {"deal": deal_id(deal), "name": deal.name[:200], "variant": deal.variant.value}


def log_results(run: str, rows: Sequence[Row], waited: float) -> None:
    """A line a deal. Most share one record, since a record costs as much as a quarter of an easy search."""
    logger, fields = logging.getLogger("solvitaire"), {"run": run, "waited": round(waited, 3)}
    for error in {row.store_error for row in rows} - {""}:
        log(ERROR, "not saved", run=run, reason=error)
    errors, others = ([row for row in rows if (row.verdict is Verdict.ERROR) is bad] for bad in (True, False))
    for level, group in ((ERROR, errors), (INFO, others)):
        if group:
            logger.log(level, "finished", extra={"fields": fields, "rows": group})


def start_logging(broker: Broker, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(broker))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("solvitaire").setLevel(level.upper())
    logging.getLogger("celery.app.trace").setLevel(
        ERROR
    )  # Or each task that is handed back logs a traceback.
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
        if not hasattr(record, "rows"):
            return json.dumps(line)
        shared = json.dumps(line)[:-1]
        return "\n".join(
            f'{shared}, "deal": "{row.id}", "name": {json.dumps(row.name[:200])}, '
            f'"variant": "{row.variant.value}", "result": "{row.verdict}", "seconds": {row.seconds:.4f}'
            + (f', "reason": {json.dumps(row.message)}}}' if row.message else "}")
            for row in record.rows
        )
