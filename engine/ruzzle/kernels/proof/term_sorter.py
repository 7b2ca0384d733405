"""Sorts a class's terms into the order of the tree, and adds up those with the same letters."""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.native import bit, highest_bit
from cython.cimports.engine.ruzzle.kernels.proof.arena import CACHE_LINE, OUT_OF_MEMORY, Arena
from cython.cimports.engine.ruzzle.kernels.proof.term_sorter import FEW_TERMS, MOST_RADIX_BITS, RADIX_COUNTS
from cython.cimports.engine.ruzzle.kernels.proof.terms import (
    MOST_VALUE,
    VALUE_MASK,
    same_letters,
    value_of,
    with_value,
)
from cython.cimports.libc.stdint import int32_t, uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

_KEYS_PERCENT = cython.declare(
    cython.int, 56
)  # of the memory: with more, the tree would seldom fit after them


class TermList:
    """A class's terms, in the order in which they are found."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena

    def begin(self) -> cython.p_char:
        """Takes the start of an empty arena, and returns the end of what it may fill."""
        self.count = self.total = 0
        self.room = self.arena.size // 100 * _KEYS_PERCENT // CACHE_LINE * CACHE_LINE // sizeof(uint64_t)
        self.offset = self.arena.allocate(0)
        self.keys = cast(pointer[uint64_t], self.arena.at(self.offset))
        self.prefixes = cast(pointer[uint16_t], self.keys + self.room)
        return cast(cython.p_char, self.prefixes + self.room)


class TermSorter:
    def __init__(self, terms: TermList) -> None:
        self.arena, self.terms = terms.arena, terms

    def sort(self, prefix_bits: cython.int) -> cython.void:
        """Afterwards only the keys take room in the arena, and `starts` tells their prefixes."""
        prefixes: uint32_t = bit(prefix_bits)
        self.kept_repeats = False
        self._count_prefixes(prefixes)
        for prefix in range(prefixes):
            self._gather(prefix)
        keys: pointer[uint64_t] = self.terms.keys
        spare: cython.size_t = (self.arena.size - self.arena.used) // sizeof(uint64_t) - self.terms.count
        kept: uint32_t = 0
        for prefix in range(prefixes):
            start: uint32_t = self.starts[prefix]
            count: uint32_t = self.starts[prefix + 1] - start
            if count > spare:
                self.arena.aborted = OUT_OF_MEMORY
            if self.arena.aborted:
                return
            self._sort_keys(keys + start, keys + self.terms.count, count)
            self.starts[prefix] = kept
            kept += self._add_up(keys + start, count, keys + kept)
        self.starts[prefixes] = kept
        self.arena.allocate(kept * sizeof(uint64_t))

    def _count_prefixes(self, prefixes: uint32_t) -> cython.void:
        memset(self.starts, 0, (prefixes + 1) * sizeof(uint32_t))
        for index in range(self.terms.count):
            self.starts[self.terms.prefixes[index] + 1] += 1
        for prefix in range(prefixes):
            self.starts[prefix + 1] += self.starts[prefix]
        memcpy(self.targets, self.starts, prefixes * sizeof(uint32_t))

    def _gather(self, prefix: uint32_t) -> cython.void:
        """Sends each term in this prefix's stretch to its own, until only this prefix's are left.

        No swap waits for the one before, as it would in following a cycle, so their cache misses overlap.
        """
        keys, prefixes = self.terms.keys, self.terms.prefixes
        end: uint32_t = self.starts[prefix + 1]
        while self.targets[prefix] < end and not self.arena.aborted:
            self.arena.add_work(end - self.targets[prefix])
            for index in range(self.targets[prefix], end):
                own: uint16_t = prefixes[index]
                target: uint32_t = self.targets[own]
                self.targets[own] = target + 1
                keys[index], keys[target] = keys[target], keys[index]
                prefixes[index] = prefixes[target]

    def _sort_keys(self, keys: pointer[uint64_t], spare: pointer[uint64_t], count: uint32_t) -> cython.void:
        """A radix sort from the highest bit in which the keys differ."""
        if count <= FEW_TERMS:
            self._insert_keys(keys, count)
            return
        differing: uint64_t = 0
        for index in range(count):
            differing |= keys[index] ^ keys[0]
        self.arena.add_work(count)
        if differing <= VALUE_MASK or self.arena.aborted:
            return
        bits: cython.int = min(highest_bit(count) + 1, MOST_RADIX_BITS)
        shift: cython.int = highest_bit(differing) + 1 - bits
        mask: uint32_t = bit(bits) - 1
        ends = cython.declare(uint32_t[RADIX_COUNTS])
        memset(ends, 0, (mask + 2) * sizeof(uint32_t))
        for index in range(count):
            ends[(keys[index] >> shift & mask) + 1] += 1
        for digit in range(mask):
            ends[digit + 1] += ends[digit]
        for index in range(count):
            own: uint32_t = keys[index] >> shift & mask
            spare[ends[own]] = keys[index]
            ends[own] += 1
        memcpy(keys, spare, count * sizeof(uint64_t))
        start: uint32_t = 0
        for digit in range(mask + 1):
            if ends[digit] - start > 1:
                self._sort_keys(keys + start, spare, ends[digit] - start)
            start = ends[digit]

    def _insert_keys(self, keys: pointer[uint64_t], count: uint32_t) -> cython.void:
        for index in range(1, count):
            key: uint64_t = keys[index]
            place: uint32_t = index
            while place and keys[place - 1] > key:
                keys[place] = keys[place - 1]
                place -= 1
            keys[place] = key

    def _add_up(
        self, keys: pointer[cython.const[uint64_t]], count: uint32_t, added: pointer[uint64_t]
    ) -> uint32_t:
        """Terms whose total would not fit in a key stay apart. `added` may overlap the keys from below."""
        kept: uint32_t = 0
        for index in range(count):
            key: uint64_t = keys[index]
            if kept and same_letters(key, added[kept - 1]):
                total: int32_t = value_of(key) + value_of(added[kept - 1])
                if -MOST_VALUE <= total <= MOST_VALUE:
                    kept -= 1
                    key = with_value(key, total)
                else:
                    self.kept_repeats = True
            added[kept] = key
            kept += 1
        return kept
