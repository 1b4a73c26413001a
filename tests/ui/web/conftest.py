"""A real server on a free port, and Debian's Chromium."""

import shutil
import threading
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from solvitaire.ui.web.server import TableServer
from tests.ui.web.player import PATIENCE, Player

DESK = {"width": 900, "height": 600}
QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLVITAIRE_SETTINGS", str(tmp_path / "settings.json"))
    server = TableServer(tmp_path / "games", 0)
    thread = threading.Thread(target=server.run)
    thread.start()
    yield server
    server.should_exit = True
    thread.join()


@pytest.fixture
def api(server):
    with httpx.Client(base_url=f"{server.url}api/", timeout=PATIENCE, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")  # No longer: Playwright's event loop would be in the way of other tests.
def browser():
    path = shutil.which("chromium")
    assert path, "the tests need Chromium on PATH; run `make programs`"
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def desk_window(browser):
    """Tests can share it, as each has a port of its own, and so its own storage."""
    return browser.new_context(viewport=DESK, reduced_motion="reduce").new_page()


@pytest.fixture
def sit_down(browser, desk_window, server):
    """Opens the table, in a new window if given options. The page must not throw, or call another address."""
    faults = []

    def on_fault(error):
        faults.append(error)

    def on_request(request):
        if server.url not in request.url:
            faults.append(request.url)

    def sit_down(**options):
        page = desk_window
        if options:
            page = browser.new_page(**{"viewport": DESK, "reduced_motion": "reduce"} | options)
            leaving.callback(page.close)
        else:
            leaving.callback(page.goto, "about:blank")
        page.set_default_timeout(PATIENCE * 1000)
        for event, listener in ("pageerror", on_fault), ("request", on_request):
            page.on(event, listener)
            leaving.callback(page.remove_listener, event, listener)
        return Player(page, server.url)

    with ExitStack() as leaving:
        yield sit_down
    assert faults == []


@pytest.fixture
def player(sit_down):
    return sit_down()
