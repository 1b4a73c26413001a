"""How a run is shown: what all views share, and the one for scripts."""

import sys
from typing import Self

from solvitaire.batch.runner import Render
from solvitaire.formats.text import one_line
from solvitaire.rules import Deal
from solvitaire.solving import Watch
from solvitaire.store.row import Row
from solvitaire.ui.terminal import rendering
from solvitaire.ui.terminal.rendering import Output


class View:
    """Receives every event of a run. Results go to standard output, and all else to standard error."""

    deal_for_a_person: Deal | None = None
    """The run's only deal, if its moves go to a terminal."""
    stored: Row | None = None
    """What the store had for that deal before the run."""

    def __init__(self, render: Render[Output] = rendering.all_rows) -> None:
        self.render = render
        self._said: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def show(self, output: Output) -> None:
        for error in output.errors:
            self.notice(f"Error: {error}")
        for error in output.store_errors:
            self.notice_once(f"Error: {error}")
        if output.text:
            print(output.text, end="", flush=True)

    def searching(self, watch: Watch) -> None:
        pass

    def notice(self, text: str) -> None:
        print(one_line(text), file=sys.stderr, flush=True)

    def notice_once(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self.notice(text)


class JsonView(View):
    def __init__(self) -> None:
        super().__init__(rendering.as_json)
