"""The app that `celery -A workers` finds, for the broker in SOLVITAIRE_BROKER."""

import os
import sys

from solvitaire.cluster import Broker, BrokerError
from solvitaire.cluster.queues import celery_app

try:
    app = celery_app(Broker(os.environ.get("SOLVITAIRE_BROKER", "")))
except BrokerError as error:
    sys.exit(f"Error: set SOLVITAIRE_BROKER; {error}")
