cimport cython
from libc.stdint cimport uint64_t, uint8_t

from engine.sokoban.kernels.core.layout cimport MOST_BOXES, Layout
from engine.sokoban.kernels.core.maze cimport Maze
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.deadlock.corrals cimport Corrals
from engine.sokoban.kernels.deadlock.freeze cimport Freeze

cdef enum:
    LIST_ROOM = 512

cdef struct PatternList:
    uint64_t* digests
    uint64_t* patterns  # each is a set of boxes, then the set of cells that the player may be on
    int filed


@cython.final
cdef class Patterns:
    cdef Memory memory
    cdef Layout layout
    cdef PatternList* lists  # by cell
    cdef readonly int count

    cdef void learn(self, SearchState state) noexcept nogil
    cdef const uint64_t* match(self, SearchState state, int player) noexcept nogil
    cdef uint64_t _digest(self, const uint64_t* boxes) noexcept nogil


cdef enum:
    MOST_EFFORT = 4096  # positions in one proof

cdef enum Proof:
    UNKNOWN = 0
    ALIVE = 1  # the corral can be opened
    DEAD = 2
    HARD = 3  # a proof was tried and ran out of effort

cdef struct QueuedPush:
    int parent
    int push
    int next


@cython.final
cdef class CorralSearch:
    cdef Memory memory
    cdef Layout layout
    cdef Targets targets
    cdef readonly SearchState state
    cdef Maze maze
    cdef Freeze freeze
    cdef Corrals corrals
    cdef readonly Patterns patterns

    cdef uint64_t* proofs  # a key, with its two low bits replaced by a Proof
    cdef uint64_t proof_mask
    cdef uint64_t* met_boxes
    cdef uint64_t* met_keys
    cdef int* met_parent
    cdef int* met_at  # a hash table of indexes, checked against `met_keys`
    cdef int met_count
    cdef QueuedPush* queue
    cdef int queued_count
    cdef int first_queued[MOST_BOXES + 1]  # a queue for each number of boxes
    cdef int last_queued[MOST_BOXES + 1]
    cdef uint8_t* kept
    cdef int pending[MOST_BOXES]
    cdef uint64_t* pattern_boxes  # after a proof, the boxes of the pattern learned

    cdef bint refutes(self, const uint64_t* boxes, int player, int effort) noexcept nogil
    cdef Proof _prove(self, const uint64_t* boxes, int player, int effort) noexcept nogil
    cdef Proof _search(self, int effort) noexcept nogil
    cdef Proof _follow(self, QueuedPush* queued) noexcept nogil
    cdef Proof _settle(self, int player) noexcept nogil
    cdef bint _drop_bystanders(self) noexcept nogil
    cdef void _open(self, int parent) noexcept nogil
    cdef Proof _recall(self, uint64_t key) noexcept nogil
    cdef void _record(self, uint64_t key, Proof proof) noexcept nogil
