"""How a decoder writes real moves, in the codes of `rules.move_codes`."""

from solvitaire.engine.runtime.jit import Array, inlined
from solvitaire.rules.move_codes import DETAIL_SHIFT, SHIFT, VERB_SHIFT


@inlined
def emit(out: Array, count: int, code: int) -> int:
    """Returns the new count. A move that does not fit is still counted, to show the room needed."""
    if count < len(out):
        out[count] = code
    return count + 1


@inlined
def move_code(verb: int, detail: int, card: int) -> int:
    return verb << VERB_SHIFT | detail << DETAIL_SHIFT | card


@inlined
def shift_code(card: int, source: int, dest: int) -> int:
    return move_code(SHIFT, source * 16 + dest, card)
