"""`solvitaire play`."""

import re
import signal
import subprocess
import sys

import httpx
from click.testing import CliRunner

from solvitaire.cli import main
from tests.ui.web.player import PATIENCE


def test_it_opens_the_browser_serves_the_page_and_ends_quietly_on_ctrl_c(tmp_path):
    command = [sys.executable, "-c", "from solvitaire.cli import main; main()", "play", "--port", "0"]
    environment = {"BROWSER": "/bin/echo browser %s"}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            assert process.stdout.readline() == f"browser {url}\n"
            assert "<title>Solvitaire" in httpx.get(url, timeout=PATIENCE, trust_env=False).text
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=PATIENCE) == ("", "")
        finally:
            process.kill()
    assert process.returncode == 0


def test_a_port_in_use_is_named(server):
    port = server.listener.getsockname()[1]
    result = CliRunner().invoke(main, ["play", "--no-browser", "--port", str(port)])
    assert result.exit_code != 0
    assert f"cannot use port {port}: Address already in use" in result.output


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    result = CliRunner().invoke(main, ["play"])
    assert result.exit_code != 0
    assert 'pip install ".[play]"' in result.output
