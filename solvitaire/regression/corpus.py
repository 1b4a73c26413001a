"""A corpus: NAME.cards, with its answers in NAME.tsv and its baseline in NAME.baseline."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from solvitaire.formats.atomic_write import write_whole
from solvitaire.formats.cards import name_line
from solvitaire.formats.text import BadFile
from solvitaire.regression.baseline import Baseline, Budget, read_baseline
from solvitaire.regression.known_answers import Answer, read_answers
from solvitaire.rules.results import Verdict
from solvitaire.store import open_store

CARDS, ANSWERS, BASELINE = ".cards", ".tsv", ".baseline"


@dataclass(frozen=True, eq=False)
class Corpus:
    path: Path
    name: str
    """Its path within the folder that was named, without the suffix."""
    answers: dict[str, Answer]
    baseline: Baseline | None
    budget: Budget

    @property
    def baseline_path(self) -> Path:
        return self.path.with_suffix(BASELINE)


def open_corpora(paths: Iterable[Path], **budget: Any) -> list[Corpus]:
    """Card files, and the .cards files of folders, to any depth. Raises BadFile and OSError.

    `budget` overrides their baselines'.
    """
    listed = [(path, _files_in(path) if path.is_dir() else [path]) for path in paths]
    files = {
        os.path.realpath(file): (file, path) for path, found in listed for file in _card_files(path, found)
    }
    _check_no_corpus_is_gone(
        [file for _, found in listed for file in found], [file for file, _ in files.values()]
    )
    corpora: dict[Path, Corpus] = {}
    for file, root in files.values():
        name = file.stem if file == root else file.relative_to(root).with_suffix("").as_posix()
        baseline = read_baseline(file.with_suffix(BASELINE))
        own_budget = replace((baseline or Baseline()).budget, **budget)
        corpus = Corpus(file, name, read_answers(file.with_suffix(ANSWERS)), baseline, own_budget)
        if (other := corpora.setdefault(corpus.baseline_path, corpus)) is not corpus:
            raise BadFile(f"it would share its baseline with {other.path}; rename one", 0, str(file))
    return list(corpora.values())


def make_corpus(path: Path, store: Path) -> None:
    """Writes the deals of a store, and their answers. Raises BadFile and OSError."""
    if path.suffix != CARDS:
        raise BadFile("a new corpus needs a name that ends in .cards", 0, str(path))
    for taken in filter(Path.exists, (path, path.with_suffix(ANSWERS), path.with_suffix(BASELINE))):
        raise BadFile("the file is there already; delete it, or choose another name", 0, str(taken))
    cards, answers = [], ["id\tverdict\tbest_moves\tsource\n"]
    for row in open_store(store).rows():
        if isinstance(row, BadFile):
            raise row
        cards.append(name_line(row.name) + row.card_text())
        if row.final:
            moves = row.length if row.verdict is Verdict.SOLVED else ""
            answers.append(f"{row.id}\t{row.verdict}\t{moves}\tan earlier run\n")
    write_whole(path.with_suffix(ANSWERS), "".join(answers))
    write_whole(path, "---\n".join(cards))


def _files_in(folder: Path) -> list[Path]:
    """To any depth, and through links, but for hidden files and folders. Raises OSError."""

    def fail(error: OSError) -> None:
        raise error

    files, visited = [], set()
    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    return files


def _card_files(path: Path, files: list[Path]) -> list[Path]:
    if not path.is_dir():
        if path.suffix in (ANSWERS, BASELINE):
            raise BadFile(f"name the card file, such as {path.with_suffix(CARDS).name}", 0, str(path))
        return files
    if cards := [file for file in files if file.suffix.lower() == CARDS]:
        return cards
    hint = f"to make a corpus of a folder of solutions, run: solvitaire regress NAME.cards --from {path}"
    raise BadFile(f"no .cards files here; {hint}", 0, str(path))


def _check_no_corpus_is_gone(files: list[Path], card_files: list[Path]) -> None:
    """A baseline or answers with no card file would leave all their deals unchecked."""
    present = {file.with_suffix("").resolve() for file in card_files}
    present |= {file.with_suffix("").resolve() for file in files if file.suffix.lower() == CARDS}
    for file in files:
        if file.suffix not in (ANSWERS, BASELINE) or file.with_suffix("").resolve() in present:
            continue
        if file.suffix == BASELINE or _holds_answers(file):
            missing = file.with_suffix(CARDS).name
            raise BadFile(f"its deals are gone; restore {missing}, or delete this file", 0, str(file))


def _holds_answers(file: Path) -> bool:
    try:
        return bool(read_answers(file))
    except BadFile:
        return False
