cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from engine.sokoban.kernels.core.assignment cimport Assignment
from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.core.transposition_table cimport TranspositionTable
from engine.sokoban.kernels.fess.bidirectional_table cimport BidirectionalTable

# What is counted.
cdef enum:
    NEAR = 0  # a pull with the 3x3 square around its target, and the player's reach there
    WIDE = 1  # a pull with the 5x5 square
    PROGRESS = 2  # the misplaced boxes and the distance after it
    KINDS = 3

cdef struct CountWeights:
    int misplaced, distance  # for each box, and for each pull that is left
    int near, wide, progress  # for each doubling of that count
    bint assigning  # if not, distance is to the nearest targets

cdef struct WaitingPull:
    uint32_t next  # in its bucket, or 0
    uint32_t node, move
    int cost
    uint32_t slots[KINDS]  # of its counts

cdef enum:
    BUCKETS = 1 << 17
    COUNT_BITS = 18
    MOST_COUNT = 4095


@cython.final
cdef class CountSearch:
    cdef Memory memory
    cdef BidirectionalTable shared
    cdef readonly TranspositionTable positions
    cdef SearchState state
    cdef Maze maze
    cdef Targets targets
    cdef Assignment assignment
    cdef CountWeights weights
    cdef uint64_t random
    cdef uint8_t* view  # the maze's cells the player's reach there, and two spare rows at each end
    cdef uint16_t* counts
    cdef int* penalties  # by kind and count
    cdef WaitingPull* pulls
    cdef uint32_t pull_count, room
    cdef uint32_t spare  # the first of a list of those that are free again
    cdef int* buckets  # by priority: the newest pull
    cdef int lowest
    cdef readonly uint32_t met
    cdef readonly bint ended

    cdef void _step(self) noexcept nogil
    cdef uint32_t _next_pull(self) noexcept nogil
    cdef int _priority(self, WaitingPull* pull) noexcept nogil
    cdef void _queue(self, uint32_t number, int priority) noexcept nogil
    cdef void _expand(self, uint32_t node) noexcept nogil
    cdef void _add(self, uint32_t node, uint32_t move, int misplaced, int distance) noexcept nogil
    cdef int _distance_from(self, int cell, int side) noexcept nogil
