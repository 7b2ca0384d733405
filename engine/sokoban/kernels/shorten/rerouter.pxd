cimport cython
from libc.stdint cimport int64_t, uint64_t

from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.min_cost_matching cimport MinCostMatching
from engine.sokoban.kernels.core.open_list cimport OpenEntry, OpenList
from engine.sokoban.kernels.core.walks cimport Walks
from engine.sokoban.kernels.shorten.detours cimport Detours
from engine.sokoban.kernels.shorten.detours cimport FixedWalks
from engine.sokoban.kernels.shorten.neighbourhood cimport MOST_FREE, Neighbourhood
from engine.sokoban.kernels.shorten.push_list cimport ListedPush, PushList

cdef enum:
    MOST_VISITS = 1 << 15

cdef struct Visit:
    int spots[MOST_FREE]  # of the free boxes
    int player, gap
    int pushes  # of free boxes
    int moves, tolls
    int parent
    int target  # of the free push that led here, or -1 after a run
    int slot  # in the hash table, which therefore needs no clearing; -1 once a cheaper visit has replaced it
    int64_t cost
    uint64_t key


@cython.final
cdef class Visits:
    cdef Visit* visits
    cdef int* table
    cdef int count, room, boxes

    cdef void clear(self, int room, int boxes) noexcept nogil
    cdef bint add(self, Visit* visit) noexcept nogil


cdef enum Guide:
    FEWER_PUSHES  # it looks for nothing else, and counts no move
    PUSH_DISTANCES
    DETOURS

cdef struct Aim:
    Guide guide
    int64_t push_cost, move_cost
    int64_t allowance  # how much dearer the new way may be
    int more_pushes  # at most
    int greed  # in quarters: the weight of a push still to come, in pushes or else in moves
    int most_toll  # in moves. Random tolls on the gaps let it find other ways than the cheapest


@cython.final
cdef class Rerouter:
    cdef PushList push_list
    cdef Neighbourhood neighbourhood
    cdef Maze maze
    cdef Walks walks
    cdef FixedWalks fixed_walks
    cdef Detours detours
    cdef MinCostMatching matching, detour_matching
    cdef OpenList open_list
    cdef Visits met
    cdef Visit* visits
    cdef ListedPush* found
    cdef Aim aim
    cdef bint has_walks, has_detours
    cdef int64_t most_cost, best_cost
    cdef int best, best_moves
    cdef uint64_t random, nodes
    cdef uint64_t overtime  # the work at which even one expansion is cut short

    cdef bint improve(self, int room, uint64_t work) noexcept nogil
    cdef void _set_up(self, int room) noexcept nogil
    cdef int64_t _cost(self, int pushes, int moves) noexcept nogil
    cdef int _bound(self, Visit* visit) noexcept nogil
    cdef void _expand(self, OpenEntry entry) noexcept nogil
    cdef void _place_boxes(self, Visit* visit, int content) noexcept nogil
    cdef bint _push_straight_on(self, OpenEntry entry) noexcept nogil
    cdef void _push_free(self, int number, int box) noexcept nogil
    cdef int64_t _try_push(self, int number, int box, int side, int walk) noexcept nogil
    cdef int _bound_with(self, int box, int spot) noexcept nogil
    cdef void _push_fixed(self, int number, int bound) noexcept nogil
    cdef int _walk_to(self, int cell) noexcept nogil
    cdef void _finish(self, int number) noexcept nogil
    cdef int64_t _offer(self, Visit* visit, int bound) noexcept nogil
    cdef int64_t _estimate(self, Visit* visit, int bound, int ahead) noexcept nogil
    cdef int _detours(self, Visit* visit) noexcept nogil
    cdef bint _adopt(self) noexcept nogil
