"""Work waiting to be done: a priority queue for each label, with the queues served in turn."""

import cython
from cython.cimports.engine.native import random_below, scramble
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import MOST_HEAPS, Heap, OpenEntry
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy


class OpenList:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.heaps = cython.cast(cython.pointer[Heap], memory.take(MOST_HEAPS * cython.sizeof(Heap)))
        self.lookup = memory.ints(2 * MOST_HEAPS)

    def heap_for(self, label: uint64_t) -> cython.int:
        """Once there are MOST_HEAPS, new labels share the old heaps."""
        at: cython.int = scramble(label) % (2 * MOST_HEAPS)
        while self.lookup[at] and self.heaps[self.lookup[at] - 1].label != label:
            at = (at + 1) % (2 * MOST_HEAPS)
        if not self.lookup[at]:
            if self.heap_count == MOST_HEAPS:
                return at % MOST_HEAPS
            self.heaps[self.heap_count].label = label
            self.heap_count += 1
            self.lookup[at] = self.heap_count
        return self.lookup[at] - 1

    def add(self, heap: cython.int, rank: uint64_t, node: uint32_t, detail: uint32_t) -> cython.bint:
        """False when memory has run out."""
        queue = self.heaps + heap
        if queue.count == queue.room and not self._grow(queue):
            return False
        at = queue.count
        while at and queue.entries[(at - 1) >> 1].rank > rank:
            queue.entries[at] = queue.entries[(at - 1) >> 1]
            at = (at - 1) >> 1
        queue.entries[at] = OpenEntry(rank=rank, node=node, detail=detail)
        queue.count += 1
        self.count += 1
        return True

    def next_heap(self) -> cython.int:
        """The next heap in turn that has an entry, or -1 if none has."""
        while self.count:
            self.turn = self.turn + 1 if self.turn + 1 < self.heap_count else 0
            if self.heaps[self.turn].count:
                return self.turn
        return -1

    def next_in_haste(self, haste: cython.int, random: cython.pointer[uint64_t]) -> cython.int:
        """With any haste, mostly one of the newest heaps, since those have got furthest."""
        heap = self.next_heap()
        newest: cython.int = self.heap_count - 1
        age: cython.int = newest
        for _ in range(haste):
            age = random_below(random, age + 1)
        return newest - age if haste and self.heaps[newest - age].count else heap

    def pop(self, heap: cython.int) -> OpenEntry:
        queue = self.heaps + heap
        entries = queue.entries
        first = entries[0]
        queue.count -= 1
        self.count -= 1
        last = entries[queue.count]
        at: cython.size_t = 0
        while 2 * at + 1 < queue.count:
            child: cython.size_t = 2 * at + 1
            # A lone child is compared with the slot just vacated. That still holds `last`, so if it wins,
            # the loop ends below, as it should. This saves a branch.
            child += entries[child + 1].rank < entries[child].rank
            if entries[child].rank >= last.rank:
                break
            entries[at] = entries[child]
            at = child
        entries[at] = last
        return first

    def release(self) -> cython.void:
        """Free its memory. It may not be used again."""
        for heap in range(self.heap_count):
            self.memory.release(self.heaps[heap].entries)
        self.memory.release(self.heaps)
        self.memory.release(self.lookup)
        self.count = self.heap_count = 0

    def _grow(self, heap: cython.pointer[Heap]) -> cython.bint:
        room: cython.size_t = heap.room + heap.room // 2 + 16
        entries = cython.cast(cython.pointer[OpenEntry], self.memory.grab(room * cython.sizeof(OpenEntry)))
        if not entries:
            return False
        if heap.count:
            memcpy(entries, heap.entries, heap.count * cython.sizeof(OpenEntry))
        self.memory.release(heap.entries)
        heap.entries, heap.room = entries, room
        return True
