cimport cython
from libc.stdint cimport uint8_t, uint16_t

from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.maze cimport Maze

cdef enum:
    FAR = 0xFFFF  # the distance to a cell that cannot be reached

# A place that the box can be in, with the player on one group of its sides.
cdef struct Stop:
    int cell
    int pushes
    int parent  # index of the stop before, or -1
    uint8_t side  # where the player stands on arrival
    uint8_t sides  # where the player can walk to from there
    uint8_t regions  # how many groups the box parts its sides into


@cython.final
cdef class Routes:
    cdef Memory memory
    cdef readonly Maze maze
    cdef public bint pulling
    cdef public bint player_flies
    cdef const uint8_t* shunned  # cells that the box may not enter
    cdef const uint8_t* barred  # by cell: the sides from which it may not be moved
    cdef uint8_t* nowhere
    cdef Stop* stops
    cdef int count
    cdef int enough  # exploring ends at about this many stops
    cdef uint8_t* covered  # by cell, the sides of its stops so far
    cdef int* first  # by covered cell, its nearest stop

    cdef void reset(self) noexcept nogil
    cdef void seed(self, int cell, int sides) noexcept nogil
    cdef void _add(self, int cell, int side, int parent) noexcept nogil
    cdef void explore(self, int until) noexcept nogil
    cdef void from_box(self, int box, int sides, int until) noexcept nogil

    cdef inline uint16_t distance(self, int cell) noexcept nogil:
        return min(self.stops[self.first[cell]].pushes, FAR - 1) if self.covered[cell] else FAR

    cdef inline bint can_move(self, int box, int sides) noexcept nogil:
        # Whether the player on any of these free sides can move the box.
        cdef int side
        for side in range(4):
            if sides >> side & 1 and self.shift(box, side) >= 0:
                return True
        return False

    cdef inline int shift(self, int cell, int side) noexcept nogil:
        # Where the player on this free side moves the box by one step, or -1 if something is in the way.
        cdef int step = self.maze.step[side]
        cdef int target = cell + step if self.pulling else cell - step
        return -1 if self.maze.cells[target + step if self.pulling else target] | self.shunned[target] else target
