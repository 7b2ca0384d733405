"""Spells out the words of a flat trie. Limits: the tables of a `Lexicon`, which has checked them."""

import cython
from cython import cast, nogil, p_uchar, pointer, size_t
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import MAX_LETTERS
from cython.cimports.engine.ruzzle.kernels.words.trie import END_OF_WORD
from cython.cimports.engine.ruzzle.kernels.words.trie_words import LEFT_OUT, MOST_CODES
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcpy

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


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
