"""Corrects the count of face-down cards, which a picture shows poorly and the moves made give exactly."""

from collections.abc import Iterator, Sequence

from solvitaire.capture.vision import Reading, Tracker
from solvitaire.rules import Deal


def recounted(reading: Reading, likely: Sequence[Deal], tracker: Tracker) -> Reading:
    """The tracker's last reading, with the counts of a likely position wherever the faces agree with that.

    With no likely position, a table that looks newly dealt has the counts of an opening.
    """
    layout = reading.variant.spec.layout
    dealt = layout.face_down
    likely = [deal for deal in likely if deal.variant.game == reading.variant.game]
    if not any(dealt) or any(map(reading.shows, likely)):
        return reading
    faces = [len(reading.pile("column", number)) for number in range(len(dealt))]
    for deal in likely:
        expected = [len(cards) - down for cards, down in zip(deal.columns, deal.face_down, strict=True)]
        if faces == expected and (other := tracker.with_face_down(dict(enumerate(deal.face_down)))).shows(
            deal
        ):
            return other
    newly_dealt = set(faces) == {1} and len(reading.cards) == len(dealt) and reading.has_stock
    if reading.settled and sorted(reading.face_down) == sorted(dealt):
        dealt = layout.most_face_down(reading.face_down)
    counts = dict(enumerate(dealt) if newly_dealt and not likely else _by_first_face(reading, likely))
    as_read = reading.settled and counts.items() <= dict(enumerate(reading.face_down)).items()
    return reading if as_read or not counts else tracker.with_face_down(counts)


def _by_first_face(reading: Reading, likely: Sequence[Deal]) -> Iterator[tuple[int, int]]:
    """For a position that was not expected: a column whose first face is still there has turned no card."""
    for number, counted in enumerate(reading.face_down):
        first = tuple(seen.card for seen in reading.pile("column", number)[:1])
        known = {
            deal.face_down[number]
            for deal in likely
            if deal.columns[number][deal.face_down[number] :][:1] == first
        }
        # With no backs left in either count, the card may have been moved here.
        if len(known) == 1 and counted and 0 not in known:
            yield number, known.pop()
