"""Runs that release 0.1.0 left in Redis. Results are read in place, and waiting deals become tasks."""

from dataclasses import replace

from solvitaire.batch.chunks import Item
from solvitaire.cluster.connection import PREFIX, Broker
from solvitaire.cluster.messages import Part, parse_cards, versioned
from solvitaire.cluster.nodes import list_nodes
from solvitaire.cluster.runs import Run
from solvitaire.formats.text import BadFile, one_line
from solvitaire.rules import Deal, parse_move
from solvitaire.rules.results import Result, Verdict
from solvitaire.store.row import Row
from solvitaire.store.trust import as_reported

_PAGE = 500


def adopt_old_runs(broker: Broker) -> None:
    """Takes over their waiting deals, once no worker of that release is left to solve them."""
    with broker.client() as client:
        runs = [Run(broker, run_id) for run_id in client.smembers(f"{PREFIX}unfinished")]
        if not runs or any(n.kind == "worker" and n.present and not n.build for n in list_nodes(broker)):
            return
        for run in runs:
            cursor = None
            while cursor != 0:
                live, sent = client.hmget(run.key, "live", "sent")
                cursor, page = client.hscan(f"{run.key}:deals", cursor or 0, count=_PAGE)
                first, cards = int(sent or 0), list(page.values())
                part = Part(run=run.id, first=first, stop=first + len(cards), cards=cards, game="0.1.0")
                part = replace(part, queue="live" if live == "1" else "bulk")
                if page and not run.add(part, tickets=list(page), game=""):
                    break  # Another worker is at it.


def old_result(cards: str, outcome: str) -> Item:
    if isinstance(deal := parse_cards(cards), BadFile):
        return deal
    try:
        fields = versioned(outcome, "it")
        if "refused" in fields:
            return Row.of(deal, _error(f"the worker refused it: {fields['refused']}"))
        result = Result(
            verdict=Verdict(fields["verdict"]),
            moves=tuple(map(parse_move, filter(None, fields["moves"].split(",")))),
            solver=fields.get("solver", "solvitaire 0.1.0"),
            **{
                name: fields[name]
                for name in ("optimal", "score", "nodes", "seconds", "moves_saved", "message")
            },
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        return Row.of(deal, _error(f"the worker's answer cannot be read: {error}"))
    return replace(Row.of(deal, trusted(deal, result)), stored=bool(fields.get("stored")))


def trusted(deal: Deal, result: Result) -> Result:
    """Another release's result, as far as it holds today."""
    return as_reported(deal, result) or _error(
        f"the moves from {one_line(result.solver)} do not bear out its answer"
    )


def _error(message: str) -> Result:
    return Result(verdict=Verdict.ERROR, message=message)
