"""Walks every path of a board that begins a word, and keeps each word's best. Limits: 64 cells."""

import cython
from cython import cast, double, nogil, p_uchar, p_uint, sizeof, uint
from cython.cimports.engine.native import bit, lowest_bit
from cython.cimports.engine.ruzzle.kernels.bit_sets import count_below, without_lowest
from cython.cimports.engine.ruzzle.kernels.words.path_walker import FoundWord
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memcpy


class PathWalker:
    """For one walk. A tile is up to eight codes, and a code of 32 or more is in no word."""

    def __init__(
        self,
        links: bytes,
        sizes: bytes,
        tiles: list[bytes],
        values: list[int],
        factors: list[int],
        touching: list[int],
    ) -> None:
        self.tables = links, sizes
        link_bytes: p_uchar = links
        self.links = cast(p_uint, link_bytes)
        self.sizes = sizes
        self.slots = cast(p_uint, calloc(len(sizes), sizeof(uint)))
        if not self.slots:
            raise MemoryError
        for cell, codes in enumerate(tiles):
            self.cells |= bit(cell)
            self.first[cell] = codes[0]
            self.rest[cell] = int.from_bytes([code + 1 for code in codes[1:]], "little")
            self.values[cell], self.factors[cell] = values[cell], factors[cell]
            self.touching[cell] = touching[cell]

    def __dealloc__(self) -> None:
        free(self.slots)
        free(self.found)

    def walk(self, steps: cython.longlong) -> list[tuple[int, bytes]] | None:
        """Each word's node and cells, or None if there are more paths than `steps`."""
        self.steps = steps
        with nogil:
            self.extend(0, self.cells, self.cells, 0, 0, 1)
        if self.out_of_memory:
            raise MemoryError
        if self.steps < 0:
            return None
        words = []
        for index in range(self.count):
            cells: p_uchar = self.found[index].cells
            words.append((self.found[index].node, cells[: self.found[index].length]))
        return words

    def child(self, node: uint, code: cython.int) -> uint:
        letters: uint64_t = self.links[2 * cast(cython.size_t, node)]
        if not letters & bit(code):
            return 0
        return self.links[2 * cast(cython.size_t, node) + 1] + count_below(letters, code)

    def extend(
        self, parent: uint, choices: uint64_t, unused: uint64_t, depth: uint, total: double, factor: double
    ) -> cython.void:
        while choices and self.steps >= 0:
            cell: cython.int = lowest_bit(choices)
            choices = without_lowest(choices)
            node: uint = self.child(parent, self.first[cell])
            if not node:
                continue
            rest: uint64_t = self.rest[cell]
            while rest and node:
                node = self.child(node, (rest & 255) - 1)
                rest >>= 8
            if not node:
                continue
            self.steps -= 1
            self.path[depth] = cell
            tiles: double = total + self.values[cell]
            times: double = factor * self.factors[cell]
            if self.sizes[node]:
                self.keep(node, depth + 1, tiles * times)
            left: uint64_t = unused & ~bit(cell)
            self.extend(node, self.touching[cell] & left, left, depth + 1, tiles, times)

    def keep(self, node: uint, length: uint, worth: double) -> cython.void:
        if not self.slots[node]:
            if self.count == self.room and not self.grow():
                return
            self.count += 1
            self.slots[node] = self.count
        elif worth <= self.found[self.slots[node] - 1].worth:
            return
        word: cython.pointer[FoundWord] = self.found + self.slots[node] - 1
        word.worth, word.node, word.length = worth, node, length
        memcpy(word.cells, self.path, length)

    def grow(self) -> cython.bint:
        larger = cast(
            cython.pointer[FoundWord], realloc(self.found, (2 * self.room + 1024) * sizeof(FoundWord))
        )
        if not larger:
            self.out_of_memory, self.steps = True, -1
            return False
        self.found, self.room = larger, 2 * self.room + 1024
        return True
