cimport cython

from engine.sokoban.kernels.deadlock.corrals cimport Corrals
from engine.sokoban.kernels.deadlock.detector cimport DeadlockDetector
from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.maze cimport Maze


@cython.final
cdef class Diagnosis:
    cdef Layout layout
    cdef SearchState state
    cdef Maze maze
    cdef DeadlockDetector detector
    cdef Corrals corrals
    cdef int effort

    cdef bint _unmatched_past(self, int count) noexcept nogil
