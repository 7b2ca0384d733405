cimport cython
from libc.stdint cimport uint32_t

from engine.sokoban.kernels.core.layout cimport MOST_BOXES
from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.min_cost_matching cimport MinCostMatching
from engine.sokoban.kernels.core.targets cimport Targets


@cython.final
cdef class Assignment:
    cdef Memory memory
    cdef Maze maze
    cdef Targets targets
    cdef MinCostMatching matching
    cdef int pushes, stranded  # of the boxes that have a target; the boxes that have none
    # A box keeps its number in the matching while it stays on its cell.
    cdef int* number_at
    cdef int cell_of[MOST_BOXES]
    cdef int* cost_at  # by cell and side
    cdef uint32_t* costed  # likewise: the stamp of the position for which that holds
    cdef uint32_t stamp

    cdef void update(self, int player) noexcept nogil
    cdef int cost(self, int cell, int side) noexcept nogil

    cdef inline int pushes_left(self, int number) noexcept nogil:
        cdef int goal = self.matching.goal_of[number]
        return self.matching.rows[number][goal] if goal >= 0 else 0
