cimport cython
from libc.stdint cimport uint16_t, uint64_t

from engine.sokoban.kernels.core.open_list cimport OpenList
from engine.sokoban.kernels.local.bitboards cimport Bitboards, Bits
from engine.sokoban.kernels.local.differences cimport Difference
from engine.sokoban.kernels.local.distances cimport PushDistances
from engine.sokoban.kernels.local.hazards cimport Hazards
from engine.sokoban.kernels.local.line cimport Line
from engine.sokoban.kernels.local.line_pair cimport Weights

cdef struct Pair:
    int box, target

cdef struct Misplaced:
    Pair* pairs
    int count
    int distance  # less what it was at first


@cython.final
cdef class Pairing:
    cdef PushDistances distances

    cdef void move(self, Misplaced* misplaced, int box, int target) noexcept nogil
    cdef int _shift(self, Misplaced* misplaced, int box, int target) noexcept nogil
    cdef void _swap_targets(self, Misplaced* misplaced, int moved) noexcept nogil


cdef enum:
    MOST_PAIRS = 40  # in one position
    MOST_NODES = 1 << 15

# What else orders the moves of a search.
cdef struct Ordering:
    int misplaced_percent, region_percent  # of those weights
    int depth
    int repeat  # times the square root of how often the same move has been made
    int far  # for each cell between this box and the last one moved
    int noise

cdef struct StepNode:
    uint64_t hash
    Misplaced misplaced
    int parent, move
    int regions, blame  # each less the root's
    int depth, unreached


@cython.final
cdef class StepSearch:
    cdef Bitboards board
    cdef Hazards hazards
    cdef Weights weights
    cdef Ordering ordering
    cdef int* blame  # by cell: an extra cost of a difference there
    cdef uint64_t random
    cdef Line line, other
    cdef PushDistances distances
    cdef Pairing pairing
    cdef int seed, radius, most_pairs
    cdef uint64_t salt  # makes the keys of earlier searches void
    cdef Bits free, reach, movable, gained
    cdef StepNode* nodes
    cdef int node_count
    cdef Pair* pair_pool
    cdef OpenList open_list
    cdef uint64_t* seen  # a position that is forgotten is only searched again
    cdef uint64_t seen_mask
    cdef uint16_t* repeats  # by cell and direction
    cdef int best

    cdef void begin(self, Difference* pairs, int count, int seed, int radius, int slack) noexcept nogil
    cdef bint run(self, int positions) noexcept nogil
    cdef void _set_up(self, int positions) noexcept nogil
    cdef void _search(self, int positions) noexcept nogil
    cdef Pair* _pool_end(self) noexcept nogil
    cdef int _cost(self, StepNode* node) noexcept nogil
    cdef int _dead_corrals(self, StepNode* node) noexcept nogil
    cdef void _mark_movable(self, StepNode* node) noexcept nogil
    cdef void _expand(self, StepNode* node) noexcept nogil
    cdef void _queue_moves(self, StepNode* node, int box) noexcept nogil
    cdef bint _is_legal(self, int box, int target) noexcept nogil
    cdef int _arcs_after(self, int box, int target) noexcept nogil
    cdef int _priority(self, StepNode* node, StepNode* child, int tenths) noexcept nogil
    cdef StepNode* _next_node(self) noexcept nogil
    cdef bint _is_new(self, uint64_t boxes, int player) noexcept nogil
    cdef void _toggle(self, StepNode* node) noexcept nogil
    cdef void _follow(self, StepNode* parent, StepNode* child, int move) noexcept nogil
    cdef int _blame_for_box(self, int cell) noexcept nogil
