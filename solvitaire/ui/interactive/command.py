"""`solvitaire solve --interactive`."""

import shlex
from dataclasses import replace
from pathlib import Path

import click

from solvitaire.batch.formatting import describe
from solvitaire.formats.cards import Overrides, assumption_notice, parse_deal
from solvitaire.formats.text import one_line
from solvitaire.rules import Deal, start
from solvitaire.rules.results import Result
from solvitaire.solving import Limits
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.known_cards import cards_of
from solvitaire.solving.explorer.named_cards import with_names
from solvitaire.solving.service import SolvingService
from solvitaire.store import Store
from solvitaire.store.one_deal import keep
from solvitaire.ui.interactive.card_file import CardFile, as_typed
from solvitaire.ui.interactive.dialogue import Dialogue, Quit, ask_for_deals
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
    """Without a path, the overrides must name the game. Returns the exit status."""
    if len(paths) > 1 or paths == ("-",):
        raise click.UsageError(
            "--interactive takes one card file, and writes the cards that you name into it"
        )
    file, view, dialogue = CardFile.open(Path(paths[0]) if paths else None, overrides), View(), None
    if file.deal.assumed:
        view.notice(assumption_notice(file.deal.assumed, paths[0]))
    try:
        deal = file.deal
        if file.is_new:
            deal = deal if "deals" in overrides else ask_for_deals(deal)
            print(one_line(f"The cards that you name are saved in {file.path}"))
        dialogue = Dialogue(deal, service.solve, limits, plain_console(), file.save)
        result = dialogue.run()
    except (Quit, KeyboardInterrupt):
        print(
            one_line(_how_to_go_on(file, dialogue.history) if dialogue and file.path.exists() else "Stopped.")
        )
        return UNDECIDED
    row = keep(*_as_in_the_file(dialogue.history.known, result), store)
    view.show(view.render([row]))
    print(one_line(f"{row.name}: {describe(row)}"))
    if row.file:
        print(f"Saved in {one_line(row.file)}")
    return exit_status(row)


def _how_to_go_on(file: CardFile, history: History) -> str:
    path, where = file.path, "the start"
    if history.board_start:
        path = file.save_board(history.positions[history.board_start].as_deal(), history.board_number)
        where = f"the start of board {history.board_number}"
    return (
        f"Stopped. {file.path} has the cards named so far. "
        f"To go on, undo to {where} and run: solvitaire solve --interactive {shlex.quote(str(path))}"
    )


def _as_in_the_file(deal: Deal, result: Result) -> tuple[Deal, Result]:
    """Ranks get their suits in the order named here, but in the file's order when that is read again."""
    if not deal.ranks_only or len(set(deal.variant.pack)) < len(deal.variant.pack):
        return deal, result
    filed, moves, position = parse_deal(as_typed(deal)), [], start(deal)
    boards = zip(deal.single_boards(), filed.single_boards(), strict=True)
    names = [dict(zip(cards_of(ours), cards_of(theirs), strict=True)) for ours, theirs in boards]
    for move in result.moves:
        moves.append(with_names(move, names[position.board_number - 1]))
        position.play(move)
    return filed, replace(result, moves=tuple(moves))
