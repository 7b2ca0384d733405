cimport cython
from libc.stdint cimport uint8_t, uint64_t

from engine.sokoban.kernels.deadlock.target_reach cimport TargetReach
from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.targets cimport Targets


@cython.final
cdef class Hotspots:
    cdef readonly Memory memory
    cdef Layout layout
    cdef Targets targets
    cdef TargetReach reach
    cdef uint64_t* unhindered  # by floor number: the targets in reach on an empty board
    cdef uint64_t* hinders  # by floor number: the cells whose box a box here cuts off from some target
    cdef uint64_t* hindered_by
    cdef uint8_t* doorway  # by cell: a box here parts its neighbours, at least for a short way round
    cdef int surveyed

    cdef void _targets_from(self, int cell, uint64_t* found) noexcept nogil
    cdef void _survey(self, int index) noexcept nogil
    cdef bint _is_doorway(self, int cell) noexcept nogil
    cdef int conflicts(self, int cell, const uint64_t* boxes) noexcept nogil
