# The tree of sums and choices that bounds a class. Its parts name each other by places in a workspace.

from libc.stdint cimport int32_t, uint32_t

from engine.ruzzle.kernels.spellings cimport MOST_OPEN

cdef enum:
    BUILT = 0
    LONE = -1
    NOTHING = 4  # the place of a Branch that is all zeros
    BRANCH_PLACES = 3

# What follows from one letter on one cell. `other` tells how far it has been worked out:
#   BUILT     `one` is a Sum, or 0. What `bound` has beyond the Sum's choices is earned outright.
#   negative  minus the number of spellings, which start at index `one`
#   positive  the total of the Branches at `one` and `other`
cdef struct Branch:
    int32_t bound
    uint32_t one
    int32_t other

cdef struct Choice:
    uint32_t letters  # a bit for each digit that has a Branch
    uint32_t branches
    int32_t best  # no Branch is worth more

cdef struct Sum:
    uint32_t ranks  # a bit for each open cell that has a Choice
    Choice choices[MOST_OPEN]  # only those are allocated


cdef inline size_t sum_size(int choices) noexcept nogil:
    return sizeof(uint32_t) + choices * sizeof(Choice)
