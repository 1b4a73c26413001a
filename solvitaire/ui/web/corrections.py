"""Putting right a card that was misnamed. A card's place is where it was dealt, so it tells copies apart."""

from solvitaire.rules import Card
from solvitaire.rules.cards import ACE, KING
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.named_cards import Named, NamedCards, SeveralCopies, with_names
from solvitaire.ui.web.game_state import BadRequest, CardName, Game, Message, PlayedGame, with_slot_of
from solvitaire.ui.web.piles import cards_by_spot


class Spot(Message):
    pile: str
    index: int


class NamedCard(Message):
    card: str
    place: int
    dealt_to: str
    """Its place in words."""
    spot: Spot | None
    """Where it lies after the moves. None in a free cell, and once it is cleared."""


class CorrectionRequest(Game):
    """The card at `place` is `right`. If `right` is in use, the two swap."""

    place: int
    right: CardName
    other_place: int | None = None
    """Of the copy of `right` to swap with. Needed only if it has several, and none is unseen."""


def named_cards(game: Game) -> list[NamedCard]:
    """The cards that can be corrected. In a series, they are those of one board."""
    played = game.played()
    named = NamedCards(played.deal, played.moves)
    on_table = cards_by_spot(PlayedGame(named.history.known, game.moves))
    spots = {named.history.place_of(card): Spot(pile=pile, index=i) for (pile, i), card in on_table.items()}
    return [
        NamedCard(card=str(card), place=place, dealt_to=where, spot=spots.get(place))
        for where, place, card in _by_place(named).values()
    ]


def with_corrected_card(request: CorrectionRequest) -> Game:
    """The corrected game, with its moves as far as they are still legal."""
    played = request.played()
    right = {str(card): card for card in played.deal.variant.pack}.get(request.right)
    if not right:
        raise BadRequest(f"{request.right} is not a card of this game")
    try:
        history = _corrected(NamedCards(played.deal, played.moves), request, right)
    except ValueError as error:
        raise BadRequest(str(error)) from None
    moves = map(with_slot_of, history.moves, request.moves)
    return Game(cards=Game.of(history.seen).cards, moves=list(moves))


def _corrected(named: NamedCards, request: CorrectionRequest, right: Card) -> History:
    cards = _by_place(named)
    if request.place not in cards:
        raise ValueError("no card has been named there")
    wrong = cards[request.place]
    try:
        named.correct(wrong.card, right, wrong.place)
    except SeveralCopies:
        for other in cards.values():
            if (other.card, other.place) == (right, request.other_place):
                return _swapped(named.history, wrong, other)
        raise ValueError(f"every {right} has been named: say which of them is wrong too") from None
    return named.history


def _swapped(history: History, one: Named, other: Named) -> History:
    """A move is renamed only if it must be, since it may be that of a third copy."""
    swapped = history.with_cards_at({one.place: other.card, other.place: one.card}, ())
    for move in history.moves:
        if swapped.position.objection(move):
            move = with_names(move, {one.card: other.card, other.card: one.card})
        if swapped.position.objection(move):
            break
        swapped.play(move)
    return swapped


def _by_place(named: NamedCards) -> dict[int, Named]:
    return {item.place: item for rank in range(ACE, KING + 1) for item in named.of_rank(rank)}
