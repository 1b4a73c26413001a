"""Naming a card that has turned up, and correcting one that was misnamed."""

from solvitaire.rules import UNKNOWN, Card
from solvitaire.solving.explorer.history import History
from solvitaire.solving.explorer.known_cards import cards_of, with_cards
from solvitaire.solving.explorer.named_cards import NamedCards, SeveralCopies
from solvitaire.ui.web.game_state import BadRequest, CardName, Game, PlayedGame, with_slot_of
from solvitaire.ui.web.piles import piles


class RevealRequest(Game):
    """The player has read the `??` that lies in this pile after the moves."""

    pile: str
    index: int
    card: CardName


class CorrectionRequest(Game):
    """The card that was called `wrong` is `right`. If `right` is in use, the two swap."""

    wrong: CardName
    right: CardName
    pile: str = ""
    index: int = 0
    """Where the card lies after the moves. Needed only if the game has it more than once."""


def with_revealed_card(request: RevealRequest) -> Game:
    """The same game, with the card written where its `??` was at the start."""
    played = request.played()
    if request.card not in map(str, played.unseen):
        raise BadRequest(f"{request.card} is not among the cards that are left")
    deal = with_cards(played.deal, cards_of(played.deal))  # Each `??` is now an object that `is` can find.
    seen = _card_at(PlayedGame(deal, request.moves), request.pile, request.index)
    if seen != UNKNOWN:
        raise BadRequest("no unseen card lies there")
    named = with_cards(deal, (Card.parse(request.card) if card is seen else card for card in cards_of(deal)))
    return Game(cards=Game.of(named).cards, moves=request.moves)


def with_corrected_card(request: CorrectionRequest) -> Game:
    """The corrected game, with its moves as far as they are still legal."""
    played = request.played()
    pack = {str(card): card for card in played.deal.variant.pack}
    if foreign := {request.wrong, request.right} - pack.keys():
        raise BadRequest(f"{min(foreign)} is not a card of this game")
    wrong, right = pack[request.wrong], pack[request.right]
    named = NamedCards(played.deal, played.moves)
    try:
        named.correct(wrong, right, _place(named.history, request, wrong))
    except SeveralCopies as error:
        if error.card == wrong:
            raise BadRequest(f"there is more than one {wrong}: click the wrong one on the table") from None
        raise BadRequest(f"every {right} has been named: first correct the one that is wrong") from None
    except ValueError as error:
        raise BadRequest(str(error)) from None
    moves = map(with_slot_of, named.history.moves, request.moves)
    return Game(cards=Game.of(named.history.seen).cards, moves=list(moves))


def _place(history: History, request: CorrectionRequest, wrong: Card) -> int | None:
    card = _card_at(PlayedGame(history.known, request.moves), request.pile, request.index)
    return history.place_of(card) if card and card == wrong else None


def _card_at(played: PlayedGame, pile_id: str, index: int) -> Card | None:
    spots = {(pile.id, place): card for pile in piles(played) for place, card in enumerate(pile.cards)}
    return spots.get((pile_id, index))
