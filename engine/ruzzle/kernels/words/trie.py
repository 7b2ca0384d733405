"""Builds and checks the flat trie of a word list. Limits: 32 letter codes, 2**31 nodes.

The trie is two tables. `links` has two 32-bit numbers for each node: the set of its children's letters, and
the index of its first child. `sizes` has a byte for each: the size class of the word that ends there, or 0.
"""

import cython
from cython import cast, nogil, p_uchar, p_uint, sizeof, uchar, uint
from cython.cimports.engine.native import popcount
from cython.cimports.engine.ruzzle.kernels.limits import MAX_LETTERS
from cython.cimports.engine.ruzzle.kernels.words.trie import END_OF_WORD, LINK_BYTES, LinkedNode
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class TrieBuilder:
    def __init__(self) -> None:
        self.nodes = cast(cython.pointer[LinkedNode], calloc(1, sizeof(LinkedNode)))
        if not self.nodes:
            raise MemoryError
        self.count = self.room = 1

    def __dealloc__(self) -> None:
        free(self.nodes)
        free(self.order)

    def resize(self, room: uint) -> cython.bint:
        nodes = cast(cython.pointer[LinkedNode], realloc(self.nodes, room * sizeof(LinkedNode)))
        if not nodes:
            return False
        self.nodes, self.room = nodes, room
        return True

    def add_words(self, codes: p_uchar, length: cython.Py_ssize_t, most: uint) -> cython.bint:
        """False if memory ran out. It stops once there are more than `most` nodes."""
        node: uint = 0
        for index in range(length):
            if self.count > most:
                break
            if self.count == self.room and not self.resize(self.room + self.room // 4 + 1024):
                return False
            if codes[index] >= END_OF_WORD:
                self.nodes[node].size = codes[index] - END_OF_WORD
                node = 0
            else:
                node = self.child(node, codes[index])
        return self.resize(self.count)

    def child(self, node: uint, letter: uchar) -> uint:
        link: p_uint = cython.address(self.nodes[node].child)
        while link[0] and self.nodes[link[0]].letter < letter:
            link = cython.address(self.nodes[link[0]].sibling)
        if not link[0] or self.nodes[link[0]].letter != letter:
            memset(self.nodes + self.count, 0, sizeof(LinkedNode))
            self.nodes[self.count].letter = letter
            self.nodes[self.count].sibling = link[0]
            link[0] = self.count
            self.count += 1
        return link[0]

    def flatten(self, links: p_uint, sizes: p_uchar) -> cython.void:
        """Breadth first, so that a node's children lie side by side."""
        placed: uint = 1
        index: cython.size_t
        for index in range(self.count):
            sizes[index] = self.nodes[self.order[index]].size
            links[2 * index + 1] = placed
            child: uint = self.nodes[self.order[index]].child
            while child:
                links[2 * index] |= cast(uint, 1) << self.nodes[child].letter
                self.order[placed] = child
                placed += 1
                child = self.nodes[child].sibling


def build_trie(words: bytes, most_nodes: uint) -> tuple[bytes, bytes] | None:
    """`Lexicon`'s two tables, or None if too large. A word is its codes, then END_OF_WORD + its size."""
    length: cython.Py_ssize_t = len(words)
    codes: p_uchar = words
    builder: TrieBuilder = TrieBuilder()
    with nogil:
        added: cython.bint = builder.add_words(codes, length, most_nodes)
    if builder.count > most_nodes:
        return None
    builder.order = cast(p_uint, calloc(builder.count, sizeof(uint)))
    if not added or not builder.order:
        raise MemoryError
    links, sizes = bytearray(LINK_BYTES * cast(cython.size_t, builder.count)), bytearray(builder.count)
    link_bytes: p_uchar = links
    size_bytes: p_uchar = sizes
    with nogil:
        builder.flatten(cast(p_uint, link_bytes), size_bytes)
    builder = TrieBuilder()  # frees the linked nodes before the tables are copied
    return bytes(links), bytes(sizes)


def is_trie(links: bytes, count: cython.size_t, letters: cython.int, deepest: cython.int) -> bool:
    """Whether the table is a tree in the order that `flatten` gives, so that no walk can leave it."""
    if not count or len(links) != LINK_BYTES * count or not 0 < letters <= MAX_LETTERS:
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
