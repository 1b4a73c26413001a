"""The console's capture node, which is not loaded until `mode msft` needs it."""

from typing import TYPE_CHECKING

from solvitaire.rules import Deal, Variant
from solvitaire.settings import load_settings
from solvitaire.solving.explorer import Table
from solvitaire.ui.console.searches import Searches

if TYPE_CHECKING:
    from solvitaire.capture.playing import ConsoleCommands


class ConsoleNode:
    def __init__(self, profile: str, searches: Searches) -> None:
        self._profile, self._searches = profile, searches
        self._commands: ConsoleCommands | None = None

    def open(self, variant: Variant | None) -> tuple[Table, Deal]:
        from solvitaire.capture.playing import ConsoleCommands, NodeOptions
        from solvitaire.capture.profiles import load_profile
        from solvitaire.capture.status import Status

        if not self._commands:
            searches = self._searches
            settings = load_settings().model_copy(update={"improve_seconds": searches.limits.improve})
            options = NodeOptions(profile=load_profile(self._profile), settings=settings)
            self._commands = ConsoleCommands(
                options, Status(searches.io.notice), lambda: searches.trace.level
            )
        return self._commands.open(variant)

    def rest(self) -> None:
        if self._commands:
            self._commands.rest()

    def close(self) -> None:
        if self._commands:
            self._commands.close()
