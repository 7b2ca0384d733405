"""Walks every path of a board that begins a word, and keeps each word's best. Limits: 64 cells."""

import cython
from cython import cast, cclass, cfunc, double, final, nogil, p_uchar, p_uint, sizeof, uchar, uint, ulonglong
from cython.cimports.engine.native import bit, lowest_bit, popcount
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memcpy

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

# Worth is a double because word factors can multiply past any integer; it only ranks paths.
Found = cython.struct(worth=double, node=uint, length=uchar, cells=uchar[64])


@final
@cclass
class Walker:
    """For one walk. A tile is one or two letter codes, and a code of 32 or more is in no word."""

    tables: object
    links: p_uint
    sizes: p_uchar
    slots: p_uint  # for each node, 1 + its word's place in `found`
    found: cython.pointer[Found]
    count: uint
    room: uint
    steps: cython.longlong
    starved: cython.bint
    cells: ulonglong
    first: uchar[64]
    second: cython.int[64]
    values: double[64]
    factors: double[64]
    touching: ulonglong[64]
    path: uchar[64]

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
            self.second[cell] = codes[1] if len(codes) > 1 else -1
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
        if self.starved:
            raise MemoryError
        if self.steps < 0:
            return None
        words = []
        for index in range(self.count):
            cells: p_uchar = self.found[index].cells
            words.append((self.found[index].node, cells[: self.found[index].length]))
        return words

    @cfunc
    @nogil
    def child(self, node: uint, code: cython.int) -> uint:
        letters: ulonglong = self.links[2 * cast(cython.size_t, node)]
        if not letters & bit(code):
            return 0
        return self.links[2 * cast(cython.size_t, node) + 1] + popcount(letters & (bit(code) - 1))

    @cfunc
    @nogil
    def extend(
        self, parent: uint, choices: ulonglong, unused: ulonglong, depth: uint, total: double, factor: double
    ) -> cython.void:
        while choices and self.steps >= 0:
            cell: cython.int = lowest_bit(choices)
            choices &= choices - 1
            node: uint = self.child(parent, self.first[cell])
            if node and self.second[cell] >= 0:
                node = self.child(node, self.second[cell])
            if not node:
                continue
            self.steps -= 1
            self.path[depth] = cell
            tiles: double = total + self.values[cell]
            times: double = factor * self.factors[cell]
            if self.sizes[node]:
                self.keep(node, depth + 1, tiles * times)
            left: ulonglong = unused & ~bit(cell)
            self.extend(node, self.touching[cell] & left, left, depth + 1, tiles, times)

    @cfunc
    @nogil
    def keep(self, node: uint, length: uint, worth: double) -> cython.void:
        if not self.slots[node]:
            if self.count == self.room and not self.grow():
                return
            self.count += 1
            self.slots[node] = self.count
        elif worth <= self.found[self.slots[node] - 1].worth:
            return
        word: cython.pointer[Found] = self.found + self.slots[node] - 1
        word.worth, word.node, word.length = worth, node, length
        memcpy(word.cells, self.path, length)

    @cfunc
    @nogil
    def grow(self) -> cython.bint:
        larger = cast(cython.pointer[Found], realloc(self.found, (2 * self.room + 1024) * sizeof(Found)))
        if not larger:
            self.starved, self.steps = True, -1
            return False
        self.found, self.room = larger, 2 * self.room + 1024
        return True
