cimport cython
from libc.stdint cimport uint8_t, uint32_t

from engine.sokoban.kernels.core.layout cimport MOST_BOXES, Layout
from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.routes cimport Routes, Stop
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.core.transposition_table cimport StoredPosition
from engine.sokoban.kernels.deadlock.detector cimport DeadlockDetector
from engine.sokoban.kernels.fess.features cimport BoxChoice
from engine.sokoban.kernels.fess.packing_order cimport PackingOrder
from engine.sokoban.kernels.policy.network cimport Layer, Network
from engine.sokoban.kernels.policy.outlook cimport Outlook

cdef struct RatedBox:
    Layer hidden
    int index  # in the maze
    int logit

cdef struct RatedMove:
    uint32_t move
    int logit

# The way to a stop.
cdef struct Trip:
    uint8_t first  # the direction of its first step
    uint8_t turns
    uint8_t follows_up  # bit 0: it starts from a side that was out of reach; bit n: it uses a cell left n moves ago

# What a move adds to the steps packed and to the regions, and takes off the distance.
cdef struct Outcome:
    int packed, regions, gain


@cython.final
cdef class Policy:
    cdef Memory memory
    cdef Layout layout
    cdef Maze maze
    cdef SearchState state
    cdef Targets targets
    cdef DeadlockDetector detector
    cdef PackingOrder order
    cdef BoxChoice choice
    cdef Routes routes
    cdef Outlook outlook
    cdef Network network
    cdef uint8_t* is_origin  # by cell: whether a box begins there, in this direction
    cdef uint8_t* options  # by cell and side: how many targets a box there can get to
    cdef int nearer[MOST_BOXES + 2]  # by distance from a target: the loose boxes that are nearer
    cdef RatedBox boxes[MOST_BOXES]
    cdef int box_count
    cdef RatedMove* moves
    cdef int move_count
    cdef Trip* trips  # by stop of the box in hand
    cdef Outcome* outcomes  # likewise
    cdef Outcome best  # of those, field by field

    cdef int unpacked(self) noexcept nogil
    cdef void rate_boxes(self, StoredPosition* node) noexcept nogil
    cdef void rate_moves(self, RatedBox* rated) noexcept nogil
    cdef void _count_nearer(self) noexcept nogil
    cdef void _describe_position(self, int* rows, int movable) noexcept nogil
    cdef void _describe_box(self, int* rows, int index) noexcept nogil
    cdef void _foresee(self, int box) noexcept nogil
    cdef void _describe_surroundings(self, int* rows, const Stop* stop) noexcept nogil
    cdef void _describe_move(self, int* rows, int box, int at) noexcept nogil
    cdef int _onward(self, const Stop* stop) noexcept nogil
