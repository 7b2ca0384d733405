cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.open_list cimport OpenEntry, OpenList
from engine.sokoban.kernels.core.state cimport SearchState
from engine.sokoban.kernels.core.transposition_table cimport TranspositionTable
from engine.sokoban.kernels.deadlock.detector cimport DeadlockDetector
from engine.sokoban.kernels.fess.bidirectional_table cimport BidirectionalTable
from engine.sokoban.kernels.fess.features cimport Candidate, FeatureEvaluator

@cython.final
cdef class Novelty:
    cdef Memory memory
    cdef Layout layout
    cdef SearchState state
    cdef uint64_t* tables
    cdef size_t table_words, table_count
    cdef uint64_t* table  # by floor number and side: the boxes seen while the player could get to that side

    cdef int note(self, uint64_t group, const int* sides) noexcept nogil
    cdef int width(self, uint32_t move) noexcept nogil


@cython.final
cdef class FeatureSearch:
    cdef BidirectionalTable table
    cdef TranspositionTable positions
    cdef OpenList open_list
    cdef FeatureEvaluator evaluator
    cdef Novelty novelty
    cdef DeadlockDetector detector
    cdef SearchState state
    cdef uint32_t mark
    cdef int effort, haste, dive
    cdef uint64_t random
    cdef int diving, turns_left  # a group that keeps the turn
    cdef int label_shift
    cdef bint uses_novelty
    cdef bint retired
    cdef uint64_t best_score
    cdef uint64_t most_open_score
    cdef readonly uint32_t best
    cdef readonly uint32_t most_open  # the best of those with fewest regions

    cdef int _next_group(self) noexcept nogil
    cdef void _step(self) noexcept nogil
    cdef uint32_t _admit(self, uint32_t parent, uint32_t move) noexcept nogil
    cdef bint _evaluate(self, uint32_t number) noexcept nogil
    cdef void _expand(self, uint32_t number, int heap, uint64_t weight) noexcept nogil
    cdef void _keep_records(self, uint32_t number, uint64_t score) noexcept nogil
    cdef uint64_t _weigh_novelty(self, int heap, uint64_t weight) noexcept nogil
    cdef void _take_advice(self, uint32_t number, int heap, uint64_t weight, uint32_t advisor) noexcept nogil
    cdef Candidate* _best_candidate(self, uint32_t advisor) noexcept nogil
    cdef void _queue_batch(self, int heap, OpenEntry entry) noexcept nogil
