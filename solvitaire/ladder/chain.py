"""One player's games as a Markov chain: P(L, N), and its mixtures over N."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from solvitaire.ladder.inputs import LadderError, check_games
from solvitaire.ladder.ranks import Floats, Ladder

MAX_GAMES = 10**9
NEGLIGIBLE = 1e-150  # Products of smaller chances are subnormal numbers, which are many times slower.


def flush_to_zero(chances: Floats) -> Floats:
    return np.where(chances < NEGLIGIBLE, 0.0, chances)


def product(first: Floats, second: Floats) -> Floats:
    """Multiplies stochastic matrices. Rows are scaled back to 1, or squaring would double their error."""
    result = flush_to_zero(first @ second)
    result /= result.sum(axis=-1, keepdims=True)
    return result


def power(matrix: Floats, exponent: int) -> Floats:
    """Raises a stochastic matrix, or a stack of them, to a power of 1 or more, by repeated squaring."""
    result = matrix
    for bit in f"{exponent:b}"[1:]:
        result = product(result, result)
        if bit == "1":
            result = product(result, matrix)
    return result


class Chain:
    """A state is a sublevel and, in the exact model, the wins in a row so far. Lowest first."""

    def __init__(self, ladder: Ladder, model: str = "exact", win_rate: float = 0.5, start: int = 1) -> None:
        if not 0 <= win_rate <= 1:
            raise LadderError(f"the win rate must be from 0 to 1 (0.55 for 55%), not {win_rate:g}")
        ladder.check_sublevel(start, "the start")
        self.ladder, self.model, self.win_rate, self.start = ladder, model, win_rate, start
        self.streaks = {"exact": ladder.streak.wins, "article": 1}[model]
        self.matrix = np.zeros((ladder.top * self.streaks,) * 2)
        for sublevel in range(1, ladder.top + 1):
            for streak in range(self.streaks):
                for chance, *outcome in self._outcomes(sublevel, streak):
                    self.matrix[self.state(sublevel, streak), self.state(*outcome)] += chance

    def _outcomes(self, sublevel: int, streak: int) -> Iterator[tuple[float, int, int]]:
        """One game's results: chance, new sublevel, new streak."""
        ladder, p, needed = self.ladder, self.win_rate, self.ladder.streak.wins
        yield 1 - p, ladder.after_loss(sublevel), 0
        if self.model == "exact":
            yield p, ladder.after_win(sublevel, streak + 1 == needed), min(streak + 1, needed - 1)
        else:
            yield p**needed, ladder.after_win(sublevel, True), 0
            yield p - p**needed, ladder.after_win(sublevel, False), 0

    def state(self, sublevel: int, streak: int = 0) -> int:
        return (sublevel - 1) * self.streaks + streak

    def point_masses(self, sublevels: Sequence[int]) -> Floats:
        """A row of states for each sublevel: a player who stands there, with no streak."""
        rows = np.zeros((len(sublevels), len(self.matrix)))
        rows[range(len(sublevels)), [self.state(sublevel) for sublevel in sublevels]] = 1
        return rows

    def by_sublevel(self, states: Floats) -> Floats:
        return np.add.reduceat(states, range(0, len(self.matrix), self.streaks), axis=-1)

    def after(self, counts: Sequence[int]) -> Floats:
        """P(L, N), a row for each count N. The time grows with the logarithm of the largest."""
        for count in counts:
            check_games(count, 0, MAX_GAMES)
        rows, jump = self.point_masses([self.start] * len(counts)), self.matrix
        for bit in range(max(counts).bit_length()):
            due = np.array(counts) >> bit & 1 == 1
            rows[due] = product(rows[due], jump)
            jump = product(jump, jump)
        return self.by_sublevel(rows)

    def walk(self, starts: Sequence[int]) -> Iterator[Floats]:
        """The states after 0, 1, 2... games, a row for each start."""
        step, columns = sparse.csr_array(self.matrix.T), self.point_masses(starts).T
        while True:
            yield columns.T
            columns = flush_to_zero(np.asarray(step @ columns))

    def mixed(self, shares: Floats) -> Floats:
        """D(L): the sum over i of P(L, i) * shares[i]."""
        # Counts go in blocks of about sqrt(N), joined by Horner's rule, so that no loop runs N times.
        size = math.isqrt(len(shares)) + 1
        walk = self.walk([self.start])
        first_block = np.concatenate([next(walk) for _ in range(size)])
        blocks = np.pad(shares, (0, -len(shares) % size)).reshape(-1, size) @ first_block
        jump, total = power(self.matrix, size), np.zeros(len(self.matrix))
        for block in blocks[::-1]:
            total = flush_to_zero(total @ jump) + block
        return self.by_sublevel(total)
