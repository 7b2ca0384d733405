"""Values a board that has two-letter tiles, by a depth-first walk over a `Scorer`'s trie.

It stands apart so that the scorer's own loop needs no branch for a second letter.
"""

import cython
from cython import cast, nogil, pointer
from cython.cimports.engine.native import bit, lowest_bit
from cython.cimports.engine.ruzzle.kernels.bit_sets import count_below, without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import MAX_CELLS
from cython.cimports.engine.ruzzle.kernels.words.pair_scorer import NO_LETTER
from cython.cimports.engine.ruzzle.kernels.words.scorer import Scorer, TrieNode
from cython.cimports.libc.stdint import int64_t, uint8_t, uint64_t


class PairScorer:
    def __init__(self, scorer: Scorer) -> None:
        """The scorer gives the words' values and the board's shape. Its letters must not be joined."""
        self.scorer = scorer

    def score(self, tiles: list[bytes]) -> int:
        """A tile is one or two letter codes; 32 is a letter that no word has."""
        if not 0 < len(tiles) == self.scorer.cells:
            raise ValueError("the board does not have the scorer's shape")
        codes: bytes = b"".join([tile.ljust(2, bytes([NO_LETTER])) for tile in tiles])
        self.tiles = codes
        cells: uint64_t = ~cast(uint64_t, 0) >> (MAX_CELLS - self.scorer.cells)
        with nogil:
            self.scorer.next_stamp()
            total: int64_t = self.extend(self.scorer.nodes, cells, cells)
        return total

    def child(self, node: pointer[TrieNode], code: uint8_t) -> pointer[TrieNode]:
        if not node.letters & bit(code):
            return cython.NULL
        return self.scorer.nodes + node.first_child + count_below(node.letters, code)

    def extend(self, parent: pointer[TrieNode], choices: uint64_t, unused: uint64_t) -> int64_t:
        total: int64_t = 0
        while choices:
            cell: cython.int = lowest_bit(choices)
            choices = without_lowest(choices)
            node: pointer[TrieNode] = self.child(parent, self.tiles[2 * cell])
            if node and self.tiles[2 * cell + 1] != NO_LETTER:
                node = self.child(node, self.tiles[2 * cell + 1])
            if not node:
                continue
            if node.stamp != self.scorer.stamp:
                node.stamp = self.scorer.stamp
                total += node.value
            left: uint64_t = unused & ~bit(cell)
            total += self.extend(node, self.scorer.touching[cell] & left, left)
        return total
