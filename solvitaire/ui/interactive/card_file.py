"""The card file of `solve --interactive`, which gets each card as it is named."""

import re
import shutil
from collections.abc import Iterator
from datetime import date
from itertools import count, repeat
from pathlib import Path
from typing import Self

from solvitaire.formats.cards import Overrides, canonical_text, deal_id, name_line, parse_deal, read_deal
from solvitaire.formats.ranks_only import without_suits
from solvitaire.formats.text import BadFile, one_line
from solvitaire.rules import UNKNOWN, Deal, Variant
from solvitaire.rules.dealing import shuffled
from solvitaire.solving.explorer.known_cards import with_cards
from solvitaire.ui.terminal.errors import Failure, write_output


class CardFile:
    """Its methods raise Failure."""

    def __init__(self, path: Path, deal: Deal, *, is_new: bool) -> None:
        self.path, self.deal, self.is_new = path, deal, is_new
        self._is_users_own = not is_new

    @classmethod
    def open(cls, path: Path | None, overrides: Overrides) -> Self:
        """Given a game and no file, it begins one with `??` for every card. Only `save` writes it."""
        try:
            if path is None or ("game" in overrides and not path.exists()):
                variant = Variant.parse(overrides["game"])
                path = path or _unused(Path(f"{variant.value}-{date.today()}.cards"))
                blank = canonical_text(with_cards(shuffled(variant, 1), repeat(UNKNOWN)))
                return cls(path, parse_deal(blank, name=path.stem, overrides=overrides), is_new=True)
            deal = read_deal(path, overrides=overrides)
        except BadFile as error:
            raise Failure(one_line(str(error))) from None
        if not path.is_file() or path.name == f"cards{deal_id(deal)}":
            raise Failure(
                one_line(f"the cards that you name cannot go into {path}; copy it, and give the copy")
            )
        return cls(path, deal, is_new=False)

    def save(self, deal: Deal) -> None:
        """Saving drops comments and the user's own spelling, so a file that has any is copied first."""
        try:
            if self._is_users_own and self.path.read_bytes() != as_typed(self.deal).encode():
                copies = (self.path.with_name(f"{self.path.name}.orig{number or ''}") for number in count())
                copy = shutil.copy(self.path, next(copy for copy in copies if not copy.exists()))
                print(one_line(f"Your file as it was is kept in {copy}"))
        except OSError as error:
            raise Failure(one_line(f"cannot keep a copy of {self.path}: {error.strerror or error}")) from None
        self._is_users_own = False
        write_output(self.path, as_typed(deal))

    def save_board(self, deal: Deal, number: int) -> Path:
        """Writes what is left of a series, from the start of this board, to a new file beside this one."""
        path = _unused(self.path.with_name(f"{self.path.stem}-board{number}.cards"))
        write_output(path, as_typed(deal))
        return path


def as_typed(deal: Deal) -> str:
    """The card file, with the goal's clock, and with no suits if the player gave none."""
    text = without_suits(canonical_text(deal)) if deal.ranks_only else canonical_text(deal)
    if deal.clock:
        goal = f"goal: {deal.goal} in {deal.clock // 60}:{deal.clock % 60:02}\n"
        text = re.sub(r"(?m)^goal: .*\n", "", text).replace("\n", f"\n{goal}", 1)
    return name_line(deal.name) + text


def _unused(path: Path) -> Path:
    others: Iterator[Path] = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(other for other in others if not other.exists()) if path.exists() else path
