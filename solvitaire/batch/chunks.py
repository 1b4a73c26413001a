"""A chunk is the unit of work: a range of deal numbers, or a list of deals that may still be text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from solvitaire.formats.cards import (
    Block,
    Overrides,
    assumption_notice,
    format_deal,
    options_text,
    parse_deal,
    text_id,
)
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, Variant
from solvitaire.rules.dealing import numbered_name, shuffled
from solvitaire.store.row import Row

if TYPE_CHECKING:
    from solvitaire.solving.deal_records import Deals

MAX_STORED_NUMBER = 2**63 - 1

Entry = Block | Deal | BadFile
Item = Row | BadFile
"""A deal with its result, or the reason why it could not be read."""


class Loaded(NamedTuple):
    """A chunk, read. All that follows refers to a deal by its place in the chunk."""

    items: list[Item]
    deal: Callable[[int], Deal]
    records: Callable[[Sequence[int]], "Deals"]


@dataclass(frozen=True)
class NumberChunk:
    variant: Variant
    numbers: range
    overrides: Overrides

    @property
    def size(self) -> int:
        return self.numbers.stop - self.numbers.start  # `len` stops at 63 bits.

    def __getitem__(self, part: slice) -> "NumberChunk":
        return replace(self, numbers=self.numbers[part])

    def deal(self, place: int) -> Deal:
        """Raises ValueError for a number that the game lacks, and BadFile for an option."""
        deal = shuffled(self.variant, self.numbers[place])
        return parse_deal(format_deal(deal), overrides=self.overrides) if self.overrides else deal

    def load(self) -> Loaded:
        from solvitaire.solving.numbered import numbered_deals  # Only a process that solves needs numpy.

        variant, model = self.variant, self.deal(0)
        records, texts = numbered_deals(model, self.numbers)
        options, fits = options_text(model), self.numbers[-1] <= MAX_STORED_NUMBER
        names = (numbered_name(variant, number) for number in self.numbers)
        clock, score = model.clock, model.score
        rows: list[Item] = [
            Row(
                text_id(text),
                name,
                variant,
                text,
                options,
                number if fits else None,
                clock=clock,
                score=score,
            )
            for number, name, text in zip(self.numbers, names, texts, strict=True)
        ]
        return Loaded(
            rows, lambda place: self.deal(place) if place else model, lambda places: records[list(places)]
        )


@dataclass(frozen=True)
class ListChunk:
    entries: Sequence[Entry]

    @property
    def size(self) -> int:
        return len(self.entries)

    def __getitem__(self, part: slice) -> "ListChunk":
        return ListChunk(self.entries[part])

    def deal(self, place: int) -> Deal:
        """Raises BadFile."""
        if isinstance(deal := _read(self.entries[place]), BadFile):
            raise deal
        return deal

    def load(self) -> Loaded:
        import numpy as np

        from solvitaire.batch.alike import read_alike
        from solvitaire.solving.deal_records import deal_array

        rows, known = read_alike(self.entries)
        read = {place: _read(entry) for place, entry in enumerate(self.entries) if place not in rows}
        deals = {place: deal for place, deal in read.items() if isinstance(deal, Deal)}
        items = rows | {
            place: Row.of(deal) if isinstance(deal, Deal) else deal for place, deal in read.items()
        }

        def records(places: Sequence[int]) -> "Deals":
            found, is_alike = np.empty(len(places), known.dtype), np.isin(places, list(rows))
            found[is_alike] = known[np.searchsorted(list(rows), np.compress(is_alike, places))]
            found[~is_alike] = deal_array([deals[place] for place in places if place in deals])
            return found

        in_order = [items[place] for place in range(self.size)]
        return Loaded(in_order, lambda place: deals.get(place) or self.deal(place), records)


Chunk = NumberChunk | ListChunk


def assumptions(chunk: Chunk, items: Sequence[Item]) -> dict[str, str]:
    """By file, a notice of the first thing that the reader assumed. The items are the chunk's first."""
    notices: dict[str, str] = {}
    for entry, item in zip(chunk.entries if isinstance(chunk, ListChunk) else (), items, strict=False):
        if isinstance(item, Row) and item.assumed and isinstance(entry, Block):
            notices.setdefault(entry.source, assumption_notice(item.assumed, entry.where))
    return notices


def _read(entry: Entry) -> Deal | BadFile:
    return entry.read() if isinstance(entry, Block) else entry
