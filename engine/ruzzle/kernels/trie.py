"""Builds the flat trie of a word list. Limits: 32 letters, 2**31 bytes of words."""

import cython
from cython import cast, cclass, cfunc, final, nogil, p_uchar, p_uint, sizeof, uchar, uint
from cython.cimports.libc.stdlib import calloc, free

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

END_OF_WORD = cython.declare(cython.int, 128)

# A node while words still arrive: its children are a linked list in the order of their letters.
Draft = cython.struct(child=uint, sibling=uint, letter=uchar, size=uchar)


@final
@cclass
class Builder:
    drafts: cython.pointer[Draft]
    order: p_uint
    count: uint

    def __init__(self, capacity: cython.size_t) -> None:
        self.drafts = cast(cython.pointer[Draft], calloc(capacity, sizeof(Draft)))
        self.order = cast(p_uint, calloc(capacity, sizeof(uint)))
        if not self.drafts or not self.order:
            raise MemoryError
        self.count = 1

    def __dealloc__(self) -> None:
        free(self.drafts)
        free(self.order)

    @cfunc
    @nogil
    def add_words(self, codes: p_uchar, length: cython.Py_ssize_t) -> cython.void:
        node: uint = 0
        for index in range(length):
            if codes[index] >= END_OF_WORD:
                self.drafts[node].size = codes[index] - END_OF_WORD
                node = 0
            else:
                node = self.child(node, codes[index])

    @cfunc
    @nogil
    def child(self, node: uint, letter: uchar) -> uint:
        link: p_uint = cython.address(self.drafts[node].child)
        while link[0] and self.drafts[link[0]].letter < letter:
            link = cython.address(self.drafts[link[0]].sibling)
        if not link[0] or self.drafts[link[0]].letter != letter:
            self.drafts[self.count].letter = letter
            self.drafts[self.count].sibling = link[0]
            link[0] = self.count
            self.count += 1
        return link[0]

    @cfunc
    @nogil
    def flatten(self, links: p_uint, sizes: p_uchar) -> cython.void:
        """Breadth first, so that a node's children lie side by side."""
        placed: uint = 1
        index: cython.size_t
        for index in range(self.count):
            sizes[index] = self.drafts[self.order[index]].size
            links[2 * index + 1] = placed
            child: uint = self.drafts[self.order[index]].child
            while child:
                links[2 * index] |= cast(uint, 1) << self.drafts[child].letter
                self.order[placed] = child
                placed += 1
                child = self.drafts[child].sibling


def build_trie(words: bytes) -> tuple[bytes, bytes]:
    """Each word is its letters' codes, then 128 plus its size class. Returns `Lexicon`'s two tables."""
    length: cython.Py_ssize_t = len(words)
    codes: p_uchar = words
    builder: Builder = Builder(length + 1)
    with nogil:
        builder.add_words(codes, length)
    links, sizes = bytearray(8 * cast(cython.size_t, builder.count)), bytearray(builder.count)
    link_bytes: p_uchar = links
    size_bytes: p_uchar = sizes
    with nogil:
        builder.flatten(cast(p_uint, link_bytes), size_bytes)
    return bytes(links), bytes(sizes)
