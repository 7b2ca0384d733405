cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t

from engine.sokoban.kernels.core.layout cimport MOST_BOXES, Layout
from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.min_cost_matching cimport MinCostMatching
from engine.sokoban.kernels.core.routes cimport Routes, Stop
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.core.transposition_table cimport StoredPosition
from engine.sokoban.kernels.deadlock.corrals cimport Corrals
from engine.sokoban.kernels.deadlock.detector cimport DeadlockDetector
from engine.sokoban.kernels.fess.bidirectional_table cimport BidirectionalTable
from engine.sokoban.kernels.fess.hotspots cimport Hotspots
from engine.sokoban.kernels.fess.packing_order cimport PackingOrder

cdef enum:
    IMMOBILE = 255  # the remoteness of a box that cannot move; any other's is less
    REMOTENESSES = IMMOBILE + 1


@cython.final
cdef class BoxChoice:
    cdef DeadlockDetector detector
    cdef Maze maze
    cdef Routes routes
    cdef Corrals corrals
    cdef int most_boxes  # or 0 for all
    cdef uint64_t seed
    cdef int sides[MOST_BOXES]  # by box: where the player may start to move it
    cdef int reach[MOST_BOXES]  # by box: the sides that the player can get to
    cdef uint8_t fences[MOST_BOXES]  # by box: whether it borders a corral

    cdef void choose(self) noexcept nogil
    cdef void keep_near(self, int focus, const uint64_t* loose) noexcept nogil
    cdef int _remoteness(self, int index, int focus, const uint64_t* loose) noexcept nogil


cdef struct Features:
    int out_of_plan
    int packed
    int regions
    int doorways
    int hotspots
    int distance

# Each advisor picks the best move of one kind.
cdef enum:
    PACKING_ADVISOR = 0
    CONNECTIVITY_ADVISOR = 1  # fewer regions
    DOORWAY_ADVISOR = 2
    HOTSPOT_ADVISOR = 3
    OUT_OF_PLAN_ADVISOR = 4
    EXPLORER_ADVISOR = 5  # moves a box that borders a corral
    OPENER_ADVISOR = 6  # moves a box near the worst hotspot
    DISTANCE_ADVISOR = 7
    WIDTH_1_ADVISOR = 8  # these two judge by novelty
    WIDTH_2_ADVISOR = 9
    ADVISOR_COUNT = 10

# A score's fields, from the top down. Lower is better. With `nearer_first`, the last two change places.
cdef enum:
    OUT_OF_PLAN_BITS = 6
    UNPACKED_BITS = 10
    REGIONS_BITS = 6
    DOORWAYS_BITS = 5
    HOTSPOTS_BITS = 9
    DISTANCE_BITS = 12

    DOORWAYS_SHIFT = HOTSPOTS_BITS + DISTANCE_BITS
    REGIONS_SHIFT = DOORWAYS_SHIFT + DOORWAYS_BITS
    PACKED_SHIFT = REGIONS_SHIFT + REGIONS_BITS
    SCORE_BITS = PACKED_SHIFT + UNPACKED_BITS + OUT_OF_PLAN_BITS

cdef inline int field_of(uint64_t score, int shift, int bits) noexcept nogil:
    return score >> shift & ((1 << bits) - 1)

cdef struct Candidate:
    uint64_t score  # lower is better
    uint32_t move
    uint32_t advisors  # a bit for each advisor who would consider it


@cython.final
cdef class FeatureEvaluator:
    cdef Memory memory
    cdef Layout layout
    cdef SearchState state
    cdef Maze maze
    cdef Targets targets
    cdef DeadlockDetector detector
    cdef PackingOrder order
    cdef Hotspots hotspots
    cdef BoxChoice choice
    cdef Routes routes
    cdef MinCostMatching matching
    cdef bint assigning, nearer_first
    cdef int plan_weight
    cdef uint16_t* nearest  # by cell: the pushes to the nearest target, with noise

    cdef Features now
    cdef int worst_hotspot
    cdef Candidate* candidates
    cdef int candidate_count
    cdef uint32_t visit
    cdef uint32_t* visited  # by cell: when the next two were worked out
    cdef int* hotspots_at
    cdef int* distance_at

    cdef bint load(self, StoredPosition* node) noexcept nogil
    cdef void look_across(self, BidirectionalTable table, uint32_t number, int effort) noexcept nogil
    cdef void _evaluate(self, int focus) noexcept nogil
    cdef void _measure(self) noexcept nogil
    cdef void _match(self) noexcept nogil
    cdef void _weigh_cell(self, int cell) noexcept nogil
    cdef void _list_moves(self, int index) noexcept nogil
    cdef uint32_t _advisors(self, const Features* after, int index) noexcept nogil
    cdef uint64_t score(self, const Features* features) noexcept nogil
