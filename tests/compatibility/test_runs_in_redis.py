"""release_0_1/redis.json holds the keys that release 0.1.0 left when its worker was killed in a run."""

import json
from pathlib import Path

import pytest

from solvitaire.cluster import Node, Run, announce, list_runs
from solvitaire.cluster.upgrade import adopt_old_runs
from tests.clusters import easy, rows

KEYS = json.loads((Path(__file__).parent / "release_0_1" / "redis.json").read_text())
NAMES = [f"tripeaks-{number:05}" for number in range(1, 17)]


@pytest.fixture
def run(lab):
    with lab.broker.client() as client:
        for key, typed in KEYS.items():
            match typed:
                case {"hash": fields}:
                    client.hset(key, mapping=fields)
                case {"list": items}:
                    client.rpush(key, *items)
                case {"set": items}:
                    client.sadd(key, *items)
                case {"zset": scores}:
                    client.zadd(key, scores)
                case _:
                    for cursor, fields in typed["stream"].items():
                        client.xadd(key, fields, cursor)
    (status,) = list_runs(lab.broker)
    assert 0 < status.done < status.total == len(NAMES)
    return Run(lab.broker, status.id)


def test_a_half_done_run_is_finished_and_read_whole(lab, run):
    before = rows(lab.command("runs", "fetch", run.id, "--json").stdout)
    assert len(before) == run.status().done
    lab.start_worker("--jobs", "2", "--out", lab.folder / "theirs")
    followed = lab.command("runs", "follow", run.id, "--json")
    after = rows(followed.stdout)
    assert (followed.returncode, sorted(row["name"] for row in after)) == (0, NAMES)
    assert after[: len(before)] == before
    assert {row["solver"] for row in before} == {"solvitaire 0.1.0"}
    assert (run.status().state, run.status().expires_in > 0) == ("finished", True)
    assert json.loads(lab.command("report", run.id, "--json").stdout)["games"][0]["deals"] == len(NAMES)


def test_old_workers_keep_their_runs_and_a_new_caller_hears_that_they_cannot_take_its(lab, run):
    announce(lab.broker, Node(kind="worker", build=""))
    adopt_old_runs(lab.broker)
    assert not run.step("owed", first=0, stop=len(NAMES))
    said = []
    lab.send(easy(1), notify=said.append)
    assert "those of release 0.1.0 cannot take it" in said[0]


def test_an_old_run_is_cancelled_and_deleted(lab, run):
    run.cancel()
    assert run.status().state == "cancelled"
    run.delete()
    with lab.broker.client() as client:
        assert client.keys(f"{run.key}*") == []
