cimport cython
from libc.stdint cimport uint32_t, uint64_t, uint8_t

from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.open_list cimport OpenEntry, OpenList
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.core.transposition_table cimport TranspositionTable
from engine.sokoban.kernels.deadlock.corrals cimport Corrals
from engine.sokoban.kernels.deadlock.detector cimport DeadlockDetector
from engine.sokoban.kernels.exact.potentials cimport Potentials

# A cell's kind.
cdef enum:
    EXIT = 1  # a box that can get here for nothing leaves the board
    BEYOND = 2  # a box that is here has left


@cython.final
cdef class PenaltySearch:
    cdef Layout layout
    cdef Targets targets
    cdef Potentials potentials
    cdef SearchState state
    cdef Maze maze
    cdef DeadlockDetector detector
    cdef Corrals corrals
    cdef Memory memory, tables
    cdef TranspositionTable positions
    cdef OpenList open_list
    cdef uint8_t* kind  # by cell
    cdef uint64_t* first_bits
    cdef int* pending  # a trip's cells, each above the side of arrival (2 bits)
    cdef uint32_t* covered  # by cell: a stamp above the sides that the trip has had (4 bits)
    cdef uint32_t stamp
    cdef int sign  # of a change in potential: -1 if the potentials are for the other direction
    cdef readonly int penalty  # the boxes pay at least so much
    cdef int ceiling
    cdef bint plain, finished
    cdef uint32_t last  # the node with which it finished, or 0
    cdef readonly uint64_t nodes

    cdef void _take(self, OpenEntry entry) noexcept nogil
    cdef int _make(self, OpenEntry entry) noexcept nogil
    cdef bint _store(self, OpenEntry entry, int player) noexcept nogil
    cdef bint _remove_boxes(self) noexcept nogil
    cdef bint _gets_out(self, int box) noexcept nogil
    cdef int _go_on(self, int cell, int sides, int count) noexcept nogil
    cdef int _target(self, int cell, int side) noexcept nogil
    cdef int _penalty_of(self, int cell, int side) noexcept nogil
    cdef void _expand(self, uint32_t number) noexcept nogil
    cdef void _queue(self, uint32_t number, int box, int side) noexcept nogil
