"""One thread's local search. Its course depends on the seed alone, not on how it is cut into slices."""

import cython
from cython import cast, double, nogil, pointer, sizeof
from cython.cimports.engine.native import scramble
from cython.cimports.engine.ruzzle.kernels.optimize.climber import (
    CACHE_SLOTS,
    NO_BOARD,
    REPAIR_STEPS,
    SHIFT_ODDS,
    CachedValue,
    ScoredBoard,
)
from cython.cimports.engine.ruzzle.kernels.optimize.top_ten import TopTen
from cython.cimports.engine.ruzzle.kernels.optimize.word_penalty import WordPenalty
from cython.cimports.engine.ruzzle.kernels.words.scorer import Scorer
from cython.cimports.libc.math import log
from cython.cimports.libc.stdint import int64_t, uint8_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy


class Climber:
    def __init__(
        self,
        scorer: Scorer,
        penalty: WordPenalty,
        top_ten: TopTen,
        *,
        start: bytes,
        fallback: bytes,
        shared_start: bool,
        changes: int,
        patience: int,
        restarts: bool,
        cooling_steps: int,
        hot: float,
        cold: float,
        persistence: int,
    ) -> None:
        """`start` is a board's letter codes, or empty; with `shared_start`, another climber begins alike.

        The .pxd explains the settings.
        """
        self.scorer, self.penalty, self.top_ten = scorer, penalty, top_ten
        self.mutator, self.required = penalty.mutator, penalty.tracer
        self.shared_start = shared_start
        self.fallback = fallback
        self.fallback_tiles = self.fallback
        self.elite.value = NO_BOARD
        self.cache = cast(pointer[CachedValue], calloc(CACHE_SLOTS, sizeof(CachedValue)))
        if not self.cache:
            raise MemoryError
        self.changes, self.patience, self.restarts = changes, patience, restarts
        self.cooling_steps, self.hot, self.cold = cooling_steps, hot, cold
        self.persistence = persistence
        self.given_start = len(start) == scorer.cells
        if self.given_start:
            memcpy(self.here.tiles, cast(cython.p_char, start), scorer.cells)

    def __dealloc__(self) -> None:
        free(self.cache)

    def advance(self, boards: int64_t, target: double) -> bool:
        """Try up to so many boards. False once the target merit is reached or the strategy has finished."""
        going: cython.bint = True
        with nogil:
            while going and boards > 0:
                boards -= 1
                if self.climbing:
                    self.step()
                else:
                    self.begin_climb()
                going = self.merit(self.peak.value) < target and (self.climbing or self.restarts)
        return going

    def finish(self) -> None:
        """End the search where it stands."""
        if self.climbing:
            self.end_climb()
        if self.elite.value != NO_BOARD:
            self.count_restart()

    def report(self) -> tuple[int, int, int, tuple[tuple[bytes, int, int], ...]]:
        return self.current, self.evaluated, self.restarts_made, self.top_ten.ranking()

    def begin_climb(self) -> cython.void:
        """From a shaken copy of the elite board, already half cooled, while there is one; else afresh."""
        if self.elite.value == NO_BOARD:
            self.start_afresh()
            self.climb_steps = self.cooling_steps
        else:
            self.shake_elite()
            self.climb_steps = self.cooling_steps // 2
        if self.cooling_steps:
            self.penalty.begin(self.here.tiles)
        self.current = self.here.value = self.evaluate(self.here.tiles, True)
        self.peak = self.here
        self.steps = self.idle_steps = 0
        self.climbing = self.changes > 0

    def start_afresh(self) -> cython.void:
        """A climb lays the required words anew. Only if it cannot does it take a layout that others share."""
        given: cython.bint = self.given_start and self.required.all_on(self.here.tiles)
        self.independent = not self.shared_start
        self.given_start = self.shared_start = False
        if given:
            return
        self.mutator.deal(self.here.tiles)
        if self.changes and self.penalty.count:
            fresh: ScoredBoard = self.here
            self.mutator.deal_free(fresh.tiles)
            if self.penalty.repair(fresh.tiles, REPAIR_STEPS):
                self.here = fresh
            else:
                self.independent = False
        # A layout has the required words, but the letters dealt around them may spell a forbidden one.
        if not self.required.all_on(self.here.tiles) and not self.penalty.repair(
            self.here.tiles, REPAIR_STEPS
        ):
            memcpy(self.here.tiles, self.fallback_tiles, self.scorer.cells)
            self.independent = False

    def shake_elite(self) -> cython.void:
        self.here = self.elite
        self.mutator.shake(self.here.tiles)
        if not self.penalty.repair(self.here.tiles, REPAIR_STEPS):
            self.here = self.elite

    def end_climb(self) -> cython.void:
        self.climbing = False
        self.failures += 1
        if self.merit(self.peak.value) > self.merit(self.elite.value):
            self.elite, self.failures = self.peak, 0
        if self.failures >= self.persistence or not self.elite.value:
            self.count_restart()

    def count_restart(self) -> cython.void:
        """Climbs from a shaken elite board tend to come back to it, so together they are one hit."""
        self.top_ten.offer(self.elite.tiles, self.elite.value, self.independent)
        self.restarts_made += 1
        self.elite.value = NO_BOARD

    def step(self) -> cython.void:
        self.steps += 1
        # A sideways move is kept but is no gain, or a plateau would never end.
        self.idle_steps += 1
        if self.penalty.count and self.steps < self.climb_steps:
            self.relaxed_step()
        else:
            self.strict_step()
        if self.steps == self.climb_steps:
            self.here = self.peak  # once cold, polish the best board met
            self.current, self.idle_steps = self.peak.value, 0
        if self.steps >= self.climb_steps and self.idle_steps >= self.patience:
            self.end_climb()

    def strict_step(self) -> cython.void:
        """Only to a board with every required word."""
        trial: ScoredBoard = self.here
        self.mutate(trial.tiles)
        if self.required.all_on(trial.tiles):
            trial.value = self.evaluate(trial.tiles, True)
            merit: double = self.merit(self.here.value)
            if self.merit(trial.value) >= merit - self.tolerance() * merit:
                self.here, self.current = trial, trial.value
            self.note(cython.address(trial))

    def relaxed_step(self) -> cython.void:
        """To any board, at a price for what it lacks of the required words."""
        trial: ScoredBoard = self.here
        if not self.penalty.mend(trial.tiles):
            self.mutate(trial.tiles)
        needed_gain: double = self.penalty.rise(self.here.tiles, trial.tiles) - self.tolerance()
        if needed_gain <= 0:  # most moves fail by their price alone, and are spared the scoring
            allowed: cython.bint = not self.penalty.missing_on_trial
            trial.value = self.evaluate(trial.tiles, allowed)
            merit: double = self.merit(self.here.value)
            scale: double = merit if self.top_ten.ranged else merit + 1  # never 0
            if self.merit(trial.value) - merit >= needed_gain * scale:
                self.here = trial
                self.penalty.accept()
                if allowed:
                    self.current = trial.value
            if allowed:
                self.note(cython.address(trial))
        self.penalty.adapt()

    def mutate(self, tiles: pointer[uint8_t]) -> cython.void:
        for _ in range(self.changes):
            if self.cooling_steps and self.mutator.below(SHIFT_ODDS) == 0:
                self.mutator.shift_line(tiles)
            else:
                self.mutator.change(tiles)

    def note(self, board: pointer[cython.const[ScoredBoard]]) -> cython.void:
        if self.merit(board.value) > self.merit(self.peak.value):
            self.peak = board[0]
            self.idle_steps = 0

    def merit(self, value: int64_t) -> double:
        return self.top_ten.merit(value)

    def tolerance(self) -> double:
        """Metropolis's rule, as a share of the board's value, so that it suits any list or objective."""
        if self.steps >= self.climb_steps:
            return 0
        temperature: double = (
            self.cold + (self.hot - self.cold) * (self.climb_steps - self.steps) / self.cooling_steps
        )
        return -log(self.mutator.fraction()) * temperature

    def evaluate(self, tiles: pointer[uint8_t], allowed: cython.bint) -> int64_t:
        """A climb meets the same boards again and again, so their values are remembered by a 64-bit hash."""
        key: uint64_t = 1
        part: uint64_t = 0
        for chunk in range((self.scorer.cells + 7) >> 3):  # eight tiles at a time
            memcpy(cython.address(part), tiles + 8 * chunk, 8)
            key = scramble(key + part) | 1  # never 0, which is an empty slot
        slot: pointer[CachedValue] = self.cache + (key >> 32) % CACHE_SLOTS
        if slot.key != key:
            slot.key, slot.value = key, self.scorer.score_near(tiles, self.here.tiles)
            if allowed:
                self.top_ten.offer(tiles, slot.value, 0)
        self.evaluated += 1
        return slot.value
