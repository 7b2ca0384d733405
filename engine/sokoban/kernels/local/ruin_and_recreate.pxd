cimport cython
from libc.stdint cimport int64_t, uint64_t

from engine.sokoban.kernels.local.bitboards cimport Bitboards, Bits
from engine.sokoban.kernels.local.differences cimport Differences
from engine.sokoban.kernels.local.hazards cimport Hazards
from engine.sokoban.kernels.local.line cimport Line
from engine.sokoban.kernels.local.step_search cimport StepSearch, Weights

cdef struct Effort:
    int positions, radius  # of an ordinary search
    int deep_percent  # of the work, for longer and wider searches where the ordinary ones have failed
    int slack  # how many more boxes a search may misplace
    int temperature, blame
    bint pushes, pulls


@cython.final
cdef class RuinAndRecreate:
    cdef Bitboards board
    cdef Hazards hazards
    cdef Line forward, backward, kept_forward, kept_backward
    cdef Differences differences, kept_differences
    cdef StepSearch pushing, pulling
    cdef Weights weights
    cdef Effort effort
    cdef uint64_t random, began, deep_work
    cdef int64_t kept_cost
    cdef int* blame
    cdef Bits changed, old_free, old_reach
    cdef int focus  # the cell of the last ruin, or 0
    cdef int deep_searches
    cdef uint64_t position_count

    cdef bint _met(self) noexcept nogil
    cdef int _below(self, int bound) noexcept nogil
    cdef bint _descend(self) noexcept nogil
    cdef bint _step(self, bint pulling, int seed, int radius, int positions, int slack) noexcept nogil
    cdef bint _extend(self, StepSearch search, int seed, int radius, int positions, int slack) noexcept nogil
    cdef void _pair_anew(self, int dropped) noexcept nogil
    cdef int64_t _plain_cost(self, bint blamed) noexcept nogil
    cdef int64_t _blame_of(self, Differences differences) noexcept nogil
    cdef void _remember(self, Line line) noexcept nogil
    cdef void _retry_changed(self, Line line) noexcept nogil
    cdef void _keep_or_go_back(self) noexcept nogil
    cdef void _fade_blame(self) noexcept nogil
    cdef void _escape(self) noexcept nogil
    cdef void _search_deeper(self) noexcept nogil
    cdef void _ruin(self) noexcept nogil
    cdef void _ruin_line(self, Line line, Line kept, int radius) noexcept nogil
    cdef int _trouble_spot(self, bint pulling) noexcept nogil
    cdef int _unreached_cell(self, Line line) noexcept nogil
