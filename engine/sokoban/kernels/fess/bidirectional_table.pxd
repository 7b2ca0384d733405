cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.native cimport bit, prefetch
from engine.sokoban.kernels.core.layout cimport source_of, target_of
from engine.sokoban.kernels.deadlock.detector cimport DeadlockDetector
from engine.sokoban.kernels.exact.quadruples cimport Quadruples
from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.transposition_table cimport StoredPosition, TranspositionTable, boxes_of
from engine.sokoban.kernels.core.work cimport LOAD_WORK
from engine.sokoban.kernels.core.state cimport SearchState

# A node's flags.
cdef enum:
    PULLED = 1
    DEAD = 2


@cython.final
cdef class BidirectionalTable:
    cdef readonly Memory memory
    cdef readonly TranspositionTable positions
    cdef readonly SearchState state
    cdef uint64_t* bloom  # for each direction, a Bloom filter of the boxes of its nodes
    cdef uint64_t mask
    cdef Quadruples pushed_sets, pulled_sets
    cdef bint knows_sets
    # Once the two ends have met: a node, a move from it, and the other direction's node that it leads to.
    cdef uint32_t last, bridge
    cdef readonly uint32_t met

    cdef uint32_t admit(self, DeadlockDetector detector, uint32_t parent, uint32_t move, uint32_t mark, int effort) noexcept nogil
    cdef void unmark(self, uint32_t mark) noexcept nogil
    cdef bint has_pushed_to(self, SearchState state) noexcept nogil
    cdef bint lacks_a_set(self, Maze maze, bint pulling, int moved, int player) noexcept nogil
    cdef void _file(self, uint32_t number, bint pulling) noexcept nogil

    cdef inline bint over(self) noexcept nogil:
        return self.met != 0 or self.memory.exhausted

    cdef inline uint64_t hash_after(self, uint64_t boxes_hash, uint32_t move) noexcept nogil:
        return boxes_hash ^ self.state.layout.box_key[source_of(move)] ^ self.state.layout.box_key[target_of(move)]

    cdef inline bint may_have(self, uint64_t boxes_hash, bint pulling) noexcept nogil:
        return not filter_bits(boxes_hash) & ~self.bloom[(2 * boxes_hash + pulling) & self.mask]

    cdef inline void expect(self, uint64_t boxes_hash, uint32_t move) noexcept nogil:
        # Begin to fetch what `meets` will read.
        prefetch(self.bloom + (2 * self.hash_after(boxes_hash, move) & self.mask))

    cdef inline bint meets(self, DeadlockDetector detector, uint32_t number, uint64_t boxes_hash, uint32_t move, int effort) noexcept nogil:
        # Most moves are never made, so make at once any that seems to reach the other direction.
        if not self.may_have(self.hash_after(boxes_hash, move), not detector.targets.pulling):
            return False
        self.admit(detector, number, move, 0, effort)
        return self.over()


cdef inline bint load_living(DeadlockDetector detector, StoredPosition* node) noexcept nogil:
    # Into the detector's state, surveyed and flooded. False if it is dead after all, by a pattern learned since.
    detector.state.load(boxes_of(node))
    detector.maze.work += LOAD_WORK
    if node.flags & DEAD or detector.frozen_or_known(-1, node.player) or detector.survey():
        node.flags |= DEAD
        return False
    detector.state.stand(node.player)
    return True


cdef inline uint64_t filter_bits(uint64_t boxes_hash) noexcept nogil:
    # Three bits of one word, chosen by the top three six-bit fields of the hash.
    return bit(boxes_hash >> 58) | bit(boxes_hash >> 52 & 63) | bit(boxes_hash >> 46 & 63)
