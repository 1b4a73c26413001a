"""Console input and output for a person: a coloured board, history and completion."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import NestedCompleter, PathCompleter
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from solvitaire.formats.listing import instructions
from solvitaire.formats.text import one_line
from solvitaire.formats.text_drawing import draw_board
from solvitaire.paths import settings_path
from solvitaire.rules import Deal, Move, Position
from solvitaire.solving import Watch
from solvitaire.ui.console.command_list import COMMANDS, FILE
from solvitaire.ui.console.pipe_io import PipeIO, Step
from solvitaire.ui.terminal.move_list import move_list

WELCOME = "Enter lists the commands, and Tab completes them. To begin: version freecell, deal, solve, run."


class TerminalIO(PipeIO):
    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._screen = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)

    def commands(self) -> Iterator[str]:
        session = PromptSession[str](
            "solvitaire> ", history=_history(), completer=_completer(), complete_while_typing=False
        )
        self.notice(WELCOME)
        while True:
            try:
                yield session.prompt()
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def done(self, text: str) -> None:
        if text:
            self._screen.print(one_line(text), style="green")

    def failed(self, cause: str) -> None:
        self._screen.print(f"error: {one_line(cause)}", style="red")

    def notice(self, text: str) -> None:
        self._screen.print(one_line(text), style="dim")

    def board(self, deal: Deal, *, hide: bool = True) -> None:
        self._screen.print(draw_board(deal, hide=hide))

    def changed(self, position: Position) -> None:
        self.board(position.as_deal())

    def playing(self, steps: Iterable[Step], *, paced: bool) -> None:
        with Live(console=self._screen, auto_refresh=False) as live:
            for before, move, after in steps:
                [said] = instructions(before, [move])
                board, line = draw_board(after.as_deal(), hide=True), Text(f"{said.label:>3}. {said.text}")
                if not paced:
                    self._screen.print(line)
                live.update(Group(line, board) if paced else board, refresh=paced)
                time.sleep(self._delay if paced else 0)

    def listing(self, position: Position, moves: Sequence[Move]) -> None:
        if moves:
            self._screen.print(move_list(position, moves, self._screen.width))

    def searching(self, watch: Watch) -> AbstractContextManager[object]:
        def status() -> Text:
            return Text(
                f"Searching: {watch.seconds:.1f} s, {watch.nodes:,} moves tried. Ctrl-C stops.", "dim"
            )

        return Live(console=self._screen, get_renderable=status, transient=True)


def _history() -> History:
    path = settings_path().with_name("console-history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _completer() -> NestedCompleter:
    tree: dict[str, Any] = {}
    for name, command in COMMANDS.items():
        tree[name] = PathCompleter(expanduser=True) if FILE in command.arguments else {}
        for choice in command.choices:
            branch = tree[name]
            for word in choice.split():
                branch = branch.setdefault(word, {})
    return NestedCompleter.from_nested_dict(tree)
