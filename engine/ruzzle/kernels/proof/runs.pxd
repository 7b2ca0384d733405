cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t, uint8_t

from engine.ruzzle.kernels.proof.terms cimport MOST_VALUE, TermLayout
from engine.ruzzle.kernels.proof.tree cimport Branch
from engine.ruzzle.kernels.proof.arena cimport TreeAllocator

cdef extern from "run_bound.h" nogil:
    enum: VECTOR_CEILING
    bint has_vector_bound()
    int vector_bound(const uint64_t* keys, int count, const uint8_t* rank_at, const uint64_t* digit_at)

cdef extern from "run_merge.h" nogil:
    bint has_vector_merge()
    int vector_merge(const uint64_t* one, int ones, const uint64_t* other, int others, uint64_t mask, uint64_t values, uint64_t* merged)

# Terms in a run. One pass over a longer run costs more than the few nodes that a bound would need.
cdef enum:
    LONGEST_LISTED = 32
    LONGEST_MERGED = 48


@cython.final
cdef class Runs:
    cdef TermLayout layout
    cdef TreeAllocator tree
    cdef bint uses_vectors, merges_vectors
    cdef bint has_repeats  # whether a run may hold the same letters twice

    cdef Branch branch_of(self, uint32_t offset, int count) noexcept nogil
    cdef int32_t _stack_bound(self, const uint64_t* keys, int count) noexcept nogil
    cdef void add(self, const Branch* left, const Branch* right, Branch* total, int depth, int rank) noexcept nogil
    cdef inline int _merge(self, const uint64_t* one, int ones, const uint64_t* other, int others, uint64_t mask, uint64_t* merged) noexcept nogil

    cdef inline bint can_add(self, const Branch* left, const Branch* right) noexcept nogil:
        # Whether both are runs or plain values, and their total fits in one run.
        return (
            (left.other < 0 or not left.one)
            and (right.other < 0 or not right.one)
            and -(left.other + right.other) <= LONGEST_MERGED
            and max(left.bound, 0) + max(right.bound, 0) <= MOST_VALUE
        )
