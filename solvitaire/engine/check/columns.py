"""What Klondike, Spider and FreeCell share: runs that move between columns, and foundations."""

from solvitaire.engine.check.position import SUIT_COUNT, is_known, push, rank, top
from solvitaire.engine.runtime.jit import Record, inlined
from solvitaire.rules.cards import KING, SUITS
from solvitaire.rules.move_codes import UNKNOWN_CODE

DIAMONDS, HEARTS = SUITS.index("d"), SUITS.index("h")


@inlined
def suit(card: int) -> int:
    return card & 3


@inlined
def builds_on(card: int, under: int) -> bool:
    """Whether the card is one rank below the other, and of the opposite colour."""
    is_red, under_is_red = DIAMONDS <= suit(card) <= HEARTS, DIAMONDS <= suit(under) <= HEARTS
    return rank(card) + 1 == rank(under) and is_red != under_is_red


@inlined
def run_length(position: Record, column: int, card: int, same_suit: bool) -> int:
    """How many cards move with this one, itself included. 0 unless it heads a run that ends the column."""
    size = position.sizes[column]
    for place in range(size - 1, position.face_down[column] - 1, -1):
        here = position.piles[column, place]
        if here == card:
            return size - place
        if not place or not is_known(here):
            break
        under = position.piles[column, place - 1]
        if not (here + SUIT_COUNT == under if same_suit else builds_on(here, under)):
            break
    return 0


@inlined
def lift(position: Record, column: int, count: int) -> bool:
    """Takes cards off the end of a column, and returns whether that turns up a card."""
    position.sizes[column] -= count
    turns_up = position.face_down[column] == position.sizes[column] > 0
    position.face_down[column] -= turns_up
    return turns_up


@inlined
def move_run(position: Record, source: int, target: int, count: int) -> bool:
    """Returns whether it turns up a card."""
    for place in range(position.sizes[source] - count, position.sizes[source]):
        push(position, target, position.piles[source, place])
    return lift(position, source, count)


@inlined
def unknown_ends_a_column(position: Record, columns: int) -> bool:
    for column in range(columns):  # noqa: SIM110
        if top(position, column) == UNKNOWN_CODE:
            return True
    return False


@inlined
def is_next_home(position: Record, card: int) -> bool:
    return position.foundation[suit(card)] + 1 == rank(card)


@inlined
def put_home(position: Record, card: int) -> None:
    position.foundation[suit(card)] += 1
    position.cleared[card] += 1


@inlined
def all_home(position: Record) -> bool:
    for pile in range(SUIT_COUNT):  # noqa: SIM110
        if position.foundation[pile] != KING:
            return False
    return True
