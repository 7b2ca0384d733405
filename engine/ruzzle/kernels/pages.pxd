cimport cython
from libc.stdint cimport uint8_t, uint32_t

from engine.ruzzle.kernels.spellings cimport MOST_OPEN
from engine.ruzzle.kernels.tree cimport Branch, Sum
from engine.ruzzle.kernels.workspace cimport Workspace

cdef enum:
    PAGE_BITS = 10  # a page has 2**10 places

cdef struct Level:
    uint32_t place, end  # what is left of its newest page
    uint32_t newest, oldest


@cython.final
cdef class Pages:
    cdef Workspace space
    cdef char* block
    cdef uint8_t* owners  # by page: its level
    cdef uint32_t* older  # by page: the next in its level's list, or in the spare list
    cdef uint32_t spare
    cdef Level levels[MOST_OPEN + 1]

    cdef void begin(self) noexcept nogil
    cdef bint _add_page(self, int level) noexcept nogil
    cdef void release(self, int level) noexcept nogil

    cdef inline uint32_t grab(self, int level, size_t size) noexcept nogil:
        # 0 if there is no room.
        cdef uint32_t places = size >> 2
        if self.levels[level].end - self.levels[level].place < places and not self._add_page(level):
            return 0
        self.levels[level].place += places
        return self.levels[level].place - places

    cdef inline int owner(self, uint32_t place) noexcept nogil:
        return self.owners[place >> PAGE_BITS]

    cdef inline Branch* branch(self, uint32_t place) noexcept nogil:
        return <Branch*>(self.block + 4 * <size_t>place)

    cdef inline Sum* sum(self, uint32_t place) noexcept nogil:
        return <Sum*>(self.block + 4 * <size_t>place)
