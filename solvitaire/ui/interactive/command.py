"""`solvitaire solve --interactive`."""

import shutil
from itertools import count
from pathlib import Path

import click

from solvitaire.batch.formatting import describe
from solvitaire.formats.cards import Overrides, assumption_notice, deal_id, format_deal, read_deal
from solvitaire.formats.text import BadFile, one_line
from solvitaire.rules import Deal
from solvitaire.solving import Limits
from solvitaire.solving.service import SolvingService
from solvitaire.store import Store
from solvitaire.store.one_deal import keep
from solvitaire.ui.interactive.dialogue import Dialogue, Quit
from solvitaire.ui.terminal.errors import Failure, write_output
from solvitaire.ui.terminal.rendering import UNDECIDED, exit_status
from solvitaire.ui.terminal.run_view import View
from solvitaire.ui.terminal.widgets import plain_console


def play_along(
    paths: tuple[str, ...],
    overrides: Overrides,
    limits: Limits,
    store: Store,
    service: SolvingService,
) -> int:
    """Returns the exit status."""
    if len(paths) > 1 or paths == ("-",):
        raise click.UsageError(
            "--interactive takes one card file, and writes the cards that you name into it"
        )
    file, view = _CardFile(Path(paths[0]), overrides), View()
    if file.deal.assumed:
        view.notice(assumption_notice(file.deal.assumed, paths[0]))
    dialogue = Dialogue(file.deal, service.solve, limits, plain_console(), file.save)
    try:
        result = dialogue.run()
    except (Quit, KeyboardInterrupt):
        print(one_line(f"Stopped. {paths[0]} has the cards named so far."))
        return UNDECIDED
    row = keep(dialogue.known, result, store)
    view.show(view.render([row]))
    print(one_line(f"{row.name}: {describe(row)}"))
    if row.file:
        print(f"Saved in {one_line(row.file)}")
    return exit_status(row)


class _CardFile:
    def __init__(self, path: Path, overrides: Overrides) -> None:
        self._path, self._untouched = path, True
        try:
            self.deal = read_deal(path, overrides=overrides)
        except BadFile as error:
            raise Failure(one_line(str(error))) from None
        if self.deal.ranks_only and not self.deal.variant.spec.suits_matter:
            # The suits that the reader gave out would clash with those that the player names.
            raise Failure(one_line(f"{path} has ranks alone, and --interactive needs the cards' suits"))
        if not path.is_file() or path.name == f"cards{deal_id(self.deal)}":
            raise Failure(
                one_line(f"the cards that you name cannot go into {path}; copy it, and give the copy")
            )

    def save(self, deal: Deal) -> None:
        """Saving drops comments and the user's own spelling, so a file that has any is copied first."""
        try:
            if self._untouched and self._path.read_bytes() != format_deal(self.deal).encode():
                copies = (self._path.with_name(f"{self._path.name}.orig{number or ''}") for number in count())
                copy = shutil.copy(self._path, next(copy for copy in copies if not copy.exists()))
                print(one_line(f"Your file as it was is kept in {copy}"))
        except OSError as error:
            raise Failure(
                one_line(f"cannot keep a copy of {self._path}: {error.strerror or error}")
            ) from None
        self._untouched = False
        write_output(self._path, format_deal(deal))
