cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.sokoban.kernels.core.transposition_table cimport TranspositionTable
from engine.sokoban.kernels.exact.quadruples cimport Quadruples
from engine.sokoban.kernels.exact.small_maze cimport SmallMaze


@cython.final
cdef class BreadthFirst:
    cdef SmallMaze maze
    cdef TranspositionTable positions
    cdef bint pulling
    cdef Quadruples alive, learned
    cdef bint prunes, learns
    cdef uint64_t* boxes  # a position's, in as many words as the table keeps
    cdef uint32_t at, end, first_new  # in the table: the rest of this layer, and where the next begins
    cdef uint32_t last, bridge  # once they have met: a node, and its move to the other direction's node
    cdef readonly uint32_t met
    cdef readonly uint64_t work

    cdef bint _over(self) noexcept nogil
    cdef void _expand(self, uint32_t number) noexcept nogil
    cdef uint32_t _store(self, uint64_t boxes, int player, uint32_t parent, uint32_t move) noexcept nogil
    cdef uint64_t _key(self, uint64_t boxes, int player) noexcept nogil
