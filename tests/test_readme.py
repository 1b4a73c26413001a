import doctest
import os
import re
import subprocess
from pathlib import Path

from tests.shell import PATIENCE, SOLVITAIRE

ROOT = Path(__file__).parents[1]


def test_the_opening_run_is_real(tmp_path):
    session = re.search(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", session, re.MULTILINE)
    environment = os.environ | {"PATH": str(Path(SOLVITAIRE).parent), "SOLVITAIRE_BROKER": ""}
    assert len(steps) > 1
    for command, shown in steps:
        printed = subprocess.check_output(
            command, shell=True, text=True, cwd=tmp_path, env=environment, timeout=PATIENCE
        )
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_docs_link_to_files_that_exist():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "corpora/README.md"]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text())]
    assert len(links) > len(pages)
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
