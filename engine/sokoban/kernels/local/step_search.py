"""A small best-first search around one cell, for a step that brings a line nearer to the other line.

A position is held as its misplaced boxes alone, each with a target. Only boxes near the last move are moved,
and only a band of rows is looked at, so a position costs about the same on a board of any size.
"""

import cython
from cython.cimports.engine.native import bit, highest_bit, lowest_bit, next_random, random_below, scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import flip, has, put
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenList
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards
from cython.cimports.engine.sokoban.kernels.local.differences import Difference
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.hazards import Hazards
from cython.cimports.engine.sokoban.kernels.local.line import BEGINS_STEP, Line, box_of, line_move
from cython.cimports.engine.sokoban.kernels.local.step_search import (
    MOST_NODES,
    MOST_PAIRS,
    Misplaced,
    Pair,
    StepNode,
)
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset


class Pairing:
    """A few misplaced boxes, each with a target, kept up as boxes move. It is quicker than an assignment."""

    def __init__(self, distances: PushDistances) -> None:
        self.distances = distances

    def move(self, misplaced: cython.pointer[Misplaced], box: cython.int, target: cython.int) -> cython.void:
        """There must be room for one more pair."""
        moved = self._shift(misplaced, box, target)
        if moved >= 0:
            self._swap_targets(misplaced, moved)

    def _shift(self, misplaced: cython.pointer[Misplaced], box: cython.int, target: cython.int) -> cython.int:
        """Return the pair that changed, whose distance is not yet counted, or -1 if it is gone."""
        pairs = misplaced.pairs
        moved: cython.int = misplaced.count
        filled: cython.int = -1
        for index in range(misplaced.count):
            moved = index if pairs[index].box == box else moved
            filled = index if pairs[index].target == target else filled
        if moved == misplaced.count:
            pairs[moved].target = box
            misplaced.count += 1
        else:
            misplaced.distance -= self.distances.between(box, pairs[moved].target)
        pairs[moved].box = target
        if filled < 0:
            return moved
        if filled != moved:  # the box that was bound for this cell takes over the moved one's target
            misplaced.distance -= self.distances.between(pairs[filled].box, target)
            pairs[moved].box = pairs[filled].box
        misplaced.count -= 1
        pairs[filled] = pairs[misplaced.count]
        return -1 if filled == moved else filled if moved == misplaced.count else moved

    def _swap_targets(self, misplaced: cython.pointer[Misplaced], moved: cython.int) -> cython.void:
        """Count the pair's distance, after the best swap of targets with another pair."""
        pairs = misplaced.pairs
        box, target = pairs[moved].box, pairs[moved].target
        own = self.distances.between(box, target)
        least, partner = own, moved
        for index in range(misplaced.count):
            swapped = self.distances.between(pairs[index].box, target)
            swapped += self.distances.between(box, pairs[index].target)
            swapped -= self.distances.between(pairs[index].box, pairs[index].target)
            if swapped < least:
                least, partner = swapped, index
        pairs[moved].target, pairs[partner].target = pairs[partner].target, target
        misplaced.distance += least


BAND_ROWS = cython.declare(cython.int, 24)  # either side of the seed
PATIENCE = cython.declare(cython.int, 15)  # positions after the first gain, in which to find a larger one
RANK_ZERO = cython.declare(cython.int, 1 << 30)  # priorities may be negative
MOVE_WORK = cython.declare(cython.int, 14)
NODE_WORK = cython.declare(cython.int, 30)


class StepSearch:
    def __init__(self, line: Line, other: Line, distances: PushDistances, seed: int) -> None:
        """It extends `line`, by the moves that the distances count."""
        self.line, self.other, self.distances, self.pairing = line, other, distances, Pairing(distances)
        hazards: Hazards = line.hazards
        board: Bitboards = hazards.board
        memory: Memory = board.memory
        self.board, self.hazards, self.random, self.open_list = board, hazards, seed, OpenList(memory)
        self.free, self.reach, self.movable, self.gained = board.new(), board.new(), board.new(), board.new()
        self.repeats = memory.shorts(4 * board.size)
        self.nodes = cython.cast(cython.pointer[StepNode], memory.take(MOST_NODES * cython.sizeof(StepNode)))
        pool = memory.take(MOST_NODES * MOST_PAIRS * cython.sizeof(Pair) // 4)
        self.pair_pool, self.seen = cython.cast(cython.pointer[Pair], pool), memory.words(4 * MOST_NODES)

    def begin(
        self,
        pairs: cython.pointer[Difference],
        count: cython.int,
        seed: cython.int,
        radius: cython.int,
        slack: cython.int,
    ) -> cython.void:
        """It looks after these pairs, and may misplace `slack` more boxes. Other boxes count as in place."""
        self.seed, self.radius, self.most_pairs = seed, radius, min(count + slack, MOST_PAIRS - 1)
        root = self.nodes
        memset(root, 0, cython.sizeof(StepNode))
        root.misplaced.pairs, root.misplaced.count = self.pair_pool, count
        pulling: cython.int = self.line.pulling
        for index in range(count):
            root.misplaced.pairs[index] = Pair(
                box=pairs[index].cell[pulling], target=pairs[index].cell[1 - pulling]
            )

    def run(self, positions: cython.int) -> cython.bint:
        """Meet up to so many positions. If a step gains, add it to the line, which then needs a survey."""
        self._set_up(positions)
        self._search(min(positions, MOST_NODES - PATIENCE - 2))
        self.board.widen()
        for number in range(1, self.node_count):
            self.repeats[self.nodes[number].move >> 1] = 0
        if not self.best or self.line.count + self.nodes[self.best].depth > self.line.room:
            return False
        moves, number = self.line.moves + self.line.count, self.best
        while number:
            moves[self.nodes[number].depth - 1] = self.nodes[number].move
            number = self.nodes[number].parent
        moves[0] |= BEGINS_STEP
        for index in range(self.nodes[self.best].depth):
            self.line.append(moves[index])
        return True

    def _set_up(self, positions: cython.int) -> cython.void:
        """The band's first and last rows count as wall."""
        self.board.narrow(self.seed, BAND_ROWS)
        self.board.copy(self.free, self.line.free)
        self.board.copy(self.reach, self.line.reach)
        for strip in range(self.board.strips):
            top, bottom = self.board.low + strip, self.board.high - 1 - strip
            self.free[top] = self.free[bottom] = self.reach[top] = self.reach[bottom] = 0
            self.gained[top] = self.gained[bottom] = 0
        self.salt = next_random(cython.address(self.random))
        self.seen_mask = min(bit(highest_bit(positions + 2 * PATIENCE) + 3), 4 * MOST_NODES) - 1
        self.node_count, self.best = 1, 0
        self.open_list.count = self.open_list.heaps[0].count = 0

    def _search(self, positions: cython.int) -> cython.void:
        node = self.nodes
        least, dead_before = self._cost(node), self._dead_corrals(node)
        while True:
            cost = self._cost(node)
            if cost < least:
                dead = self._dead_corrals(node) - dead_before
                if cost + self.weights.dead_corral * dead < least:
                    positions = positions if self.best else self.node_count + PATIENCE
                    least, self.best = cost + self.weights.dead_corral * dead, self.node_count - 1
            if self.node_count > positions or node.misplaced.pairs + 2 * MOST_PAIRS > self._pool_end():
                return
            self._expand(node)
            self._toggle(node)
            node = self._next_node()
            if not node:
                return

    def _pool_end(self) -> cython.pointer[Pair]:
        return self.pair_pool + MOST_NODES * MOST_PAIRS // 4

    def _cost(self, node: cython.pointer[StepNode]) -> cython.int:
        """Of the position on the board, less a constant, and without its dead corrals."""
        weights = cython.address(self.weights)
        node.unreached = self.hazards.unreached(self.free, self.reach, self.other.free)
        unreached = node.unreached + self.hazards.unreached(self.other.free, self.other.reach, self.free)
        self.board.work += NODE_WORK + 3 * (self.board.high - self.board.low)
        return (
            weights.misplaced * node.misplaced.count
            + weights.distance * node.misplaced.distance
            + weights.region * node.regions
            + weights.unreached * unreached
            + weights.players_apart * (not self.board.meet(self.reach, self.other.reach))
            - weights.area * self.board.count(self.reach)
            + node.blame
        )

    def _dead_corrals(self, node: cython.pointer[StepNode]) -> cython.int:
        """Only pushes make them."""
        if self.line.pulling or not self.weights.dead_corral:
            return 0
        player: cython.int = box_of(node.move) if node.depth else self.line.player
        return self.hazards.dead_corrals(self.free, self.reach, player, self.other.free)

    def _mark_movable(self, node: cython.pointer[StepNode]) -> cython.void:
        """The boxes near the seed or the last move, those moved already, and those newly in reach."""
        if not node.depth:
            self.board.clear(self.movable)
            self.board.add_square(self.movable, self.seed, self.radius + 1)
            for index in range(min(node.misplaced.count, self.radius + 1)):
                put(self.movable, node.misplaced.pairs[index].box)
            return
        for word in range(self.board.low, self.board.high):
            self.gained[word] = self.reach[word] & ~self.line.reach[word]
        for word in range(self.board.low, self.board.high):
            self.movable[word] = self.board.beside(self.gained, word) | self.line.free[word]
        self.board.add_square(self.movable, self.line.target(node.move), self.radius)
        self.board.add_square(self.movable, self.seed, self.radius - 1)
        for index in range(node.misplaced.count if self.radius > 2 else 0):
            put(self.movable, node.misplaced.pairs[index].box)

    def _expand(self, node: cython.pointer[StepNode]) -> cython.void:
        self._mark_movable(node)
        for word in range(self.board.low + self.board.strips, self.board.high - self.board.strips):
            boxes: uint64_t = self.movable[word] & self.board.floor[word] & ~self.free[word]
            boxes &= self.board.beside(self.reach, word)
            while boxes:
                self._queue_moves(node, 64 * word + lowest_bit(boxes))
                boxes &= boxes - 1

    def _queue_moves(self, node: cython.pointer[StepNode], box: cython.int) -> cython.void:
        """An open entry's detail is the move, above the number of regions that touched its box (3 bits)."""
        pairs = cython.declare(Pair[MOST_PAIRS])
        groups: cython.int = 0
        for direction in range(4):
            move, target = line_move(box, direction), box + self.board.step[direction]
            if not self._is_legal(box, target):
                continue
            self.board.work += MOVE_WORK + node.misplaced.count
            arcs = self._arcs_after(box, target)
            if arcs < 0:
                continue
            child: StepNode = node[0]
            child.misplaced.pairs = pairs
            self._follow(node, cython.address(child), move)
            if child.misplaced.count <= self.most_pairs:
                groups = groups or self.board.groups(self.free, self.reach, box)
                rank = RANK_ZERO + self._priority(
                    node, cython.address(child), 10 * (1 - groups) + 3 * (arcs - 1)
                )
                self.open_list.add(0, rank, node - self.nodes, move << 3 | groups)

    def _is_legal(self, box: cython.int, target: cython.int) -> cython.bint:
        if not (has(self.free, target) and has(self.distances.live, target)):
            return False
        if self.line.pulling:
            return has(self.reach, target) and has(self.free, 2 * target - box)
        return has(self.reach, 2 * box - target)

    def _arcs_after(self, box: cython.int, target: cython.int) -> cython.int:
        """The arcs around the box once it has moved, or -1 if it freezes."""
        flip(self.free, box)
        flip(self.free, target)
        frozen: cython.bint = not self.line.pulling and self.hazards.freezes(
            self.free, self.other.free, target
        )
        arcs: cython.int = -1 if frozen else self.board.arcs(self.free, target)
        flip(self.free, box)
        flip(self.free, target)
        return arcs

    def _priority(
        self, node: cython.pointer[StepNode], child: cython.pointer[StepNode], tenths: cython.int
    ) -> cython.int:
        """`tenths` is a guess at the change in regions, which only a flood would tell."""
        weights, ordering = cython.address(self.weights), cython.address(self.ordering)
        repeats: cython.int = self.repeats[child.move >> 1]
        last: cython.int = self.line.target(node.move) if node.depth else self.seed
        return (
            weights.misplaced * child.misplaced.count * ordering.misplaced_percent // 100
            + weights.distance * child.misplaced.distance
            + weights.region * (10 * node.regions + tenths) * ordering.region_percent // 1000
            + weights.unreached * node.unreached // 2
            + child.blame
            + ordering.depth * node.depth
            + cython.cast(cython.int, ordering.repeat * sqrt(repeats))
            + ordering.far * self.board.apart(box_of(child.move), last)
            + random_below(cython.address(self.random), ordering.noise)
        )

    def _next_node(self) -> cython.pointer[StepNode]:
        """The best new position, put on the board; or NULL."""
        child, last = self.nodes + self.node_count, self.nodes + self.node_count - 1
        while self.open_list.count:
            entry = self.open_list.pop(0)
            parent, move = self.nodes + entry.node, cython.cast(cython.int, entry.detail >> 3)
            box, target = box_of(move), self.line.target(move)
            player: cython.int = 2 * target - box if self.line.pulling else box
            boxes: uint64_t = parent.hash ^ scramble(~box) ^ scramble(~target)
            self.board.work += MOVE_WORK
            if not self._is_new(boxes, player):
                continue
            child[0] = parent[0]
            child.misplaced.pairs, child.parent, child.hash = (
                last.misplaced.pairs + last.misplaced.count,
                entry.node,
                boxes,
            )
            self._follow(parent, child, move)
            self._toggle(child)
            self.board.flood(self.free, self.reach, player)
            name = self.board.region_name(self.reach)
            if name == player or self._is_new(boxes, name):
                child.regions += self.board.groups(self.free, self.reach, target) - (entry.detail & 7)
                self.repeats[move >> 1] += 1
                self.node_count += 1
                return child
            self._toggle(child)
        return cython.NULL

    def _is_new(self, boxes: uint64_t, player: cython.int) -> cython.bint:
        key = scramble(boxes + self.salt + player)
        known: cython.bint = self.seen[key & self.seen_mask] == key
        self.seen[key & self.seen_mask] = key
        return not known

    def _toggle(self, node: cython.pointer[StepNode]) -> cython.void:
        """Take the board from the position with every pair in place to the node's, or back."""
        for index in range(node.misplaced.count):
            flip(self.free, node.misplaced.pairs[index].box)
            flip(self.free, node.misplaced.pairs[index].target)

    def _follow(
        self, parent: cython.pointer[StepNode], child: cython.pointer[StepNode], move: cython.int
    ) -> cython.void:
        """The child is a copy of its parent, with room of its own for pairs."""
        box, target = box_of(move), self.line.target(move)
        memcpy(child.misplaced.pairs, parent.misplaced.pairs, parent.misplaced.count * cython.sizeof(Pair))
        child.move, child.depth = move, parent.depth + 1
        child.blame += self._blame_for_box(target) - self._blame_for_box(box)
        self.pairing.move(cython.address(child.misplaced), box, target)

    def _blame_for_box(self, cell: cython.int) -> cython.int:
        return self.blame[cell] if has(self.other.free, cell) else -self.blame[cell]
