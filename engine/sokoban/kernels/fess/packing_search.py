"""Finds a packing order by solving an easier puzzle from the other end (Shoham and Schaeffer, 2020).

The boxes start on their targets and are moved back. One that can get to a sink leaves the board.
When none can, the search tries parking moves.
"""

from collections.abc import Iterable

import cython
from cython.cimports.engine.native import highest_bit, scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import common, has
from cython.cimports.engine.sokoban.kernels.core.layout import (
    MOST_BOXES,
    make_move,
    side_of,
    source_of,
    target_of,
)
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenList
from cython.cimports.engine.sokoban.kernels.core.routes import FAR, Routes
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.transposition_table import TranspositionTable, boxes_of
from cython.cimports.libc.stdint import uint32_t, uint64_t

# A line is ranked by the boxes left, then the regions, then the parking moves (16 bits each below the boxes).
BOXES_LEFT_SHIFT = cython.declare(cython.int, 32)
REPEAT_SLOTS = cython.declare(cython.int, 1 << 16)


class PackingSearch:
    def __init__(
        self,
        back: Targets,
        origins: Iterable[int],
        sinks: Iterable[int],
        memory: Memory,
        *,
        shuns_repeats: bool,
    ) -> None:
        """`back` is for the direction opposite to the search that will follow the plan."""
        self.back, self.layout, self.memory = back, back.layout, memory
        self.origins = self.layout.bits_of(origins, memory)
        self.state = SearchState(self.layout)
        self.maze = self.state.maze
        self.routes = Routes(self.maze, pulling=back.pulling)
        self.routes.shunned = back.dead
        self.positions, self.open_list = TranspositionTable(self.layout, memory), OpenList(memory)
        self.is_sink = memory.octets(self.layout.size)
        for cell in sinks:
            self.is_sink[cell] = True
        self.best_rank = cython.cast(uint64_t, -1)
        if shuns_repeats:
            self.repeats = memory.shorts(REPEAT_SLOTS)

    def start_from(self, player: cython.int) -> None:
        self.open_list.add(self.open_list.heap_for(0), 0, 0, player)

    @property
    def work(self) -> int:
        return self.maze.work

    def advance(self, work: uint64_t) -> bool:
        """True when the board is empty, or nothing is left to try."""
        with cython.nogil:
            until: uint64_t = self.maze.work + work
            while self.maze.work < until and not self._finished():
                self._step()
        return self._finished()

    def history(self) -> list[tuple[list[int], list[int]]]:
        """Each step of the best line: the boxes before it, and those that leave (none when one parks)."""
        steps: list[tuple[list[int], list[int]]] = []
        if not self.best:
            return steps
        start = self.positions.node(self.positions.root(self.best)).move  # a root's holds the player's cell
        self.state.load(self.origins)
        for source, target, player in [(0, 0, start), *self.positions.trail(self.best)]:
            if source:
                steps.append((self.layout.cells_of(self.state.bits), []))
                self.state.move(source, target)
            while True:
                before = self.layout.cells_of(self.state.bits)
                count = self._peel_layer(player)
                if not count:
                    break
                steps.append(
                    (
                        before,
                        [pair[1] for pair in sorted([(self.trip[i], self.leaving[i]) for i in range(count)])],
                    )
                )
        steps.append((before, before))
        return steps

    def _finished(self) -> cython.bint:
        return self.best_rank >> BOXES_LEFT_SHIFT == 0 or not self.open_list.count or self.memory.exhausted

    def _step(self) -> cython.void:
        entry = self.open_list.pop(self.open_list.next_heap())
        player: cython.int = entry.detail
        parked: cython.int = 0
        if entry.node:
            parent = self.positions.node(entry.node)
            self.state.load(boxes_of(parent))
            self.state.move(source_of(entry.detail), target_of(entry.detail))
            player = target_of(entry.detail) + self.maze.step[side_of(entry.detail)]
            parked = parent.note.parkings + 1
        else:
            self.state.load(self.origins)
        self.state.stand(player)
        if self.positions.find(self.state):
            return
        while self._peel_layer(player):
            pass
        number = self.positions.store(self.state, entry.node, entry.detail)
        if self.positions.added:
            self.positions.node(number).note.parkings = parked
            self._expand(number, parked)

    def _peel_layer(self, player: cython.int) -> cython.int:
        """Remove the boxes that can each get to a sink as things stand, and list them in `leaving`."""
        self.state.stand(player)
        count: cython.int = 0
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            sides = self.maze.reached_sides(box)
            if sides and (self.is_sink[box] or self.routes.can_move(box, sides)):
                self.routes.from_box(box, sides, -1)
                self.leaving[count], self.trip[count] = box, self._trip_to_sink()
                count += self.trip[count] != FAR
        for index in range(count):
            self.state.remove(self.leaving[index])
        return count

    def _trip_to_sink(self) -> cython.int:
        for index in range(self.routes.count):
            if self.is_sink[self.routes.stops[index].cell]:
                return self.routes.stops[index].pushes
        return FAR

    def _expand(self, number: uint32_t, parked: cython.int) -> cython.void:
        sides = cython.declare(cython.int[MOST_BOXES])
        for index in range(self.maze.box_count):
            sides[index] = self.maze.reached_sides(self.maze.boxes[index])
        regions = self.maze.count_regions()
        left = cython.cast(uint64_t, self.maze.box_count)
        unmoved = common(self.state.bits, self.origins, self.layout.words)
        line_rank: uint64_t = left << BOXES_LEFT_SHIFT | (regions << 16) + parked
        if line_rank < self.best_rank:
            self.best, self.best_rank = number, line_rank
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            if not self.routes.can_move(box, sides[index]):
                continue
            self.routes.from_box(box, sides[index], -1)
            for at in range(1, self.routes.count):
                stop = self.routes.stops + at
                after: cython.int = regions + stop.regions - self.routes.stops[0].regions
                on_origins: cython.int = unmoved + self._is_origin(stop.cell) - self._is_origin(box)
                # Few parkings and few regions first; among equals, the longest trip.
                rank: uint64_t = 2 * parked + 4 * after + self._repeat_penalty(stop.cell, stop.side)
                heap = self.open_list.heap_for(left << 16 | on_origins)
                self.open_list.add(
                    heap,
                    rank << 16 | 0xFFFF - min(stop.pushes, 0xFFFF),
                    number,
                    make_move(box, stop.cell, stop.side),
                )

    def _repeat_penalty(self, cell: cython.int, side: cython.int) -> cython.int:
        """Half a parking move for each doubling of the square of its count."""
        if not self.repeats:
            return 0
        slot: cython.int = scramble(make_move(self.maze.box_count, cell, side)) % REPEAT_SLOTS
        count: uint64_t = self.repeats[slot]
        self.repeats[slot] += count < 0xFFFF
        return highest_bit(1 + count * count)

    def _is_origin(self, cell: cython.int) -> cython.bint:
        return has(self.origins, self.layout.index[cell])
