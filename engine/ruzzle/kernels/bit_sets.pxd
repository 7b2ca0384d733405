# Sets of cells, letters or ranks, with one bit for each member.

from libc.stdint cimport uint32_t, uint64_t

from engine.native cimport bit, popcount

ctypedef fused bit_set:
    uint32_t
    uint64_t


cdef inline bit_set without_lowest(bit_set members) noexcept nogil:
    return members & (members - 1)


cdef inline uint32_t only_lowest(uint32_t members) noexcept nogil:
    return members & -members


cdef inline int count_below(uint64_t members, int member) noexcept nogil:
    # This is the member's index in an array that has one item for each member.
    return popcount(members & (bit(member) - 1))
