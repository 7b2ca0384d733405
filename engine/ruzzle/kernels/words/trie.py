"""Builds, checks and spells out the flat trie of a word list. Limits: 32 letter codes, 2**31 nodes.

The trie is two tables. `links` has two 32-bit numbers for each node: the set of its children's letters, and
the index of its first child. `sizes` has a byte for each: the size class of the word that ends there, or 0.
"""

import cython
from cython import cast, nogil, p_uchar, p_uint, pointer, size_t, sizeof, uchar, uint
from cython.cimports.engine.native import lowest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import MAX_LETTERS
from cython.cimports.engine.ruzzle.kernels.words.trie import (
    END_OF_WORD,
    LEFT_OUT,
    LINK_BYTES,
    MOST_CODES,
    LinkedNode,
)
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memcpy, memset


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


class Speller:
    def spell_below(self, node: size_t, depth: size_t, letter: uint32_t) -> cython.void:
        if letter >= self.first_letter:
            memcpy(self.prefix + depth, self.codes + MOST_CODES * (letter - self.first_letter), MOST_CODES)
            if self.prefix[depth] == LEFT_OUT:
                return
            depth, letter = depth + self.width, 1
        if self.sizes[node]:
            if self.out:
                memcpy(self.out + self.length, self.prefix, depth)
                self.out[self.length + depth] = END_OF_WORD + self.sizes[node]
            self.length += depth + 1
        children: uint32_t = self.links[2 * node]
        child: size_t = self.links[2 * node + 1]
        while children:
            self.spell_below(child, depth, letter * MAX_LETTERS + lowest_bit(children))
            children = without_lowest(children)
            child += 1


def spell_words(links: bytes, sizes: bytes, width: int, codes: list[bytes]) -> bytes:
    """The words in order, as `build_trie` takes them. A letter has `width` codes in the trie.

    The tables must have passed `is_trie`.
    `codes` has what to write for each letter, all of one length; or nothing, to leave its words out.
    """
    speller: Speller = Speller()
    speller.first_letter, speller.width = int(MAX_LETTERS) ** width, max(map(len, codes))
    filler = bytes([LEFT_OUT])
    table: bytes = b"".join([each.ljust(MOST_CODES, filler) for each in codes])
    table = table.ljust(MOST_CODES * speller.first_letter, filler)
    link_bytes: p_uchar = links
    speller.links, speller.sizes, speller.codes = cast(pointer[uint32_t], link_bytes), sizes, table
    with nogil:
        speller.spell_below(0, 0, 1)
    words = bytearray(speller.length)
    speller.out, speller.length = words, 0
    with nogil:
        speller.spell_below(0, 0, 1)
    return bytes(words)
