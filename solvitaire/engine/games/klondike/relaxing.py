"""The easier game that a scout plays: the loose encoding, with most of the talon free to take."""

from solvitaire.engine.games.bits import KINGS, only, tops_of
from solvitaire.engine.games.klondike.board import COLUMNS
from solvitaire.engine.games.klondike.loose import send_spares_home, uncovered
from solvitaire.engine.games.klondike.talon import ENDLESS
from solvitaire.engine.runtime.intrinsics import copy, count_bits, highest_bit, lowest_bit, wipe
from solvitaire.engine.runtime.jit import Record, inlined


@inlined
def from_loose(game: Record, board: Record, scouts_game: Record, easier: Record) -> None:
    copy(easier, board)
    _free_the_talon(scouts_game, easier)


@inlined
def from_plain(game: Record, board: Record, scouts_game: Record, easier: Record) -> None:
    """For a deal with no `??`."""
    wipe(easier)
    copy(easier.talon, board.talon)
    easier.home = board.home
    for place in range(board.talon.size):
        easier.stocked += scouts_game.weight[board.talon.cards[place]]
    for column in range(COLUMNS):
        run = board.runs[column]
        if board.down[column] or (run and not run & KINGS):
            easier.locked |= only(highest_bit(run))
            easier.shape += scouts_game.shape[highest_bit(run)]
            easier.taken += 1
        easier.built |= run & ~easier.locked
    _free_the_talon(scouts_game, easier)


@inlined
def _free_the_talon(game: Record, board: Record) -> None:
    """The freed cards join the reserve, from where they can go home or be fetched at any time.

    So do those that are home, or built but carry nothing. Boards that differ only in which cards were
    played to shift the draws then become one. The kept cards are the first of the talon, so the others never
    decide which of them a pass turns up.
    """
    talon = board.talon
    spares = game.freed & tops_of(board.home)
    while spares:
        _return_to_reserve(game, board, spares)
        spares = game.freed & tops_of(board.home)
    spares = game.freed & board.built & uncovered(board)
    while spares:
        _return_to_reserve(game, board, spares & -spares)
        spares = game.freed & board.built & uncovered(board)
    board.reserve |= talon.set & game.freed
    talon.set &= ~game.freed
    talon.size = count_bits(talon.set) + game.kept_unknown
    talon.waste, talon.redeals = min(talon.waste, talon.size), ENDLESS
    send_spares_home(game, board)


@inlined
def _return_to_reserve(game: Record, board: Record, cards: int) -> None:
    board.home &= ~cards
    board.built &= ~cards
    board.reserve |= cards
    while cards:
        board.stocked += game.weight[lowest_bit(cards)]
        cards &= cards - 1
