"""A result in the form that is cheap to make and to store."""

from typing import NamedTuple

from solvitaire.rules.results import Verdict


class Answer(NamedTuple):
    """The fields of `Result`, with the moves still in their codes."""

    verdict: Verdict
    line: bytes = b""
    optimal: bool = False
    score: int = 0
    value: int = 0
    """What the moves reach under `best score` and `most`; otherwise 0."""
    nodes: int = 0
    seconds: float = 0.0
    moves_saved: int = 0
    message: str = ""
