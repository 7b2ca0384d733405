cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.routes cimport Routes
from engine.sokoban.kernels.core.maze cimport Maze


@cython.final
cdef class Targets:
    cdef readonly Memory memory
    cdef readonly Layout layout
    cdef readonly bint pulling
    cdef readonly tuple cells
    cdef int count
    cdef int* cell  # by target
    cdef uint64_t* bits
    cdef uint8_t* is_target
    cdef uint8_t* dead  # floor from which no target can be reached
    cdef uint16_t* distances  # by floor number, the player's side, and target
    cdef uint16_t* nearest  # by cell, the least of those
    cdef uint8_t** facing  # for a cell that parts the floor: by the player's cell, the sides in reach
    cdef uint8_t* open_sides  # by cell

    cdef void _measure(self, Routes routes, int target) noexcept nogil
    cdef void _face(self, Maze maze, int cell) noexcept nogil

    cdef inline int sides(self, int cell, int player) noexcept nogil:
        # The sides of a lone box on `cell` that the player can walk to.
        return self.facing[cell][player] if self.facing[cell] else self.open_sides[cell]

    cdef inline const uint16_t* row(self, int cell, int side) noexcept nogil:
        # The pushes from `cell` to each target, with the player on that side; FAR where there is no way.
        return self.distances + <size_t>(4 * self.layout.index[cell] + side) * self.count

    cdef const uint16_t* row_for(self, int cell, int player) noexcept nogil
