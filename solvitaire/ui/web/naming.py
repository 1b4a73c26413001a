"""Naming a card that has turned up, or the cards of a series' next board."""

from dataclasses import replace

from solvitaire.rules import UNKNOWN, Card
from solvitaire.solving.explorer.known_cards import cards_of, is_opening, with_cards
from solvitaire.ui.web.editor import Board, deal_of
from solvitaire.ui.web.game_state import BadRequest, CardName, Game, PlayedGame
from solvitaire.ui.web.piles import cards_by_spot


class RevealRequest(Game):
    """The player has read the `??` that lies in this pile after the moves."""

    pile: str
    index: int
    card: CardName


class NextBoardRequest(Game):
    """The moves have brought a board of which no card is known, and the player has entered it."""

    board: Board


def with_revealed_card(request: RevealRequest) -> Game:
    """The same game, with the card written where its `??` was at the start."""
    played = request.played()
    if request.card not in map(str, played.unseen):
        raise BadRequest(f"{request.card} is not among the cards that are left")
    deal = with_cards(played.deal, cards_of(played.deal))  # Each `??` is now an object that `is` can find.
    seen = cards_by_spot(PlayedGame(deal, request.moves)).get((request.pile, request.index))
    if seen != UNKNOWN:
        raise BadRequest("no unseen card lies there")
    named = with_cards(deal, (Card.parse(request.card) if card is seen else card for card in cards_of(deal)))
    return Game(cards=Game.of(named).cards, moves=request.moves)


def with_next_board(request: NextBoardRequest) -> Game:
    """The same game, with the board's cards. The goal and the counters stay those of the series."""
    played = request.played()
    if not played.on_unseen_board:
        raise BadRequest("the game is not waiting for a board")
    if request.board.variant != played.deal.variant:
        raise BadRequest(f"the next board must be one of {played.deal.variant.spec.title}")
    entered = deal_of(Board(variant=request.board.variant, lines=request.board.lines))
    if not is_opening(entered):
        raise BadRequest("enter the board as it was dealt, before any move")
    if set(cards_of(entered)) == {UNKNOWN}:
        raise BadRequest("enter the cards that show")
    boards, place = played.deal.later_boards, played.position.board_number - 2
    series = replace(played.deal, later_boards=(*boards[:place], entered.board, *boards[place + 1 :]))
    return Game(cards=Game.of(series).cards, moves=request.moves)
