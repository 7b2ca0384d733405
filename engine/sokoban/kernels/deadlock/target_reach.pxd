cimport cython
from libc.stdint cimport uint8_t, uint64_t

from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.routes cimport Routes
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.core.maze cimport Maze


@cython.final
cdef class TargetReach:
    cdef Memory memory
    cdef Layout layout
    cdef Targets targets
    cdef Maze maze
    cdef Routes routes
    cdef int words  # of a set of targets
    cdef int* stop_at  # by cell and side
    cdef int* links  # pairs of stops
    cdef uint64_t* flow  # by stop
    cdef size_t entry_words, entry_count
    cdef uint64_t* cache
    cdef uint64_t* table  # the current entry's targets, by floor number and side
    cdef uint8_t* dead  # the current entry's dead cells

    cdef void fix(self, const int* cells, int count) noexcept nogil
    cdef void _compute(self) noexcept nogil
    cdef int _link_stops(self) noexcept nogil
    cdef void _spread(self, int link_count) noexcept nogil

    cdef inline const uint64_t* reachable(self, int cell, int side) noexcept nogil:
        return self.table + (4 * self.layout.index[cell] + side) * self.words
