cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.sokoban.kernels.core.memory cimport Memory

cdef enum:
    MOST_BOXES = 255
    MOST_CELLS = 8192
    GOAL_WORDS = 4  # of a set of up to MOST_BOXES goals


@cython.final
cdef class Layout:
    cdef readonly Memory memory
    cdef readonly bytes walls
    cdef readonly tuple boxes, goals
    cdef readonly int width, size, box_count, player, floor_count
    cdef int words  # of a set of floor cells
    cdef int step[4]
    cdef int* index  # by cell, its number in such a set
    cdef int* cell  # by that number
    cdef uint64_t* box_key
    cdef uint64_t* player_key
    cdef uint64_t* start_bits
    cdef uint64_t* goal_bits

    cdef uint64_t* bits_of(self, cells, Memory memory) except NULL
    cdef list cells_of(self, const uint64_t* bits)


# A move takes one box any distance. `side` is the side of the box on which the player ends.
# Its bits, from the top down: the source cell (13), the target cell (13) and the side (2).
cdef inline uint32_t make_move(int source, int target, int side) noexcept nogil:
    return source << 15 | target << 2 | side


cdef inline int source_of(uint32_t move) noexcept nogil:
    return move >> 15


cdef inline int target_of(uint32_t move) noexcept nogil:
    return move >> 2 & (MOST_CELLS - 1)


cdef inline int side_of(uint32_t move) noexcept nogil:
    return move & 3
