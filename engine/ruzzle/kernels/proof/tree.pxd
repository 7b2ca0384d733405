# The tree of sums and choices that bounds a class. Its parts name each other by offsets in an arena.

from libc.stdint cimport int32_t, uint32_t

from engine.ruzzle.kernels.proof.terms cimport MOST_OPEN

cdef enum:
    BUILT = 0  # a value of Branch.other
    ZERO_BRANCH = 4  # the offset of a Branch that is all zeros, in the arena's first bytes
    LOOSE = 8  # a value of Branch.other; no Branch has this offset
    BRANCH_UNITS = 3  # a Branch's size in the arena's units

# What follows from one letter on one cell. `other` tells how far it has been worked out:
#   BUILT     `one` is a SumNode, or 0. What `bound` has beyond the SumNode's choices is earned outright.
#   LOOSE     as BUILT, but its choices have been tightened only as far as was needed
#   negative  a run: minus the number of its keys, which start at `one`
#   else      the total of the Branches at `one` and `other`
cdef struct Branch:
    int32_t bound
    uint32_t one
    int32_t other

# An open cell: it is worth the best of its letters.
cdef struct ChoiceNode:
    uint32_t letters  # a bit for each digit that has a Branch
    uint32_t branches
    int32_t best  # no Branch is worth more, and it is at least 0, which a letter without a Branch is worth
    int32_t least  # `best` is not tightened below this, and is tight once it is there

# It is worth the total of its choices.
cdef struct SumNode:
    uint32_t ranks  # a bit for each open cell that has a ChoiceNode
    ChoiceNode choices[MOST_OPEN]  # only those are allocated


cdef inline size_t sum_size(int choices) noexcept nogil:
    return sizeof(uint32_t) + choices * sizeof(ChoiceNode)
