cimport cython


@cython.final
cdef class Expansion:
    cdef int limit
    cdef bytearray output
    cdef long long length  # of the output in use
    cdef readonly long long built  # also counts what was repeated 0 times

    cdef int _refuse_count(self, long long count) except -1
    cdef int _repeat(self, long long start, long long count) except -1
    cdef int _reserve(self, long long length) except -1
