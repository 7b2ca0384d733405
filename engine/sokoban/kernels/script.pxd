cimport cython

from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.paces cimport Paces
from engine.sokoban.kernels.transcript cimport Transcript
from engine.sokoban.kernels.yard cimport Yard

cdef struct Push:
    int source
    int target
    int box  # its index in the script's yard
    int walk  # the steps before it


@cython.final
cdef class Script:
    cdef Memory memory
    cdef Transcript transcript
    cdef Yard yard
    cdef Paces paces
    cdef int start  # the player's cell
    cdef Push* pushes
    cdef readonly int count
    cdef readonly int made  # how many of the pushes the yard shows

    cdef void seek(self, int index) noexcept nogil
    cdef bint splice(self, int first, int last, const Push* pushes, int count, int moves) noexcept nogil
    cdef int _moves_between(self, int first, int last) noexcept nogil
    cdef void _label(self) noexcept nogil

    cdef inline int player_before(self, int index) noexcept nogil:
        return self.pushes[index - 1].source if index else self.start


cdef inline int behind(const Push* push) noexcept nogil:
    return 2 * push.source - push.target
