cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.core.layout cimport GOAL_WORDS, MOST_BOXES


@cython.final
cdef class BipartiteMatching:
    cdef int words
    cdef int count
    cdef uint64_t options[MOST_BOXES * GOAL_WORDS]  # `words` for each box
    cdef int slot_of[MOST_BOXES]  # by box, or -1
    cdef int box_of[MOST_BOXES]  # by taken slot
    cdef uint64_t taken[GOAL_WORDS]
    cdef uint64_t tried[GOAL_WORDS]  # after a failure: the slots that the boxes left over compete for

    cdef uint64_t* add_box(self) noexcept nogil
    cdef int left_over(self, int enough) noexcept nogil
    cdef bint _place(self, int box) noexcept nogil
