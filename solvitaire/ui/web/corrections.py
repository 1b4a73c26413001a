"""Putting right a card that was misnamed. A card's place is where it was dealt, so it tells copies apart."""

from solvitaire.rules.cards import ACE, KING
from solvitaire.solving.explorer.named_cards import Named, NamedCards, SeveralCopies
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
    named = NamedCards(played.deal, played.moves)
    cards = _by_place(named)
    if request.place not in cards:
        raise BadRequest("no card has been named there")
    copies = (copy for copy in cards.values() if (copy.card, copy.place) == (right, request.other_place))
    try:
        named.correct(cards[request.place].card, right, request.place, next(copies, None))
    except SeveralCopies:
        raise BadRequest(f"every {right} has been named: say which of them is wrong too") from None
    except ValueError as error:
        raise BadRequest(str(error)) from None
    moves = map(with_slot_of, named.history.moves, request.moves)
    return Game(cards=Game.of(named.history.seen).cards, moves=list(moves))


def _by_place(named: NamedCards) -> dict[int, Named]:
    return {item.place: item for rank in range(ACE, KING + 1) for item in named.of_rank(rank)}
