"""Deals solved by Celery workers, with a ledger in Redis that sees to it that none is lost."""

from solvitaire.cluster.connection import Broker, BrokerError, Unreachable
from solvitaire.cluster.nodes import Node, announce, list_nodes
from solvitaire.cluster.runner import BrokerRunner, Follower
from solvitaire.cluster.runs import Run, list_runs, run_outcomes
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
    "run_outcomes",
]
