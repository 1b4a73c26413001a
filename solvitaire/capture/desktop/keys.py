"""The keys that a profile can name."""

from string import ascii_lowercase, digits
from typing import NamedTuple


class Key(NamedTuple):
    keysym: int
    """In X11."""
    virtual: int
    """In Windows."""


KEYS = {
    **{letter: Key(ord(letter), ord(letter.upper())) for letter in ascii_lowercase + digits},
    **{f"f{number}": Key(0xFFBD + number, 0x6F + number) for number in range(1, 13)},
    "alt": Key(0xFFE9, 0x12),
    "ctrl": Key(0xFFE3, 0x11),
    "down": Key(0xFF54, 0x28),
    "enter": Key(0xFF0D, 0x0D),
    "escape": Key(0xFF1B, 0x1B),
    "shift": Key(0xFFE1, 0x10),
    "space": Key(0x20, 0x20),
    "tab": Key(0xFF09, 0x09),
    "up": Key(0xFF52, 0x26),
}


def parse_hotkey(text: str) -> list[str]:
    """The keys of `Ctrl+Z`, in the order of pressing. Raises ValueError."""
    keys = [key.strip() for key in text.lower().split("+")]
    if not KEYS.keys() >= set(keys):
        named = ", ".join(key for key in KEYS if len(key) > 1 and key[0] != "f")
        raise ValueError(f"{text[:40]!r} is not a key; the keys are letters, digits, f1 to f12, {named}")
    return keys
