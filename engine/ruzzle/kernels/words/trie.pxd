cimport cython

cdef enum:
    END_OF_WORD = 128  # above every letter's code
    LINK_BYTES = 8  # for each node

# A node while words still arrive: its children are a linked list in the order of their letters.
cdef struct LinkedNode:
    unsigned int child, sibling
    unsigned char letter, size


@cython.final
cdef class TrieBuilder:
    cdef LinkedNode* nodes
    cdef unsigned int* order  # the nodes, breadth first
    cdef unsigned int count, room

    cdef bint resize(self, unsigned int room) noexcept nogil
    cdef bint add_words(self, unsigned char* codes, Py_ssize_t length, unsigned int most) noexcept nogil
    cdef unsigned int child(self, unsigned int node, unsigned char letter) noexcept nogil
    cdef void flatten(self, unsigned int* links, unsigned char* sizes) noexcept nogil
