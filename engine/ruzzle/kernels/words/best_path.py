"""Finds one word's best path by branch and bound, where paths are too many to walk.

A word's worth depends only on which bonus tiles it covers. The bound is the best that a path could do
if it might reuse plain tiles. Limits: 64 cells, and 12 bonus tiles.
"""

import cython
from cython import cast, double, nogil, p_double, p_uchar, sizeof, uint
from cython.cimports.engine.native import bit, lowest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import MAX_WORD_LENGTH
from cython.cimports.engine.ruzzle.kernels.words.best_path import (
    DEAD_END,
    FIRST_ALLOWANCE,
    STEPS_PER_EXTENSION,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset


class BestPathSearch:
    def __init__(
        self, touching: list[int], bonuses: list[tuple[int, int, int]], steps: cython.longlong
    ) -> None:
        """A bonus is a cell, what it adds to the tile's value, and its word factor."""
        self.steps, self.bonuses = steps, len(bonuses)
        for cell, mask in enumerate(touching):
            self.touching[cell] = mask
        for index, (cell, extra, factor) in enumerate(bonuses):
            self.flags[cell] = 1 << index
            self.extras[index], self.factors[index] = extra, factor
        self.bounds = cast(p_double, calloc(self.bound_index(MAX_WORD_LENGTH, 0, 0), sizeof(double)))
        if not self.bounds:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.bounds)

    def find(self, places: list[int], base: double) -> bytes | None:
        """The best path through these sets of cells, whose tiles are worth `base` without bonuses."""
        self.length, self.base, self.best = len(places), base, 0
        for depth, mask in enumerate(places):
            self.places[depth] = mask
        with nogil:
            self.search()
        cells: p_uchar = self.best_path
        return cells[: self.length] if self.best else None

    def search(self) -> cython.void:
        """Gives each starting cell a growing allowance, so that a poor start cannot use up all the steps."""
        memset(self.bounds, 0, self.bound_index(self.length, 0, 0) * sizeof(double))
        self.steps -= self.length << self.bonuses  # a step for each MAX_CELLS bounds cleared
        starts: uint64_t = self.places[0]
        allowance: cython.longlong = FIRST_ALLOWANCE
        while starts and self.steps >= 0:
            waiting: uint64_t = starts
            while waiting and self.steps >= 0:
                cell: cython.int = lowest_bit(waiting)
                waiting = without_lowest(waiting)
                self.allowance = allowance
                if self.bound(0, cell, self.flags[cell]) > self.best:
                    self.extend(0, cell, self.flags[cell], ~bit(cell))
                self.steps -= STEPS_PER_EXTENSION * (allowance - self.allowance)
                if self.allowance > 0:
                    starts &= ~bit(cell)
            allowance *= 2

    def worth(self, covered: uint) -> double:
        """Plus one, so that it is never zero."""
        total: double = self.base
        factor: double = 1
        while covered:
            total += self.extras[lowest_bit(covered)]
            factor *= self.factors[lowest_bit(covered)]
            covered = without_lowest(covered)
        return total * factor + 1

    def bound(self, depth: cython.int, cell: cython.int, covered: uint) -> double:
        known: p_double = self.bounds + self.bound_index(depth, cell, covered)
        if known[0]:
            return known[0]
        self.steps -= 1
        known[0] = DEAD_END
        if depth + 1 == self.length:
            known[0] = self.worth(covered)
            return known[0]
        ceiling: double = self.worth((1 << self.bonuses) - 1)  # with every bonus
        choices: uint64_t = self.touching[cell] & self.places[depth + 1]
        while choices and known[0] < ceiling:
            after: cython.int = lowest_bit(choices)
            choices = without_lowest(choices)
            if not covered & self.flags[after]:
                known[0] = max(known[0], self.bound(depth + 1, after, covered | self.flags[after]))
        return known[0]

    def extend(self, depth: cython.int, cell: cython.int, covered: uint, unused: uint64_t) -> cython.void:
        self.allowance -= 1
        self.path[depth] = cell
        if depth + 1 == self.length:
            self.best = self.worth(covered)
            memcpy(self.best_path, self.path, self.length)
            return
        choices: uint64_t = self.touching[cell] & self.places[depth + 1] & unused
        while self.allowance > 0:
            after: cython.int = self.most_promising(depth + 1, choices, covered, unused)
            if after < 0:
                return
            choices &= ~bit(after)
            self.extend(depth + 1, after, covered | self.flags[after], unused & ~bit(after))

    def most_promising(
        self, depth: cython.int, choices: uint64_t, covered: uint, unused: uint64_t
    ) -> cython.int:
        """The highest bound above the best so far, then the fewest exits (Warnsdorff's rule); or -1."""
        chosen: cython.int = -1
        highest: double = self.best
        fewest: cython.int = -1
        while choices:
            cell: cython.int = lowest_bit(choices)
            choices = without_lowest(choices)
            hope: double = self.bound(depth, cell, covered | self.flags[cell])
            exits: cython.int = popcount(self.touching[cell] & unused)
            if hope > highest or (hope == highest and exits < fewest):
                chosen, highest, fewest = cell, hope, exits
        return chosen
