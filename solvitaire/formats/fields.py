"""From the values of a card file's keys to a deal."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from solvitaire.formats.card_names import SuitAssigner, card_names, is_rank
from solvitaire.formats.keys import NUMBERS, Entries, later_boards, seed_error
from solvitaire.formats.seeds import with_seeded_piles
from solvitaire.formats.text import BadFile, is_card, typed_card, typed_cards, words
from solvitaire.rules import CLEAR, UNKNOWN, Card, Deal, Goal, InvalidDeal, Variant
from solvitaire.rules.card_counts import deduced
from solvitaire.rules.deal import Pile
from solvitaire.rules.deal_fields import PILES
from solvitaire.rules.options import FIELD_NAMES, RULES, BadOption, parse_options
from solvitaire.rules.variants import renamed_suits

T = TypeVar("T")

_PILE_KEYS = frozenset((*NUMBERS, *PILES))


def build_deal(entries: Entries, name: str, *, assumed: str = "", ranks_only: bool = False) -> Deal:
    """Raises BadFile, with the line where one is to blame."""
    variant = named_game(entries)
    if variant is None:
        raise BadFile("the game is not named; add a line such as 'game: klondike 3', or use --game")
    if "seed" in entries:
        entries = with_seeded_piles(entries, variant)
    if _lacks_suits(entries):
        entries, ranks_only = _with_suits(entries, variant), True
    fields: dict[str, Any] = {key: _value(entries, key, _pile) for key in PILES if key in entries}
    fields |= _options(entries, variant)
    fields |= _table(entries, variant, len(fields.get("stock", ()) + fields.get("waste", ())))
    if variant.spec.pack_suits:
        fields |= _in_canonical_suits(
            variant, fields["columns"], fields.get("stock", ()), fields.get("goal", CLEAR)
        )
    if "board 2" in entries:
        boards = _later_boards(entries, variant)
        fields["later_boards"] = tuple(board.board for board in boards)
        ranks_only = ranks_only or any(board.ranks_only for board in boards)
    if ranks_only and not variant.spec.suits_matter and fields.get("goal", CLEAR).card:
        raise BadFile(f"the goal is {fields['goal']}, so the cards need their suits", entries["goal"][0])
    try:
        return deduced(Deal(variant=variant, name=name, assumed=assumed, ranks_only=ranks_only, **fields))
    except InvalidDeal as error:
        lines = sorted(entries[key][0] for key in error.keys if key in entries)
        lines = [line for line in lines if line]  # A flag has none.
        others = f" (see also line {', '.join(map(str, lines[:-1]))})" if len(lines) > 1 else ""
        raise BadFile(f"{error}{others}", lines[-1] if lines else 0) from None


def _options(entries: Entries, variant: Variant) -> dict[str, Any]:
    """Flags, whose line is 0, override the file, whether a key sets an option or the goal's wording does."""
    given = {key: entries[key] for key in FIELD_NAMES if key in entries and entries[key][1]}
    if not given:
        return {}
    try:
        options = parse_options({key: text for key, (line, text) in given.items() if line})
        options |= parse_options({key: text for key, (line, text) in given.items() if not line})
    except BadOption as error:
        raise BadFile(str(error), given[error.key][0]) from None
    for key, name in FIELD_NAMES.items():
        # A counter at its default says nothing, but any value of a rule is meant to change the game.
        if (
            name in options
            and not variant.has(key)
            and (key in RULES or options[name] != variant.defaults[key])
        ):
            raise BadFile(f"{variant.game} has no {key}", given[key if key in given else "goal"][0])
    return options


def _later_boards(entries: Entries, variant: Variant) -> list[Deal]:
    if not variant.has("deals"):
        raise BadFile(f"{variant.game} is played on one board; put --- between deals", entries["board 2"][0])
    boards = []
    for number, (line, piles) in enumerate(later_boards(entries), 2):
        try:
            boards.append(build_deal(piles | {"game": entries["game"]}, ""))
        except BadFile as error:
            raise BadFile(f"board {number}: {error.cause}", error.line or line) from None
    return boards


def named_game(entries: Entries) -> Variant | None:
    line, game = entries.get("game", (0, ""))
    if game.isdecimal():
        raise seed_error(f"game: {game}", line)
    return _value(entries, "game", Variant.parse) if game else None


def is_opening_layout(variant: Variant, columns: Iterable[Pile], stock_and_waste: int) -> bool:
    """Whether this is an opening layout, whose face-down cards need no `|`."""
    layout = variant.spec.layout
    return (
        any(layout.face_down)
        and stock_and_waste == layout.stock
        and tuple(map(len, columns)) == layout.columns
    )


def _value(entries: Entries, key: str, parse: Callable[[str], T]) -> T:
    line, text = entries.get(key, (0, ""))
    try:
        return parse(text)
    except ValueError as error:
        raise BadFile(str(error), line) from None


def _lacks_suits(entries: Entries) -> bool:
    """Whether the piles hold ranks, and not one card with a suit."""
    has_ranks = False
    for key, (_, text) in entries.items():
        if key in _PILE_KEYS:
            if is_card(first := text[:2].lower()) and first != "??":  # Quick, for the usual file.
                return False
            names = card_names(text)
            if any(is_card(name) and name != "??" for name in names):
                return False
            has_ranks = has_ranks or any(map(is_rank, names))
    return has_ranks


def _with_suits(entries: Entries, variant: Variant) -> Entries:
    piles = {key: pile for key, pile in entries.items() if key in _PILE_KEYS}
    suits = SuitAssigner(variant, min(piles.values())[0])
    return entries | {
        key: (line, " ".join(suits.with_suit(name, line) for name in card_names(text)))
        for key, (line, text) in piles.items()
    }


def _table(entries: Entries, variant: Variant, stock_and_waste: int) -> dict[str, Any]:
    layout = variant.spec.layout
    count, what = len(layout.rows or layout.columns), "row" if layout.rows else "column"
    for key in NUMBERS[count:]:
        if key in entries:
            raise BadFile(f"{variant.game} has {count} {what}s, so there is no {what} {key}", entries[key][0])
    keys = NUMBERS[:count]
    for key in keys:
        if key not in entries:
            hint = "" if layout.rows else f"; an empty one is written '{key}:'"
            raise BadFile(f"{what} {key} is missing: {variant.game} has {count} {what}s{hint}")
    if layout.rows:
        return {"rows": tuple(_value(entries, key, _row) for key in keys)}
    columns, face_down = zip(*(_value(entries, key, _column) for key in keys), strict=True)
    if is_opening_layout(variant, columns, stock_and_waste) and not any(
        "|" in entries[key][1] for key in keys
    ):
        face_down = layout.face_down
    return {"columns": columns, "face_down": face_down}


def _pile(text: str) -> Pile:
    return typed_cards(words(text)) or tuple(map(typed_card, card_names(text)))


def _row(text: str) -> tuple[Card | None, ...]:
    """Word processors turn `--` into a dash."""
    return typed_cards(words(text)) or tuple(
        None if name in ("--", "–", "—") else typed_card(name) for name in card_names(text)
    )


def _column(text: str) -> tuple[Pile, int]:
    if text.count("|") > 1:
        raise ValueError("a column has one | at most")
    left, _, right = text.rpartition("|")
    face_down, face_up = _pile(left), _pile(right)
    return face_down + face_up, len(face_down if face_up else face_down[:-1])


def _in_canonical_suits(
    variant: Variant, columns: tuple[Pile, ...], stock: Pile, goal: Goal
) -> dict[str, Any]:
    suits = {card.suit for pile in (*columns, stock) for card in pile if card != UNKNOWN}
    if not (renamed := renamed_suits(variant, suits)):
        return {}

    def rename(pile: Pile) -> Pile:
        return tuple(Card(rank, renamed.get(suit, suit)) for rank, suit in pile)

    if goal.card:
        # Swapping, so that a goal in a suit that was not dealt stays foreign to the pack.
        swapped = {new: old for old, new in renamed.items()} | renamed
        goal = replace(goal, card=Card(goal.card.rank, swapped.get(goal.card.suit, goal.card.suit)))
    return {"columns": tuple(map(rename, columns)), "stock": rename(stock), "goal": goal}
