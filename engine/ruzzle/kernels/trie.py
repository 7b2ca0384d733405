"""Builds and checks the flat trie of a word list. Limits: 32 letters, 2**31 nodes."""

import cython
from cython import cast, cclass, cfunc, final, nogil, p_uchar, p_uint, sizeof, uchar, uint
from cython.cimports.engine.native import popcount
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memset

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
    room: uint

    def __init__(self) -> None:
        self.drafts = cast(cython.pointer[Draft], calloc(1, sizeof(Draft)))
        if not self.drafts:
            raise MemoryError
        self.count = self.room = 1

    def __dealloc__(self) -> None:
        free(self.drafts)
        free(self.order)

    @cfunc
    @nogil
    def resize(self, room: uint) -> cython.bint:
        drafts = cast(cython.pointer[Draft], realloc(self.drafts, room * sizeof(Draft)))
        if not drafts:
            return False
        self.drafts, self.room = drafts, room
        return True

    @cfunc
    @nogil
    def add_words(self, codes: p_uchar, length: cython.Py_ssize_t, most: uint) -> cython.bint:
        """False if memory ran out. It stops once there are more than `most` nodes."""
        node: uint = 0
        for index in range(length):
            if self.count > most:
                break
            if self.count == self.room and not self.resize(self.room + self.room // 4 + 1024):
                return False
            if codes[index] >= END_OF_WORD:
                self.drafts[node].size = codes[index] - END_OF_WORD
                node = 0
            else:
                node = self.child(node, codes[index])
        return self.resize(self.count)

    @cfunc
    @nogil
    def child(self, node: uint, letter: uchar) -> uint:
        link: p_uint = cython.address(self.drafts[node].child)
        while link[0] and self.drafts[link[0]].letter < letter:
            link = cython.address(self.drafts[link[0]].sibling)
        if not link[0] or self.drafts[link[0]].letter != letter:
            memset(self.drafts + self.count, 0, sizeof(Draft))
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


def build_trie(words: bytes, most_nodes: uint) -> tuple[bytes, bytes] | None:
    """`Lexicon`'s two tables, or None if too large. A word is its codes, then 128 plus its size class."""
    length: cython.Py_ssize_t = len(words)
    codes: p_uchar = words
    builder: Builder = Builder()
    with nogil:
        added: cython.bint = builder.add_words(codes, length, most_nodes)
    if builder.count > most_nodes:
        return None
    builder.order = cast(p_uint, calloc(builder.count, sizeof(uint)))
    if not added or not builder.order:
        raise MemoryError
    links, sizes = bytearray(8 * cast(cython.size_t, builder.count)), bytearray(builder.count)
    link_bytes: p_uchar = links
    size_bytes: p_uchar = sizes
    with nogil:
        builder.flatten(cast(p_uint, link_bytes), size_bytes)
    builder = Builder()  # frees the drafts before the tables are copied
    return bytes(links), bytes(sizes)


def is_trie(links: bytes, count: cython.size_t, letters: cython.int, deepest: cython.int) -> bool:
    """Whether the table is a tree in the order that `flatten` gives, so that no walk can leave it."""
    if not count or len(links) != 8 * count or not 0 < letters <= 32:
        return False
    link_bytes: p_uchar = links
    numbers = cast(p_uint, link_bytes)
    placed: cython.size_t = 1
    level_end: cython.size_t = 1
    index: cython.size_t = 0
    with nogil:
        while index < placed <= count and numbers[2 * index + 1] == placed:
            if index == level_end:
                level_end, deepest = placed, deepest - 1
            if deepest < 0 or cast(cython.ulonglong, numbers[2 * index]) >> letters:
                break
            placed += popcount(numbers[2 * index])
            index += 1
    return index == placed == count
