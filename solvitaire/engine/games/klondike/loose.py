"""Klondike without its columns: the encoding that decides a deal, when the way to a position does not count.

A face-up card is *locked* while it lies where it was dealt, and *built* once it sits on a parent (a king:
in a gap). Which twin carries which run is not stored, since a run can hop to a free twin at any time. A
set of face-up cards is a real layout exactly if no pair of twins has more built children than face-up
members, and the kings have columns enough.

Sending a built card home can be undone, so it is done at once. A move first *fetches* the parents that it
lacks: from the foundation or, in draw 1 with endless redeals, from the talon, which is then just a
reserve. Every smallest way to fetch is a move of its own.

No win is lost. Follow any real line, and keep a board with the same locked cards whose built cards are
all built in the real position too. When the real line fetches, the board stays as it is. When it makes
any other move, the real position holds all the parents which that move needs, so one of the board's
ways to fetch takes only those.

Under `moves back: no`, going home cannot be undone. So it is a move like any other, a card that could go
home may be built instead, and only the reserve is fetched from. The board that follows a real line then has
no card at home that the real position has not, so it still has every parent at hand.
"""

from enum import IntEnum

import numpy as np

from solvitaire.engine.games.card_sets import (
    EVERY_CARD,
    FIRST_TWINS,
    HIGHER_IN_SUIT,
    KINGS,
    LOWER_IN_SUIT,
    SUIT_SETS,
    both_twins,
    children_of,
    either_twin,
    next_home,
    only,
    safe_home,
    twins_of,
)
from solvitaire.engine.games.klondike import talon as talons
from solvitaire.engine.games.klondike.deadlock import most_at_home, with_room
from solvitaire.engine.games.klondike.talon import ENDLESS, MOST_CARDS, TALON
from solvitaire.engine.interface import INCOMPLETE, MAX_MOVES, sort_moves, uses
from solvitaire.engine.runtime.intrinsics import count_bits, lowest_bit
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined, record
from solvitaire.engine.target import TARGET, meets
from solvitaire.rules.games.klondike import VEGAS_CARD_POINTS


class PruningRule(IntEnum):
    SAFE_HOME = 1
    """A safe card goes home at once, from a column or from the reserve; see `safe_home`."""
    DEADLOCK = 2
    """A board has no moves if the target needs a card that can never go home; see `most_at_home`."""


COLUMNS = 7

REAL_TABLE = record(
    home=np.int64,
    talon=TALON,
    sizes=(np.int64, (COLUMNS,)),
    columns=(np.int8, (COLUMNS, 52)),
    moves=np.int64,  # How many have been made.
)
"""Where the decoder plays a line, to work out the columns, the draws and the hops."""
GAME = record(
    target=TARGET,
    pruning=np.int64,
    draw=np.int64,
    may_return=np.int64,  # The cards that may leave the foundation: all or none.
    base_score=np.int64,  # The Vegas score with no card at home.
    wanted=np.int64,
    unknown=np.int64,
    all_in_reserve=np.int64,  # Whether the talon is just a reserve.
    kept=np.int64,  # How many of its first cards a relaxation leaves to be drawn,
    freed=np.int64,  # and the cards after those at the start.
    under=(np.int8, (64,)),  # These are by card: the card that it hides, or NO_CARD,
    empties=(np.int8, (64,)),  # whether it is the last locked card of its column,
    depth=(np.int8, (64,)),  # how many it hides,
    later=(np.int64, (64,)),  # the cards after it in the talon at the start,
    shape=(np.int64, (64,)),  # its column's part of `shape` while it is the locked one,
    weight=(np.int64, (64,)),  # and what it adds to `shape` or to `stocked`.
    real=REAL_TABLE,
)
BOARD = record(
    home=np.int64,
    built=np.int64,
    locked=np.int64,
    reserve=np.int64,
    shape=np.int64,  # How many locked and hidden cards each column has, in mixed radix.
    stocked=np.int64,  # Which cards the talon has, in the digits above those.
    talon=TALON,
    taken=np.int32,  # The columns that have locked or hidden cards.
    length=np.int32,  # Stays 0.
)

CARD_SHIFT, GOES_HOME, ORDER_SHIFT = 52, 1 << 58, 59
"""A move is the set of cards to fetch, the card, whether it goes home, and its priority."""


@inlined
def short_of_parents(children: int, parents: int) -> int:
    """The pairs of twins, among `parents` or not, that have more of these children than they can carry."""
    needing = children << 4
    return (either_twin(needing & EVERY_CARD) & ~either_twin(parents)) | (
        both_twins(needing & EVERY_CARD) & ~both_twins(parents)
    )


@inlined
def uncovered(board: Record) -> int:
    """The face-up cards that are bare, or whose run can hop to their twin."""
    face_up = board.built | board.locked
    return face_up & with_room(face_up, board.built)


@outlined
def moves(game: Record, board: Record, out: Array) -> int:
    due = next_home(board.home)
    free_to_go = uncovered(board) & due
    if uses(game, PruningRule.SAFE_HOME) and free_to_go & safe_home(board.home):
        out[0] = lowest_bit(free_to_go & safe_home(board.home)) << CARD_SHIFT | GOES_HOME
        return 1
    if uses(game, PruningRule.DEADLOCK) and not (
        game.target.reveal or _meets(game, most_at_home(game, board))
    ):
        return 0
    count = 0
    may_fit = with_room(board.built | board.locked | _at_hand(game, board), board.built) >> 4 | KINGS
    due = next_home(_home_with_reserve(board))
    cards = due & (board.built | board.locked)
    while cards:
        count = _add_ways(game, board, lowest_bit(cards), True, out, count)
        cards &= cards - 1
    # A card that can go home and come back from there need not be built.
    cards = board.locked & may_fit & ~(free_to_go & game.may_return)
    while cards:
        count = _add_ways(game, board, lowest_bit(cards), False, out, count)
        cards &= cards - 1
    places = talons.within_reach(board.talon, game.draw)
    this_pass = places & talons.in_this_pass(board.talon, game.draw)
    places = this_pass | (places ^ this_pass) << 32  # In the order of drawing, which makes lines shorter.
    while places:
        card = board.talon.cards[lowest_bit(places) % 32 - 1]
        places &= places - 1
        if only(card) & due:
            count = _add_ways(game, board, card, True, out, count)
        # Going home stands for building only if the card goes alone and may come back. Cards of the reserve
        # that went before it might not get back.
        if only(card) & may_fit & ~(next_home(board.home) & game.may_return):
            count = _add_ways(game, board, card, False, out, count)
    sort_moves(out, count % INCOMPLETE, ORDER_SHIFT)
    return count


@inlined
def _at_hand(game: Record, board: Record) -> int:
    """The cards that can be fetched."""
    return board.home & game.may_return | board.reserve


@inlined
def _home_with_reserve(board: Record) -> int:
    """The foundation after all that can go there from the reserve has gone."""
    home = board.home
    while next_home(home) & board.reserve:
        home |= next_home(home) & board.reserve
    return home


@inlined
def _add_ways(game: Record, board: Record, card: int, goes_home: bool, out: Array, count: int) -> int:
    """Adds the move once for each way to fetch. The unfinished ways wait at the far end of `out`."""
    children = board.built | (0 if goes_home else only(card))
    parents = (board.built | board.locked) & ~(only(card) if goes_home else 0)
    at_hand = _at_hand(game, board)
    waiting = MAX_MOVES - 1
    out[waiting] = 0
    while waiting < MAX_MOVES:
        if count + 2 >= waiting:
            return count | INCOMPLETE
        fetched = out[waiting]
        waiting += 1
        if board.taken + count_bits((children | fetched) & KINGS) > COLUMNS:
            continue
        lacking = short_of_parents(children | fetched, parents | fetched)
        if not lacking:
            priority = _priority(game, board, card, goes_home, fetched)
            out[count] = fetched | card << CARD_SHIFT | GOES_HOME * goes_home | priority << ORDER_SHIFT
            count += 1
            continue
        pair = lowest_bit(lacking & FIRST_TWINS)
        for parent in (pair, pair + 1):
            if at_hand & ~fetched & only(parent):
                waiting -= 1
                out[waiting] = fetched | only(parent) | board.home & HIGHER_IN_SUIT[parent]
    return count


@inlined
def _priority(game: Record, board: Record, card: int, goes_home: bool, fetched: int) -> int:
    """From 0 to 15: first what turns a card up in a deep column, last what takes much fetching.

    A card from the talon comes sooner if a locked one can move onto it. Any card comes later if it takes a
    gap, or the only place for a twin that has yet to move.
    """
    moved, face_up = only(card), board.built | board.locked
    if board.locked & moved:
        priority = 6 - min(game.depth[card], 6)
    elif goes_home:
        priority = 7 if board.built & moved else 5
    else:
        priority = 4 if children_of(moved) & board.locked else 8
    if not goes_home:
        twin_waits = not twins_of(moved) & (board.built | board.home | board.reserve | board.talon.set)
        priority += 4 * (twin_waits and not both_twins(face_up) & moved << 4) + 2 * (moved & KINGS != 0)
    return min(priority + count_bits(fetched) + 2 * count_bits(fetched & board.home), 15)


@inlined
def play(game: Record, board: Record, move: int) -> None:
    fetched, card = move & EVERY_CARD, move >> CARD_SHIFT & 63
    _take_from_reserve(game, board, fetched)
    board.home &= ~fetched
    board.built |= fetched
    if board.locked & only(card):
        _unlock(game, board, card)
    elif board.talon.set & only(card):
        place = 1
        while board.talon.cards[place - 1] != card:
            place += 1
        talons.take(board.talon, game.draw, place)
        board.stocked -= game.weight[card]
    if move & GOES_HOME:
        _take_from_reserve(game, board, LOWER_IN_SUIT[card])
        board.home |= only(card) | LOWER_IN_SUIT[card]
        board.built &= ~only(card)
    else:
        board.built |= only(card)
    send_spares_home(game, board)


@inlined
def _take_from_reserve(game: Record, board: Record, cards: int) -> None:
    cards &= board.reserve
    board.reserve ^= cards
    while cards:
        board.stocked -= game.weight[lowest_bit(cards)]
        cards &= cards - 1


@inlined
def _unlock(game: Record, board: Record, card: int) -> None:
    board.locked ^= only(card)
    board.shape -= game.weight[card]
    if game.empties[card]:
        board.taken -= 1
        board.built |= only(game.under[card])  # A king that was dealt first has its gap already.
    else:
        board.locked |= only(game.under[card])


@inlined
def send_spares_home(game: Record, board: Record) -> None:
    while True:
        safe = safe_home(board.home) if uses(game, PruningRule.SAFE_HOME) else 0
        spares = board.built & uncovered(board) & (game.may_return | safe) | board.reserve & safe
        spares &= next_home(board.home)
        if not spares:
            return
        lowest = spares & -spares
        _take_from_reserve(game, board, lowest)
        board.built &= ~lowest
        board.home |= lowest


@inlined
def won(game: Record, board: Record) -> bool:
    if game.target.reveal:  # Only a `??` on top leaves a taken column without a locked card.
        return count_bits(board.locked) < board.taken
    return _meets(game, _home_with_reserve(board))


@inlined
def _meets(game: Record, home: int) -> bool:
    return meets(game.target, home == EVERY_CARD, count_bits(home & game.wanted), _vegas_score(game, home))


@inlined
def _vegas_score(game: Record, home: int) -> int:
    """Under standard scoring, no target with a score comes to this encoding."""
    return game.base_score + VEGAS_CARD_POINTS * count_bits(home)


@inlined
def key(game: Record, board: Record) -> int:
    """Exact, and below 2**63. The talon's size says where a relaxation's reserve begins."""
    talon = board.talon
    waste = talon.waste
    if talon.redeals == ENDLESS:
        waste = game.draw * talon.size + talons.offset(talon, game.draw)
    key = (board.stocked + board.shape) * game.draw * (MOST_CARDS + 1) + waste
    for suit in SUIT_SETS:
        key = key * 14 + count_bits(board.home & suit)
    return key


@inlined
def dominance(game: Record, board: Record) -> int:
    """With endless redeals, the cards within reach are those of a new pass and those ahead in this one."""
    talon = board.talon
    if talon.redeals != ENDLESS:
        return talon.redeals
    return -talon.waste if talons.offset(talon, game.draw) else 0


@inlined
def cannot_win(game: Record, board: Record) -> bool:
    return (game.target.clear and game.unknown) or not _meets(game, EVERY_CARD)


@inlined
def credit_cost(game: Record, board: Record, move: int) -> int:
    return 1 + (move >> ORDER_SHIFT) // 4
