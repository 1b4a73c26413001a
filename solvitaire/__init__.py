"""A solver for Klondike, Spider, FreeCell, Pyramid and TriPeaks.

These names and those of `solvitaire.rules` are the public API. Every other module may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solvitaire.batch.solve_many import solve_many
    from solvitaire.formats.cards import format_deal, parse_deal, read_deal, read_deals
    from solvitaire.formats.text import BadFile
    from solvitaire.rules import Deal, Variant
    from solvitaire.rules.dealing import shuffled
    from solvitaire.rules.results import Result, Verdict
    from solvitaire.solving import Limits, Watch, solve

__all__ = [
    "BadFile",
    "Deal",
    "Limits",
    "Result",
    "Variant",
    "Verdict",
    "Watch",
    "format_deal",
    "parse_deal",
    "read_deal",
    "read_deals",
    "shuffled",
    "solve",
    "solve_many",
]

_HOMES = ("rules", "rules.results", "rules.dealing", "formats.cards", "solving", "batch.solve_many")


def __getattr__(name: str) -> Any:
    """Imports a name on its first use, so that `solvitaire --help` loads none of them."""
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
