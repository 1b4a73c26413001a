"""The cards that a person has named, kept so that any of them can be corrected or taken back."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from solvitaire.rules import UNKNOWN, Card, Deal, Move, Shift, unseen_cards
from solvitaire.rules.cards import RANKS
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.known_cards import boards_of, cards_of
from solvitaire.solving.explorer.places import dealt_to, face_up, face_up_rows
from solvitaire.solving.explorer.plan import Plan


class Unnamed(NamedTuple):
    """A `??` that lies face up."""

    where: str
    place: int


class Named(NamedTuple):
    where: str
    """Where it was dealt."""
    place: int
    card: Card


class SeveralCopies(ValueError):
    """The name of a card does not tell which of its copies is meant."""

    def __init__(self, card: Card) -> None:
        super().__init__(f"the card file has {card} more than once, so put it right there")
        self.card = card


class _Answer(NamedTuple):
    places: list[int]
    moves: tuple[Move, ...]
    """The moves that had been made when it was given."""


class NamedCards:
    """A method that raises ValueError changes nothing."""

    def __init__(self, deal: Deal, moves: Iterable[Move] = ()) -> None:
        self.history = History(deal, moves)
        self._answers: list[_Answer] = []

    def unnamed(self) -> list[Unnamed]:
        """In the order in which they are to be named."""
        return self._unnamed_among(face_up(self.history.position))

    def unnamed_row(self) -> list[Unnamed]:
        """On a board that has just been dealt, the first row that shows a `??`, even a covered one."""
        history = self.history
        rows = face_up_rows(history.position) if len(history.moves) == history.board_start else ()
        return next(filter(None, map(self._unnamed_among, rows)), [])

    def _unnamed_among(self, cards: Iterable[tuple[str, Card]]) -> list[Unnamed]:
        places = ((where, self.history.place_of(card)) for where, card in cards if card == UNKNOWN)
        return [Unnamed(where, place) for where, place in places if place is not None]

    def follow(self, plan: Plan) -> None:
        if plan.restart:
            self.history.restart()
        for _ in () if plan.restart else plan.back_out:
            self.history.undo()
        for move in plan.moves:
            self.history.play(move)

    def name(self, cards: Sequence[Card], unnamed: Sequence[Unnamed] | None = None) -> None:
        """Names the first of these unnamed cards, which are by default those of `unnamed()`."""
        places = [card.place for card in (self.unnamed() if unnamed is None else unnamed)]
        if len(cards) > len(places):
            raise ValueError(f"that is {len(cards)} cards, and there is room for {len(places)}")
        history = self.history
        for place, card in zip(places, cards, strict=False):
            board = _board_at(history.seen, place)[0]
            card = _spare_card(board, card.rank) if board.ranks_only else card
            _check_unseen(board, card)
            history = history.with_cards_at({place: card}, history.moves)
        self.history = history
        start = history.board_start
        self._answers = [answer for answer in self._answers if len(answer.moves) >= start]
        self._answers.append(_Answer(places[: len(cards)], tuple(history.moves)))

    def take_back(self) -> None:
        """Forgets the last answer, and goes back to where it was given."""
        if not self._answers:
            raise ValueError("no card of this board has been named yet")
        places, moves = self._answers.pop()
        self._rewrite(dict.fromkeys(places, UNKNOWN), moves, {})

    def correct(self, wrong: Card, right: Card, place: int | None = None, swap: Named | None = None) -> None:
        """Replaces `wrong`: the copy at `place`, or the last named. If `right` is in use, the two swap.

        In a deal of ranks alone, `right` stands for any card of its rank that is not in use. `swap` is the
        copy of `right` to swap with.
        """
        board, cards = self._last_board()
        if wrong not in cards.values():
            raise ValueError(f"{wrong} has not been named")
        right = swap.card if swap else _spare_card(board, right.rank) if board.ranks_only else right
        changes, renamed = {self._last_place(wrong) if place is None else place: right}, {wrong: right}
        if swap or (right in cards.values() and right not in unseen_cards(board)):
            changes[swap.place if swap else self._last_place(right)] = renamed[right] = wrong
        self._rewrite(changes, self.history.moves, renamed)

    def of_rank(self, rank: int) -> list[Named]:
        """The cards of this rank that can be corrected."""
        board, cards = self._last_board()
        named = (Named(where, *item) for where, item in zip(dealt_to(board), cards.items(), strict=True))
        return [item for item in named if item.card.rank == rank]

    def _last_board(self) -> tuple[Deal, dict[int, Card]]:
        """The board to correct, and its cards by place.

        Until a card of a new board is named, it is the one before: a slip may have kept the player on that.
        """
        history = self.history
        boards = boards_of(history.seen)[: history.board_number]
        if len(boards) > 1 and set(cards_of(boards[-1])) == {UNKNOWN}:
            boards.pop()
        board, first = _board_at(history.seen, sum(len(cards_of(board)) for board in boards[:-1]))
        return board, dict(enumerate(cards_of(board), first))

    def _last_place(self, card: Card) -> int:
        copies = [place for place, other in self._last_board()[1].items() if other == card]
        named = [place for answer in self._answers for place in answer.places if place in copies]
        if not named and len(copies) > 1:
            raise SeveralCopies(card)
        return (named or copies)[-1]

    def _rewrite(self, changes: dict[int, Card], moves: Sequence[Move], renamed: Mapping[Card, Card]) -> None:
        """Changes cards, and keeps the moves, under the cards' new names, as far as they are still legal."""
        history = self.history.with_cards_at(changes, ())
        pack = history.known.variant.pack
        has_copies = len(set(pack)) < len(pack)
        first = _board_at(history.seen, min(changes))[1]
        number = 1 + sum(place < first for place in _first_places(history.seen))
        for move in moves:
            is_legal = not history.position.objection(move)
            of_another_copy = history.board_number != number or (has_copies and is_legal)
            same_move = move if of_another_copy else with_names(move, renamed)
            if history.position.objection(same_move):
                break
            history.play(same_move)
        history.undone |= len(history.moves) < len(self.history.moves)
        self.history = history


def _first_places(deal: Deal) -> list[int]:
    """The place of each board's first card."""
    return [0, *accumulate(len(cards_of(board)) for board in boards_of(deal)[:-1])]


def _board_at(deal: Deal, place: int) -> tuple[Deal, int]:
    """The board that has this place, and the place of its first card."""
    firsts = _first_places(deal)
    number = bisect_right(firsts, place) - 1
    return replace(boards_of(deal)[number], ranks_only=deal.ranks_only), firsts[number]


def _spare_card(board: Deal, rank: int) -> Card:
    """A card of this rank that the board does not have yet."""
    for card in Counter(board.variant.pack) - Counter(cards_of(board)):
        if card.rank == rank:
            return card
    name = RANKS[rank - 1]
    raise ValueError(
        f"every {name} has been seen already. If one was a slip, say: fix {name} <the right card>"
    )


def with_names(move: Move, renamed: Mapping[Card, Card]) -> Move:
    if isinstance(move, Shift):
        return move._replace(card=renamed.get(move.card, move.card))
    return move._replace(cards=tuple(renamed.get(card, card) for card in move.cards))


def _check_unseen(deal: Deal, card: Card) -> None:
    if card not in deal.variant.pack:
        suits = ", ".join(sorted({card.suit for card in deal.variant.pack}))
        raise ValueError(f"{card} is not in the pack; its suits are written {suits}")
    if card not in unseen_cards(deal):
        raise ValueError(
            f"{card} has been seen already. If that was a slip, say: fix {card} <the right card>"
        )
