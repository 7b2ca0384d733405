"""Lists every path of every word in a class of boards, as a term: its letters on the open cells.

Of two paths of one word, one that includes the other is dropped: any board that has it has the other.
Paths on different cells must all stay, although a board that has both counts the word twice.
"""

from collections.abc import Mapping, Sequence

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit, popcount, scramble
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import MAX_CELLS, MAX_LETTERS
from cython.cimports.engine.ruzzle.kernels.proof.arena import OUT_OF_MEMORY
from cython.cimports.engine.ruzzle.kernels.proof.partial_path import PartialPath
from cython.cimports.engine.ruzzle.kernels.proof.term_sorter import TermList
from cython.cimports.engine.ruzzle.kernels.proof.terms import Letters, TermLayout
from cython.cimports.engine.ruzzle.kernels.proof.word_paths import LONGEST_CORRECTED, MOST_COMPARED
from cython.cimports.engine.ruzzle.kernels.words.scorer import Scorer
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset


class Corrections:
    """Keeps a word with several paths from counting several times, where a cheap test can tell.

    Say that a path would still be one if a cell of an earlier rank, the stand-in, took one of its letters.
    A board with that letter on the stand-in has both paths, so a term of the opposite value cancels this one.
    Of a word's paths on a board, the one whose ranks add up to least is never cancelled, so the bound holds.
    This is a case of Hunter's bound on a union of events (1976).
    """

    def __init__(self, layout: TermLayout, terms: TermList, scorer: Scorer) -> None:
        self.layout, self.terms, self.touching = layout, terms, scorer.touching

    def begin(self, weights: Sequence[Mapping[int, int]]) -> cython.void:
        """For each rank, the letters of its cell that are worth a correction, and how much."""
        memset(self.stand_ins, 0, sizeof(self.stand_ins))
        memset(self.earlier, 0, sizeof(self.earlier))
        earlier: uint64_t = 0
        letter: cython.int
        for rank in range(self.layout.open_count):
            cell: cython.int = self.layout.cells[rank]
            self.earlier[cell] = earlier
            earlier |= bit(cell)
            for letter, weight in weights[rank].items():
                self.weights[cell][letter] = weight
                self.stand_ins[letter] |= bit(cell)

    def correct(self, path: pointer[cython.const[PartialPath]], value: uint32_t) -> cython.void:
        """Only one stand-in may cancel a path: it has one letter, so it cannot do so twice."""
        cells: uint64_t = self._find_stand_ins(path)
        best: cython.int = 0
        most: uint32_t = 0
        letters: uint32_t = 0
        while cells:
            cell = lowest_bit(cells)
            cells = without_lowest(cells)
            weight: uint32_t = self._weight(cell)
            if weight > most:
                best, most, letters = cell, weight, self.replaced[cell]
            self.replaced[cell] = 0
        while letters:
            digit: Letters = self.layout.digits[best][lowest_bit(letters)]
            letters = without_lowest(letters)
            self.terms.add(path.key | digit.key, path.prefix | digit.prefix, -cast(int64_t, value))

    def _find_stand_ins(self, path: pointer[cython.const[PartialPath]]) -> uint64_t:
        """Returns their cells, and leaves their letters in `replaced`."""
        found: uint64_t = 0
        unused: uint64_t = ~path.used
        beside_next: uint64_t = unused
        while path.used:
            before: pointer[cython.const[PartialPath]] = path - path.back
            cells: uint64_t = (
                self.stand_ins[path.letter] & self.earlier[path.cell] & before.onward & beside_next
            )
            found |= cells
            while cells:
                self.replaced[lowest_bit(cells)] |= bit(path.letter)
                cells = without_lowest(cells)
            beside_next = self.touching[path.cell] & unused
            path = before
        return found

    def _weight(self, cell: cython.int) -> uint32_t:
        total: uint32_t = 0
        letters: uint32_t = self.replaced[cell]
        while letters:
            total += self.weights[cell][lowest_bit(letters)]
            letters = without_lowest(letters)
        return total


_FAR = cython.declare(cython.int, 255)  # from a word: more letters than any path has


class PathLister:
    def __init__(self, scorer: Scorer, terms: TermList, corrections: Corrections) -> None:
        """It reads the scorer's trie and shape."""
        self.arena, self.scorer, self.layout = terms.arena, scorer, corrections.layout
        self.terms, self.corrections = terms, corrections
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

    def list_all(self, letters: pointer[cython.const[uint32_t]]) -> cython.void:
        """`letters` is by cell. It fills the term list, or aborts."""
        memset(self.holders, 0, sizeof(self.holders))
        self.open_cells = 0
        for cell in range(self.scorer.cells):
            self.open_cells |= cast(uint64_t, popcount(letters[cell]) > 1) << cell
            for letter in range(MAX_LETTERS):
                self.holders[letter] |= cast(uint64_t, letters[cell] >> letter & 1) << cell
        self.any_fixed = self.layout.open_count < self.scorer.cells
        # Half of the memory that the terms leave is a stack of partial paths, and half is for `_keep`.
        free: cython.p_char = self.terms.begin()
        partial = cast(pointer[PartialPath], free)
        self.partial_end = partial + (self.arena.block + self.arena.size - free) // 2 // sizeof(PartialPath)
        memset(partial, 0, sizeof(PartialPath))
        partial.onward = ~partial.used
        self._visit(0, partial, 1, 0, self.any_fixed, self.scorer.cells)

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
            if not grown:
                continue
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
                end.key = partial[index].key | self.layout.digits[cell][letter].key
                end.prefix = partial[index].prefix | self.layout.digits[cell][letter].prefix
                end.cell, end.letter, end.back = cell, letter, end - (partial + index)
                end.used = partial[index].used | bit(cell)
                end.onward = touching[cell] & ~end.used
                end += 1
        self.arena.add_work(count + (end - longer))
        return end - longer

    def _keep(
        self, partial: pointer[PartialPath], count: cython.size_t, value: uint32_t, repeats: cython.bint
    ) -> cython.void:
        """Two paths can have the same digits only if the word repeats a letter or some cells are fixed."""
        kept = cast(pointer[uint32_t], partial + count)  # indices in `partial`
        if repeats and count > 1:
            count = self._without_repeats(partial, count, kept)
        else:
            for index in range(count):
                kept[index] = index
        if self.any_fixed:
            count = self._without_supersets(partial, kept, count)
        for index in range(count):
            self.terms.add(partial[kept[index]].key, partial[kept[index]].prefix, value)
        if popcount(partial.used) <= LONGEST_CORRECTED:
            for index in range(count):
                self.corrections.correct(partial + kept[index], value)

    def _without_repeats(
        self, partial: pointer[cython.const[PartialPath]], count: cython.size_t, kept: pointer[uint32_t]
    ) -> cython.size_t:
        """With its hash table, it takes at most five numbers for each path."""
        mask: cython.size_t = 3  # one less than the number of slots, a power of two
        while mask < 2 * count - 1:
            mask = 2 * mask + 1
        slots: pointer[uint32_t] = kept + count
        memset(slots, 0, (mask + 1) * sizeof(uint32_t))  # a slot is 1 + an index in `partial`, or 0
        total: cython.size_t = 0
        for index in range(count):
            key, prefix = partial[index].key, partial[index].prefix
            at: cython.size_t = scramble(key + prefix) & mask
            while slots[at] and (partial[slots[at] - 1].key ^ key) | (partial[slots[at] - 1].prefix ^ prefix):
                at = (at + 1) & mask
            if not slots[at]:
                kept[total] = index
                total += 1
                slots[at] = index + 1
        return total

    def _without_supersets(
        self, partial: pointer[cython.const[PartialPath]], kept: pointer[uint32_t], count: cython.size_t
    ) -> cython.size_t:
        index: cython.size_t = 0
        while index < count and not self.arena.aborted:
            whole: pointer[cython.const[PartialPath]] = partial + kept[index]
            other: cython.size_t = 0
            compared: cython.size_t = min(count, MOST_COMPARED)
            while other < compared and (other == index or not self._part_of(partial + kept[other], whole)):
                other += 1
            self.arena.add_work(other)
            if other < compared:
                count -= 1
                kept[index] = kept[count]
            else:
                index += 1
        return count

    def _part_of(
        self, part: pointer[cython.const[PartialPath]], whole: pointer[cython.const[PartialPath]]
    ) -> cython.bint:
        """Whether `whole` has the same letter on every open cell that `part` uses."""
        cells: uint64_t = part.used & self.open_cells
        if cells & ~whole.used:
            return False
        while cells:
            field: Letters = self.layout.fields[lowest_bit(cells)]
            if (part.key ^ whole.key) & field.key or (part.prefix ^ whole.prefix) & field.prefix:
                return False
            cells = without_lowest(cells)
        return True
