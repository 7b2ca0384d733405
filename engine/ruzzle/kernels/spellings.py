"""Lists every way that each word can be spelled in a class of boards, as letters on its open cells.

Of two spellings of one word, one that includes the other is dropped: any board that has it has the other.
Spellings on different cells must all stay, although a board that has both counts the word twice.
"""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit, popcount, scramble
from cython.cimports.engine.ruzzle.kernels.scorer import Scorer
from cython.cimports.engine.ruzzle.kernels.spellings import HIGH_RANKS, VALUE_BITS, Spelling, Trail, part_of
from cython.cimports.engine.ruzzle.kernels.workspace import FULL, Workspace
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

MOST_COMPARED = cython.declare(cython.size_t, 256)  # with each spelling; dropping fewer is still sound


class Spellings:
    def __init__(self, space: Workspace, scorer: Scorer) -> None:
        """It reads the scorer's trie and shape."""
        self.space, self.scorer = space, scorer
        self.depth_memory = bytearray(scorer.node_count)
        self.shortest_rest = self.depth_memory
        with cython.nogil:
            for done in range(scorer.node_count):
                index = scorer.node_count - 1 - done
                node = scorer.nodes + index
                least: cython.int = 0 if node.value else 255
                for child in range(popcount(node.letters)):
                    least = min(least, self.shortest_rest[node.first_child + child] + 1)
                self.shortest_rest[index] = least

    def list_all(
        self, letters: pointer[cython.const[uint32_t]], cells: cython.p_const_int, open_count: cython.int
    ) -> cython.void:
        """`letters` is by cell, and `cells` by rank. It leaves the spellings in `found`, or sets trouble."""
        memset(self.holders, 0, sizeof(self.holders))
        memset(self.marks, 0, sizeof(self.marks))
        for letter in range(32):
            for cell in range(self.scorer.cells):
                self.holders[letter] |= cast(uint64_t, letters[cell] >> letter & 1) << cell
            for rank in range(open_count):
                digit: uint64_t = popcount(letters[cells[rank]] & (bit(letter) - 1)) + 1
                if rank < HIGH_RANKS:
                    self.marks[cells[rank]][letter].high = digit << 5 * rank
                else:
                    self.marks[cells[rank]][letter].low = digit << VALUE_BITS + 5 * (rank - HIGH_RANKS)
        self.any_fixed = open_count < self.scorer.cells
        # A fifth of the memory is for the spellings: with more, their tree would seldom fit after them.
        self.found = cast(pointer[Spelling], self.space.at(self.space.grab(0)))
        self.count, self.total_value, self.room = 0, 0, self.space.size // 5 // sizeof(Spelling)
        trails = cast(pointer[Trail], self.found + self.room)
        self.trails_end = trails + (self.space.size // 2 - 256) // sizeof(Trail)
        memset(trails, 0, sizeof(Trail))
        trails.onward = ~trails.used
        self._visit(0, trails, 1, 0, self.any_fixed, self.scorer.cells)
        self.space.grab(self.count * sizeof(Spelling))

    def _visit(
        self,
        node: uint32_t,
        trails: pointer[Trail],
        count: cython.size_t,
        spelled: uint32_t,
        repeats: cython.bint,
        room: cython.int,
    ) -> cython.void:
        """The trails are all the paths that spell this node's prefix. `room` is the cells left."""
        near: uint64_t = 0
        for index in range(count):
            near |= trails[index].onward
        letters: uint32_t = self.scorer.nodes[node].letters
        child: uint32_t = self.scorer.nodes[node].first_child - 1
        while letters and not self.space.trouble:
            letter = lowest_bit(letters)
            letters &= letters - 1
            child += 1
            if not near & self.holders[letter] or self.shortest_rest[child] >= room:
                continue
            longer = trails + count
            grown = self._extend(trails, count, letter, longer)
            again: cython.bint = repeats | (spelled >> letter & 1)
            if self.scorer.nodes[child].value:
                self._keep(longer, grown, self.scorer.nodes[child].value, again)
            self._visit(child, longer, grown, spelled | bit(letter), again, room - 1)

    def _extend(
        self,
        trails: pointer[cython.const[Trail]],
        count: cython.size_t,
        letter: cython.int,
        longer: pointer[Trail],
    ) -> cython.size_t:
        end = longer
        holders, touching = self.holders[letter], cython.address(self.scorer.touching[0])
        for index in range(count):
            cells: uint64_t = trails[index].onward & holders
            if self.trails_end - end < 64:
                self.space.trouble = FULL
                return 0
            while cells:
                cell = lowest_bit(cells)
                cells &= cells - 1
                end.spelling.high = trails[index].spelling.high | self.marks[cell][letter].high
                end.spelling.low = trails[index].spelling.low | self.marks[cell][letter].low
                end.used = trails[index].used | bit(cell)
                end.onward = touching[cell] & ~end.used
                end += 1
        self.space.spend(count + (end - longer))
        return end - longer

    def _keep(
        self, trails: pointer[Trail], count: cython.size_t, value: uint32_t, repeats: cython.bint
    ) -> cython.void:
        """Two paths can be one spelling only if the word repeats a letter or some cells are fixed."""
        if count > self.room - self.count:
            self.space.trouble = FULL
            return
        kept = self.found + self.count
        if repeats and count > 1:
            count = self._without_repeats(trails, count, kept)
        else:
            for index in range(count):
                kept[index] = trails[index].spelling
        if self.any_fixed:
            count = self._without_supersets(kept, count)
        for index in range(count):
            kept[index].low |= value
        self.count += count
        self.total_value += count * value

    def _without_repeats(
        self, trails: pointer[Trail], count: cython.size_t, kept: pointer[Spelling]
    ) -> cython.size_t:
        """Its hash table follows the trails, in the quarter of the memory that they never reach."""
        mask: cython.size_t = 3
        while mask < 2 * count:
            mask = 2 * mask + 1
        slots = cast(pointer[uint32_t], trails + count)
        memset(slots, 0, (mask + 1) * sizeof(uint32_t))
        total: uint32_t = 0
        for index in range(count):
            spelling = trails[index].spelling
            at: cython.size_t = scramble(spelling.high + 3 * spelling.low) & mask
            while slots[at] and (
                kept[slots[at] - 1].high ^ spelling.high | kept[slots[at] - 1].low ^ spelling.low
            ):
                at = (at + 1) & mask
            if not slots[at]:
                kept[total] = spelling
                total += 1
                slots[at] = total
        return total

    def _without_supersets(self, kept: pointer[Spelling], count: cython.size_t) -> cython.size_t:
        index: cython.size_t = 0
        while index < count and not self.space.trouble:
            other: cython.size_t = 0
            compared = min(count, MOST_COMPARED)
            while other < compared and (other == index or not part_of(kept + other, kept + index)):
                other += 1
            self.space.spend(other)
            if other < compared:
                count -= 1
                kept[index] = kept[count]
            else:
                index += 1
        return count
