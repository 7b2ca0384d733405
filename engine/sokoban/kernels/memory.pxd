cimport cython


@cython.final
cdef class Memory:
    cdef void* newest
    cdef readonly size_t used
    cdef public size_t limit
    cdef readonly bint exhausted

    cdef void* grab(self, size_t size) noexcept nogil
    cdef void* take(self, size_t size) except NULL
    cdef void release(self, void* data) noexcept nogil
