"""A test that finds most lost boards of the loose encoding without a search.

It is reachability analysis, as in a planner's delete relaxation: suppose that no move ever undoes what
another has gained, and gather every card that could then be played, lie face up in a column, or go home.

The one loss that it does count is certain. A built card leaves the columns only by going home, so until it
has joined the cards that could, it is *stuck*: it fills a place on its pair of parents, or a gap.

No win is lost. Take the first move of a real line that does something outside the final sets. Until then
the face-up cards were among those that could be, and the stuck ones were still built. So the rule for that
kind of move would have added it, and there is no such move.
"""

from solvitaire.engine.games.card_sets import (
    EVERY_CARD,
    KINGS,
    both_twins,
    either_twin,
    next_home,
    only,
    other_colour,
)
from solvitaire.engine.games.klondike import talon as talons
from solvitaire.engine.games.klondike.state import COLUMNS
from solvitaire.engine.runtime.intrinsics import count_bits, lowest_bit
from solvitaire.engine.runtime.jit import Record, inlined


@inlined
def with_room(face_up: int, built: int) -> int:
    """The pairs of twins that have more members face up than built children."""
    carried = built << 4 & EVERY_CARD
    return either_twin(face_up) & ~either_twin(carried) | both_twins(face_up) & ~both_twins(carried)


@inlined
def most_at_home(game: Record, board: Record) -> int:
    """No other card can ever go home. It stops early, with every card, once all could be reached."""
    talon, home, built, locked, taken = board.talon, board.home, board.built, board.locked, board.taken
    face_up = in_columns = built | locked
    reached, removable = face_up | home | board.reserve, -1
    while locked or talon.set & ~reached:
        if talon.set & ~reached and removable != talon.set & (face_up | home):
            removable = talon.set & (face_up | home)
            reached |= talons.ever_within_reach(talon, game.draw, removable)
        stuck = built & ~home
        room = with_room(face_up, stuck)
        fitting = room >> 4 | (KINGS if taken + count_bits(stuck & KINGS) < COLUMNS else 0)
        held_at_home = other_colour(board.home & ~face_up) >> 4  # By the next card of the suit.
        to_build = reached & fitting & ~held_at_home & ~face_up
        to_send = reached & next_home(home) & (room | ~in_columns)
        leaving = locked & (fitting | to_send)
        if not to_build | to_send | leaving:
            return home
        face_up, home, locked = face_up | to_build, home | to_send, locked ^ leaving
        while leaving:
            card = lowest_bit(leaving)
            leaving &= leaving - 1
            turned, empties = only(game.under[card]), game.empties[card]
            face_up, reached, taken = face_up | turned, reached | turned, taken - empties
            built |= turned if empties else 0
            locked |= 0 if empties else turned
    return EVERY_CARD
