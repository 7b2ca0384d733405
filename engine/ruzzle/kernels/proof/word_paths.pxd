cimport cython
from libc.stdint cimport uint32_t, uint64_t, uint8_t

from engine.ruzzle.kernels.limits cimport MAX_CELLS, MAX_LETTERS
from engine.ruzzle.kernels.proof.arena cimport Arena
from engine.ruzzle.kernels.proof.partial_path cimport PartialPath
from engine.ruzzle.kernels.proof.term_sorter cimport TermList
from engine.ruzzle.kernels.proof.terms cimport TermLayout
from engine.ruzzle.kernels.words.scorer cimport Scorer

cdef enum:
    LONGEST_CORRECTED = 7  # tiles: longer words have most of the paths, but seldom two on one board


@cython.final
cdef class Corrections:
    cdef TermLayout layout
    cdef TermList terms
    cdef const uint64_t* touching
    cdef uint32_t weights[MAX_CELLS][MAX_LETTERS]  # by cell and letter: how much a correction there is worth
    cdef uint64_t stand_ins[MAX_LETTERS]  # by letter: the cells where it has a weight
    cdef uint64_t earlier[MAX_CELLS]  # by cell: the open cells that are fixed before it
    cdef uint32_t replaced[MAX_CELLS]  # by cell: the letters that it could take over from the present path

    cdef void begin(self, weights)
    cdef void correct(self, const PartialPath* path, uint32_t value) noexcept nogil
    cdef inline uint64_t _find_stand_ins(self, const PartialPath* path) noexcept nogil
    cdef inline uint32_t _weight(self, int cell) noexcept nogil


cdef enum:
    MOST_COMPARED = 256  # with each path, to find one that it includes; dropping fewer is still sound


@cython.final
cdef class PathLister:
    cdef Arena arena
    cdef Scorer scorer
    cdef TermLayout layout
    cdef TermList terms
    cdef Corrections corrections
    cdef bytearray rest_memory
    cdef uint8_t* shortest_rest  # by trie node: letters to the nearest word
    cdef uint64_t holders[MAX_LETTERS]  # by letter: the cells that may have it
    cdef uint64_t open_cells
    cdef bint any_fixed
    cdef PartialPath* partial_end

    cdef void list_all(self, const uint32_t* letters) noexcept nogil
    cdef void _visit(self, uint32_t node, PartialPath* partial, size_t count, uint32_t spelled, bint repeats, int room) noexcept nogil
    cdef size_t _extend(self, const PartialPath* partial, size_t count, int letter, PartialPath* longer) noexcept nogil
    cdef void _keep(self, PartialPath* partial, size_t count, uint32_t value, bint repeats) noexcept nogil
    cdef size_t _without_repeats(self, const PartialPath* partial, size_t count, uint32_t* kept) noexcept nogil
    cdef size_t _without_supersets(self, const PartialPath* partial, uint32_t* kept, size_t count) noexcept nogil
    cdef inline bint _part_of(self, const PartialPath* part, const PartialPath* whole) noexcept nogil
