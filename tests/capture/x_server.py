"""A real X server with a window manager, and the programs that the node plays there."""

import asyncio
import os
import re
import subprocess
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

from solvitaire.capture.desktop import Window
from solvitaire.capture.desktop.x11 import X11Desktop
from solvitaire.capture.profiles import profile_folders
from solvitaire.capture.vision import save_picture
from solvitaire.rules import Position
from solvitaire.ui.web.game_state import Game
from solvitaire.ui.web.server import TableServer
from tests.capture.faults import FaultInjector
from tools.cluster.processes import BIN, Process, wait_for

CALIBRATION_SEED = 2
"""Of a deal that is read without doubt before there is a theme."""

CHROMIUM = [
    "chromium",
    "--no-sandbox",
    "--test-type",
    "--no-first-run",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--password-store=basic",
]


class Screen(ExitStack):
    """Keeps all its files in `folder`, and stops what it has started when the block ends."""

    def __init__(self, folder: Path, size=(1600, 1000)):
        super().__init__()
        self.folder, self._size, self._count = folder, size, 0
        self.env = {key: value for key, value in os.environ.items() if key != "SOLVITAIRE_BROKER"} | {
            "SOLVITAIRE_SETTINGS": str(folder / "settings" / "settings.json"),
            "SOLVITAIRE_TRACE": str(folder / "trace"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_DATA_HOME": str(folder / "data"),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }

    def __enter__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            size = "{}x{}x24".format(*self._size)
            server = self.start(
                "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", size
            )
            self.display = self.env["DISPLAY"] = ":" + self.wait_for_output(server, r"(?m)^(\d+)$")[1]
            self.wait_for_output(
                self.start("openbox", "--sm-disable", "--startup", "echo managing"), "managing"
            )
            self.desktop = self.enter_context(closing(X11Desktop(self.display)))
        except BaseException:
            self.close()
            raise
        return self

    def start(self, *command, **env) -> Process:
        self._count += 1
        log = self.folder / f"{self._count}-{Path(command[0]).name}.log"
        process = Process(list(map(str, command)), log, self.env | env)
        self.callback(_stop, process)
        return process

    def solvitaire(self, *arguments) -> Process:
        return self.start(BIN / "solvitaire", *arguments)

    def node(self, *options, profile="table") -> Process:
        usual = "--profile", profile, "--delay", "0", "--jobs", "1", "--memory", "256M"
        return self.solvitaire("capture", "run", *usual, "--out", self.folder / "games", *options)

    def profile(self, more: str = "", first: str = "") -> Path:
        """The table's, with lines added at its end and at its start."""
        path = self.folder / "profile.toml"
        path.write_text(f"{first}\n{(profile_folders()[-1] / 'table.toml').read_text()}\n{more}")
        return path

    def wait_for_output(self, process: Process, pattern: str) -> re.Match:
        def found():
            ended = process.poll() is not None
            match = re.search(pattern, text := process.log.read_text())
            assert match or not ended, f"no {pattern!r} in:\n{text[-3000:]}"
            return match

        return wait_for(found, f"{pattern!r} in {process.log}")

    def window(self, title: str) -> Window:
        def found():
            shown = (window for window in self.desktop.windows() if window.box.width)
            return next((window for window in shown if re.fullmatch(title, window.title)), None)

        return wait_for(found, f"a window {title!r}")

    def table(self, size=(800, 600), *, animated=False, scaling=1, **query) -> "RequestRecorder":
        """Our browser table. `query` is its address's query, such as `game` and `deal`."""
        server = TableServer(self.folder / "table", 0)
        recorder = server.config.app = RequestRecorder(server.app)
        thread = threading.Thread(target=server.run)
        thread.start()
        self.callback(thread.join)
        self.callback(setattr, server, "should_exit", True)
        self.start(
            *CHROMIUM,
            *["--force-prefers-reduced-motion"] * (not animated),
            f"--force-device-scale-factor={scaling}",
            f"--user-data-dir={self.folder / 'chromium'}",
            "--window-position=20,20",
            "--window-size={},{}".format(*size),
            f"--app={server.url}?{urlencode({'badge': 'off'} | query)}",
        )
        recorder.window = self.window(r".+ - Solvitaire").id
        return recorder

    def aisleriot(self, game: str, seed: int = 1) -> Window:
        """A seed always gives the same deals."""
        source, library = Path(__file__).with_name("fixed_seed.c"), self.folder / f"seed-{seed}.so"
        subprocess.run(
            ["gcc", "-shared", "-fPIC", "-nostdlib", f"-DSEED={seed}", source, "-o", library], check=True
        )
        env = {"LD_PRELOAD": str(library), "GSETTINGS_BACKEND": "memory", "NO_AT_BRIDGE": "1"}
        self._sol = self.start("/usr/games/sol", "-v", game, **env)
        # In a low window, it squeezes a long column until its ranks are cut off.
        FaultInjector(self).move_window(self.window(game.title()).id, x=20, y=10, width=680, height=950)
        return self.window(game.title())

    def calibrate_aisleriot(self) -> None:
        window, shot = self.aisleriot("freecell", CALIBRATION_SEED), self.folder / "freecell.png"

        def learnt():
            """False until the cards have been drawn."""
            save_picture(shot, self.desktop.grab(self.desktop.window(window.id).box))
            return self.solvitaire("capture", "calibrate", shot).wait() == 0

        wait_for(learnt, "a calibration", 120)
        _stop(self._sol)
        wait_for(lambda: not self.desktop.windows(), "AisleRiot to close")

    def dialog_of(self, window: Window) -> Window:
        return wait_for(
            lambda: next((w for w in self.desktop.windows() if w.owner == window.id), None), "a dialog", 30
        )


class RequestRecorder:
    """ASGI middleware that records the page's requests, to know the true games. The node cannot see it."""

    def __init__(self, app):
        self._app, self._games, self.window = app, {}, 0
        self._holding = self._held = False

    @contextmanager
    def holding_a_move(self):
        """Holds back the page's next move, so that the node is sure to be waiting and sends no input."""
        self._holding = True
        try:
            wait_for(lambda: self._held, "a move")
            yield
        finally:
            self._holding = self._held = False

    @property
    def positions(self) -> list[Position]:
        """The last of each game."""
        return [game.played().position for game in list(self._games.values())]

    @property
    def moves(self) -> list[str]:
        """Those that stand in the latest game."""
        return list(self._games.values())[-1].moves

    async def __call__(self, scope, receive, send):
        body = bytearray()

        async def record_request():
            message = await receive()
            body.extend(message.get("body", b""))
            return message

        async def record_response(message):
            if message.get("status") == 200 and scope["path"] == "/api/view":
                game = Game.model_validate_json(body)
                self._games[game.cards] = game
                while self._holding and game.moves:
                    self._held = True
                    await asyncio.sleep(0.01)
            await send(message)

        await self._app(scope, record_request, record_response)


def _stop(process: Process) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(10)
    process.crash()
