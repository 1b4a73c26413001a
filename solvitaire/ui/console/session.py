"""The console's loop: reads each line, calls its command, and reports the answer or the error."""

import traceback
from collections.abc import Callable
from difflib import get_close_matches

from solvitaire.formats.text import MAX_LINE, quoted
from solvitaire.solving.explorer import OutOfSync
from solvitaire.ui.console import command_list
from solvitaire.ui.console.arguments import usage_error
from solvitaire.ui.console.commands import Commands, OpenScreen
from solvitaire.ui.console.game import CommandError
from solvitaire.ui.console.searches import Searches
from solvitaire.ui.console.trace import Level

ALIASES = {"": "help", "?": "help", "exit": "quit"}


class Session:
    def __init__(self, searches: Searches, node: OpenScreen | None = None) -> None:
        self._commands, self._io, self._trace = Commands(searches, node), searches.io, searches.trace

    def serve(self, after_each: Callable[[], None] = lambda: None) -> None:
        for line in self._io.commands():
            self.execute(line)
            after_each()
            if self._commands.finished:
                return

    def execute(self, line: str) -> None:
        """Answers one command. No failure of it ends the session."""
        self._trace.write(Level.COMMANDS, line)
        try:
            answer = self._dispatch(line)
        except KeyboardInterrupt:
            cause = "stopped"
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = ": ".join(filter(None, (error.filename, error.strerror))) or str(error)
        except (ValueError, OutOfSync) as error:
            cause = str(error)
        except Exception as error:
            self._trace.write(Level.FAULTS, f"{line}\n{traceback.format_exc()}")
            cause = f"a fault in Solvitaire ({error!r}); please report it, with {self._trace.path}"
        else:
            self._trace.write(Level.ANSWERS, answer)
            self._io.done(answer)
            return
        self._trace.write(Level.ERRORS, cause)
        self._io.failed(cause)

    def _dispatch(self, line: str) -> str:
        if len(line) > MAX_LINE:
            raise CommandError(f"the line is longer than {MAX_LINE:,} characters")
        word, text = [*line.strip().split(maxsplit=1), "", ""][:2]
        name = ALIASES.get(word.lower(), word.lower())
        if name not in command_list.COMMANDS:
            nearest = "".join(
                f"did you mean '{near}'? " for near in get_close_matches(name, command_list.COMMANDS, 1)
            )
            raise CommandError(f"{quoted(word)} is not a command; {nearest}'help' lists them")
        arguments = command_list.COMMANDS[name].arguments
        if (text and not arguments) or (not text and arguments and arguments[0] != "["):
            raise usage_error(name)
        if name in command_list.OPTION_COMMANDS:
            return self._commands.set_option(name, text)
        do: Callable[..., str] = getattr(self._commands, f"do_{name}")
        return do(text) if text else do()
