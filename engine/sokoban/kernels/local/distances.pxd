cimport cython
from libc.stdint cimport uint8_t

from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.local.bitboards cimport Bitboards, Bits

cdef enum:
    NO_WAY = 300  # counts as this distance


@cython.final
cdef class PushDistances:
    cdef Memory memory
    cdef Bitboards board
    cdef bint pulling
    cdef uint8_t** tables  # by target, then by cell: the distance plus one, or 0. Cell 0: whether it is whole
    cdef uint8_t* unknown
    cdef int* queue
    cdef Bits live  # the cells from which some true target is in reach

    cdef void _mark_live(self, int count) noexcept nogil
    cdef int _source(self, int cell, int side) noexcept nogil
    cdef uint8_t* _measure(self, int target) noexcept nogil

    cdef inline int between(self, int cell, int target) noexcept nogil:
        cdef uint8_t* table = self.tables[target] if self.tables[target] else self._measure(target)
        if table[cell]:
            return table[cell] - 1
        return NO_WAY if table[0] else self.board.apart(cell, target)
