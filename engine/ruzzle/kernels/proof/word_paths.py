"""Lists every path of every word in a class of boards, as letters on its open cells.

Of two paths of one word, one that includes the other is dropped: any board that has it has the other.
Paths on different cells must all stay, although a board that has both counts the word twice.
"""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit, popcount, scramble
from cython.cimports.engine.ruzzle.kernels.bit_sets import count_below, without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import MAX_CELLS, MAX_LETTERS
from cython.cimports.engine.ruzzle.kernels.proof.arena import CACHE_LINE, OUT_OF_MEMORY, Arena
from cython.cimports.engine.ruzzle.kernels.proof.word_paths import (
    DIGIT_BITS,
    HIGH_RANKS,
    MOST_COMPARED,
    VALUE_BITS,
    PartialPath,
    WordPath,
    differ,
    part_of,
)
from cython.cimports.engine.ruzzle.kernels.words.scorer import Scorer
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

_FAR = cython.declare(cython.int, 255)  # from a word: more letters than any path has


class PathLister:
    def __init__(self, arena: Arena, scorer: Scorer) -> None:
        """It reads the scorer's trie and shape."""
        self.arena, self.scorer = arena, scorer
        self.rest_memory = bytearray(scorer.node_count)
        self.shortest_rest = self.rest_memory
        with cython.nogil:
            for done in range(scorer.node_count):
                index = scorer.node_count - 1 - done
                node = scorer.nodes + index
                least: cython.int = 0 if node.value else _FAR
                for child in range(popcount(node.letters)):
                    least = min(least, self.shortest_rest[node.first_child + child] + 1)
                self.shortest_rest[index] = least

    def list_all(
        self, letters: pointer[cython.const[uint32_t]], cells: cython.p_const_int, open_count: cython.int
    ) -> cython.void:
        """`letters` is by cell, and `cells` by rank. It leaves the paths in `found`, or aborts."""
        memset(self.holders, 0, sizeof(self.holders))
        memset(self.steps, 0, sizeof(self.steps))
        for letter in range(MAX_LETTERS):
            for cell in range(self.scorer.cells):
                self.holders[letter] |= cast(uint64_t, letters[cell] >> letter & 1) << cell
            for rank in range(open_count):
                digit: uint64_t = count_below(letters[cells[rank]], letter) + 1
                step = cython.address(self.steps[cells[rank]][letter])
                if rank < HIGH_RANKS:
                    step.high = digit << DIGIT_BITS * rank
                else:
                    step.low = digit << (VALUE_BITS + DIGIT_BITS * (rank - HIGH_RANKS))
        self.any_fixed = open_count < self.scorer.cells
        # A fifth of the memory is for the paths: with more, their tree would seldom fit after them.
        self.found = cast(pointer[WordPath], self.arena.at(self.arena.allocate(0)))
        self.count, self.total_value, self.room = 0, 0, self.arena.size // 5 // sizeof(WordPath)
        # Half is a stack of partial paths, which is given up once the list is made.
        partial = cast(pointer[PartialPath], self.found + self.room)
        self.partial_end = partial + (self.arena.size // 2 - 4 * CACHE_LINE) // sizeof(PartialPath)
        memset(partial, 0, sizeof(PartialPath))
        partial.onward = ~partial.used
        self._visit(0, partial, 1, 0, self.any_fixed, self.scorer.cells)
        self.arena.allocate(self.count * sizeof(WordPath))

    def _visit(
        self,
        node: uint32_t,
        partial: pointer[PartialPath],
        count: cython.size_t,
        spelled: uint32_t,
        repeats: cython.bint,
        room: cython.int,
    ) -> cython.void:
        """`partial` is all the paths that spell this node's prefix. `room` is the cells left."""
        near: uint64_t = 0
        for index in range(count):
            near |= partial[index].onward
        letters: uint32_t = self.scorer.nodes[node].letters
        child: uint32_t = self.scorer.nodes[node].first_child - 1
        while letters and not self.arena.aborted:
            letter = lowest_bit(letters)
            letters = without_lowest(letters)
            child += 1
            if not near & self.holders[letter] or self.shortest_rest[child] >= room:
                continue
            longer = partial + count
            grown = self._extend(partial, count, letter, longer)
            again: cython.bint = repeats | (spelled >> letter & 1)  # has any letter come twice?
            if self.scorer.nodes[child].value:
                self._keep(longer, grown, self.scorer.nodes[child].value, again)
            self._visit(child, longer, grown, spelled | bit(letter), again, room - 1)

    def _extend(
        self,
        partial: pointer[cython.const[PartialPath]],
        count: cython.size_t,
        letter: cython.int,
        longer: pointer[PartialPath],
    ) -> cython.size_t:
        end = longer
        holders, touching = self.holders[letter], cython.address(self.scorer.touching[0])
        for index in range(count):
            cells: uint64_t = partial[index].onward & holders
            if self.partial_end - end < MAX_CELLS:
                self.arena.aborted = OUT_OF_MEMORY
                return 0
            while cells:
                cell = lowest_bit(cells)
                cells = without_lowest(cells)
                end.path.high = partial[index].path.high | self.steps[cell][letter].high
                end.path.low = partial[index].path.low | self.steps[cell][letter].low
                end.used = partial[index].used | bit(cell)
                end.onward = touching[cell] & ~end.used
                end += 1
        self.arena.add_work(count + (end - longer))
        return end - longer

    def _keep(
        self, partial: pointer[PartialPath], count: cython.size_t, value: uint32_t, repeats: cython.bint
    ) -> cython.void:
        """Two paths can have the same digits only if the word repeats a letter or some cells are fixed."""
        if count > self.room - self.count:
            self.arena.aborted = OUT_OF_MEMORY
            return
        kept = self.found + self.count
        if repeats and count > 1:
            count = self._without_repeats(partial, count, kept)
        else:
            for index in range(count):
                kept[index] = partial[index].path
        if self.any_fixed:
            count = self._without_supersets(kept, count)
        for index in range(count):
            kept[index].low |= value
        self.count += count
        self.total_value += count * value

    def _without_repeats(
        self, partial: pointer[PartialPath], count: cython.size_t, kept: pointer[WordPath]
    ) -> cython.size_t:
        """Its hash table follows the partial paths, in the quarter of the memory that they never reach."""
        mask: cython.size_t = 3  # one less than the number of slots, a power of two
        while mask < 2 * count:
            mask = 2 * mask + 1
        slots = cast(pointer[uint32_t], partial + count)
        memset(slots, 0, (mask + 1) * sizeof(uint32_t))  # a slot is 1 + an index in `kept`, or 0
        total: uint32_t = 0
        for index in range(count):
            path = partial[index].path
            at: cython.size_t = scramble(path.high + 3 * path.low) & mask
            while slots[at] and differ(kept[slots[at] - 1], path):
                at = (at + 1) & mask
            if not slots[at]:
                kept[total] = path
                total += 1
                slots[at] = total
        return total

    def _without_supersets(self, kept: pointer[WordPath], count: cython.size_t) -> cython.size_t:
        index: cython.size_t = 0
        while index < count and not self.arena.aborted:
            other: cython.size_t = 0
            compared = min(count, MOST_COMPARED)
            while other < compared and (other == index or not part_of(kept + other, kept + index)):
                other += 1
            self.arena.add_work(other)
            if other < compared:
                count -= 1
                kept[index] = kept[count]
            else:
                index += 1
        return count
