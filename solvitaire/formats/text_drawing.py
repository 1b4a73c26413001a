"""A position drawn in text, for any game."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from solvitaire.formats.ranks_only import rank_name
from solvitaire.rules import UNLIMITED, Card, Deal
from solvitaire.rules.options import OPTIONS, format_option

SUIT_STYLES = {"c": "bold", "s": "bold", "d": "bold red", "h": "bold red", "?": "yellow"}
WIDTH = 6
"""Of a column. Rows overlap by half of it."""
CARDS_A_LINE = 10


class _CardStyle(NamedTuple):
    """How cards are drawn."""

    hide: bool
    ranks_only: bool

    def name(self, card: Card) -> str:
        return rank_name(card) if self.ranks_only else str(card)

    def face(self, card: Card) -> Text:
        return Text(self.name(card), "bold" if self.ranks_only and card.rank else SUIT_STYLES[card.suit])

    def slot(self, card: Card | None, *, face_down: bool) -> Text:
        if card is None:
            return Text(" " * WIDTH)
        if face_down:
            return Text(f"[{'##' if self.hide else self.name(card)}]".rjust(WIDTH - 1) + " ", "dim")
        return Text.assemble(" " * (WIDTH - 2 - len(self.name(card))), self.face(card), "  ")


def draw_board(deal: Deal, *, hide: bool = False) -> Text:
    """The board in colour; its `.plain` has none. For a game in progress, pass `position.as_deal()`.

    Face-down cards are in brackets. `hide` conceals them and the stock, as a player would find them.
    """
    style = _CardStyle(hide, deal.ranks_only)
    table = _columns(deal, style) if deal.columns else _rows(deal, style)
    lines = [*table, Text(), *_piles(deal, style), *_options(deal)]
    if deal.later_boards and not hide:
        lines.append(_labelled("boards", Text(f"{len(deal.later_boards)} more listed")))
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def _columns(deal: Deal, style: _CardStyle) -> Iterable[Text]:
    yield Text("".join(f"{number:>{WIDTH - 2}}  " for number in range(1, len(deal.columns) + 1)), "cyan")
    for depth, cards in enumerate(zip_longest(*deal.columns)):
        yield Text().join(
            style.slot(card, face_down=depth < down) for card, down in zip(cards, deal.face_down, strict=True)
        )


def _rows(deal: Deal, style: _CardStyle) -> Iterable[Text]:
    layout = deal.variant.spec.layout
    covers = layout.left_cover
    offsets = [[WIDTH * place for place in range(len(deal.rows[-1]))]]
    for lefts in reversed(covers):
        offsets.insert(0, [offsets[0][left] + WIDTH // 2 for left in lefts])
    for row, cards in enumerate(deal.rows):
        line = Text()
        for place, card in enumerate(cards):
            face_down = layout.covered_face_down and row < len(covers)
            face_down = face_down and any(deal.rows[row + 1][covers[row][place] :][:2])
            line.pad_right(offsets[row][place] - len(line))
            line.append_text(style.slot(card, face_down=face_down))
        yield line


def _piles(deal: Deal, style: _CardStyle) -> Iterable[Text]:
    for key in ("foundation", "cells", "stock", "waste"):
        if not deal.variant.has(key):
            continue
        pile: tuple[Card, ...] = getattr(deal, key)
        shown = _visible(deal, key, pile) if style.hide else pile
        words = [style.face(card) for card in shown]
        if unseen := len(pile) - len(shown):
            count = Text(f"[{unseen} {'card' if unseen == 1 else 'cards'}]", "dim")
            words = [count, *words] if key == "waste" else [*words, count]
        words += [Text("-", "dim")] * ((deal.layout.cells if key == "cells" else 1) - len(words))
        for start in range(0, len(words), CARDS_A_LINE):
            yield _labelled("" if start else key, Text(" ").join(words[start : start + CARDS_A_LINE]))


def _visible(deal: Deal, key: str, pile: tuple[Card, ...]) -> tuple[Card, ...]:
    if key == "stock":
        return pile[:1] if deal.variant.spec.layout.stock_face_up else ()
    return pile[-(deal.variant.number or 1) :] if key == "waste" else pile


def _options(deal: Deal) -> Iterable[Text]:
    """The options that differ from the default."""
    changed = deal.changed_options()
    for key in OPTIONS:
        if key == "redeals" and deal.variant.has(key) and deal.redeals != UNLIMITED:
            changed[key] = deal.redeals  # A player counts them down, even from the default.
        if key in changed:
            yield _labelled(key, Text(format_option(key, changed[key])))


def _labelled(label: str, value: Text) -> Text:
    return Text.assemble((f"{label} ".ljust(11), "cyan"), value)
