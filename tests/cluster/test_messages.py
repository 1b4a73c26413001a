import json
import math
import zlib
from dataclasses import fields, replace

import pytest

from solvitaire.batch.chunks import ListChunk
from solvitaire.cluster.messages import (
    MAX_SIZE,
    BadMessage,
    Job,
    Part,
    format_job,
    pack_results,
    parse_job,
    unpack_results,
)
from solvitaire.rules.results import Verdict
from solvitaire.solving import Limits
from solvitaire.store.row import Row
from tests.clusters import easy, numbered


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
        ('{"version": 3, "anything": 1}', "version 3, which needs a newer Solvitaire"),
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


def test_results_arrive_unchanged():
    blank = Row.of(easy(1)[0])
    figures = {"optimal": True, "score": 3, "value": 7, "nodes": 2**60, "seconds": 0.5, "moves_saved": 6}
    words = {"message": "é", "solver": "s", "stored": True, "store_error": "e"}
    sent = [replace(blank, verdict=v, line=b"ab" * n, **figures, **words) for n, v in enumerate(Verdict)]
    received = [replace(blank) for _ in sent]
    unpack_results(pack_results(sent), received)
    assert received == sent


@pytest.mark.parametrize(
    "data", [b"", b"junk", *(zlib.compress(b'{"version": %d}' % n) for n in (2, 3)), pack_results([])]
)
def test_unreadable_results_are_refused(data):
    with pytest.raises(BadMessage, match="the worker's answer cannot be read"):
        unpack_results(data, [Row.of(easy(1)[0])])


def test_a_part_is_cut_without_reading_its_deals_and_names_them():
    deals = [replace(deal, assumed="a guess", ranks_only=True) for deal in easy(5)]
    part = Part.of(ListChunk(deals), "r", 10).cut(11, 13)
    assert list(map(Row.of, part.chunk().entries)) == list(map(Row.of, deals[1:3]))
    assert str(part) == "klondike 3, deals 12-13 of run r"
    part = Part.of(*numbered("101-200"), "r", 10).cut(20, 30)
    assert (part.chunk(), str(part)) == (*numbered("111-120"), "tripeaks 111-120, run r")
