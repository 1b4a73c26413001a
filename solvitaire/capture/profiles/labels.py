"""A profile's labels: the texts of one button or message in each language, under a name of their own."""

import re
from collections.abc import Mapping
from functools import cache

Labels = Mapping[str, tuple[str, ...]]

_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_LOOSE = {"…": ".*", " ": r"\s*", "'": "['\u2019]"}


def expand(pattern: str, labels: Labels | None) -> str:
    """The pattern, with each `{name}` replaced by that label's texts. Raises ValueError."""
    if not labels:  # In a profile with no labels, braces are plain text.
        return pattern

    def texts(reference: re.Match[str]) -> str:
        if reference[1] not in labels:
            raise ValueError(f"there is no label {reference[1]!r}")
        return _any_of(labels[reference[1]])

    return _REFERENCE.sub(texts, pattern)


def is_ambiguous(name: str, labels: Labels) -> bool:
    """Whether two labels share this text, as Undo and Cancel do in French."""
    return sum(bool(re.fullmatch(_any_of(texts), name, re.IGNORECASE)) for texts in labels.values()) > 1


@cache
def _any_of(texts: tuple[str, ...]) -> str:
    patterns = ("".join(_LOOSE.get(letter) or re.escape(letter) for letter in text) for text in texts)
    return f"(?:{'|'.join(patterns)})"
