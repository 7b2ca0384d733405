cimport cython
from libc.stdint cimport uint8_t, uint64_t

from engine.sokoban.kernels.deadlock.target_reach cimport TargetReach
from engine.sokoban.kernels.deadlock.freeze cimport Freeze
from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.bipartite_matching cimport BipartiteMatching
from engine.sokoban.kernels.deadlock.corral_search cimport CorralSearch
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.core.maze cimport Maze


@cython.final
cdef class DeadlockDetector:
    cdef Memory memory
    cdef Layout layout
    cdef readonly SearchState state
    cdef Maze maze
    cdef readonly Targets targets
    cdef Freeze freeze
    cdef TargetReach reach
    cdef BipartiteMatching bipartite
    cdef readonly CorralSearch corral_search  # None when pulling
    cdef const uint8_t* dead  # after `survey`: the cells that are dead, given the frozen boxes
    cdef uint8_t* marked
    cdef int* members
    cdef uint64_t* corral_boxes

    cdef uint64_t work(self) noexcept nogil
    cdef bint frozen_or_known(self, int moved, int player) noexcept nogil
    cdef bint survey(self) noexcept nogil
    cdef bint unmatched(self) noexcept nogil
    cdef bint corral_lost(self, int moved, int effort) noexcept nogil
    cdef bint any_corral_lost(self, int effort) noexcept nogil
    cdef bint _region_lost(self, int seed, int effort) noexcept nogil
    cdef int _gather(self, int seed, bint beyond) noexcept nogil
