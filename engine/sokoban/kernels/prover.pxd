cimport cython
from libc.stdint cimport uint8_t, uint64_t

from engine.sokoban.kernels.corrals cimport Corrals
from engine.sokoban.kernels.freeze cimport Freeze
from engine.sokoban.kernels.layout cimport MOST_BOXES, Layout
from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.patterns cimport Patterns
from engine.sokoban.kernels.state cimport State
from engine.sokoban.kernels.targets cimport Targets
from engine.sokoban.kernels.yard cimport Yard

cdef enum:
    MOST_EFFORT = 4096  # positions in one proof

cdef enum Verdict:
    UNKNOWN = 0
    ALIVE = 1  # the corral can be opened
    DEAD = 2
    HARD = 3  # a proof was tried and ran out of effort

cdef struct Lead:
    int parent
    int push
    int next


@cython.final
cdef class Prover:
    cdef Memory memory
    cdef Layout layout
    cdef Targets targets
    cdef readonly State state
    cdef Yard yard
    cdef Freeze freeze
    cdef Corrals corrals
    cdef readonly Patterns patterns

    cdef uint64_t* verdicts  # a key, with its two low bits replaced by a verdict
    cdef uint64_t verdict_mask
    cdef uint64_t* met_boxes
    cdef uint64_t* met_keys
    cdef int* met_parent
    cdef int* met_at  # a hash table of indexes, checked against `met_keys`
    cdef int met_count
    cdef Lead* leads
    cdef int lead_count
    cdef int first_lead[MOST_BOXES + 1]  # a queue for each number of boxes
    cdef int last_lead[MOST_BOXES + 1]
    cdef uint8_t* kept
    cdef int pending[MOST_BOXES]
    cdef uint64_t* culprits  # after a proof, the boxes of the pattern learned

    cdef bint refutes(self, const uint64_t* boxes, int player, int effort) noexcept nogil
    cdef Verdict _prove(self, const uint64_t* boxes, int player, int effort) noexcept nogil
    cdef Verdict _search(self, int effort) noexcept nogil
    cdef Verdict _follow(self, Lead* lead) noexcept nogil
    cdef Verdict _settle(self, int player) noexcept nogil
    cdef bint _drop_bystanders(self) noexcept nogil
    cdef void _open(self, int parent) noexcept nogil
    cdef Verdict _recall(self, uint64_t key) noexcept nogil
    cdef void _record(self, uint64_t key, Verdict verdict) noexcept nogil
