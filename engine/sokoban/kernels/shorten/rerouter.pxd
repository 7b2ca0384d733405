cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.core.open_list cimport OpenList
from engine.sokoban.kernels.shorten.neighbourhood cimport MOST_FREE, Neighbourhood
from engine.sokoban.kernels.core.min_cost_matching cimport MinCostMatching
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.walks cimport Walks
from engine.sokoban.kernels.shorten.push_list cimport ListedPush, PushList
from engine.sokoban.kernels.core.maze cimport Maze

cdef enum:
    MOST_VISITS = 1 << 17

cdef struct Visit:
    int spots[MOST_FREE]  # of the free boxes
    int player
    int time  # how many fixed pushes are made
    int pushes  # of free boxes
    int moves
    int parent
    int target  # of the free push that led here, or -1 after fixed ones
    int slot  # in the hash table, which therefore needs no clearing
    uint64_t key


@cython.final
cdef class Rerouter:
    cdef Memory memory
    cdef PushList push_list
    cdef Neighbourhood neighbourhood
    cdef Maze maze
    cdef Walks walks
    cdef MinCostMatching matching
    cdef OpenList open_list
    cdef Visit* visits
    cdef int* table
    cdef int count, room
    cdef ListedPush* found
    cdef bint for_walks
    cdef int greed  # the weight of the lower bound, in quarters
    cdef uint64_t nodes
    cdef uint64_t overtime  # the work at which even one expansion is cut short

    cdef bint improve(self, int room, uint64_t work) noexcept nogil
    cdef int _bound(self, const Visit* visit) noexcept nogil
    cdef bint _expand(self, int number) noexcept nogil
    cdef bint _is_better_end(self, const Visit* visit) noexcept nogil
    cdef int _moves_to_end(self, const Visit* visit) noexcept nogil
    cdef void _push_free(self, int number, int box) noexcept nogil
    cdef void _push_fixed(self, int number, int bound) noexcept nogil
    cdef void _offer(self, Visit* visit, int bound) noexcept nogil
    cdef bint _adopt(self, int number) noexcept nogil
