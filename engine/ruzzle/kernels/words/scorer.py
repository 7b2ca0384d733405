"""Values a board: the sum over its distinct words. Limits: 64 cells, 32 letters, words of 64 letters.

A depth-first walk spends its time on mispredicted branches and on waiting for one node after another.
This one moves a whole batch of paths a step at a time, with no branch that depends on the board, so the
processor overlaps their memory reads. Where it can, it hands the board to `vector_walk`, which does the same
in AVX2.
"""

import cython
from cython import cast, nogil, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bit_sets import count_below, without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import LENGTHS, LETTER_CODES, MAX_CELLS
from cython.cimports.engine.ruzzle.kernels.words.scorer import BATCH, Prefix, TrieNode
from cython.cimports.engine.ruzzle.kernels.words.vector_walk import (
    Origin,
    VectorWalk,
    origin_forget,
    origin_new,
    vector_rescore,
    vector_walk_free,
    vector_walk_new,
    vector_walk_score,
    vector_walk_shape,
)
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free


class Scorer:
    """Holds its own copy of the trie, in which it marks the words found. One thread at a time."""

    def __init__(
        self, links: bytes, sizes: bytes, by_letter: bytes, by_length: list[int], shortest: uint32_t
    ) -> None:
        """A word is worth its letters' values plus the value of its length (0 to 64)."""
        self.node_count, self.alphabet_size = len(sizes), len(by_letter)
        self.nodes = cast(pointer[TrieNode], calloc(self.node_count, sizeof(TrieNode)))
        self.paths = cast(pointer[Prefix], calloc((MAX_CELLS + 2) * BATCH, sizeof(Prefix)))
        if not self.nodes or not self.paths:
            raise MemoryError
        self.vector_walk = vector_walk_new()
        self.origin = origin_new()
        length_values = cython.declare(uint32_t[LENGTHS], by_length)
        link_bytes: pointer[uint8_t] = links
        size_bytes: pointer[uint8_t] = sizes
        letter_values: pointer[uint8_t] = by_letter
        with nogil:
            words = cast(pointer[uint32_t], link_bytes)
            self.set_values(words, size_bytes, letter_values, length_values, shortest)

    def __dealloc__(self) -> None:
        free(self.nodes)
        free(self.paths)
        free(self.origin)
        vector_walk_free(cast(pointer[VectorWalk], self.vector_walk))

    def join_letters(self, first: cython.int, second: cython.int) -> None:
        """Make the tile `first` spell both letters, as Boggle's Q does. `second` is -1 if no word has it."""
        wanted: uint32_t = bit(second) if second >= 0 else 0
        with nogil:
            for index in range(self.node_count):
                parent = self.node_count - 1 - index  # deepest first: each node is rewired once
                if self.nodes[parent].letters & bit(first):
                    rank = count_below(self.nodes[parent].letters, first)
                    node: pointer[TrieNode] = self.nodes + self.nodes[parent].first_child + rank
                    if node.letters & wanted:
                        node[0] = self.nodes[node.first_child + count_below(node.letters, second)]
                    else:
                        node.letters = node.value = 0

    def set_shape(self, touching: list[int], *, vectors: bool = True) -> None:
        """For each cell, a mask of its neighbours. Without `vectors`, only the portable walk is used."""
        if not 0 < len(touching) <= MAX_CELLS:
            raise ValueError("a board has 1 to 64 cells")
        self.cells = len(touching)
        for cell in range(self.cells):
            self.touching[cell] = touching[cell]
        walk = cast(pointer[VectorWalk], self.vector_walk)
        self.uses_vectors = False
        if vectors and walk and self.origin:
            origin_forget(cast(pointer[Origin], self.origin))
            self.uses_vectors = vector_walk_shape(walk, self.touching, self.cells)

    def score_all(self, boards: bytes, near: bytes = b"") -> list[int]:
        """`boards` is the letter codes of one board after another; 32 is a letter that no word has.

        `near` is one board that most of them resemble, as for `score_near`.
        """
        before: pointer[uint8_t] = near
        is_near: cython.bint = len(near) == self.cells
        count: cython.size_t = len(boards) // max(self.cells, 1)
        tiles: pointer[uint8_t] = boards
        values = cast(pointer[int64_t], calloc(count + 1, sizeof(int64_t)))
        if not values:
            raise MemoryError
        try:
            with nogil:
                for index in range(count):
                    board = tiles + index * self.cells
                    values[index] = self.score_near(board, before) if is_near else self.score(board)
            return [values[place] for place in range(count)]
        finally:
            free(values)

    def set_values(
        self,
        links: pointer[cython.const[uint32_t]],
        sizes: pointer[cython.const[uint8_t]],
        by_letter: pointer[cython.const[uint8_t]],
        by_length: pointer[cython.const[uint32_t]],
        shortest: uint32_t,
    ) -> cython.void:
        # On the way down, a node's value is its letters' sum and its stamp is its depth.
        for index in range(self.node_count):
            node: pointer[TrieNode] = self.nodes + index
            node.letters = links[2 * index]
            node.first_child = links[2 * index + 1]
            child: pointer[TrieNode] = self.nodes + node.first_child
            letters: uint32_t = node.letters
            while letters:
                child.value = node.value + by_letter[lowest_bit(letters)]
                child.stamp = node.stamp + 1
                child += 1
                letters = without_lowest(letters)
            node.value = node.value + by_length[node.stamp] if sizes[index] and node.stamp >= shortest else 0
            node.stamp = 0

    def score(self, tiles: pointer[cython.const[uint8_t]]) -> int64_t:
        if self.uses_vectors:
            self.next_stamp()
            walk = cast(pointer[VectorWalk], self.vector_walk)
            value: int64_t = vector_walk_score(walk, self.nodes, self.stamp, tiles)
            if value >= 0:
                return value
        return self.score_portably(tiles)

    def score_near(
        self, tiles: pointer[cython.const[uint8_t]], before: pointer[cython.const[uint8_t]]
    ) -> int64_t:
        """The same as `score`, but quicker for many boards within two cells of the same `before`."""
        if self.uses_vectors:
            self.next_stamp()
            origin, walk = cast(pointer[Origin], self.origin), cast(pointer[VectorWalk], self.vector_walk)
            value: int64_t = vector_rescore(origin, walk, self.nodes, self.stamp, tiles, before)
            if value >= 0:
                return value
        return self.score(tiles)

    def score_portably(self, tiles: pointer[cython.const[uint8_t]]) -> int64_t:
        self.next_stamp()
        self.lay_tiles(tiles)
        self.total = 0
        self.paths.free = ~cast(uint64_t, 0)
        self.paths.letters = self.nodes.letters
        self.paths.first_child = self.nodes.first_child
        self.paths.onward = self.cells_among(self.nodes.letters)
        self.extend(self.paths, self.paths.onward != 0)
        return self.total

    def next_stamp(self) -> cython.void:
        self.stamp += 1
        if self.stamp == 0:
            for index in range(self.node_count):
                self.nodes[index].stamp = 0
            self.stamp = 1

    def lay_tiles(self, tiles: pointer[cython.const[uint8_t]]) -> cython.void:
        """Tabulate, for each byte of a set of letters, the cells that hold one of them."""
        holding = cython.declare(uint64_t[LETTER_CODES])
        letter: cython.int
        for letter in range(LETTER_CODES):
            holding[letter] = 0
        for cell in range(self.cells):
            holding[tiles[cell]] |= bit(cell)
            self.letters_before[cell] = cast(uint32_t, bit(tiles[cell]) - 1)
        for letter in range(self.alphabet_size):
            table: pointer[uint64_t] = self.cells_with[letter >> 3]
            half: cython.size_t = bit(letter & 7)
            # The subsets with this letter are those without it, plus its cells.
            for subset in range(half):
                table[half + subset] = table[subset] | holding[letter]

    def cells_among(self, letters: uint32_t) -> uint64_t:
        return (
            self.cells_with[0][letters & 255]
            | self.cells_with[1][(letters >> 8) & 255]
            | self.cells_with[2][(letters >> 16) & 255]
            | self.cells_with[3][letters >> 24]
        )

    def extend(self, paths: pointer[Prefix], count: cython.size_t) -> cython.void:
        """Follow up to BATCH paths to all their ends. Each pass tries one more cell for every path."""
        longer: pointer[Prefix] = paths + BATCH
        nodes: pointer[TrieNode] = self.nodes
        stamp: uint32_t = self.stamp
        total: int64_t = 0
        grown: pointer[Prefix] = longer
        while count:
            kept: pointer[Prefix] = paths
            for index in range(count):
                path: Prefix = paths[index]
                cell = lowest_bit(path.onward)
                rank = popcount(path.letters & self.letters_before[cell])
                node: pointer[TrieNode] = nodes + (path.first_child + rank)
                # A word counts once: the mask is all ones if the node is new to this board, or else 0.
                total += node.value & -cast(uint32_t, node.stamp != stamp)
                node.stamp = stamp
                # Both results are always written; the pointer moves on only past one that is alive.
                unused: uint64_t = path.free & ~bit(cell)
                onward: uint64_t = self.cells_among(node.letters) & self.touching[cell] & unused
                grown.letters, grown.first_child = node.letters, node.first_child
                grown.free, grown.onward = unused, onward
                grown += onward != 0
                path.onward = without_lowest(path.onward)
                kept[0] = path
                kept += path.onward != 0
            count = kept - paths
            if grown != longer and (count == 0 or grown + count > longer + BATCH):
                self.extend(longer, grown - longer)
                grown = longer
        self.total += total
