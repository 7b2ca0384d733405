# A pointer of which each thread has its own. Cython does not declare this part of Python's C API.

cdef extern from "pythread.h" nogil:
    ctypedef struct Py_tss_t:
        pass

    Py_tss_t* PyThread_tss_alloc()
    int PyThread_tss_create(Py_tss_t* key)
    int PyThread_tss_set(Py_tss_t* key, void* value)
    void* PyThread_tss_get(Py_tss_t* key)
