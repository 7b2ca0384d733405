cimport cython
from libc.stdint cimport int32_t, uint32_t

from engine.ruzzle.kernels.pages cimport Pages
from engine.ruzzle.kernels.sorter cimport Sorter
from engine.ruzzle.kernels.tree cimport Branch, Choice, Sum
from engine.ruzzle.kernels.workspace cimport Workspace


@cython.final
cdef class Bounds:
    cdef Workspace space
    cdef Pages pages
    cdef Sorter sorter

    cdef void build(self, Branch* branch, int level, int32_t floor) noexcept nogil
    cdef inline void _build_group(self, Branch* branch, int level) noexcept nogil
    cdef inline void _build_total(self, Branch* branch, int level, int32_t floor) noexcept nogil
    cdef int32_t merge(self, int level, uint32_t ranks, const Choice* choices, Sum* other, Sum* merged, uint32_t loose) noexcept nogil
    cdef inline void _pair(self, int level, const Choice* one, const Choice* other, Choice* merged) noexcept nogil
    cdef inline void _refer(self, Branch* branches, uint32_t letters, const Choice* choice) noexcept nogil
    cdef void _tighten(self, int level, Choice* choice, int32_t best) noexcept nogil
