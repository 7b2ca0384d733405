cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.native cimport bit
from engine.sokoban.kernels.judge cimport Judge
from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.positions cimport Positions
from engine.sokoban.kernels.state cimport State

# A node's flags. Its `cost` has a bit for each search that has queued it.
cdef enum:
    PULLED = 1
    DEAD = 2


@cython.final
cdef class Meeting:
    cdef readonly Memory memory
    cdef readonly Positions positions
    cdef readonly State state
    cdef uint64_t* sightings  # for each direction, a Bloom filter of the boxes of its nodes
    cdef uint64_t mask
    # Once the two ends have met: a node, a move from it, and the other direction's node that it leads to.
    cdef uint32_t last, bridge
    cdef readonly uint32_t met

    cdef uint32_t admit(self, Judge judge, uint32_t parent, uint32_t move, uint32_t mark, int effort) noexcept nogil
    cdef void _enrol(self, uint32_t number, bint pulling) noexcept nogil

    cdef inline bint sighted(self, uint64_t boxes_hash, bint pulling) noexcept nogil:
        # Whether a search in that direction may have stored these boxes.
        return not filter_bits(boxes_hash) & ~self.sightings[(2 * boxes_hash + pulling) & self.mask]


cdef inline uint64_t filter_bits(uint64_t boxes_hash) noexcept nogil:
    return bit(boxes_hash >> 58) | bit(boxes_hash >> 52 & 63) | bit(boxes_hash >> 46 & 63)
