"""How a run is shown: what all views share, and the one for scripts."""

import json
import sys
from typing import Self

from solvitaire.formats.cards import deal_id
from solvitaire.formats.solutions import spell_move
from solvitaire.formats.text import BadFile, one_line
from solvitaire.rules import Deal
from solvitaire.rules.options import FIELD_NAMES, RULES, spell_option
from solvitaire.rules.results import Result, Verdict
from solvitaire.solving import Watch
from solvitaire.store.outcome import Outcome


class View:
    """Receives every event of a run. Results go to standard output, and all else to standard error."""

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
        deal, result = outcome.deal, outcome.result
        identity = {"name": deal.name, "game": str(deal.variant), "id": deal_id(deal)}
        extras = {
            "solver": result.solver,
            "stored": outcome.stored,
            "store_error": outcome.store_error,
            "assumed": deal.assumed,
        }
        _print_json(identity | _changed_rules(deal), result, outcome.file, extras)

    def bad_file(self, error: BadFile) -> None:
        super().bad_file(error)
        result = Result(verdict=Verdict.ERROR, message=str(error))
        _print_json({"name": error.name, "game": None}, result, None, {})


def _changed_rules(deal: Deal) -> dict[str, object]:
    """Numbers stay numbers. Other values are spelt as in a card file."""
    return {
        FIELD_NAMES[key]: value if type(value) is int else spell_option(key, value)
        for key, value in deal.changed_options().items()
        if key in RULES
    }


def _print_json(
    identity: dict[str, object], result: Result, file: str | None, extras: dict[str, object]
) -> None:
    row = identity | {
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
