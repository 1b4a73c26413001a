import socket

import pytest

from solvitaire.cluster import Broker, BrokerError, Unreachable
from tools.cluster.processes import free_port


@pytest.mark.parametrize(
    "url",
    [
        "localhost:6379",
        "amqp://guest:secret@127.0.0.1",
        "redis://",
        "redis://:secret@127.0.0.1:port",
        "redis://:secret/x@127.0.0.1",
        "redis://secret:1/x@127.0.0.1",
        "redis://secret:1#x@127.0.0.1",
        "redis://127.0.0.1?password=secret",
        "redis://:secret@127.0.0.1/games",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(BrokerError, match="URL looks like") as caught:
        Broker(url)
    assert "secret" not in str(caught.value)


def test_the_password_is_hidden_in_both_its_spellings():
    broker = Broker("redis://me:se%2Fcret@127.0.0.1:1/2")
    assert broker.address == "redis://127.0.0.1:1/2"
    assert broker.redact("se%2Fcret or se/cret") == "*** or ***"


def test_a_closed_port_is_unreachable():
    port = free_port()
    with pytest.raises(Unreachable, match=f"cannot reach the broker at redis://127.0.0.1:{port}") as caught:
        Broker(f"redis://:secret@127.0.0.1:{port}").check()
    assert "secret" not in str(caught.value)


def test_a_server_that_never_answers_is_unreachable():
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.raises(Unreachable, match="Timeout"):
        Broker(f"redis://127.0.0.1:{server.getsockname()[1]}", timeout=0.2).check()


@pytest.mark.parametrize("login", ["", ":secret@"])
def test_a_missing_or_wrong_password_is_named_as_the_cause(lab, login):
    with pytest.raises(BrokerError, match="wants a password") as caught:
        Broker(f"redis://{login}127.0.0.1:{lab.port}").check()
    assert not isinstance(caught.value, Unreachable)
    assert "secret" not in str(caught.value)
