"""Profiles: all that the node knows of one program, in a TOML file."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from solvitaire.capture.desktop.keys import parse_hotkey
from solvitaire.capture.profiles.labels import Labels, expand
from solvitaire.capture.vision import load_picture
from solvitaire.formats.text import open_text
from solvitaire.paths import settings_path
from solvitaire.rules import Variant

MAX_SIZE = 100_000
"""Characters."""


class BadProfile(ValueError):
    """The message says where and why."""


class _Context(NamedTuple):
    """What the values of a profile's file may refer to."""

    folder: Path = Path()
    labels: Labels | None = None


def _pattern(text: object, info: ValidationInfo) -> object:
    if not isinstance(text, str):
        return text
    try:
        return re.compile(expand(text, (info.context or _Context()).labels), re.IGNORECASE)
    except re.error as error:
        raise ValueError(f"this is not a regular expression: {error}") from None


def _key(text: str) -> str:
    return ",".join("+".join(parse_hotkey(keys)) for keys in text.split(","))


def _picture(name: Path, info: ValidationInfo) -> Path:
    load_picture(path := (info.context or _Context()).folder / name)
    return path


Pattern = Annotated[re.Pattern[str], BeforeValidator(_pattern)]
"""It must match the whole of a name, in any case."""
Template = Annotated[Path, AfterValidator(_picture)]
"""The file of a small picture cut from a screenshot, for template matching."""
Seconds = Annotated[float, Field(ge=0, le=3600)]
Command = Literal["undo", "restart", "deal", "new", "next", "dismiss"]
Game = Literal["klondike", "spider", "freecell", "pyramid", "tripeaks"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    def _needs_one_of(self, *fields: str) -> Self:
        if sum(getattr(self, field) is not None for field in fields) != 1:
            raise ValueError(f"give just one of {', '.join(fields)}")
        return self


class Press(_Part):
    """A key, or a button that is found by its accessible name or by its picture."""

    key: Annotated[str, AfterValidator(_key)] | None = None
    """Or several in turn, with commas between them."""
    button: Pattern | None = None
    picture: Template | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self._needs_one_of("key", "button", "picture")


class Dialog(_Part):
    """A dialog, recognised by its window's title, by a text in the game's window, or by a picture."""

    name: str
    window: Pattern | None = None
    text: Pattern | None = None
    picture: Template | None = None
    press: tuple[Press, ...] = ()
    """The first of these that is there closes it. With none, it is waited out, and nothing is pressed."""
    after: tuple[Command, ...] = ()
    """If any are given, it is answered only when one of these commands has just called it up."""
    confirms: bool = False
    """Whether it asks if a command is meant, so that it is answered only once that has really been given."""
    ends: Literal["won", "lost"] | None = None
    """What it says of the game, if it ends one."""
    no_moves: bool = False
    """Whether it says that no move is left."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self._needs_one_of("window", "text", "picture")


class Timing(_Part):
    hold: Seconds = 0.06
    """Before the button goes down or up."""
    drag: Seconds = 0.15
    """For carrying a card."""
    linger: Seconds = 0.4
    """For which the cards must lie still before a position that was not expected is believed."""
    patience: Seconds = 4
    """After which a move that shows no effect is made again."""
    longest_wait: Seconds = 120
    """For a dialog or an advert to go."""


class Counters(_Part):
    """The labels beside the numbers that tell of a challenge."""

    goal: Pattern | None = None
    """It shows only in a challenge."""
    score: Pattern | None = None
    boards: Pattern | None = None
    stacks: Pattern | None = None
    deals: Pattern | None = None
    moves: Pattern | None = re.compile("Moves")


class _Labelled(BaseModel):
    """The part of a profile that is read first, since the patterns refer to it."""

    labels: dict[str, Annotated[tuple[str, ...], Field(min_length=1)]] = {}


class Profile(_Part, _Labelled):
    format: Literal[1] = 1
    title: Pattern
    window_class: Pattern = re.compile(".*")
    commands: dict[Command, tuple[Press, ...]] = {}
    """For each, the first that is there is pressed."""
    dialogs: tuple[Dialog, ...] = ()
    modal_dialogs: bool = False
    """Whether a command waits while a dialog shows, and only the first such dialog is answered."""
    counters: Counters | None = None
    """With these, a challenge is read from the window in every game. Without, only in FreeCell."""
    series: tuple[Literal["pyramid", "tripeaks"], ...] = ()
    """The games in which a cleared board always brings another."""
    never_press: Pattern | None = None
    """Buttons of these names are never clicked, whatever else the profile says."""
    timing: Timing = Timing()
    undo_costs: bool = False
    """Whether an undo costs score or moves, which matters in a challenge."""
    automatic_moves: tuple[Game, ...] = ()
    """The games in which the program sends cards to the foundation by itself."""
    automatic_finish: tuple[Game, ...] = ()
    """Those in which it does so only once that wins the game."""
    foundation_suits: dict[Game, Annotated[str, Field(pattern="^[cdhs]{4}$")]] = {}
    """From the left, in the games where each foundation takes only one suit."""
    redeals: dict[Variant, Annotated[int, Field(ge=0, le=1000)]] = {}
    """Where the program allows fewer than the rules."""
    draw_button: float = Field(default=0.5, ge=0, le=1)
    """Pyramid's lies midway between stock and waste, this share of a card's height from their top."""


def profile_folders() -> list[Path]:
    """The user's folder, and then that of the built-in profiles."""
    return [settings_path().parent / "profiles", Path(__file__).parent]


def profile_names() -> list[str]:
    return sorted({path.stem for folder in profile_folders() for path in folder.glob("*.toml")})


def load_profile(name: str) -> Profile:
    """By its name or its path. Raises BadProfile."""
    named = (folder / f"{name}.toml" for folder in profile_folders() if name in profile_names())
    path = Path(name) if name.lower().endswith(".toml") else next(filter(Path.exists, named), None)
    if path is None:
        raise BadProfile(
            f"there is no profile {name!r}; give a .toml file or one of {', '.join(profile_names())}"
        )
    try:
        values = _read(path)
        labels = _Labelled.model_validate(values).labels
        return Profile.model_validate(values, context=_Context(path.parent, labels))
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise BadProfile(f"{path}: {'; '.join(faults)}") from None


def _read(path: Path) -> dict[str, Any]:
    try:
        with open_text(path) as stream:
            text = stream.read(MAX_SIZE + 1)
        if len(text) > MAX_SIZE or "\0" in text:
            raise BadProfile(f"{path}: expected UTF-8 text of at most {MAX_SIZE:,} characters")
        return tomllib.loads(text)
    except OSError as error:
        raise BadProfile(f"{path}: {error.strerror or error}") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadProfile(f"{path}: this is not TOML: {error}") from None
