"""Vicinity search, as the authors of YASO and JSoko describe it on the Sokoban wiki.

It marks the box arrangements along some solutions, and those with one or two boxes moved a little. Then it
finds
the cheapest way through the marked ones, so it also combines solutions that come near each other."""

from collections.abc import Iterable

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.bitset import same
from cython.cimports.engine.sokoban.kernels.core.layout import Layout, make_move
from cython.cimports.engine.sokoban.kernels.core.maze import WALL
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenList
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.transposition_table import TranspositionTable, boxes_of
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.core.work import LOAD_WORK, STORE_WORK
from cython.cimports.engine.sokoban.kernels.shorten.vicinity import MOST_NEAR
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy


class Vicinity:
    def __init__(
        self, targets: Targets, memory: Memory, arrangements: int, push_cost: int, move_cost: int
    ) -> None:
        """It will mark about so many arrangements. The cost of a solution must fit in 32 bits."""
        layout: Layout = targets.layout
        self.layout, self.memory, self.state = layout, memory, SearchState(layout)
        self.maze, self.walks, self.dead = self.state.maze, Walks(self.state.maze), memory.octets(layout.size)
        memcpy(self.dead, targets.dead, layout.size)
        self.near = memory.ints(layout.floor_count * MOST_NEAR)
        self.mask = (1 << max(arrangements // 3, 64).bit_length()) - 1
        self.marks, self.push_cost, self.move_cost = memory.words(self.mask + 1), push_cost, move_cost
        self.positions, self.open_list = TranspositionTable(layout, memory), OpenList(memory)
        self.state.load(layout.start_bits)
        self._offer(0, 0, layout.player, 0)

    @property
    def work(self) -> int:
        return self.maze.work

    def mark(self, boxes: Iterable[int], first: cython.int, second: cython.int) -> None:
        """With one box on any of so many cells near it, and another on fewer or none."""
        self.state.clear()
        for cell in boxes:
            self.state.add(cell)
        with cython.nogil:
            self._mark(self.state.hash)
            for box in range(self.maze.box_count):
                self._mark_moved(self.state.hash, box, first, second)

    def advance(self, work: uint64_t) -> bool:
        """True once it is `solved`, or the memory is exhausted."""
        work += self.maze.work
        with cython.nogil:
            while (
                self.open_list.count
                and not self.solved
                and not self.memory.exhausted
                and self.maze.work < work
            ):
                entry = self.open_list.pop(0)
                if entry.rank == self.positions.node(entry.node).note.cost:
                    self._expand(entry.node)
        return self.solved or self.memory.exhausted or not self.open_list.count

    def _mark(self, key: uint64_t) -> cython.void:
        self.marks[key & self.mask] |= self.mark_bits(key)
        self.maze.work += 2

    def _mark_moved(
        self, key: uint64_t, box: cython.int, cells: cython.int, second: cython.int
    ) -> cython.void:
        near = self._near(self.maze.boxes[box])
        for index in range(min(cells, MOST_NEAR)):
            if near[index]:
                moved: uint64_t = (
                    key ^ self.layout.box_key[self.maze.boxes[box]] ^ self.layout.box_key[near[index]]
                )
                self._mark(moved)
                for other in range(self.maze.box_count if second else 0):
                    if other != box:
                        self._mark_moved(moved, other, second, 0)

    def _near(self, start: cython.int) -> cython.p_int:
        """Breadth first over the cells that are not dead."""
        near = self.near + self.layout.index[start] * MOST_NEAR
        if near[0]:
            return near
        self.maze.fresh_stamp()
        self.maze.seen[start] = self.maze.stamp
        count: cython.int = 0
        for done in range(-1, MOST_NEAR):
            for side in range(4 if done < count else 0):
                cell: cython.int = (start if done < 0 else near[done]) + self.maze.step[side]
                if (
                    count < MOST_NEAR
                    and self.maze.cells[cell] != WALL
                    and not (self.dead[cell] or self.maze.reached(cell))
                ):
                    near[count], self.maze.seen[cell] = cell, self.maze.stamp
                    count += 1
        return near

    def _expand(self, number: uint32_t) -> cython.void:
        node = self.positions.node(number)
        self.state.load(boxes_of(node))
        if same(self.state.bits, self.layout.goal_bits, self.layout.words):
            self.solved = number
            return
        self.walks.measure(node.player, 0)
        self.maze.work += 2 * LOAD_WORK + self.maze.box_count
        for box in range(self.maze.box_count):
            sides = self.maze.reached_sides(self.maze.boxes[box])
            while sides:
                self._push(number, self.maze.boxes[box], lowest_bit(sides))
                sides &= sides - 1

    def _push(self, parent: uint32_t, source: cython.int, side: cython.int) -> cython.void:
        target: cython.int = source - self.maze.step[side]
        if self.maze.cells[target] or self.dead[target]:
            return
        key: uint64_t = self.state.hash ^ self.layout.box_key[source] ^ self.layout.box_key[target]
        self.maze.work += 2
        if not self.mark_bits(key) & ~self.marks[key & self.mask]:
            moves: uint32_t = self.walks.steps[source + self.maze.step[side]] + 1
            cost: uint32_t = self.positions.node(parent).note.cost + self.push_cost + self.move_cost * moves
            self.state.move(source, target)
            self._offer(parent, make_move(source, target, side), source, cost)
            self.state.move(target, source)

    def _offer(self, parent: uint32_t, move: uint32_t, player: cython.int, cost: uint32_t) -> cython.void:
        self.state.player = player
        self.maze.work += STORE_WORK // 3
        number = self.positions.store(self.state, parent, move)
        node = self.positions.node(number)
        if number and (self.positions.added or cost < node.note.cost):
            node.parent, node.move, node.note.cost = parent, move, cost
            self.open_list.add(0, cost, number, 0)
