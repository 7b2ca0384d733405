cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.local.bitboards cimport Bitboards, Bits

cdef enum:
    CORRAL_POSITIONS = 12  # a corral that so many positions do not open counts as dead
    MEMO_BITS = 16


@cython.final
cdef class Hazards:
    cdef Bitboards board
    cdef Bits live  # for pushing
    cdef Bits fixed  # walls, and the boxes that a freeze test is looking at
    cdef int visits_left
    cdef bint misplaced
    cdef Bits differing, done, corral, fence, sparse
    cdef Bits reaches[CORRAL_POSITIONS + 1]  # by depth
    cdef uint64_t met[CORRAL_POSITIONS]
    cdef int met_count
    cdef int first, last  # the words around the corral
    cdef uint64_t* memo  # a corral's hash, with its lowest bit set if it is dead

    cdef bint freezes(self, Bits free, Bits wanted, int box) noexcept nogil
    cdef bint _is_frozen(self, Bits free, Bits wanted, int box) noexcept nogil
    cdef bint _is_held(self, Bits free, Bits wanted, int one, int other) noexcept nogil
    cdef int unreached(self, Bits free, Bits reach, Bits wanted) noexcept nogil
    cdef int dead_corrals(self, Bits free, Bits reach, int player, Bits wanted) noexcept nogil
    cdef bint _is_dead(self, Bits free, int player, Bits wanted, int seed) noexcept nogil
    cdef uint64_t _near(self, int word) noexcept nogil
    cdef void _seal_band(self) noexcept nogil
    cdef bint _opens(self, Bits wanted, int player, int depth, uint64_t boxes) noexcept nogil
    cdef bint _try_boxes(self, Bits wanted, int depth, uint64_t boxes, bint in_fence) noexcept nogil
    cdef bint _try_push(self, Bits wanted, int depth, uint64_t boxes, int box, int step) noexcept nogil
