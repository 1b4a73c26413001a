"""The compiled loop over many deals: encode, search briefly, decode, check.

It calls the same kernels as the portfolio, by their addresses, so none of them is compiled twice. A deal that
it cannot settle ends the loop, and the portfolio takes that search over where it stands.
"""

import math
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from solvitaire.engine.check.lines import replay_line
from solvitaire.engine.check.replay import OUTCOME, scratch_for
from solvitaire.engine.deal_array import Deals
from solvitaire.engine.encoded_deal import USUAL_LINE, decode_line, encode_deal
from solvitaire.engine.runtime.intrinsics import call, ticks
from solvitaire.engine.runtime.jit import Array, Record, address_of, blank, inlined, kernel, record
from solvitaire.engine.search.job import Job
from solvitaire.engine.search.portfolio import FINISHED, PAUSED, SLICE, WON, Search
from solvitaire.engine.search.slices import REPORT, HeadStart, LaidOut

NODES_A_CALL, DEALS_A_CALL = 4 * SLICE, 128
"""Either brings the loop back to Python, so that a stop acts within milliseconds."""
CODES_A_CALL = 16 * USUAL_LINE
LOST = -1
"""The length of the line of a deal that is proved to have none."""
NEVER = 1 << 62

SETTLED = record(length=np.int64, score=np.int64, nodes=np.int64, ticks=np.int64)
STATE = record(
    # The kernels' addresses.
    encode=np.int64,
    search=np.int64,
    read_line=np.int64,
    decode=np.int64,
    replay=np.int64,
    sound=np.int64,
    most_nodes=np.int64,  # The budget of each deal.
    settled=np.int64,  # How many deals this call has settled.
    slices=np.int64,  # Spent on the deal after those, if the loop gave it up,
    ticks=np.int64,  # and the time that they took.
    all_ticks=np.int64,
)


class Workspace(NamedTuple):
    state: Record
    template: Record
    game: Record
    start: Record
    board: Record
    position: Record
    outcome: Record
    reports: Array
    """One for each slice that a deal may have."""
    line: Array
    codes: Array
    """The lines of the settled deals, one after another."""
    settled: Array


class Settled(NamedTuple):
    line: bytes | None
    """Checked. None if it is proved that there is none."""
    score: int
    nodes: int
    seconds: float


_addresses: dict[tuple[Any, ...], dict[str, int]] = {}


def first_search(job: Job, plan: Callable[[Job], Search]) -> LaidOut | None:
    """None if the loop cannot run it, since a relaxation has to be set up for each deal."""
    laid_out: list[LaidOut] = []
    job.shared.dry_run = laid_out
    next(plan(job), None)
    return laid_out[0] if laid_out and laid_out[0].relaxation is None else None


class DealLoop:
    """For deals with no `??`, and with the options of the one that `search` was laid out for."""

    def __init__(self, game: str, search: LaidOut, slices: int, nodes: int | None) -> None:
        encoded, state = search.encoded, blank(STATE)
        self._search = search
        self._seconds_a_tick = math.inf
        self._room = room = Workspace(
            state,
            encoded.template,
            encoded.game,
            encoded.start,
            blank(encoded.start.dtype),
            scratch_for(game),
            blank(OUTCOME),
            np.zeros(slices, REPORT),
            np.empty(USUAL_LINE, np.int64),
            np.empty(CODES_A_CALL, np.uint16),
            np.empty(DEALS_A_CALL, SETTLED),
        )
        self._arguments = room, search.parts, search.table, search.settings, search.trail
        if (key := (game, search.kernel, encoded.game.dtype)) not in _addresses:
            _addresses[key] = self._load_kernels()
        for name, address in _addresses[key].items():
            state[name] = address
        state["sound"], state["most_nodes"] = encoded.sound, NEVER if nodes is None else min(nodes, NEVER)

    def _load_kernels(self) -> dict[str, int]:
        room, search, deal = self._room, self._search, self._search.encoded.deal
        game, start, report = room.game, room.start, room.reports[0]
        _settle_deals(np.empty(0, deal.dtype), *self._arguments)
        return {
            "encode": address_of(encode_deal, room.template, game, start, deal),
            "search": address_of(
                search.kernel, game, start, search.parts, search.table, None, search.settings, True, report
            ),
            "read_line": address_of(search.read_line, search.trail, 0, room.line),
            "decode": address_of(decode_line, game, start, room.board, deal, room.line, room.codes),
            "replay": address_of(replay_line, room.position, deal, room.codes, False, True, room.outcome),
        }

    def run(self, deals: Deals) -> tuple[list[Settled], HeadStart | None]:
        """Settles the first few deals. If it has given the next one up, that must be taken over at once."""
        room, state, began = self._room, self._room.state, perf_counter()
        _settle_deals(deals[:DEALS_A_CALL], *self._arguments)
        # The quickest rate is the true one: a slower call also had to wait for the GIL.
        rate = (perf_counter() - began) / max(int(state["all_ticks"]), 1)
        rate = self._seconds_a_tick = min(self._seconds_a_tick, rate)
        codes, end, settled = room.codes.astype("<u2", copy=False).data, 0, []
        for length, score, nodes, spent in room.settled[: state["settled"]].tolist():
            line = None if length == LOST else codes[end : (end := end + length)].tobytes()
            settled.append(Settled(line, score, nodes, spent * rate))
        if not state["slices"]:
            return settled, None
        return settled, HeadStart(
            self._search, room.reports[: state["slices"]].tolist(), int(state["ticks"]) * rate
        )


@kernel
def _settle_deals(deals: Array, room: Workspace, parts: Any, table: Any, settings: Any, trail: Array) -> None:
    state, first_tick = room.state, ticks()
    state.settled = state.slices = all_nodes = codes = 0
    while state.settled < len(deals) and all_nodes < NODES_A_CALL and codes + USUAL_LINE <= CODES_A_CALL:
        deal, result, began = deals[state.settled], room.settled[state.settled], ticks()
        call(state.encode, (room.template, room.game, room.start, deal))
        nodes, report = 0, room.reports[0]
        while not state.slices or (
            report.status == PAUSED and state.slices < len(room.reports) and nodes < state.most_nodes
        ):
            report = room.reports[state.slices]
            call(
                state.search, (room.game, room.start, parts, table, None, settings, state.slices == 0, report)
            )
            state.slices += 1
            nodes += report.nodes
        state.ticks = max(ticks() - began, 1)
        # After a full slice, a plan may turn to another search before it looks at the outcome.
        if nodes >= state.most_nodes or report.nodes >= SLICE:
            break
        if report.status == FINISHED and state.sound and not report.incomplete:
            result.length, result.score = LOST, deal.options.score
        elif report.status == WON and _decode_and_check(room, deal, trail, report.last, room.codes[codes:]):
            result.length, result.score = room.outcome.length, room.outcome.score
            codes += result.length
        else:
            break
        result.nodes, result.ticks = nodes, state.ticks
        state.settled, state.slices, all_nodes = state.settled + 1, 0, all_nodes + nodes
    state.all_ticks = ticks() - first_tick


@inlined
def _decode_and_check(room: Workspace, deal: Record, trail: Array, last: int, codes: Array) -> bool:
    """False for a wrong line, and for a very long one."""
    state = room.state
    length = call(state.read_line, (trail, last, room.line))
    if length > USUAL_LINE:
        return False
    count = call(state.decode, (room.game, room.start, room.board, deal, room.line[:length], codes))
    if count > USUAL_LINE:
        return False
    call(state.replay, (room.position, deal, codes[:count], False, True, room.outcome))
    return room.outcome.holds
