cimport cython
from libc.stdint cimport uint16_t, uint64_t, uint8_t

from engine.sokoban.kernels.core.open_list cimport OpenList
from engine.sokoban.kernels.local.bitboards cimport Bitboards
from engine.sokoban.kernels.local.differences cimport Differences
from engine.sokoban.kernels.local.distances cimport PushDistances
from engine.sokoban.kernels.local.line cimport Line
from engine.sokoban.kernels.local.line_pair cimport Weights
from engine.sokoban.kernels.local.phases cimport Phase, Phases, Place
from engine.sokoban.kernels.local.window cimport Window

cdef enum:
    FARTHEST = 20  # in pushes; the most that one difference counts
    RINGS = 6

cdef struct CellCost:
    uint64_t within[RINGS]  # the cells that are no farther than each radius
    int cost[RINGS + 1]  # twice over, by how many of those hold no partner


@cython.final
cdef class WindowCost:
    cdef Window window
    cdef PushDistances pushes
    cdef Weights* weights
    cdef int* blame
    cdef int radius[RINGS + 1]
    cdef CellCost cells[2][64]  # for a box, and for a target
    cdef uint8_t way_out[64]  # to a target outside that a box inside is paired with
    cdef uint8_t way_in[64]

    cdef void prepare(self, Differences differences) noexcept nogil
    cdef int of(self, uint64_t boxes, uint64_t targets) noexcept nogil
    cdef int _total(self, int side, uint64_t own, uint64_t others) noexcept nogil
    cdef void _measure_to(self, int target) noexcept nogil
    cdef void _price(self, CellCost* cell, int way_outside, int blame) noexcept nogil
    cdef void _note_crossing(self, int box, int target) noexcept nogil


cdef enum:
    MOST_WINDOW_NODES = 1 << 16
    CARRIED = 256  # in place of a move, which is a box's cell above a direction (2 bits)

cdef struct WindowNode:
    uint64_t boxes
    Place reach
    int parent
    uint16_t move, phase
    int depth


@cython.final
cdef class WindowSearch:
    cdef Bitboards board
    cdef Window window
    cdef Phases phases
    cdef WindowCost cost
    cdef Line line
    cdef uint64_t random
    cdef uint64_t goals
    cdef Phase* phase
    cdef uint64_t wanted, spare  # where this phase should leave boxes, and where later ones will arrive
    cdef WindowNode* nodes
    cdef int count, first  # of the nodes; the first of this phase
    cdef int* slots
    cdef uint64_t slot_mask
    cdef OpenList open_list
    cdef uint16_t repeats[CARRIED]
    cdef int* rewritten
    cdef int balance[64]  # by cell: the boxes that later moves take away, less those that they bring

    cdef void run(self, uint64_t target, int positions) noexcept nogil
    cdef int regions(self, WindowNode* node) noexcept nogil
    cdef uint64_t ring_reached(self, WindowNode* node) noexcept nogil
    cdef bint rewrite(self, int end) noexcept nogil
    cdef bint _continues(self, WindowNode* node) noexcept nogil
    cdef void _aim(self, uint64_t target) noexcept nogil
    cdef void _count_ending(self, Phase* phase, int sign) noexcept nogil
    cdef void _carry_over(self) noexcept nogil
    cdef int _follow_line(self, int own) noexcept nogil
    cdef void _search(self, int until) noexcept nogil
    cdef int _visit(self, int parent, int move) noexcept nogil
    cdef bint _same(self, WindowNode* one, WindowNode* other) noexcept nogil
    cdef Place _pulled_to(self, uint64_t target, int direction) noexcept nogil
    cdef Place _flood(self, uint64_t boxes, Place start) noexcept nogil
    cdef void _expand(self, int number) noexcept nogil
    cdef int _legal_moves(self, WindowNode* node, int box, uint64_t* toward) noexcept nogil
    cdef void _queue(self, int parent, int move, uint64_t boxes) noexcept nogil
