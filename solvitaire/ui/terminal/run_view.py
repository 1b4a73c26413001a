"""How a run is shown: what all views share, and the one for scripts."""

import json
import sys
from typing import Self

from solvitaire.batch.runner import Outcome
from solvitaire.formats.cards import deal_id
from solvitaire.formats.solutions import spell_move
from solvitaire.formats.text import BadFile, one_line
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Watch


class View:
    """Is told all that happens in a run. Results go to standard output, and all else to standard error."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def outcome(self, outcome: Outcome) -> None:
        if outcome.result.verdict is Verdict.ERROR:
            self.notice(f"Error: {outcome.deal.name}: {outcome.result.message}")
        if outcome.store_error:
            self.notice_once(f"Error: {outcome.store_error}")

    def bad_file(self, error: BadFile) -> None:
        self.notice(f"Error: {error}")

    def searching(self, watch: Watch) -> None:
        pass

    def notice(self, text: str) -> None:
        print(one_line(text), file=sys.stderr, flush=True)

    def notice_once(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self.notice(text)


class JsonView(View):
    def outcome(self, outcome: Outcome) -> None:
        super().outcome(outcome)
        extras = {
            "stored": outcome.stored,
            "store_error": outcome.store_error,
            "assumed": outcome.deal.assumed,
        }
        _print_json(outcome.deal.name, str(outcome.deal.variant), outcome.result, outcome.file, extras)

    def bad_file(self, error: BadFile) -> None:
        super().bad_file(error)
        _print_json(error.name, None, Result(verdict=Verdict.ERROR, message=str(error)), None, {})


def _print_json(
    name: str, game: str | None, result: Result, file: str | None, extras: dict[str, object]
) -> None:
    row = {
        "name": name,
        "game": game,
        "result": result.verdict.value,
        "moves": list(map(spell_move, result.moves)),
        "optimal": result.optimal,
        "score": result.score,
        "nodes": result.nodes,
        "seconds": round(result.seconds, 6),
        "file": file,
    }
    extras = {"moves_saved": result.moves_saved, "message": result.message} | extras
    sys.stdout.write(json.dumps(row | {key: value for key, value in extras.items() if value}) + "\n")
    sys.stdout.flush()
