cimport cython
from libc.stdint cimport uint16_t, uint8_t

from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.walks cimport Walks
from engine.sokoban.kernels.shorten.neighbourhood cimport MOST_FREE, MOST_LISTED, Neighbourhood

cdef enum:
    MOST_GAPS = 512
    MOST_FIELD_CELLS = 1 << 18  # of all gaps together


@cython.final
cdef class FixedWalks:
    cdef Neighbourhood neighbourhood
    cdef Maze maze
    cdef Walks walks
    cdef uint16_t* fields  # by gap and cell: the steps to where the gap ends, or FAR
    cdef int later[MOST_GAPS]  # by gap: the moves from its end on

    cdef bint measure(self) noexcept nogil
    cdef int _run_moves(self, int gap) noexcept nogil
    cdef void _fill_field(self, int gap) noexcept nogil

    cdef inline uint16_t* field(self, int gap) noexcept nogil:
        return self.fields + gap * self.maze.size


cdef enum:
    MOST_DETOUR_CELLS = 1 << 19  # of all gaps and ends together
    MOST_STEPS = 1024  # of a walk whose bottlenecks are looked for


@cython.final
cdef class Detours:
    cdef Neighbourhood neighbourhood
    cdef FixedWalks fixed_walks
    cdef Maze maze
    cdef Walks walks
    cdef int ends, stride
    # By gap, cell and end: the added moves when the gap begins, and if the box is pushed no more in the gap.
    cdef uint16_t* fresh
    cdef uint16_t* resting
    cdef uint16_t* going_on  # the same with the gap's walk, if it is pushed on; above the direction (2 bits)
    cdef int tolls[MOST_GAPS]  # by gap: an extra cost for each trip in it
    cdef int cells[MOST_FREE][MOST_LISTED]  # by end: those that are worth a look, nearest first
    cdef int cell_count[MOST_FREE]
    cdef uint16_t held[MOST_FREE]
    cdef uint8_t widths[MOST_STEPS]

    cdef bint measure(self) noexcept nogil
    cdef uint16_t* row_in_hand(self, int gap, int cell, int player) noexcept nogil
    cdef void _choose_cells(self, int end) noexcept nogil
    cdef void _rest_through_run(self, int gap) noexcept nogil
    cdef void _charge(self, uint16_t* table, int cell, int moves) noexcept nogil
    cdef void _charge_bottlenecks(self, int gap) noexcept nogil
    cdef int _way_round(self, int cell) noexcept nogil
    cdef void _sweep(self, int gap, int end) noexcept nogil
    cdef void _weigh_pushes(self, int gap, int end, int cell) noexcept nogil

    cdef inline int at(self, int gap, int cell) noexcept nogil:
        return gap * self.stride + cell * self.ends
