"""Signs that a position cannot be brought to match another. They guide a search, and prove nothing.

`free` is the position's floor without its boxes, and `wanted` the same for the position to be matched.
"""

import cython
from cython.cimports.engine.native import lowest_bit, popcount, scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import flip, has
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards, Bits
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.hazards import CORRAL_POSITIONS, MEMO_BITS
from cython.cimports.libc.stdint import uint64_t

MOST_FREEZE_VISITS = cython.declare(cython.int, 60)  # or packed boxes take exponential time


class Hazards:
    def __init__(self, board: Bitboards, pushes: PushDistances) -> None:
        self.board, self.live, self.memo = board, pushes.live, board.memory.words(1 << MEMO_BITS)
        self.fixed, self.differing, self.done = board.new(), board.new(), board.new()
        self.corral, self.fence, self.sparse = board.new(), board.new(), board.new()
        for depth in range(CORRAL_POSITIONS + 1):
            self.reaches[depth] = board.new()
        for word in range(board.words):
            self.fixed[word] = ~board.floor[word]

    def freezes(self, free: Bits, wanted: Bits, box: cython.int) -> cython.bint:
        """Whether no push can move this box again, and it or a box that holds it is misplaced."""
        self.visits_left, self.misplaced = MOST_FREEZE_VISITS, False
        return self._is_frozen(free, wanted, box) and self.misplaced

    def _is_frozen(self, free: Bits, wanted: Bits, box: cython.int) -> cython.bint:
        before = self.misplaced
        self.visits_left -= 1
        flip(self.fixed, box)
        frozen: cython.bint = (
            self.visits_left > 0
            and self._is_held(free, wanted, box - 1, box + 1)
            and self._is_held(free, wanted, box - self.board.pitch, box + self.board.pitch)
        )
        flip(self.fixed, box)
        self.misplaced = self.misplaced | has(wanted, box) if frozen else before
        return frozen

    def _is_held(self, free: Bits, wanted: Bits, one: cython.int, other: cython.int) -> cython.bint:
        """Whether a box between these two cells can go to neither."""
        if (
            has(self.fixed, one)
            or has(self.fixed, other)
            or not (has(self.live, one) or has(self.live, other))
        ):
            return True
        if not has(free, one) and self._is_frozen(free, wanted, one):
            return True
        return not has(free, other) and self._is_frozen(free, wanted, other)

    def unreached(self, free: Bits, reach: Bits, wanted: Bits) -> cython.int:
        """The misplaced boxes and the empty targets that the player cannot get at."""
        total: cython.int = 0
        for word in range(self.board.low, self.board.high):
            boxes: uint64_t = ~free[word] & wanted[word] & ~self.board.beside(reach, word)
            total += popcount(boxes | free[word] & ~wanted[word] & ~reach[word])
        return total

    def dead_corrals(self, free: Bits, reach: Bits, player: cython.int, wanted: Bits) -> cython.int:
        """Of the corrals at or beside a difference, those that pushing does not seem to open."""
        self.board.copy(self.done, reach)
        for word in range(self.board.low, self.board.high):
            self.differing[word] = free[word] ^ wanted[word]
        self.board.work += self.board.high - self.board.low
        dead: cython.int = 0
        for word in range(self.board.low, self.board.high):
            seeds: uint64_t = (self.differing[word] | self.board.beside(self.differing, word)) & free[word]
            while seeds & ~self.done[word]:
                dead += self._is_dead(free, player, wanted, 64 * word + lowest_bit(seeds & ~self.done[word]))
        return dead

    def _is_dead(self, free: Bits, player: cython.int, wanted: Bits, seed: cython.int) -> cython.bint:
        self.board.spread(free, self.corral, seed)
        self.first = max(self.board.top - 2 * self.board.strips - 2, self.board.low)
        self.last = min(self.board.bottom + 2 * self.board.strips + 3, self.board.high)
        for word in range(self.first, self.last):
            self.done[word] |= self.corral[word]
            self.fence[word] = (self.corral[word] | self.board.beside(self.corral, word)) & self.board.floor[
                word
            ]
        key: uint64_t = self.first
        for word in range(self.first, self.last):
            near = self._near(word)
            key = scramble(key ^ near & ~free[word]) + scramble(near & wanted[word]) ^ self.corral[word]
        key = scramble(key)
        entry = self.memo + (key >> 64 - MEMO_BITS)
        if entry[0] >> 1 != key >> 1:
            self.board.copy(self.sparse, self.board.floor)
            self._seal_band()
            for word in range(self.first, self.last):
                self.sparse[word] &= free[word] | ~self._near(word)
            self.met_count = 0
            entry[0] = key >> 1 << 1 | (not self._opens(wanted, player, 0, 0))
        for word in range(self.first, self.last):
            self.corral[word] = self.fence[word] = 0
        self.board.work += 3 * (self.last - self.first)
        return entry[0] & 1

    def _near(self, word: cython.int) -> uint64_t:
        """The corral, its fence, and the cells behind that."""
        return (self.fence[word] | self.board.beside(self.fence, word)) & self.board.floor[word]

    def _seal_band(self) -> cython.void:
        for strip in range(self.board.strips):
            self.sparse[self.board.low + strip] = self.sparse[self.board.high - 1 - strip] = 0

    def _opens(self, wanted: Bits, player: cython.int, depth: cython.int, boxes: uint64_t) -> cython.bint:
        """Depth first, with only the boxes near the corral on the board. `boxes` is a hash of their moves."""
        reach = self.reaches[depth]
        if not 64 * self.board.low <= player < 64 * self.board.high or not has(self.sparse, player):
            return True
        self.board.flood(self.sparse, reach, player)
        key: uint64_t = boxes + scramble(self.board.region_name(reach))
        entered: uint64_t = 0
        unfinished: uint64_t = 0
        for word in range(self.first, self.last):
            entered |= reach[word] & self.corral[word]
            unfinished |= (self.sparse[word] ^ wanted[word]) & self.fence[word]
        if entered or not unfinished:
            return True
        for index in range(self.met_count):
            if self.met[index] == key:
                return False
        if self.met_count == CORRAL_POSITIONS:
            return False
        self.met[self.met_count] = key
        self.met_count += 1
        return self._try_boxes(wanted, depth, boxes, True) or self._try_boxes(wanted, depth, boxes, False)

    def _try_boxes(
        self, wanted: Bits, depth: cython.int, boxes: uint64_t, in_fence: cython.bint
    ) -> cython.bint:
        for word in range(self.first, self.last):
            chosen: uint64_t = self.fence[word] if in_fence else self._near(word) & ~self.fence[word]
            chosen &= ~self.sparse[word] & self.board.beside(self.reaches[depth], word)
            while chosen:
                box: cython.int = 64 * word + lowest_bit(chosen)
                chosen &= chosen - 1
                for side in range(4):
                    if self._try_push(wanted, depth, boxes, box, self.board.step[side]):
                        return True
        return False

    def _try_push(
        self, wanted: Bits, depth: cython.int, boxes: uint64_t, box: cython.int, step: cython.int
    ) -> cython.bint:
        """A box that is pushed out to where the player can walk leaves the board."""
        reach, target = self.reaches[depth], box + step
        if not (has(reach, box - step) and has(self.sparse, target) and has(self.live, target)):
            return False
        flip(self.sparse, box)
        flip(self.sparse, target)
        opens: cython.bint = False
        stays: cython.bint = has(self.fence, target) or not has(reach, target)
        frozen = self.freezes(self.sparse, wanted, target)
        if not stays:
            flip(self.sparse, target)
        if not frozen:
            opens = self._opens(wanted, box, depth + 1, boxes ^ scramble(~box) ^ stays * scramble(~target))
        if stays:
            flip(self.sparse, target)
        flip(self.sparse, box)
        return opens
