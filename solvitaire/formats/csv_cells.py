"""Text for a cell of a CSV file."""

import re

from solvitaire.formats.text import one_line

_SAFE_ID = re.compile(r"(?!\d+(e\d+)?$)[0-9a-f]+")


def text_cell(text: str) -> str:
    """A spreadsheet would run `=A1` and turn `1-2` into a date, but not after an apostrophe."""
    return one_line(text if not text or text[0].isalpha() else f"'{text}")


def id_cell(deal_id: str) -> str:
    """Only the rare ID that looks like a number gets the apostrophe."""
    return deal_id if _SAFE_ID.fullmatch(deal_id) else text_cell(deal_id)
