cimport cython
from libc.stdint cimport uint8_t, uint64_t

from engine.sokoban.kernels.access cimport Access
from engine.sokoban.kernels.freeze cimport Freeze
from engine.sokoban.kernels.layout cimport Layout
from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.pairing cimport Pairing
from engine.sokoban.kernels.prover cimport Prover
from engine.sokoban.kernels.state cimport State
from engine.sokoban.kernels.targets cimport Targets
from engine.sokoban.kernels.yard cimport Yard


@cython.final
cdef class Judge:
    cdef Memory memory
    cdef Layout layout
    cdef readonly State state
    cdef Yard yard
    cdef readonly Targets targets
    cdef Freeze freeze
    cdef Access access
    cdef Pairing pairing
    cdef readonly Prover prover  # None when pulling
    cdef const uint8_t* dead  # after `survey`: the cells that are dead, given the frozen boxes
    cdef uint8_t* marked
    cdef int* members
    cdef uint64_t* suspects

    cdef uint64_t work(self) noexcept nogil
    cdef bint lost_at_a_glance(self, int moved, int player) noexcept nogil
    cdef bint survey(self) noexcept nogil
    cdef bint unmatched(self) noexcept nogil
    cdef bint corral_lost(self, int moved, int effort) noexcept nogil
    cdef bint any_corral_lost(self, int effort) noexcept nogil
    cdef bint _region_lost(self, int seed, int effort) noexcept nogil
    cdef int _gather(self, int seed, bint beyond) noexcept nogil
