"""Klondike's relaxation: the loose encoding, with most of the talon free to take."""

from solvitaire.engine.games.card_sets import KINGS, only, tops_of
from solvitaire.engine.games.klondike.loose import send_spares_home, uncovered
from solvitaire.engine.games.klondike.state import COLUMNS
from solvitaire.engine.games.klondike.talon import ENDLESS
from solvitaire.engine.runtime.intrinsics import copy, count_bits, highest_bit, lowest_bit, wipe
from solvitaire.engine.runtime.jit import Record, inlined


@inlined
def from_loose(game: Record, board: Record, relaxed_game: Record, relaxed: Record) -> None:
    """It keeps the first cards of the talon as it is now."""
    copy(relaxed, board)
    talon = board.talon
    kept, freed = min(relaxed_game.kept, talon.size), talon.set
    for place in range(kept):
        freed ^= only(talon.cards[place])
    freed |= relaxed_game.later[talon.cards[kept - 1]] if kept else relaxed_game.freed
    _free_the_talon(relaxed_game, relaxed, kept, freed)


@inlined
def from_plain(game: Record, board: Record, relaxed_game: Record, relaxed: Record) -> None:
    """For a deal with no `??`. It keeps what is left of the first cards, so a beam's boards share answers."""
    wipe(relaxed)
    copy(relaxed.talon, board.talon)
    relaxed.home = board.home
    for place in range(board.talon.size):
        relaxed.stocked += relaxed_game.weight[board.talon.cards[place]]
    for column in range(COLUMNS):
        run = board.runs[column]
        if board.down[column] or (run and not run & KINGS):
            relaxed.locked |= only(highest_bit(run))
            relaxed.shape += relaxed_game.shape[highest_bit(run)]
            relaxed.taken += 1
        relaxed.built |= run & ~relaxed.locked
    _free_the_talon(
        relaxed_game, relaxed, count_bits(board.talon.set & ~relaxed_game.freed), relaxed_game.freed
    )


@inlined
def _free_the_talon(game: Record, board: Record, kept: int, freed: int) -> None:
    """The freed cards join the reserve, from where they can go home or be fetched at any time.

    So do those that are home, or built but carry nothing. Boards that differ only in which cards were
    played to shift the draws then become one. The kept cards are the first of the talon, so the others never
    decide which of them a pass turns up.
    """
    talon = board.talon
    spares = freed & tops_of(board.home)
    while spares:
        _return_to_reserve(game, board, spares)
        spares = freed & tops_of(board.home)
    spares = freed & board.built & uncovered(board)
    while spares:
        _return_to_reserve(game, board, spares & -spares)
        spares = freed & board.built & uncovered(board)
    board.reserve |= talon.set & freed
    talon.set &= ~freed
    talon.size = kept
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
