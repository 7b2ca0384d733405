"""One thread's local search. Its course depends on the seed alone, not on how it is cut into slices."""

from typing import Any

import cython
from cython import cast, cclass, cfunc, double, final, nogil, pointer, sizeof
from cython.cimports.engine.native import scramble
from cython.cimports.engine.ruzzle.kernels.demands import Demands
from cython.cimports.engine.ruzzle.kernels.moves import Moves
from cython.cimports.engine.ruzzle.kernels.podium import Podium
from cython.cimports.engine.ruzzle.kernels.scorer import Scorer
from cython.cimports.libc.math import log
from cython.cimports.libc.stdint import int64_t, uint8_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

MEMO_SLOTS = cython.declare(uint64_t, 1 << 16)
SHIFT_ODDS = cython.declare(cython.int, 6)  # one annealing move in so many shifts a line

Memo = cython.struct(key=uint64_t, value=int64_t)
Position = cython.struct(value=int64_t, tiles=uint8_t[64])


@final
@cclass
class Climber:
    scorer: Scorer
    moves: Moves
    demands: Demands
    podium: Podium
    elite: Position  # the best board of this line of climbs
    failures: cython.int  # climbs from it that found none better
    persistence: cython.int
    climb_steps: int64_t  # of cooling, in this climb
    memo: pointer[Memo]
    here: Position
    peak: Position  # the best of this climb
    changes: cython.int
    patience: int64_t
    restarts: cython.bint
    cooling_steps: int64_t
    hot: double
    cold: double
    given_start: cython.bint
    climbing: cython.bint
    steps: int64_t
    idle_steps: int64_t
    evaluated: int64_t
    climbs: int64_t

    def __init__(
        self, scorer: Scorer, moves: Moves, demands: Demands, podium: Podium, plan: Any, start: bytes
    ) -> None:
        """`plan` is a strategy's Plan; `start` is a board's letter codes, or empty."""
        self.scorer, self.moves, self.podium = scorer, moves, podium
        self.demands = demands
        self.memo = cast(pointer[Memo], calloc(MEMO_SLOTS, sizeof(Memo)))
        if not self.memo:
            raise MemoryError
        self.changes, self.restarts = plan.changes, plan.restarts
        self.patience = plan.patience + plan.patience_per_tile * moves.free_count
        self.cooling_steps = int(plan.cooling * moves.free_count * moves.free_count)
        self.hot, self.cold = plan.hot / scorer.cells, plan.cold / scorer.cells
        self.persistence = plan.persistence
        self.given_start = len(start) == scorer.cells
        if self.given_start:
            memcpy(self.here.tiles, cast(cython.p_char, start), scorer.cells)

    def __dealloc__(self) -> None:
        free(self.memo)

    def advance(self, boards: int64_t, target: int64_t) -> bool:
        """Try up to so many boards. False once the target is reached or the strategy has finished."""
        going: cython.bint = True
        with nogil:
            while going and boards > 0:
                boards -= 1
                if self.climbing:
                    self.step()
                else:
                    self.begin_climb()
                going = self.peak.value < target and (self.climbing or self.restarts)
        return going

    def finish(self) -> None:
        """End the climb in progress where it stands."""
        if self.climbing:
            self.end_climb()

    def report(self) -> tuple[int, int, int, Any]:
        return self.here.value, self.evaluated, self.climbs, self.podium.standings()

    @cfunc
    @nogil
    def begin_climb(self) -> cython.void:
        """From a shaken copy of the elite board, already half cooled, while that pays; else afresh."""
        self.climb_steps = self.cooling_steps
        if self.elite.value and self.failures < self.persistence:
            self.here = self.elite
            self.moves.shake(self.here.tiles)
            if not self.demands.met_by(self.here.tiles):
                self.here = self.elite
            self.climb_steps //= 2
        else:
            self.elite.value = 0
            if not (self.given_start and self.demands.met_by(self.here.tiles)):
                self.moves.deal(self.here.tiles)
        self.given_start = False
        self.here.value = self.evaluate(self.here.tiles)
        self.peak = self.here
        self.steps = self.idle_steps = 0
        self.climbing = self.changes > 0

    @cfunc
    @nogil
    def end_climb(self) -> cython.void:
        self.podium.offer(self.peak.tiles, self.peak.value, 1)
        self.climbs += 1
        self.failures += 1
        if self.peak.value > self.elite.value:
            self.elite, self.failures = self.peak, 0
        self.climbing = False

    @cfunc
    @nogil
    def step(self) -> cython.void:
        trial: Position = self.here
        for _ in range(self.changes):
            if self.cooling_steps and self.moves.below(SHIFT_ODDS) == 0:
                self.moves.shift_line(trial.tiles)
            else:
                self.moves.change(trial.tiles)
        self.steps += 1
        # A sideways move is kept but is no gain, or a plateau would never end.
        self.idle_steps += 1
        if self.demands.met_by(trial.tiles):
            trial.value = self.evaluate(trial.tiles)
            if trial.value >= self.here.value - self.tolerance():
                self.here = trial
            if trial.value > self.peak.value:
                self.peak = trial
                self.idle_steps = 0
        if self.steps == self.climb_steps:
            self.here = self.peak  # once cold, polish the best board met
            self.idle_steps = 0
        if self.steps >= self.climb_steps and self.idle_steps >= self.patience:
            self.end_climb()

    @cfunc
    @nogil
    def tolerance(self) -> double:
        """Metropolis's rule. The temperature is a share of the value, so it suits any list or objective."""
        if self.steps >= self.climb_steps:
            return 0
        share: double = (
            self.cold + (self.hot - self.cold) * (self.climb_steps - self.steps) / self.cooling_steps
        )
        return -log(self.moves.fraction()) * share * self.here.value

    @cfunc
    @nogil
    def evaluate(self, tiles: pointer[uint8_t]) -> int64_t:
        """A climb meets the same boards again and again, so their values are remembered by a 64-bit hash."""
        key: uint64_t = 1
        part: uint64_t = 0
        for chunk in range((self.scorer.cells + 7) >> 3):
            memcpy(cython.address(part), tiles + 8 * chunk, 8)
            key = scramble(key + part) | 1
        slot: pointer[Memo] = self.memo + (key >> 32) % MEMO_SLOTS
        if slot.key != key:
            slot.key, slot.value = key, self.scorer.score(tiles)
            self.podium.offer(tiles, slot.value, 0)
        self.evaluated += 1
        return slot.value
