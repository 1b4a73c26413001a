import json
from dataclasses import asdict, replace

from solvitaire.cluster import Node, announce, list_nodes
from solvitaire.cluster.nodes import KEEP, install_id


def test_the_install_id_is_random_and_stays(tmp_path, monkeypatch):
    def id_in(folder):
        monkeypatch.setattr("solvitaire.cluster.nodes.user_data_path", lambda *_, **__: tmp_path / folder)
        return install_id.__wrapped__()

    assert id_in("one") == id_in("one") != id_in("two")


def test_a_silent_node_is_listed_as_gone_until_its_install_returns(lab):
    old = Node(kind="capture", install="pc", work="spider 2")
    announce(lab.broker, old)
    with lab.broker.client() as client:
        client.expire(f"solvitaire:node:{old.id}", KEEP - 100)
    (listed,) = list_nodes(lab.broker)
    assert replace(listed, last_seen=0) == old
    assert listed.last_seen >= 100 and not listed.present
    new = Node(kind="capture", install="pc")
    announce(lab.broker, new)
    assert [node.id for node in list_nodes(lab.broker)] == [new.id]


def test_other_releases_records_do_no_harm(lab):
    node = Node(kind="worker", install="newer")
    with lab.broker.client() as client:
        client.set("solvitaire:node:a", json.dumps(asdict(node) | {"gpus": 2}), ex=KEEP)
        client.set("solvitaire:node:b", "[nonsense", ex=KEEP)
    assert [listed.id for listed in list_nodes(lab.broker)] == [node.id]


def test_the_command_shows_what_a_node_says_as_plain_text(lab):
    assert "No nodes" in lab.command("nodes").stdout
    announce(lab.broker, Node(kind="capture", install="pc", host="[red]den\x1b[2J", cores=6))
    heading, row = lab.command("nodes").stdout.splitlines()
    assert heading.split() == ["install", "kind", "host", "version", "build", "cores", "last", "seen", "work"]
    assert row.split()[:4] == ["pc", "capture", "[red]den", "[2J"]
