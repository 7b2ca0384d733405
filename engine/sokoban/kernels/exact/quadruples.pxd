cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.exact.small_maze cimport SmallMaze, SmallMove


@cython.final
cdef class Quadruples:
    cdef SmallMaze maze
    cdef uint64_t* fourths  # by that box, the side, and the two highest of the others: the places of the lowest
    cdef int pairs
    cdef readonly Memory memory
    cdef int* place_at  # by cell, or -1 where no box can be

    cdef void add(self, uint64_t boxes, uint64_t reach) noexcept nogil
    cdef bint allow(self, SmallMove* move) noexcept nogil

    cdef bint allow_in(self, Maze whole, int moved, int player) noexcept nogil

    cdef inline uint64_t* row(self, int box, int side) noexcept nogil:
        return self.fourths + (4 * box + side) * self.pairs
