"""The transposition table: every position met, with the move that led to it.

Positions are compared whole, so a clash of hashes loses none. The index grows one shard at a time,
which keeps each pause short. It holds up to 2**31 positions, within the limit of its memory.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import copy, same
from cython.cimports.engine.sokoban.kernels.core.layout import Layout, side_of, source_of, target_of
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.transposition_table import (
    CHUNK_BITS,
    SHARDS,
    Shard,
    StoredPosition,
    boxes_of,
)
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy


class TranspositionTable:
    def __init__(self, layout: Layout, memory: Memory) -> None:
        self.layout, self.memory, self.count = layout, memory, 0
        self.stride = cython.sizeof(StoredPosition) + 8 * layout.words
        for index in range(SHARDS):
            self.shards[index].slots, self.shards[index].mask = memory.words(8), 7
        if not self._add_chunk():
            raise MemoryError

    def position(self, number: uint32_t) -> tuple[list[int], int]:
        """The boxes and the player."""
        node = self.node(number)
        return self.layout.cells_of(boxes_of(node)), node.player

    def line(self, number: uint32_t) -> list[int]:
        """The nodes from a root to this one."""
        nodes = [number]
        while self.node(number).parent:
            number = self.node(number).parent
            nodes.append(number)
        return nodes[::-1]

    def root(self, number: uint32_t) -> int:
        return self.line(number)[0]

    def trail(self, number: uint32_t) -> list[tuple[int, int, int]]:
        """The moves from a root to this node, each as source, target and the player's cell after it."""
        moves = []
        while self.node(number).parent:
            move = self.node(number).move
            moves.append(
                (source_of(move), target_of(move), target_of(move) + self.layout.step[side_of(move)])
            )
            number = self.node(number).parent
        return moves[::-1]

    def find(self, state: SearchState) -> uint32_t:
        """The number of the node with the state's boxes and `player`, or 0."""
        return cython.cast(uint32_t, self._slot(state.key(), state.bits, state.player)[0])

    def store(self, state: SearchState, parent: uint32_t, move: uint32_t) -> uint32_t:
        """Like `find`, but it adds a node if there is none. It returns 0 when memory has run out."""
        return self.store_bits(state.key(), state.bits, state.player, parent, move)

    def store_bits(
        self,
        key: uint64_t,
        boxes: cython.pointer[uint64_t],
        player: cython.int,
        parent: uint32_t,
        move: uint32_t,
    ) -> uint32_t:
        self.added = False
        shard = self.shard(key)
        if 4 * shard.count > 3 * shard.mask and not self._grow_shard(shard):
            return 0
        slot = self._slot(key, boxes, player)
        if slot[0]:
            return cython.cast(uint32_t, slot[0])
        if (self.count + 1) % (1 << CHUNK_BITS) == 0 and not self._add_chunk():
            return 0
        self.count += 1
        shard.count += 1
        slot[0] = key << 32 | self.count
        node = self.node(self.count)
        node.parent, node.move, node.player = parent, move, player
        copy(boxes_of(node), boxes, self.layout.words)
        self.added = True
        return self.count

    def _slot(
        self, key: uint64_t, boxes: cython.pointer[uint64_t], player: cython.int
    ) -> cython.pointer[uint64_t]:
        shard = self.shard(key)
        tag = cython.cast(uint32_t, key)
        at: uint32_t = tag & shard.mask
        while shard.slots[at]:
            if shard.slots[at] >> 32 == tag:
                node = self.node(cython.cast(uint32_t, shard.slots[at]))
                if node.player == player and same(boxes_of(node), boxes, self.layout.words):
                    break
            at = (at + 1) & shard.mask
        return shard.slots + at

    def _grow_shard(self, shard: cython.pointer[Shard]) -> cython.bint:
        mask: uint32_t = 2 * shard.mask + 1
        slots = cython.cast(
            cython.pointer[uint64_t], self.memory.grab(8 * (cython.cast(cython.size_t, mask) + 1))
        )
        if not slots:
            return False
        for index in range(shard.mask + 1):
            if shard.slots[index]:
                at: uint32_t = shard.slots[index] >> 32 & mask
                while slots[at]:
                    at = (at + 1) & mask
                slots[at] = shard.slots[index]
        self.memory.release(shard.slots)
        shard.slots, shard.mask = slots, mask
        return True

    def _add_chunk(self) -> cython.bint:
        if self.count >> 31:
            self.memory.exhausted = True
            return False
        used: uint32_t = (self.count + 1) >> CHUNK_BITS
        if used == self.chunk_room:
            room: uint32_t = 2 * used + 8
            chunks = cython.cast(cython.pp_char, self.memory.grab(room * cython.sizeof(cython.p_char)))
            if not chunks:
                return False
            if used:
                memcpy(chunks, self.chunks, used * cython.sizeof(cython.p_char))
            self.memory.release(self.chunks)
            self.chunks, self.chunk_room = chunks, room
        self.chunks[used] = cython.cast(cython.p_char, self.memory.grab(self.stride << CHUNK_BITS))
        return self.chunks[used] != cython.NULL
