import json
import math
from dataclasses import fields, replace

import pytest

from solvitaire.cluster.messages import (
    MAX_SIZE,
    BadMessage,
    Job,
    format_job,
    format_outcome,
    parse_job,
    parse_outcome,
)
from solvitaire.rules import parse_move
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Limits
from solvitaire.store.outcome import Outcome
from tests.clusters import easy


def test_a_job_carries_every_limit():
    limits = Limits(
        time_limit=math.inf,
        improve=2,
        strategy="credit",
        nodes=5,
        improve_nodes=6,
        threads=2,
        memory=7,
        seed=8,
    )
    text = format_job(Job(limits=limits, force=True))
    assert json.loads(text)["limits"].keys() == {field.name for field in fields(Limits)}
    assert parse_job(text) == Job(limits=limits, force=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("\x80\x04pickle", "not JSON"),
        ("[" * 50_000, "not JSON"),
        ("[1]", "no version"),
        ('{"version": 2, "anything": 1}', "version 2, which needs a newer Solvitaire"),
        ('{"version": 1}', "limits: Field required"),
        ('{"version": 1, "limits": {"time_limit": "long"}}', "limits.time_limit"),
        ('{"version": 1, "limits": {"time_limit": NaN}}', "time_limit cannot be nan"),
        ('{"version": 1, "limits": {"nodes": -1}}', "nodes cannot be -1"),
        ('{"version": 1, "limits": {"strategy": "luck"}}', "limits.strategy"),
        ('{"version": 1, "limits": {"depth": 3}}', "limits.depth"),
        (" " * MAX_SIZE + '{"version": 1, "limits": {}}', "larger than 65,536 bytes"),
    ],
    ids=lambda value: ascii(value[:50]),
)
def test_a_bad_job_is_refused_with_its_reason(text, reason):
    with pytest.raises(BadMessage, match=reason):
        parse_job(text)


@pytest.mark.parametrize("verdict", Verdict)
def test_an_outcome_arrives_unchanged(verdict):
    (deal,) = easy(1)
    moves = parse_move("draw"), parse_move("take 5h")
    result = Result(verdict=verdict, moves=moves, optimal=True, score=3, nodes=4, seconds=0.5, moves_saved=6)
    outcome = Outcome(deal=deal, result=replace(result, message="é"), file="f", stored=True, store_error="e")
    assert parse_outcome(format_outcome(outcome), deal) == outcome


def spoilt(**changes):
    outcome = Outcome(deal=easy(1)[0], result=Result(verdict=Verdict.SOLVED))
    return json.dumps(json.loads(format_outcome(outcome)) | changes)


@pytest.mark.parametrize(
    "text",
    ["", '{"version": 1}', spoilt(version=2), spoilt(moves="?"), spoilt(nodes=None), spoilt(score=math.inf)],
)
def test_an_unreadable_answer_is_that_deals_error(text):
    result = parse_outcome(text, easy(1)[0]).result
    assert result.verdict is Verdict.ERROR
    assert "the worker's answer cannot be read" in result.message
