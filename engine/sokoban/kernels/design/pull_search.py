"""Finds a plan's most interesting start, by pulling the boxes from the goals, breadth first.

Every position met is solvable, and its depth is its fewest pushes. Where there are too many positions, a
narrow beam goes on. Its depths prove nothing, so its positions are valued by their distance instead.
"""

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit, popcount, scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import copy, flip, has, put, same
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.design.plan import (
    MOST_BOXES,
    MOST_CELLS,
    MOST_WORDS,
    Plan,
    ahead,
    flood,
)
from cython.cimports.engine.sokoban.kernels.design.pull_search import (
    AWAY_POINTS,
    BEAM_PATIENCE,
    BEAM_WIDTH,
    CHANGE_POINTS,
    IDLE_POINTS,
    LINE_POINTS,
    NOWHERE,
    PUSH_POINTS,
    Pulled,
)
from cython.cimports.libc.stdint import int32_t, int64_t, uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

_BEAM_NODES = cython.declare(cython.uint, 2000)  # of room, for each box


class PullSearch:
    def __init__(
        self, shape: dict[str, int], locks: dict[str, object], most_pushes: cython.int, memory_bytes: int
    ) -> None:
        self.shape, self.locks, self.most_pushes = shape, locks, most_pushes
        self.steps = [-self.shape.stride, 1, self.shape.stride, -1]
        set_bytes: int = 2 * self.shape.words * sizeof(uint64_t)
        self.capacity = memory_bytes // (sizeof(Pulled) + set_bytes + 4 * sizeof(uint32_t))
        self.memory = Memory()
        self.nodes = cast(pointer[Pulled], self.memory.take(self.capacity * sizeof(Pulled)))
        self.sets = cast(pointer[uint64_t], self.memory.take((self.capacity + 1) * set_bytes))
        self.slots = cast(pointer[uint32_t], self.memory.take(4 * self.capacity * sizeof(uint32_t)))

    def explore(self, plan: pointer[cython.const[Plan]], room: uint32_t) -> cython.void:
        """The plan's floor is all of a piece. At most `room` positions are met breadth first."""
        spare: uint32_t = min(_BEAM_NODES * self.shape.boxes, self.capacity // 2)
        self.plan, self.count, self.interest = plan, 0, 0
        self.room = min(room, self.capacity - spare)
        self.mask = 1
        while self.mask < 2 * self.room - 1 or self.mask < self.room + spare:
            self.mask = 2 * self.mask + 1
        memset(self.slots, 0, (self.mask + 1) * sizeof(uint32_t))
        self._measure_distances()
        self._add_roots()
        unfinished: uint32_t = self._breadth_first(self.room)
        self.complete = unfinished == self.count
        if not self.complete:
            self.room += spare
            self._beam(unfinished)

    def _breadth_first(self, room: uint32_t) -> uint32_t:
        """Returns the first node that it did not pull on from."""
        index: uint32_t = 0
        while index < self.count and self.count + 4 * self.shape.boxes <= room:
            self._consider(index, self.nodes[index].points, True)
            self._expand(index)
            index += 1
        return index

    def _beam(self, start: uint32_t) -> cython.void:
        chosen = cython.declare(uint32_t[BEAM_WIDTH])
        record: int32_t = IDLE_POINTS * MOST_BOXES
        patience: cython.int = BEAM_PATIENCE
        while patience and start < self.count:
            count: cython.int = self._select(start, chosen)
            start, patience = self.count, patience - 1
            for place in range(count):
                node: pointer[Pulled] = self.nodes + chosen[place]
                points: int32_t = cast(int64_t, node.points) * node.distance // max(node.pushes, 1)
                self._consider(chosen[place], points, False)
                if _promise(node) > record:
                    record, patience = _promise(node), BEAM_PATIENCE
                self._expand(chosen[place])

    def _select(self, start: uint32_t, chosen: pointer[uint32_t]) -> cython.int:
        """The most promising nodes from `start` on, best first."""
        count: cython.int = 0
        for index in range(start, self.count):
            self._mark_idle(index)
            promise: int32_t = _promise(self.nodes + index)
            place: cython.int = count
            count = min(count + 1, BEAM_WIDTH)
            while place and _promise(self.nodes + chosen[place - 1]) < promise:
                if place < count:
                    chosen[place] = chosen[place - 1]
                place -= 1
            if place < count:
                chosen[place] = index
        return count

    def _mark_idle(self, index: uint32_t) -> cython.void:
        """Without a proof, a box that starts on a goal may have moved for nothing."""
        words: cython.int = self.shape.words
        boxes: pointer[uint64_t] = self.boxes_of(index, words)
        self.nodes[index].idle = 0
        for word in range(words):
            placed: uint64_t = boxes[word] & self.plan.goals[word] & ~self.locks.boxes[word]
            while placed:
                self.nodes[index].idle |= self.goal_bits[64 * word + lowest_bit(placed)]
                placed &= placed - 1

    def _measure_distances(self) -> cython.void:
        words: cython.int = self.shape.words
        cells: cython.int = 64 * words
        queue = cython.declare(uint16_t[MOST_CELLS])
        count: cython.int = 0
        for cell in range(cells):
            self.distances[cell], self.goal_bits[cell] = NOWHERE, 0
            if has(self.plan.goals, cell):
                self.distances[cell], self.goal_bits[cell], queue[count] = 0, bit(count), cell
                count += 1
        done: cython.int = 0
        while done < count:
            for direction in range(4):
                box: cython.int = queue[done] + self.steps[direction]
                player: cython.int = box + self.steps[direction]
                if (
                    0 <= player < cells
                    and self.distances[box] == NOWHERE
                    and has(self.plan.floor, box)
                    and has(self.plan.floor, player)
                ):
                    self.distances[box], queue[count] = self.distances[queue[done]] + 1, box
                    count += 1
            done += 1

    def _add_roots(self) -> cython.void:
        """The solved position, once for each area that the player may end in."""
        words: cython.int = self.shape.words
        root = Pulled(idle=0, parent=0, points=0, pushes=0, distance=0, box=NOWHERE, direction=0)
        for cell in range(64 * words):
            root.idle |= 0 if has(self.locks.boxes, cell) else self.goal_bits[cell]
        for cell in range(64 * words):
            if has(self.plan.floor, cell) and not has(self.plan.goals, cell):
                copy(self.boxes_of(self.count, words), self.plan.goals, words)
                self._add(address(root), cell, words)

    def _expand(self, index: uint32_t) -> cython.void:
        if self.nodes[index].pushes >= self.most_pushes:
            return
        if self.shape.words == 1:  # so that the compiler makes a form without loops
            self._pull_all(index, 1)
        else:
            self._pull_all(index, self.shape.words)

    def _pull_all(self, index: uint32_t, words: cython.int) -> cython.void:
        boxes: pointer[uint64_t] = self.boxes_of(index, words)
        reach: pointer[uint64_t] = boxes + words
        for direction in range(4):
            step: cython.int = self.steps[direction]
            for word in range(words):
                pulled: uint64_t = (
                    boxes[word] & ahead(reach, word, step, words) & ahead(reach, word, 2 * step, words)
                )
                while pulled:
                    box: cython.int = 64 * word + lowest_bit(pulled)
                    pulled &= pulled - 1
                    moved: pointer[uint64_t] = self.boxes_of(self.count, words)
                    copy(moved, boxes, words)
                    flip(moved, box)
                    flip(moved, box + step)
                    node: Pulled = self._after(index, box, direction)
                    self._add(address(node), box + 2 * step, words)

    def _after(self, index: uint32_t, box: cython.int, direction: cython.int) -> Pulled:
        node: Pulled = self.nodes[index]
        target: cython.int = box + self.steps[direction]
        gain: cython.int = self.distances[target] - self.distances[box]
        changed: cython.int = node.box != box
        turned: cython.int = changed | (node.direction != direction)
        node.points += PUSH_POINTS + LINE_POINTS * turned + CHANGE_POINTS * changed + AWAY_POINTS * (gain < 0)
        node.idle &= ~self.goal_bits[box]
        node.pushes += 1
        node.distance += gain
        node.parent, node.box, node.direction = index, target, direction
        return node

    def _add(self, node: pointer[cython.const[Pulled]], player: cython.int, words: cython.int) -> cython.void:
        """Its boxes already lie after the last node's. Only a new position needs its reach worked out."""
        boxes: pointer[uint64_t] = self.boxes_of(self.count, words)
        key: uint64_t = 0
        for word in range(words):
            key = scramble(key ^ boxes[word])
        slot: uint32_t = key & self.mask
        while self.slots[slot]:
            known: pointer[uint64_t] = self.boxes_of(self.slots[slot] - 1, words)
            if same(known, boxes, words) and has(known + words, player):
                twin: pointer[Pulled] = self.nodes + self.slots[slot] - 1
                if twin.pushes == node.pushes and _interest(node, node.points) < _interest(twin, twin.points):
                    twin[0] = node[0]
                return
            slot = (slot + 1) & self.mask
        if self.count == self.room:
            return
        free = cython.declare(uint64_t[MOST_WORDS])
        for word in range(words):
            free[word], boxes[words + word] = self.plan.floor[word] & ~boxes[word], 0
        put(boxes + words, player)
        flood(boxes + words, free, self.shape.stride, words)
        self.nodes[self.count] = node[0]
        self.count += 1
        self.slots[slot] = self.count

    def _consider(self, index: uint32_t, points: int32_t, proven: cython.bint) -> cython.void:
        node: pointer[Pulled] = self.nodes + index
        interest: int32_t = _interest(node, points) - IDLE_POINTS * self.shape.boxes
        if interest > self.interest and node.distance and self._fits_locks(index):
            self.best, self.interest, self.proven = index, interest, proven

    def _fits_locks(self, index: uint32_t) -> cython.bint:
        words: cython.int = self.shape.words
        boxes: pointer[uint64_t] = self.boxes_of(index, words)
        unlocked: uint64_t = 0
        for word in range(words):
            if boxes[word] & self.locks.cells[word] != self.locks.boxes[word]:
                return False
            unlocked |= boxes[words + word] & ~self.locks.cells[word]
        return has(boxes + words, self.locks.player) if self.locks.player >= 0 else unlocked != 0

    def start_and_pushes(self) -> tuple:  # type: ignore[type-arg]
        """Of the best node: its boxes, the player's reach, and each push as a box's cell and a direction."""
        words: cython.int = self.shape.words
        boxes: pointer[uint64_t] = self.boxes_of(self.best, words)
        pushes = []
        node: pointer[Pulled] = self.nodes + self.best
        while node.pushes:
            pushes.append((node.box, node.direction ^ 2))
            node = self.nodes + node.parent
        cells = range(64 * words)
        return (
            [cell for cell in cells if has(boxes, cell)],
            [cell for cell in cells if has(boxes + words, cell)],
            pushes,
        )


@cython.cfunc
@cython.inline
@cython.nogil
def _interest(node: pointer[cython.const[Pulled]], points: int32_t) -> int32_t:
    return points + IDLE_POINTS * popcount(node.idle)


@cython.cfunc
@cython.inline
@cython.nogil
def _promise(node: pointer[cython.const[Pulled]]) -> int32_t:
    return _interest(node, PUSH_POINTS * node.distance)
