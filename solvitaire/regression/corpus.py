"""A corpus: NAME.cards, with its answers in NAME.tsv and its baseline in NAME.baseline."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from solvitaire.formats.cards import deal_id, format_deal
from solvitaire.formats.text import BadFile
from solvitaire.formats.writing import write_whole
from solvitaire.regression.answers import VERDICTS, Answer, read_answers
from solvitaire.regression.baseline import Baseline, Budget, read_baseline
from solvitaire.rules.results import Verdict
from solvitaire.store.reading import read_folder

ANSWERS, BASELINE = ".tsv", ".baseline"


@dataclass(frozen=True, eq=False)
class Corpus:
    path: Path
    answers: dict[str, Answer]
    baseline: Baseline | None
    budget: Budget

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def baseline_path(self) -> Path:
        return self.path.with_suffix(BASELINE)


def open_corpora(paths: Iterable[Path], **budget: Any) -> list[Corpus]:
    """Card files, and the .cards files of folders. `budget` overrides their baselines'. Raises BadFile."""
    files = {os.path.realpath(file): file for path in paths for file in _card_files(path)}
    corpora: dict[Path, Corpus] = {}
    for file in files.values():
        baseline = read_baseline(file.with_suffix(BASELINE))
        own_budget = replace((baseline or Baseline()).budget, **budget)
        corpus = Corpus(file, read_answers(file.with_suffix(ANSWERS)), baseline, own_budget)
        if (other := corpora.setdefault(corpus.baseline_path, corpus)) is not corpus:
            raise BadFile(f"it would share its baseline with {other.path}; rename one", 0, str(file))
    return list(corpora.values())


def make_corpus(path: Path, games: Path) -> None:
    """Writes the deals of a games/ folder, and their answers. Raises BadFile and OSError."""
    if path.suffix != ".cards":
        raise BadFile("a new corpus needs a name that ends in .cards", 0, str(path))
    for taken in filter(Path.exists, (path, path.with_suffix(ANSWERS), path.with_suffix(BASELINE))):
        raise BadFile("the file is there already; delete it, or choose another name", 0, str(taken))
    cards, answers = [], ["id\tverdict\tbest_moves\tsource\n"]
    for item in read_folder(games):
        if isinstance(item, BadFile):
            raise item
        cards.append(format_deal(item.deal))
        if (verdict := item.result.verdict) in VERDICTS:
            moves = len(item.result.moves) if verdict is Verdict.SOLVED else ""
            answers.append(f"{deal_id(item.deal)}\t{verdict}\t{moves}\tan earlier run\n")
    write_whole(path.with_suffix(ANSWERS), "".join(answers))
    write_whole(path, "---\n".join(cards))


def _card_files(path: Path) -> list[Path]:
    if path.suffix in (ANSWERS, BASELINE):
        raise BadFile(f"name the card file, such as {path.with_suffix('.cards').name}", 0, str(path))
    if not path.is_dir():
        return [path]
    if files := sorted(path.glob("*.cards")):
        return files
    hint = f"to make a corpus of a folder of solutions, run: solvitaire regress NAME.cards --from {path}"
    raise BadFile(f"no .cards files here; {hint}", 0, str(path))
