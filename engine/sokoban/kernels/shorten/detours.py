"""How many moves a free box would add to the fixed ones if it were the only one. It is only a guide.

The tables are filled from the last gap back. In each gap the box either rests, or the player leaves the way
to
push it some distance. So they tell when a box is best moved, and where it can wait."""

import cython
from cython.cimports.engine.native import popcount
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import FAR
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.shorten.detours import (
    MOST_DETOUR_CELLS,
    MOST_FIELD_CELLS,
    MOST_GAPS,
    MOST_STEPS,
)
from cython.cimports.engine.sokoban.kernels.shorten.neighbourhood import MOST_FREE, Neighbourhood
from cython.cimports.engine.sokoban.kernels.shorten.push_list import behind
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.libc.string import memcpy, memset


class FixedWalks:
    """The moves that a neighbourhood's fixed pushes take with no free box in the way: a lower bound."""

    def __init__(self, neighbourhood: Neighbourhood, walks: Walks) -> None:
        self.neighbourhood, self.maze, self.walks = neighbourhood, neighbourhood.maze, walks
        self.fields = neighbourhood.memory.shorts(MOST_FIELD_CELLS)

    def measure(self) -> cython.bint:
        """False if the neighbourhood is too large for its tables."""
        last = self.neighbourhood.last_gap
        if last >= min(MOST_GAPS, MOST_FIELD_CELLS // self.maze.size):
            return False
        later: cython.int = 0
        for gap in range(last, -1, -1):
            self.later[gap] = later + (self._run_moves(gap) if gap < last else 0)
            self._fill_field(gap)
            later = self.later[gap] + self.field(gap)[self.neighbourhood.player_at(gap)]
        return True

    def _run_moves(self, gap: cython.int) -> cython.int:
        """Of the run after the gap."""
        fixed, first = self.neighbourhood.fixed, self.neighbourhood.made_before[gap]
        moves: cython.int = 1
        for index in range(self.neighbourhood.made_before[gap + 1] - 1, first, -1):
            self.neighbourhood.seek(index)
            moves += 1 + self.walks.between(fixed[index - 1].source, behind(fixed + index))
        return moves

    def _fill_field(self, gap: cython.int) -> cython.void:
        field, stand = self.field(gap), self.neighbourhood.stand_after(gap)
        memset(field, 0xFF if stand else 0, 2 * self.maze.size)
        self.maze.work += 10 + self.maze.size // 32
        if stand:
            self.neighbourhood.seek(self.neighbourhood.made_before[gap])
            self.walks.measure(stand, 0)
            for index in range(self.maze.area_size):
                field[self.maze.area[index]] = min(self.walks.steps[self.maze.area[index]], FAR - 1)


# In moves.
UNFINISHED = cython.declare(cython.int, 600)  # for a box that never gets to its end
IN_THE_WAY = cython.declare(cython.int, 12)  # of a fixed push
BLOCKING = cython.declare(cython.int, 10)  # a corridor that the player must pass
SPREAD = cython.declare(cython.int, 4)  # how far a cell may lie off the shortest routes, there and back


class Detours:
    def __init__(self, fixed_walks: FixedWalks) -> None:
        self.neighbourhood, self.fixed_walks = fixed_walks.neighbourhood, fixed_walks
        self.maze, self.walks = fixed_walks.maze, fixed_walks.walks
        memory: Memory = self.neighbourhood.memory
        self.fresh, self.resting = memory.shorts(MOST_DETOUR_CELLS), memory.shorts(MOST_DETOUR_CELLS)
        self.going_on = memory.shorts(MOST_DETOUR_CELLS)

    def measure(self) -> cython.bint:
        """After the fixed walks, and with the tolls set. False if the tables are too small."""
        last = self.neighbourhood.last_gap
        self.ends = self.neighbourhood.free_count
        self.stride = self.maze.size * self.ends
        if last >= MOST_DETOUR_CELLS // self.stride:
            return False
        memset(self.resting + self.at(last, 0), 8, 2 * self.stride)
        for end in range(self.ends):
            self._choose_cells(end)
        for gap in range(last, -1, -1):
            if gap < last:
                self._rest_through_run(gap)
            self.neighbourhood.seek(self.neighbourhood.made_before[gap])
            self.walks.measure(self.neighbourhood.player_at(gap), 0)
            memcpy(self.fresh + self.at(gap, 0), self.resting + self.at(gap, 0), 2 * self.stride)
            memset(self.going_on + self.at(gap, 0), 32, 2 * self.stride)
            self._charge_bottlenecks(gap)
            for end in range(self.ends):
                self._sweep(gap, end)
            self.maze.work += self.stride // 16
        return True

    def row_in_hand(self, gap: cython.int, cell: cython.int, player: cython.int) -> cython.pointer[uint16_t]:
        """By end: the added moves for the box that the player has just pushed."""
        walk: cython.int = self.fixed_walks.field(gap)[player]
        for end in range(self.ends):
            going_on: cython.int = self.going_on[self.at(gap, cell) + end]
            turn: cython.int = 2 * (self.maze.step[going_on & 3] != cell - player)
            self.held[end] = max(
                min((going_on >> 2) + turn - walk, self.resting[self.at(gap, cell) + end]), 0
            )
        return self.held

    def _choose_cells(self, end: cython.int) -> cython.void:
        limits = cython.declare(cython.int[MOST_FREE])
        starts = self.neighbourhood.starts
        for box in range(self.ends):
            pushes: cython.int = self.neighbourhood.row(starts[box])[end]
            limits[box] = pushes + SPREAD if pushes != FAR else -1
        self.cell_count[end] = 0
        for index in range(self.neighbourhood.near_count[end]):
            near = self.neighbourhood.near[end][index]
            wanted: cython.bint = False
            for box in range(self.ends):
                wanted = wanted or near.pushes + self.maze.apart(near.cell, starts[box] >> 2) <= limits[box]
            self.cells[end][self.cell_count[end]] = near.cell
            self.cell_count[end] += wanted
            self.resting[self.at(self.neighbourhood.last_gap, near.cell) + end] = (
                UNFINISHED + 3 * min(near.pushes, 400) if index else 0
            )
        self.maze.work += self.neighbourhood.near_count[end] * self.ends

    def _rest_through_run(self, gap: cython.int) -> cython.void:
        resting = self.resting + self.at(gap, 0)
        memcpy(resting, self.fresh + self.at(gap + 1, 0), 2 * self.stride)
        player: cython.int = 0
        for index in range(self.neighbourhood.made_before[gap], self.neighbourhood.made_before[gap + 1]):
            push = self.neighbourhood.fixed + index
            self._charge(resting, push.target, IN_THE_WAY)
            if behind(push) != player:
                self._charge(resting, behind(push), IN_THE_WAY)
            player = push.source

    def _charge(self, table: cython.pointer[uint16_t], cell: cython.int, moves: cython.int) -> cython.void:
        for index in range(cell * self.ends, (cell + 1) * self.ends):
            table[index] = min(table[index] + moves, 8000)

    def _charge_bottlenecks(self, gap: cython.int) -> cython.void:
        """The cells that every shortest walk through the gap passes."""
        field, steps = self.fixed_walks.field(gap), self.walks.steps
        length: cython.int = field[self.neighbourhood.player_at(gap)]
        if not 0 < length < MOST_STEPS:
            return
        memset(self.widths, 0, length + 1)
        for index in range(self.maze.area_size):
            cell = self.maze.area[index]
            if steps[cell] + field[cell] == length:
                self.widths[steps[cell]] = min(self.widths[steps[cell]] + 1, 2)
        for index in range(self.maze.area_size):
            cell = self.maze.area[index]
            if steps[cell] + field[cell] == length and self.widths[steps[cell]] == 1:
                self._charge(self.fresh + self.at(gap, 0), cell, 1 + self._way_round(cell))
        self.maze.work += self.maze.area_size // 2

    def _way_round(self, cell: cython.int) -> cython.int:
        """A guess at the steps that it takes to pass a box here."""
        return BLOCKING if popcount(self.maze.free_sides(cell)) <= 2 else 1

    def _sweep(self, gap: cython.int, end: cython.int) -> cython.void:
        for index in range(self.cell_count[end]):
            cell = self.cells[end][index]
            if self.maze.reached(cell):
                self._weigh_pushes(gap, end, cell)
                self.maze.work += 2
        self.maze.work += self.cell_count[end] // 4

    def _weigh_pushes(self, gap: cython.int, end: cython.int, cell: cython.int) -> cython.void:
        field, steps, own = self.fixed_walks.field(gap), self.walks.steps, self.at(gap, cell) + end
        extra: cython.int = self.tolls[gap] - field[self.maze.area[0]]
        for direction in range(4):
            stand: cython.int = cell - self.maze.step[direction]
            target: cython.int = cell + self.maze.step[direction]
            if self.maze.cells[stand] | self.maze.cells[target]:
                continue
            there = self.at(gap, target) + end
            stop: cython.int = (
                field[cell]
                + self.resting[there]
                + (self._way_round(target) if field[target] < field[cell] else 0)
            )
            going_on: cython.int = (self.going_on[there] >> 2) + 2 * (self.going_on[there] & 3 != direction)
            moves: cython.int = 1 + min(stop, going_on)
            self.going_on[own] = min(self.going_on[own], moves << 2 | direction)
            moves += steps[stand] + extra + (self._way_round(cell) if steps[stand] > steps[cell] else 0)
            self.fresh[own] = min(self.fresh[own], max(moves, 0))
