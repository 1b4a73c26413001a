"""The app that `celery -A workers` finds, for the broker in SOLVITAIRE_BROKER."""

import os
import sys

from celery import signals

from solvitaire.cluster import Broker, BrokerError
from solvitaire.cluster.queues import celery_app

try:
    app = celery_app(Broker(os.environ.get("SOLVITAIRE_BROKER", "")))
except BrokerError as error:
    sys.exit(f"Error: set SOLVITAIRE_BROKER; {error}")


@signals.celeryd_init.connect  # type: ignore[untyped-decorator]
def _refuse_to_work(**_: object) -> None:
    """This app has no task, so its worker would throw away every deal that it took."""
    sys.exit("Error: start workers with solvitaire-worker, which sets up their slots, store and metrics")
