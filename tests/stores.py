"""Puts results into a store of either kind, and takes them out."""

from contextlib import closing
from pathlib import Path

from solvitaire.store import open_store
from solvitaire.store.one_deal import keep, look_up

KINDS = ("games", "results.sqlite")


def save(path, deal, result, limits=None):
    """Returns the file."""
    with closing(open_store(path)) as store:
        return Path(keep(deal, result, store, limits).file)


def load(path, deal):
    """The final answer, if there is one."""
    with closing(open_store(path)) as store:
        row = look_up(deal, store)
    return row and row.result()


def stored_rows(path):
    return list(open_store(path).rows())
