"""The games and their options, from their declarations in `rules`, as the page's forms need them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pydantic import Field, create_model

from solvitaire.rules import Variant
from solvitaire.rules.options import FIELD_NAMES, OPTIONS, format_option
from solvitaire.ui.option_suggestions import suggestions
from solvitaire.ui.web.game_state import Message
from solvitaire.ui.web.goal_sentences import example_sentences, goal_sentence

M = TypeVar("M", bound=Message)


class OptionInfo(Message):
    name: str
    """Its field in a request."""
    help: str
    is_rule: bool
    """Whether a new game can set it. The others are counters of a game in progress."""
    default: str | None
    """None if this game does not have the option."""
    suggestions: list[str]


class VariantInfo(Message):
    id: Variant
    title: str
    options: list[OptionInfo]
    """Those of all games, in one order."""
    suits: list[str]
    rows: int
    """0 in a game of columns."""
    face_down_columns: bool
    covered_face_down: bool
    """Whether a card in a row lies face down until it is uncovered."""
    stock_face_up: bool
    plays_to_waste: bool


def variant_info(variant: Variant) -> VariantInfo:
    spec, number, layout = variant.spec, variant.number, variant.spec.layout
    detail = f"{number} suit{'s' * (number > 1)}" if spec.pack_suits else f"draw {number}"
    return VariantInfo(
        id=variant,
        title=f"{spec.title}, {detail}" if number else spec.title,
        options=[
            OptionInfo(
                name=FIELD_NAMES[key],
                help=option.help,
                is_rule=option.is_rule,
                default=_default(variant, key) if variant.has(key) else None,
                suggestions=example_sentences(variant) if key == "goal" else suggestions(key, [variant]),
            )
            for key, option in OPTIONS.items()
        ],
        suits=sorted({card.suit for card in variant.pack}),
        rows=len(layout.rows),
        face_down_columns=any(layout.face_down),
        covered_face_down=layout.covered_face_down,
        stock_face_up=layout.stock_face_up,
        plays_to_waste=bool(layout.waste),
    )


def _default(variant: Variant, key: str) -> str:
    value = variant.defaults[key]
    return goal_sentence(value, variant) if key == "goal" else format_option(key, value)


def with_option_fields(keys: Iterable[str]) -> Callable[[type[M]], type[M]]:
    """Adds a text field for each option, spelt as in a card file. An empty one keeps the default."""
    fields: dict[str, Any] = {
        FIELD_NAMES[key]: (str, Field("", max_length=100, description=OPTIONS[key].help)) for key in keys
    }
    return lambda model: create_model(model.__name__, __base__=model, **fields)


def overrides_of(message: Message) -> dict[str, str]:
    """The option fields that are filled in, by key."""
    return {key: text for key, name in FIELD_NAMES.items() if (text := getattr(message, name, "").strip())}
