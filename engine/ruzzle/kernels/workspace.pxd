cimport cython
from libc.stdint cimport int64_t, uint32_t

cdef extern from *:
    """
    #ifdef __linux__
    #include <sys/mman.h>
    #endif
    static inline void pt_prefer_huge_pages(char* block, size_t size) {
    #ifdef MADV_HUGEPAGE
        size_t huge = (size_t)1 << 21, skipped = -(size_t)block % huge;
        if (size > skipped + huge) madvise(block + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
    #endif
    }
    """
    # A tree is read at random, so larger pages save address lookups.
    void prefer_huge_pages "pt_prefer_huge_pages"(char* block, size_t size) noexcept nogil

cdef enum Trouble:
    NONE = 0
    FULL = 1  # the class is too large for the memory
    CANCELLED = 2


@cython.final
cdef class Workspace:
    cdef char* block
    cdef size_t size, used
    cdef Trouble trouble
    cdef int64_t until_poll
    cdef int64_t polled_work  # spent on this class before the last poll
    cdef object cancelled

    cdef void begin(self, cancelled)
    cdef int64_t work(self) noexcept nogil
    cdef void _poll(self) noexcept with gil

    cdef inline uint32_t grab(self, size_t size) noexcept nogil:
        # A place in the block, counted in four-byte steps; 0 if there is no room.
        cdef size_t start = self.used
        if size > self.size - start:
            return 0
        self.used += size
        return <uint32_t>(start >> 2)

    cdef inline void* at(self, uint32_t place) noexcept nogil:
        return self.block + 4 * <size_t>place

    cdef inline void spend(self, int64_t work) noexcept nogil:
        self.until_poll -= work
        if self.until_poll < 0:
            self._poll()
