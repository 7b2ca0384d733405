"""Which targets a box can still reach when some boxes are fixed for good. Answers are cached."""

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import copy, empty, put, unite, within
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import Routes
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.work import simple_steps
from cython.cimports.libc.stdint import uint8_t, uint64_t


class TargetReach:
    def __init__(self, targets: Targets, cache_bytes: int) -> None:
        self.targets, self.layout, self.words = targets, targets.layout, (targets.count + 63) // 64
        self.maze = self.layout.maze()
        self.routes = Routes(self.maze, pulling=not targets.pulling)
        self.memory = memory = Memory()
        stops: cython.size_t = 4 * self.layout.floor_count
        self.stop_at, self.links = memory.ints(4 * self.layout.size), memory.ints(2 * stops)
        self.flow = memory.words(stops * self.words)
        self.entry_words = 1 + stops * self.words + self.layout.size // 8 + 1  # a key, the table, dead cells
        self.entry_count = min(max(cache_bytes // (8 * self.entry_words), 1), 4096)
        self.cache = memory.words(self.entry_count * self.entry_words)

    def fix(self, cells: cython.p_const_int, count: cython.int) -> cython.void:
        """Make `reachable` and `dead` answer for walls on these cells."""
        key: uint64_t = 1
        for index in range(count):
            key ^= self.layout.box_key[cells[index]]
        entry = self.cache + key % self.entry_count * self.entry_words
        self.table = entry + 1
        self.dead = cython.cast(
            cython.pointer[uint8_t], self.table + 4 * self.layout.floor_count * self.words
        )
        if entry[0] != key:
            entry[0] = key
            self.maze.clear()
            for index in range(count):
                self.maze.add(cells[index])
            self._compute()

    def _compute(self) -> cython.void:
        """Search backwards from all targets at once, then let each target's bit flow along the links."""
        self.routes.reset()
        for target in range(self.targets.count):
            if not self.maze.cells[self.targets.cell[target]]:
                self.routes.seed(self.targets.cell[target], 15)
        self.routes.explore(-1)
        empty(self.table, 4 * self.layout.floor_count * self.words)
        for target in range(self.targets.count):
            for side in range(4):
                put(
                    self.table + (4 * self.layout.index[self.targets.cell[target]] + side) * self.words,
                    target,
                )
        for index in range(self.routes.count):
            copy(self.flow + index * self.words, self.reachable(self.routes.stops[index].cell, 0), self.words)
        self._spread(self._link_stops())
        for index in range(self.routes.count):
            stop = self.routes.stops + index
            for side in range(4):
                if stop.sides >> side & 1:
                    at = self.table + (4 * self.layout.index[stop.cell] + side) * self.words
                    copy(at, self.flow + index * self.words, self.words)
        for cell in range(self.layout.size):
            self.dead[cell] = self.routes.covered[cell] == 0

    def _link_stops(self) -> cython.int:
        stops = self.routes.stops
        for index in range(self.routes.count):
            for side in range(4):
                if stops[index].sides >> side & 1:
                    self.stop_at[4 * stops[index].cell + side] = index
        # In reading order, so that a sweep carries a bit right across a room.
        count: cython.int = 0
        for number in range(self.layout.floor_count):
            cell = self.layout.cell[number]
            for side in range(4):
                target = self.routes.shift(cell, side) if self.routes.covered[cell] >> side & 1 else -1
                if target >= 0:
                    self.links[2 * count] = self.stop_at[4 * cell + side]
                    self.links[2 * count + 1] = self.stop_at[4 * target + side]
                    count += 1
        return count

    def _spread(self, link_count: cython.int) -> cython.void:
        changed: cython.bint = True
        backwards: cython.bint = False
        while changed:
            changed = False
            for turn in range(link_count):
                link = self.links + 2 * (link_count - 1 - turn if backwards else turn)
                source, target = self.flow + link[0] * self.words, self.flow + link[1] * self.words
                changed |= not within(source, target, self.words)
                unite(target, source, self.words)
            backwards = not backwards
            self.maze.work += simple_steps(link_count * self.words)
