import socket
import threading

import pytest

from solvitaire.cluster import Broker, BrokerError, BrokerRunner, Unreachable
from solvitaire.solving import Limits
from tests.clusters import easy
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


def test_a_password_may_have_a_semicolon(lab):
    with lab.broker.client() as client:
        client.config_set("requirepass", "top;secret")
    url = f"redis://:top;secret@127.0.0.1:{lab.port}"
    worker = lab.start_worker("--broker", url)
    ((row,),) = BrokerRunner(Broker(url), Limits()).run(easy(1), list)
    assert row.verdict == "solved"
    assert "secret" not in worker.log.read_text() + Broker(url).redact("top;secret top%3Bsecret")


def test_a_redis_that_is_too_old_is_refused():
    def answer():
        with server.accept()[0] as connection:
            while request := connection.recv(4096):
                info = b"$20\r\nredis_version:6.0.16\r\n"
                connection.sendall(info if b"server" in request else b"+OK\r\n" * request.count(b"*"))

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer, daemon=True).start()
        with pytest.raises(BrokerError, match=r"is Redis 6\.0\.16; 6\.2 or later is needed"):
            Broker(f"redis://127.0.0.1:{server.getsockname()[1]}").check()
