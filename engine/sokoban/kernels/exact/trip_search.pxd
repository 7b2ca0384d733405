cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.sokoban.kernels.core.routes cimport Routes
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.transposition_table cimport TranspositionTable
from engine.sokoban.kernels.deadlock.freeze cimport Freeze


@cython.final
cdef class TripSearch:
    cdef TranspositionTable positions
    cdef SearchState state
    cdef Routes routes
    cdef Freeze freeze
    cdef bint pulling
    cdef const uint64_t* targets
    cdef int* sides  # by box of the position being expanded, those that the player can reach
    cdef uint32_t at, end, first_new  # in the table: the rest of this layer, and where the next begins
    cdef int box, stop  # where the expansion of `at` goes on; both are 0 between positions
    cdef uint32_t last, bridge  # once they have met: a node, and its move to the other direction's node
    cdef readonly uint32_t met

    cdef bint _over(self) noexcept nogil
    cdef void _load(self, uint32_t number) noexcept nogil
    cdef bint _expand(self, uint32_t number, uint64_t until) noexcept nogil
    cdef void _arrive(self, uint32_t parent, int source, int target, int side) noexcept nogil
    cdef bint _freezes(self, int box) noexcept nogil
    cdef uint32_t _store(self, uint32_t parent, uint32_t move) noexcept nogil
