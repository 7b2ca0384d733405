"""Finds a packing order by solving an easier puzzle from the other end (Shoham and Schaeffer, 2020).

The boxes start on their targets and are moved back. One that can get to a sink leaves the board.
When none can, the search tries parking moves.
"""

from collections.abc import Iterable

import cython
from cython import cclass, cfunc, final, nogil
from cython.cimports.engine.sokoban.kernels.agenda import Agenda
from cython.cimports.engine.sokoban.kernels.bitset import common, has
from cython.cimports.engine.sokoban.kernels.layout import (
    MOST_BOXES,
    Layout,
    make_move,
    side_of,
    source_of,
    target_of,
)
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.positions import Positions, boxes_of
from cython.cimports.engine.sokoban.kernels.routes import FAR, Routes
from cython.cimports.engine.sokoban.kernels.state import State
from cython.cimports.engine.sokoban.kernels.targets import Targets
from cython.cimports.engine.sokoban.kernels.yard import Yard
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


@final
@cclass
class Planner:
    layout: Layout
    memory: Memory
    state: State
    yard: Yard
    routes: Routes
    back: Targets
    positions: Positions
    agenda: Agenda
    origins: cython.pointer[uint64_t]
    is_sink: cython.pointer[uint8_t]
    leaving: cython.int[MOST_BOXES]
    trip: cython.int[MOST_BOXES]
    best: uint32_t
    best_rank: uint64_t

    def __init__(self, back: Targets, origins: Iterable[int], sinks: Iterable[int], memory: Memory) -> None:
        """`back` is for the direction opposite to the search that will follow the plan."""
        self.back, self.layout, self.memory = back, back.layout, memory
        self.origins = self.layout.bits_of(origins, memory)
        self.state = State(self.layout)
        self.yard = self.state.yard
        self.routes = Routes(self.yard, pulling=back.pulling)
        self.routes.shunned = back.dead
        self.positions, self.agenda = Positions(self.layout, memory), Agenda(memory)
        self.is_sink = memory.octets(self.layout.size)
        for cell in sinks:
            self.is_sink[cell] = True
        self.best_rank = cython.cast(uint64_t, -1)

    def start_from(self, player: cython.int) -> None:
        self.agenda.add(self.agenda.heap_for(0), 0, 0, player)

    def advance(self, work: uint64_t) -> bool:
        """True when the board is empty, or nothing is left to try."""
        with nogil:
            until: uint64_t = self.yard.work + work
            while self.yard.work < until and not self._finished():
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

    @cfunc
    @nogil
    def _finished(self) -> cython.bint:
        return self.best_rank >> 32 == 0 or not self.agenda.count or self.memory.exhausted

    @cfunc
    @nogil
    def _step(self) -> cython.void:
        task = self.agenda.pop(self.agenda.next_heap())
        player: cython.int = task.detail
        parked: cython.int = 0
        if task.node:
            parent = self.positions.node(task.node)
            self.state.load(boxes_of(parent))
            self.state.move(source_of(task.detail), target_of(task.detail))
            player = target_of(task.detail) + self.yard.step[side_of(task.detail)]
            parked = parent.cost + 1
        else:
            self.state.load(self.origins)
        self.state.stand(player)
        if self.positions.find(self.state):
            return
        while self._peel_layer(player):
            pass
        number = self.positions.store(self.state, task.node, task.detail)
        if self.positions.added:
            self.positions.node(number).cost = parked
            self._expand(number, parked)

    @cfunc
    @nogil
    def _peel_layer(self, player: cython.int) -> cython.int:
        """Remove the boxes that can each get to a sink as things stand, and list them in `leaving`."""
        self.state.stand(player)
        count: cython.int = 0
        for index in range(self.yard.box_count):
            box = self.yard.boxes[index]
            sides = self.yard.reached_sides(box)
            if sides:
                self.routes.from_box(box, sides, -1)
                self.leaving[count], self.trip[count] = box, self._trip_to_sink()
                count += self.trip[count] != FAR
        for index in range(count):
            self.state.remove(self.leaving[index])
        return count

    @cfunc
    @nogil
    def _trip_to_sink(self) -> cython.int:
        for index in range(self.routes.count):
            if self.is_sink[self.routes.stops[index].cell]:
                return self.routes.stops[index].pushes
        return FAR

    @cfunc
    @nogil
    def _expand(self, number: uint32_t, parked: cython.int) -> cython.void:
        sides = cython.declare(cython.int[MOST_BOXES])
        for index in range(self.yard.box_count):
            sides[index] = self.yard.reached_sides(self.yard.boxes[index])
        regions = self.yard.count_regions()
        left = cython.cast(uint64_t, self.yard.box_count)
        unmoved = common(self.state.bits, self.origins, self.layout.words)
        if left << 32 | (regions << 16) + parked < self.best_rank:
            self.best, self.best_rank = number, left << 32 | (regions << 16) + parked
        for index in range(self.yard.box_count):
            box = self.yard.boxes[index]
            if not sides[index]:
                continue
            self.routes.from_box(box, sides[index], -1)
            for at in range(1, self.routes.count):
                stop = self.routes.stops + at
                after: cython.int = regions + stop.regions - self.routes.stops[0].regions
                on_origins: cython.int = unmoved + self._is_origin(stop.cell) - self._is_origin(box)
                rank: uint64_t = parked + 2 * after
                heap = self.agenda.heap_for(left << 16 | on_origins)
                self.agenda.add(
                    heap,
                    rank << 16 | 0xFFFF - min(stop.pushes, 0xFFFF),
                    number,
                    make_move(box, stop.cell, stop.side),
                )

    @cfunc
    @nogil
    def _is_origin(self, cell: cython.int) -> cython.bint:
        return has(self.origins, self.layout.index[cell])
