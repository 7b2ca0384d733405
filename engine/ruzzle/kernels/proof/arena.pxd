cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t

from engine.ruzzle.kernels.proof.terms cimport MOST_OPEN
from engine.ruzzle.kernels.proof.tree cimport Branch, SumNode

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

cdef enum:
    UNIT_BYTES = 4  # an offset counts in these, so that 32 bits can address the whole block
    CACHE_LINE = 64

# Work is a clock that ticks the same on every run. It paces the checks for a stop, and the tests pin it; it
# never steers the search. Its unit is one word path extended or compared, or one term sorted. The other weights are rough:
# they only have to keep any one kind of step from running long without a check.
cdef enum:
    WORK_PER_FIX = 100  # trying the letters of one cell
    WORK_PER_CELL_PAIR = 16  # scoring a board, which grows about as the square of its cells
    WORK_PER_PAGE = 2048  # the merging that fills a page of the tree, which is not counted step by step
    WORK_PER_POLL = 4000000  # some tens of milliseconds

cdef enum AbortReason:
    NOT_ABORTED = 0
    OUT_OF_MEMORY = 1  # the class is too large for the memory
    CANCELLED = 2


@cython.final
cdef class Arena:
    cdef char* block
    cdef size_t size, used
    cdef AbortReason aborted
    cdef int64_t until_poll
    cdef int64_t polled_work  # spent on this class before the last poll
    cdef object cancelled

    cdef void begin(self, cancelled)
    cdef int64_t work(self) noexcept nogil
    cdef void _poll(self) noexcept with gil

    cdef inline uint32_t allocate(self, size_t size) noexcept nogil:
        # The offset, or 0 if there is no room.
        cdef size_t start = self.used
        if size > self.size - start:
            return 0
        self.used += size
        return <uint32_t>(start // UNIT_BYTES)

    cdef inline void* at(self, uint32_t offset) noexcept nogil:
        return self.block + UNIT_BYTES * <size_t>offset

    cdef inline void add_work(self, int64_t work) noexcept nogil:
        self.until_poll -= work
        if self.until_poll < 0:
            self._poll()


cdef enum:
    PAGE_BITS = 10  # an offset is its page, above so many bits for its place in the page
    PAGE_BYTES = UNIT_BYTES << PAGE_BITS

# The pages of one depth.
cdef struct PageList:
    uint32_t offset, end  # what is left of its newest page
    uint32_t newest, oldest


@cython.final
cdef class TreeAllocator:
    cdef Arena arena
    cdef char* block
    cdef uint8_t* depths  # by page: its depth
    cdef uint32_t* older  # by page: the next in its depth's list, or in the spare list
    cdef uint32_t spare
    cdef PageList lists[MOST_OPEN + 1]  # by depth

    cdef void begin(self) noexcept nogil
    cdef bint _add_page(self, int depth) noexcept nogil
    cdef void release(self, int depth) noexcept nogil

    cdef inline uint32_t allocate(self, int depth, size_t size) noexcept nogil:
        # 0 if there is no room.
        cdef uint32_t units = size // UNIT_BYTES
        if self.lists[depth].end - self.lists[depth].offset < units and not self._add_page(depth):
            return 0
        self.lists[depth].offset += units
        return self.lists[depth].offset - units

    cdef inline uint32_t allocate_keys(self, int depth, int count) noexcept nogil:
        # At an even offset, so that they are aligned.
        cdef uint32_t offset = self.allocate(depth, count * sizeof(uint64_t) + UNIT_BYTES)
        return offset + (offset & 1)

    cdef inline uint64_t* keys(self, uint32_t offset) noexcept nogil:
        return <uint64_t*>(self.block + UNIT_BYTES * <size_t>offset)

    cdef inline int depth_of(self, uint32_t offset) noexcept nogil:
        return self.depths[offset >> PAGE_BITS]

    cdef inline Branch* branch(self, uint32_t offset) noexcept nogil:
        return <Branch*>(self.block + UNIT_BYTES * <size_t>offset)

    cdef inline SumNode* sum(self, uint32_t offset) noexcept nogil:
        return <SumNode*>(self.block + UNIT_BYTES * <size_t>offset)
