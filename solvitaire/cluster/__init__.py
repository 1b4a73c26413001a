"""Deals solved by Celery workers. Celery moves the chunks; Redis also holds the runs and their results."""

from solvitaire.cluster.connection import Broker, BrokerError, Unreachable
from solvitaire.cluster.follower import Follower, run_rows
from solvitaire.cluster.nodes import Node, announce, list_nodes
from solvitaire.cluster.runner import BrokerRunner
from solvitaire.cluster.runs import Run, list_runs
from solvitaire.cluster.service import BrokerService, FallbackService

__all__ = [
    "Broker",
    "BrokerError",
    "BrokerRunner",
    "BrokerService",
    "FallbackService",
    "Follower",
    "Node",
    "Run",
    "Unreachable",
    "announce",
    "list_nodes",
    "list_runs",
    "run_rows",
]
