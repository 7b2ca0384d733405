cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.state cimport SearchState

cdef enum:
    LIST_ROOM = 512

cdef struct PatternList:
    uint64_t* digests
    uint64_t* patterns  # each is a set of boxes, then the set of cells that the player may be on
    int filed


@cython.final
cdef class Patterns:
    cdef Memory memory
    cdef Layout layout
    cdef PatternList* lists  # by cell
    cdef readonly int count

    cdef void learn(self, SearchState state) noexcept nogil
    cdef const uint64_t* match(self, SearchState state, int player) noexcept nogil
    cdef uint64_t _digest(self, const uint64_t* boxes) noexcept nogil
