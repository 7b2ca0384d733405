cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.shorten.neighbourhood cimport Neighbourhood
from engine.sokoban.kernels.shorten.push_list cimport ListedPush, PushList
from engine.sokoban.kernels.shorten.rerouter cimport Rerouter

@cython.final
cdef class Reorderer:
    cdef PushList push_list
    cdef Maze maze
    cdef ListedPush* swapped

    cdef bint swap(self, int first, int middle, int last, int allowance) noexcept nogil
    cdef int _least_change(self, int first, int middle, int last) noexcept nogil
    cdef int _change(self, int after, int to) noexcept nogil
    cdef int _replay(self, int first, int last) noexcept nogil


cdef struct Settings:
    int push_cost, move_cost
    int temperature  # in the same unit
    int more_pushes  # that one rerouting may add
    int room  # positions in most reroutings, a power of two
    int boxes  # in percent: the chance of freeing one more
    int longest  # the most turns either side of the first, as a power of two
    int swaps  # tried for each rerouting
    int tolls  # in percent of the temperature
    int fewer_pushes, detours, whole_trips, still_box  # each in percent of the reroutings


@cython.final
cdef class NeighbourhoodSearch:
    cdef PushList push_list
    cdef Neighbourhood neighbourhood
    cdef Rerouter rerouter
    cdef Reorderer reorderer
    cdef Settings settings
    cdef uint64_t random
    cdef int* turns  # the pushes with which a box sets off
    cdef int turn_count
    cdef public long long failures  # attempts since the last record

    cdef int _below(self, int bound) noexcept nogil
    cdef bint _chance(self, int percent) noexcept nogil
    cdef int _heads(self) noexcept nogil
    cdef int _allowance(self) noexcept nogil
    cdef int _span(self) noexcept nogil
    cdef void _find_turns(self) noexcept nogil
    cdef bint _reorder(self) noexcept nogil
    cdef bint _reroute(self) noexcept nogil
    cdef void _take_aim(self) noexcept nogil
    cdef int _cell_of_turn(self, int turn) noexcept nogil
    cdef int _free_another(self, int anchor, int first, int last) noexcept nogil
    cdef void _free_nearest(self, int cell) noexcept nogil
    cdef void _free(self, int box) noexcept nogil
    cdef bint _is_free(self, int box) noexcept nogil
