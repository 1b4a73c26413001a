"""From a deal to the loose encoding, and from a line back to real moves."""

from dataclasses import replace
from typing import Any

from solvitaire.engine.encoding import Encoding
from solvitaire.engine.games.card_sets import (
    CODE_OF_NUMBER,
    EVERY_CARD,
    KINGS,
    LOWER_IN_SUIT,
    NO_CARD,
    children_of,
    dealt_card,
    home_of,
    next_home,
    only,
    pile_size,
    wanted_cards,
)
from solvitaire.engine.games.klondike import talon as talons
from solvitaire.engine.games.klondike.codec import ENCODING, has_unknown, hidden_cards, rule_fields
from solvitaire.engine.games.klondike.loose import (
    BOARD,
    CARD_SHIFT,
    COLUMNS,
    GAME,
    GOES_HOME,
    PruningRule,
    play,
)
from solvitaire.engine.games.real_moves import emit, shift_code
from solvitaire.engine.runtime.intrinsics import count_bits, highest_bit, lowest_bit, wipe
from solvitaire.engine.runtime.jit import Array, Record, inlined, outlined
from solvitaire.rules.deal import Deal
from solvitaire.rules.games.klondike import VEGAS_CARD_POINTS
from solvitaire.rules.move_codes import DRAW_CODE, FOUNDATION_CODE, RECYCLE_CODE, WASTE_CODE
from solvitaire.rules.options import UNLIMITED

MOST_TURNS = 2 * talons.MOST_CARDS + 1
"""Any card within reach comes up in the rest of this pass or in the next."""


def talon_is_reserve(deal: Deal) -> bool:
    return deal.variant.number == 1 and deal.redeals == UNLIMITED


def _fields(deal: Deal, kept: int = 0) -> dict[str, Any]:
    reserve = talon_is_reserve(deal)
    return rule_fields(deal) | {"all_in_reserve": reserve, "kept": 0 if reserve else kept}


@inlined
def encode(game: Record, board: Record, deal: Record) -> None:
    board.home = home_of(deal)
    game.base_score = deal.options.score - VEGAS_CARD_POINTS * count_bits(board.home)
    game.wanted, game.unknown = wanted_cards(game.target) & ~board.home, has_unknown(deal)
    digit, talon = 1, board.talon
    for column in range(COLUMNS):
        digit *= _lay_column(game, board, deal, column, digit) + 1
    talons.read_talon(talon, deal)
    later = talon.set
    for place in range(talon.size):
        card = talon.cards[place]
        later ^= only(card)
        game.weight[card], game.later[card] = digit << place, later
        board.stocked += digit << place
        if place >= game.kept:
            game.freed |= only(card)
    if game.all_in_reserve:
        board.reserve, talon.set, talon.size, talon.waste = talon.set, 0, 0, 0


@inlined
def _lay_column(game: Record, board: Record, deal: Record, column: int, digit: int) -> int:
    """Returns how many of its cards are hidden or locked. `digit` is what each adds to the shape."""
    size = pile_size(deal, column)
    dealt = min(hidden_cards(deal, column) + 1, size)
    king_in_gap = 1 if size and only(dealt_card(deal, column, 0)) & KINGS else 0
    for depth in range(dealt if dealt > king_in_gap else 0, size):
        board.built |= only(dealt_card(deal, column, depth))
    if dealt > king_in_gap:
        board.locked |= only(dealt_card(deal, column, dealt - 1))
        board.taken += 1
        board.shape += digit * (dealt - king_in_gap)
    for depth in range(king_in_gap, dealt):
        card = dealt_card(deal, column, depth)
        game.depth[card], game.weight[card] = depth, digit
        game.under[card] = dealt_card(deal, column, depth - 1) if depth else NO_CARD
        game.shape[card] = digit * (depth + 1 - king_in_gap)
        game.empties[card] = depth == king_in_gap
    return dealt - king_in_gap


@inlined
def decode(game: Record, board: Record, deal: Record, line: Array, out: Array) -> int:
    """If the line is wrong, so are the moves, and the checker says so."""
    real = game.real
    wipe(real)
    real.home = home_of(deal)
    talons.read_talon(real.talon, deal)
    for column in range(COLUMNS):
        for height in range(pile_size(deal, column)):
            _push(real, column, dealt_card(deal, column, height))
    for made in range(len(line)):
        move = line[made]
        fetched, card = move & EVERY_CARD, move >> CARD_SHIFT & 63
        while fetched:
            _build(game, highest_bit(fetched), out)
            fetched ^= 1 << highest_bit(fetched)
        if move & GOES_HOME:
            _send_home(game, LOWER_IN_SUIT[card] | only(card), out)
        else:
            _build(game, card, out)
        play(game, board, move)
        _send_home(game, board.home, out)
    for card in range(52):
        _send_home(game, only(card) & board.reserve & next_home(real.home), out)
    return real.moves


@outlined
def _send_home(game: Record, cards: int, out: Array) -> None:
    """Those that are not there yet, lowest first. A run that lies on one hops to its twin."""
    real = game.real
    cards &= ~real.home
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        column, height = _find(real, card)
        if column < COLUMNS and height + 1 < real.sizes[column]:
            _build(game, real.columns[column, height + 1], out)
        _shift(game, card, FOUNDATION_CODE, out)


@outlined
def _build(game: Record, card: int, out: Array) -> None:
    """Moves a card to the first column that takes it."""
    real = game.real
    for column in range(COLUMNS):
        size = real.sizes[column]
        if only(card) & (children_of(only(real.columns[column, size - 1])) if size else KINGS):
            _shift(game, card, column, out)
            return


@outlined
def _shift(game: Record, card: int, dest: int, out: Array) -> None:
    real = game.real
    source, height = _find(real, card)
    if source < COLUMNS:
        end, real.sizes[source] = real.sizes[source], height
    elif real.home & only(card):
        source, end = FOUNDATION_CODE, height
        real.home ^= only(card)
    else:
        source, end = WASTE_CODE, height
        _draw_and_take(game, card, out)
    real.moves = emit(out, real.moves, shift_code(CODE_OF_NUMBER[card], source, dest))
    if dest == FOUNDATION_CODE:
        real.home |= only(card)
        return
    _push(real, dest, card)
    for above in range(height + 1, end):
        _push(real, dest, real.columns[source, above])


@inlined
def _draw_and_take(game: Record, card: int, out: Array) -> None:
    real, talon = game.real, game.real.talon
    for _ in range(MOST_TURNS + 1):
        if talon.waste and talon.cards[talon.waste - 1] == card:
            talons.take(talon, game.draw, talon.waste)
            return
        recycles = talon.waste == talon.size
        talon.waste = 0 if recycles else min(talon.waste + game.draw, talon.size)
        real.moves = emit(out, real.moves, RECYCLE_CODE if recycles else DRAW_CODE)


@outlined
def _find(real: Record, card: int) -> tuple[int, int]:
    """Its column and height, or COLUMNS if it is in none."""
    for column in range(COLUMNS):
        for height in range(real.sizes[column]):
            if real.columns[column, height] == card:
                return column, height
    return COLUMNS, 0


@inlined
def _push(real: Record, column: int, card: int) -> None:
    real.columns[column, real.sizes[column]] = card
    real.sizes[column] += 1


LOOSE = Encoding(
    GAME,
    BOARD,
    goals={"clear", "rank", "card", "most", "cards", "most cards", "reveal"},
    options={"redeals", "score", "moves back", "recycle cost", "scoring"},
    pruning_rules=PruningRule,
    proved_pruning=lambda deal, target: PruningRule.SAFE_HOME | PruningRule.DEADLOCK,
    fields=_fields,
)
_LOOSE_FOR_VEGAS = replace(LOOSE, goals=ENCODING.goals)


def loose_for(deal: Deal) -> Encoding:
    """A Vegas score follows from the foundation, so there the loose encoding serves a score goal too."""
    return _LOOSE_FOR_VEGAS if deal.scoring == "vegas" else LOOSE
