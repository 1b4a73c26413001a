"""A program written against release 0.1 keeps working."""

import json
import runpy
from pathlib import Path

import pytest

from tests.compatibility.interface import broken_promises, describe

RELEASE = Path(__file__).with_name("release_0_1")
RECORDED = json.loads((RELEASE / "interface.json").read_text())


@pytest.mark.parametrize("part", RECORDED)
def test_all_that_the_release_offered_is_still_there(part):
    assert broken_promises(RECORDED[part], describe(part)) == []


def test_a_program_prints_what_it_did(capsys):
    runpy.run_path(str(RELEASE / "program.py"))
    assert capsys.readouterr().out == (RELEASE / "program.out").read_text()


def test_losses_and_new_demands_break_a_promise_and_additions_do_not():
    old = {"f()": ["keyword a"], "f() requires": ["a"], "g()": []}
    assert broken_promises(old, {"f()": ["keyword a", "keyword b"], "f() requires": [], "g()": []}) == []
    assert broken_promises(old, {"f()": ["keyword b"], "f() requires": ["b"]}) == [
        "f() has lost: keyword a",
        "f() requires b now",
        "g() is gone",
    ]
