cimport cython
from libc.stdint cimport uint8_t, uint32_t

from engine.ruzzle.kernels.optimize.mutator cimport Mutator
from engine.ruzzle.kernels.optimize.required_words cimport RequiredWords

cdef enum:
    PERIOD = 32  # steps between changes of the weights
    TRACING_PER_STEP = 200  # caps a repair's time where words repeat a letter, and so have very many paths
    MEND_ODDS = 8  # one move in so many brings in a missing letter, which a rare one would wait long for

# Something that a board needs in order to have the required words.
cdef struct Fragment:
    const uint8_t* letters  # to be traced, up to END_OF_WORD
    uint32_t letter_set
    int copies  # if not 0, it asks instead for so many tiles with its one letter
    bint forbidden  # then what is needed, and may be missing, is its absence
    bint missing, missing_on_trial
    double weight  # what its lack costs, as a share of the board's value


@cython.final
cdef class WordPenalty:
    cdef RequiredWords tracer
    cdef Mutator mutator
    cdef bytes text  # holds the fragments' letters
    cdef Fragment* fragments
    cdef int count
    cdef double first_weight, growth, decay

    cdef int missing, missing_on_trial  # fragments, on the board stood on and on the last one tried
    cdef int steps  # since the weights changed

    cdef void begin(self, const uint8_t* tiles) noexcept nogil
    cdef double rise(self, const uint8_t* tiles, const uint8_t* trial) noexcept nogil
    cdef void accept(self) noexcept nogil
    cdef void adapt(self) noexcept nogil
    cdef bint mend(self, uint8_t* tiles) noexcept nogil
    cdef bint repair(self, uint8_t* tiles, int steps) noexcept nogil
    cdef bint _lacks(self, const Fragment* fragment) noexcept nogil
