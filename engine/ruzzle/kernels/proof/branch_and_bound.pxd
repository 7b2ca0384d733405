cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from engine.ruzzle.kernels.limits cimport MAX_CELLS
from engine.ruzzle.kernels.proof.arena cimport Arena
from engine.ruzzle.kernels.proof.tightener cimport Tightener
from engine.ruzzle.kernels.proof.terms cimport MOST_OPEN, TermLayout
from engine.ruzzle.kernels.proof.tree_builder cimport TreeBuilder
from engine.ruzzle.kernels.proof.tree cimport Branch, SumNode
from engine.ruzzle.kernels.proof.arena cimport TreeAllocator
from engine.ruzzle.kernels.proof.word_paths cimport PathLister
from engine.ruzzle.kernels.words.scorer cimport Scorer

cdef enum:
    MOST_BOARDS = 8192  # listed for one value in one class


@cython.final
cdef class BranchAndBound:
    cdef Arena arena
    cdef Scorer scorer
    cdef int mirrors[MOST_OPEN]  # by rank
    cdef PathLister lister
    cdef Tightener tightener
    cdef TreeAllocator tree
    cdef TreeBuilder builder
    cdef TermLayout layout
    cdef uint32_t letters[MAX_CELLS]  # by cell
    cdef uint8_t tiles[MAX_CELLS]
    cdef int64_t needed  # the least value that is still of interest
    cdef uint8_t* best_boards  # MAX_CELLS tiles for each
    cdef int best_count
    cdef readonly int64_t value

    cdef void _search(self) noexcept nogil
    cdef bint _reaches(self, Branch* branch, int depth, int rank, int32_t others) noexcept nogil
    cdef void _fix(self, int rank, int32_t bound, SumNode* node) noexcept nogil
    cdef void _score(self) noexcept nogil
