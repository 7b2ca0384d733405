cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from engine.ruzzle.kernels.limits cimport MAX_CELLS
from engine.ruzzle.kernels.optimize.mutator cimport Mutator
from engine.ruzzle.kernels.optimize.required_words cimport RequiredWords
from engine.ruzzle.kernels.optimize.top_ten cimport TopTen
from engine.ruzzle.kernels.optimize.word_penalty cimport WordPenalty
from engine.ruzzle.kernels.words.scorer cimport Scorer

cdef enum:
    CACHE_SLOTS = 65536  # a megabyte: more would remember more boards, but push the trie out of the CPU's cache
    NO_BOARD = -1  # in place of a value
    REPAIR_STEPS = 100000  # to lay the required words: more would lay tighter sets, but answer a stop later
    SHIFT_ODDS = 6  # one annealing move in so many shifts a line

cdef struct CachedValue:
    uint64_t key
    int64_t value

cdef struct ScoredBoard:
    int64_t value
    uint8_t tiles[MAX_CELLS]


@cython.final
cdef class Climber:
    cdef Scorer scorer
    cdef Mutator mutator
    cdef RequiredWords required
    cdef WordPenalty penalty
    cdef TopTen top_ten
    cdef CachedValue* cache
    cdef bytes fallback  # a board with no forbidden word, for when no other is found
    cdef const uint8_t* fallback_tiles

    # The strategy's settings.
    cdef int changes  # in one step; with 0, every board is dealt afresh
    cdef int64_t patience  # steps without a gain that end a climb
    cdef bint restarts
    cdef int64_t cooling_steps  # 0 for no annealing
    cdef double hot, cold  # the first and last temperature, as shares of the board's value
    cdef int persistence  # failed climbs from the elite board before a fresh start

    cdef int64_t evaluated, restarts_made
    cdef int64_t current  # the value of the last board stood on that had every required word

    # Since the last fresh start.
    cdef ScoredBoard elite  # the best board
    cdef int failures  # climbs from it that found none better
    cdef bint independent  # whether no other climb had the same start

    # The climb under way.
    cdef bint given_start, shared_start, climbing
    cdef ScoredBoard here, peak
    cdef int64_t climb_steps  # of cooling
    cdef int64_t steps, idle_steps

    cdef void begin_climb(self) noexcept nogil
    cdef void start_afresh(self) noexcept nogil
    cdef void shake_elite(self) noexcept nogil
    cdef void end_climb(self) noexcept nogil
    cdef void count_restart(self) noexcept nogil
    cdef void mutate(self, uint8_t* tiles) noexcept nogil
    cdef void strict_step(self) noexcept nogil
    cdef void relaxed_step(self) noexcept nogil
    cdef void note(self, const ScoredBoard* board) noexcept nogil
    cdef void step(self) noexcept nogil
    cdef inline double merit(self, int64_t value) noexcept nogil
    cdef double tolerance(self) noexcept nogil
    cdef int64_t evaluate(self, uint8_t* tiles, bint allowed) noexcept nogil
