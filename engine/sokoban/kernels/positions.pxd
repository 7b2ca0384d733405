cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from engine.sokoban.kernels.layout cimport Layout
from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.state cimport State

cdef enum:
    SHARDS = 256
    CHUNK_BITS = 12

# A stored position. Its boxes follow it in memory; see `boxes_of`.
cdef struct Node:
    uint32_t parent  # 0 for a root
    uint32_t move  # from the parent
    uint32_t cost  # for the search's own use
    uint16_t player
    uint16_t flags  # for the search's own use

cdef struct Shard:
    uint64_t* slots  # the low half of a key, then a node's number
    uint32_t mask
    uint32_t count


@cython.final
cdef class Positions:
    cdef Memory memory
    cdef Layout layout
    cdef size_t stride
    cdef char** chunks
    cdef uint32_t chunk_room
    cdef Shard shards[SHARDS]
    cdef readonly uint32_t count  # nodes are numbered from 1
    cdef bint added  # whether the last `store` made a node

    cdef uint32_t find(self, State state) noexcept nogil
    cdef uint32_t store(self, State state, uint32_t parent, uint32_t move) noexcept nogil
    cdef uint64_t* _slot(self, State state) noexcept nogil
    cdef bint _grow_shard(self, Shard* shard) noexcept nogil
    cdef bint _add_chunk(self) noexcept nogil

    cdef inline Node* node(self, uint32_t number) noexcept nogil:
        return <Node*>(self.chunks[number >> CHUNK_BITS] + (number & ((1 << CHUNK_BITS) - 1)) * self.stride)


cdef inline uint64_t* boxes_of(Node* node) noexcept nogil:
    return <uint64_t*>(node + 1)
