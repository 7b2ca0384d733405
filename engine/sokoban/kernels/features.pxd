cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from engine.sokoban.kernels.corrals cimport Corrals
from engine.sokoban.kernels.hotspots cimport Hotspots
from engine.sokoban.kernels.judge cimport Judge
from engine.sokoban.kernels.layout cimport MOST_BOXES, Layout
from engine.sokoban.kernels.matcher cimport Matcher
from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.plan cimport Plan
from engine.sokoban.kernels.routes cimport Routes, Stop
from engine.sokoban.kernels.state cimport State
from engine.sokoban.kernels.targets cimport Targets
from engine.sokoban.kernels.yard cimport Yard

cdef struct Features:
    int strays
    int packed
    int regions
    int doorways
    int heat
    int distance

cdef enum:
    PACKER = 0
    JOINER = 1
    DOORMAN = 2
    COOLER = 3
    SHEPHERD = 4
    EXPLORER = 5
    OPENER = 6
    CLOSER = 7
    PIONEER = 8  # these two judge by novelty
    SCOUT = 9
    ADVISOR_COUNT = 10

# A score holds strays, boxes not packed, regions and doorways, then heat and distance, from the top down.
cdef enum:
    SCORE_BITS = 48
    PACKED_SHIFT = 32
    REGIONS_SHIFT = 26
    DOORWAYS_SHIFT = 21

cdef struct Option:
    uint64_t score  # lower is better
    uint32_t move
    uint32_t backers  # a bit for each advisor who would consider it


@cython.final
cdef class Appraiser:
    cdef Memory memory
    cdef Layout layout
    cdef State state
    cdef Yard yard
    cdef Targets targets
    cdef Judge judge
    cdef Plan plan
    cdef Hotspots hotspots
    cdef Corrals corrals
    cdef Routes routes
    cdef Matcher matcher
    cdef bint matching, nearer_first, may_unpack

    cdef Features now
    cdef int sides[MOST_BOXES]  # by box: where the player may start to move it
    cdef int reach[MOST_BOXES]  # by box: the sides that the player can get to
    cdef uint8_t fences[MOST_BOXES]  # by box: whether it borders a corral
    cdef int hottest
    cdef Option* options
    cdef int option_count
    cdef uint32_t visit
    cdef uint32_t* visited  # by cell: when the next two were worked out
    cdef int* heat_at
    cdef int* distance_at

    cdef void appraise(self) noexcept nogil
    cdef void _choose_boxes(self) noexcept nogil
    cdef void _measure(self) noexcept nogil
    cdef void _match(self) noexcept nogil
    cdef void _weigh_cell(self, int cell) noexcept nogil
    cdef void _list_moves(self, int index) noexcept nogil
    cdef uint32_t _backers(self, const Features* after, int index) noexcept nogil
    cdef uint64_t score(self, const Features* features) noexcept nogil
