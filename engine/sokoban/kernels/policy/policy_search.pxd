cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from engine.sokoban.kernels.core.open_list cimport OpenList
from engine.sokoban.kernels.core.transposition_table cimport TranspositionTable
from engine.sokoban.kernels.deadlock.detector cimport DeadlockDetector
from engine.sokoban.kernels.fess.bidirectional_table cimport BidirectionalTable
from engine.sokoban.kernels.policy.policy cimport Policy, RatedMove

# Regrets and logits are in sixteenths of a nat.
cdef struct PolicySettings:
    int memory_percent  # of a position's regret, what its children inherit
    int discrepancy  # the regret that any move but the first choice adds
    int noise  # each move's logit is off by less than this
    int loyalty  # added to the logit of each move on the line that it starts from
    int haste  # how strongly the newest groups are favoured; with 0, all take turns
    int out_of_plan  # the packing steps that such a box costs
    int region_steps  # likewise for a region, in a group's label. With 0, regions only break ties
    int region, held, misplaced, distance  # what each adds to the cost of a position, as the other end's aim

# An open entry's rank, from the top down: the regret (20 bits), a count that puts the newest first (32),
# and for RESUME, the part of the regret that is not the node's own (12).
cdef enum:
    REGRET_SHIFT = 44
    AGE_SHIFT = 12
    MOST_REGRET = 0xFFFFF
    MOST_EXTRA = 0xFFF
    LOYALTY_SLOTS = 1 << 14


@cython.final
cdef class PolicySearch:
    cdef BidirectionalTable table
    cdef TranspositionTable positions
    cdef OpenList open_list
    cdef Policy policy
    cdef DeadlockDetector detector
    cdef PolicySettings settings
    cdef uint32_t mark, age
    cdef uint64_t random, seed
    cdef int heap, turns_left, regret  # of the node in hand
    cdef uint8_t* on_line  # by a hash of the move
    cdef uint64_t best_score, least_cost
    cdef readonly uint32_t best
    cdef readonly uint32_t most_open  # the one of least cost

    cdef void _queue(self, int regret, int extra, uint32_t number, uint32_t detail) noexcept nogil
    cdef void _next_group(self) noexcept nogil
    cdef uint32_t _next_node(self) noexcept nogil
    cdef uint32_t _admit(self, uint32_t parent, uint32_t move) noexcept nogil
    cdef uint32_t _expand(self, uint32_t number) noexcept nogil
    cdef void _resume(self, uint32_t number, int regret) noexcept nogil
    cdef void _file(self, uint32_t number) noexcept nogil
    cdef uint64_t _cost(self) noexcept nogil
    cdef int _rate(self, int least, int most) noexcept nogil
    cdef RatedMove* _first_choice(self) noexcept nogil
