"""Reads Microsoft's FreeCell from its UI Automation tree. The trees of its other games are unknown."""

import re
from collections.abc import Iterator

from solvitaire.capture.desktop import Element
from solvitaire.capture.vision import Box, Doubt, Reading, SeenCard, Spot
from solvitaire.capture.vision.layout import Area
from solvitaire.capture.vision.scaling import white_mask
from solvitaire.capture.window import Screenshot
from solvitaire.rules import Card, Deal, InvalidDeal, Variant

GROUPS: dict[Area, str] = {"column": "Group_Tableau", "cell": "Group_Free", "foundation": "Group_Foundation"}

_RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
RANK_WORD = "|".join(_RANKS)
_CARD = re.compile(rf"\b({RANK_WORD}) of (clubs|diamonds|hearts|spades)\b", re.IGNORECASE)
_MIN_WHITE_SHARE = 0.3


def read_tree(root: Element, shot: Screenshot) -> Reading | None:
    """None unless the tree holds FreeCell. It also lists cards under a dialog, so the picture must agree."""
    groups = {element.id: element for element in root.walk()}
    if not groups.keys() >= set(GROUPS.values()):
        return None

    piles = {area: sorted(groups[id].children, key=lambda pile: pile.box.x) for area, id in GROUPS.items()}
    cards = tuple(
        seen
        for area in GROUPS
        for number, pile in enumerate(piles[area])
        for seen in _cards(area, number, pile, shot)
    )
    if not cards or not (deal := _deal(cards, len(piles["column"]))):
        return None
    size = cards[0].box

    def places(area: Area) -> tuple[Box, ...]:
        corners = (_on_picture(pile.box, shot) for pile in piles[area])
        return tuple(size._replace(x=box.centre[0] - size.width // 2, y=box.y) for box in corners)

    doubts = tuple(Doubt(f"{seen.spot} is covered", seen.visible) for seen in cards if not _shows(seen, shot))
    return Reading(
        variant=Variant.FREECELL,
        cards=cards,
        backs=frozenset(),
        columns=places("column"),
        rows=(),
        foundations=places("foundation"),
        cells=places("cell"),
        stock=None,
        waste=None,
        has_stock=False,
        best_guess=deal,
        notes=(),
        doubts=doubts,
        settled=not doubts,
    )


def _on_picture(box: Box, shot: Screenshot) -> Box:
    return box._replace(x=box.x - shot.box.x, y=box.y - shot.box.y)


def _named(text: str) -> Card | None:
    found = _CARD.search(text)
    return found and Card(_RANKS.index(found[1].lower()) + 1, found[2][0].lower())


def _cards(area: Area, number: int, pile: Element, shot: Screenshot) -> Iterator[SeenCard]:
    """The cards of a pile. A cell or a foundation may be named after its card, and have no children."""
    parts = pile.children if area == "column" else tuple(pile.walk())
    found = [(card, _on_picture(part.box, shot)) for part in parts if (card := _named(part.name))]
    found = sorted(found, key=lambda each: each[1].y) if area == "column" else sorted(found)[-1:]
    for depth, (card, box) in enumerate(found):
        shown = found[depth + 1][1].y - box.y if depth + 1 < len(found) else box.height
        yield SeenCard(card, Spot(area, number, depth), box, box._replace(height=shown), frozenset({card}))


def _deal(cards: tuple[SeenCard, ...], columns: int) -> Deal | None:
    def pile(area: Area, number: int | None = None) -> tuple[Card, ...]:
        return tuple(
            seen.card for seen in cards if seen.spot.area == area and number in (None, seen.spot.pile)
        )

    try:
        return Deal(
            variant=Variant.FREECELL,
            columns=tuple(pile("column", number) for number in range(columns)),
            face_down=(0,) * columns,
            cells=pile("cell"),
            foundation=pile("foundation"),
            redeals=0,
            score=0,
        )
    except InvalidDeal:
        return None


def _shows(seen: SeenCard, shot: Screenshot) -> bool:
    area = seen.visible.of(shot.picture)
    return bool(area.size and white_mask(area).mean() > _MIN_WHITE_SHARE)
