cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t


@cython.final
cdef class Memory:
    cdef void* newest
    cdef readonly size_t used
    cdef public size_t limit
    cdef readonly bint exhausted

    cdef void* grab(self, size_t size) noexcept nogil
    cdef void* take(self, size_t size) except NULL
    cdef void release(self, void* data) noexcept nogil
    cdef void release_all(self) noexcept nogil

    cdef inline uint8_t* octets(self, size_t count) except NULL:
        return <uint8_t*>self.take(count)

    cdef inline uint16_t* shorts(self, size_t count) except NULL:
        return <uint16_t*>self.take(count * sizeof(uint16_t))

    cdef inline int* ints(self, size_t count) except NULL:
        return <int*>self.take(count * sizeof(int))

    cdef inline uint64_t* words(self, size_t count) except NULL:
        return <uint64_t*>self.take(count * sizeof(uint64_t))
