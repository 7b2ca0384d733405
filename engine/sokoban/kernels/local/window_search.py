"""Other ways to make a line's moves inside a window, at any time, with every other move still legal.

It is a beam search through the phases. The line's own moves are always tried, so it never fails."""

import cython
from cython.cimports.engine.native import bit, highest_bit, lowest_bit, popcount, random_below, scramble
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenList
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards
from cython.cimports.engine.sokoban.kernels.local.differences import Differences
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.line import (
    BEGINS_STEP,
    Line,
    box_of,
    direction_of,
    line_move,
)
from cython.cimports.engine.sokoban.kernels.local.phases import Phase, Phases, Place
from cython.cimports.engine.sokoban.kernels.local.window import Window
from cython.cimports.engine.sokoban.kernels.local.window_search import (
    CARRIED,
    FARTHEST,
    MOST_WINDOW_NODES,
    RINGS,
    CellCost,
    WindowNode,
)
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset


class WindowCost:
    """What the differences in a window cost: a quick guess at their share of the whole cost."""

    def __init__(self, window: Window, pushes: PushDistances) -> None:
        self.window, self.pushes, self.radius = window, pushes, [1, 2, 3, 4, 6, 9, 14]

    def prepare(self, differences: Differences) -> cython.void:
        """After the window is placed."""
        memset(self.cells, 0, cython.sizeof(self.cells))
        memset(self.way_out, FARTHEST, 64)
        memset(self.way_in, FARTHEST, 64)
        for index in range(differences.count):
            box, target = differences.pairs[index].cell[0], differences.pairs[index].cell[1]
            if (self.window.bit_of(box) == 0) != (self.window.bit_of(target) == 0):
                self._note_crossing(box, target)
        cells = self.window.cells
        while cells:
            self._measure_to(lowest_bit(cells))
            cells &= cells - 1

    def of(self, boxes: uint64_t, targets: uint64_t) -> cython.int:
        """Of the boxes that only the forward line has, and those that only the backward line has."""
        return self._total(0, boxes, targets) + self._total(1, targets, boxes) >> 1

    def _total(self, side: cython.int, own: uint64_t, others: uint64_t) -> cython.int:
        """Each counts the way to the nearest of the others. So each way counts twice, as one outside must."""
        total: cython.int = 0
        while own:
            cell = self.cells[side] + lowest_bit(own)
            own &= own - 1
            rings: cython.int = 0
            for ring in range(RINGS):
                rings += cell.within[ring] & others == 0
            total += cell.cost[rings]
        return total

    def _measure_to(self, target: cython.int) -> cython.void:
        cells = self.window.cells
        while cells:
            box = lowest_bit(cells)
            cells &= cells - 1
            distance = self.pushes.between(self.window.cell_of[box], self.window.cell_of[target])
            for ring in range(RINGS):
                near: uint64_t = distance <= self.radius[ring]
                self.cells[0][box].within[ring] |= near << target
                self.cells[1][target].within[ring] |= near << box
        self._price(self.cells[0] + target, self.way_out[target], self.blame[self.window.cell_of[target]])
        self._price(self.cells[1] + target, self.way_in[target], self.blame[self.window.cell_of[target]])
        self.window.board.work += popcount(self.window.cells)

    def _price(
        self, cell: cython.pointer[CellCost], way_outside: cython.int, blame: cython.int
    ) -> cython.void:
        for rings in range(RINGS + 1):
            distance = self.radius[rings] if self.radius[rings] < way_outside else 2 * way_outside
            cell.cost[rings] = self.weights.misplaced + self.weights.distance * distance + 2 * blame

    def _note_crossing(self, box: cython.int, target: cython.int) -> cython.void:
        """A long way counts as if its far part were cut off."""
        leaves: cython.bint = self.window.bit_of(box) != 0
        ways: cython.pointer[uint8_t] = self.way_in
        if leaves:
            ways = self.way_out
        cut: cython.int = max(self.pushes.between(box, target) - FARTHEST // 3, 0)
        cells = self.window.cells
        while cells:
            index = lowest_bit(cells)
            cells &= cells - 1
            cell = self.window.cell_of[index]
            length = self.pushes.between(cell, target) if leaves else self.pushes.between(box, cell)
            ways[index] = min(ways[index], max(length - cut, 0))
        self.window.board.work += 32


# Besides their cost, these order the moves.
DEPTH_COST = cython.declare(cython.int, 5)
REPEAT_COST = cython.declare(cython.int, 12)  # times the square root of how often the same move has been made
NOISE = cython.declare(cython.int, 25)
LAST_PHASE_PERCENT = cython.declare(
    cython.int, 25
)  # of the positions; the rest go evenly to the other phases
NODE_WORK = cython.declare(cython.int, 30)
MOVE_WORK = cython.declare(cython.int, 5)
RANK_ZERO = cython.declare(cython.int, 1 << 30)  # costs may be negative


class WindowSearch:
    def __init__(self, line: Line, cost: WindowCost, seed: int) -> None:
        board: Bitboards = line.board
        memory: Memory = board.memory
        self.board, self.window, self.cost, self.line, self.random = board, cost.window, cost, line, seed
        self.phases, self.open_list = Phases(cost.window, line), OpenList(memory)
        self.nodes = cython.cast(
            cython.pointer[WindowNode], memory.take(MOST_WINDOW_NODES * cython.sizeof(WindowNode))
        )
        self.slots, self.rewritten = memory.ints(4 * MOST_WINDOW_NODES), memory.ints(line.room)

    def run(self, target: uint64_t, positions: cython.int) -> cython.void:
        """Aim for these boxes, once the line is divided. The nodes from `first` on are then its ends."""
        positions = min(positions, MOST_WINDOW_NODES // 2)
        self.goals = self.window.cells & ~self.window.part_of(self.line.goal)
        self.slot_mask = min(bit(highest_bit(positions + 64) + 3), 4 * MOST_WINDOW_NODES) - 1
        self.nodes[0].boxes, self.nodes[0].depth, self.count, self.first = self.phases.boxes, 0, 1, 0
        last: cython.int = positions * LAST_PHASE_PERCENT // 100
        own: cython.int = 0
        memset(self.balance, 0, cython.sizeof(self.balance))
        for number in range(self.phases.count):
            self._count_ending(self.phases.phases + number, 1)
        for number in range(self.phases.count):
            self.phase = self.phases.phases + number
            self._aim(target)
            self._count_ending(self.phase, -1)
            self._carry_over()
            own = self._follow_line(own)
            left: cython.int = self.phases.count - 1 - number
            self._search(
                self.count + (positions - last - self.count) // left
                if left
                else max(positions, self.count + last)
            )

    def regions(self, node: cython.pointer[WindowNode]) -> cython.int:
        """In the last phase, of those that touch the window."""
        cells: uint64_t = self.window.cells & ~node.boxes & ~node.reach.cells
        ports: uint32_t = (bit(self.phase.port_count) - 1) & ~node.reach.ports
        count: cython.int = 1
        while cells:
            region = self._flood(node.boxes, Place(cells=bit(lowest_bit(cells)), ports=0))
            cells, ports, count = cells & ~region.cells, ports & ~region.ports, count + 1
        self.board.work += 6 * count
        return count + popcount(ports)

    def ring_reached(self, node: cython.pointer[WindowNode]) -> uint64_t:
        ring: uint64_t = 0
        for port in range(self.phase.port_count):
            ring |= self.phase.ports[port].ring if node.reach.ports >> port & 1 else 0
        return ring

    def rewrite(self, end: cython.int) -> cython.bint:
        """Give the line the moves that lead to this node. It then needs a survey."""
        first, room = self.phases.phases[0].first, self.line.room
        if self.line.count + self.nodes[end].depth > room:
            return False
        at, index = room, self.line.count  # written from the back
        while end:
            node = self.nodes + end
            phase = self.phases.phases + node.phase
            while index > phase.last:
                index, at = index - 1, at - 1
                self.rewritten[at] = self.line.moves[index]
            index = phase.first
            if node.move != CARRIED:
                at -= 1
                begins: cython.bint = not self._continues(node)
                self.rewritten[at] = (
                    line_move(self.window.cell_of[node.move >> 2], node.move & 3) | begins * BEGINS_STEP
                )
            end = node.parent
        self.line.cut(first)
        for index in range(at, room):
            self.line.append(self.rewritten[index])
        self.board.work += 2 * (room - at)
        return True

    def _continues(self, node: cython.pointer[WindowNode]) -> cython.bint:
        before = self.nodes[node.parent].move
        return before != CARRIED and self.window.next[before >> 2][before & 3] == bit(node.move >> 2)

    def _aim(self, target: uint64_t) -> cython.void:
        """Boxes that later moves take away are wanted too, and those that they bring are not."""
        self.wanted, self.spare = target, 0
        for index in range(self.window.count):
            need: cython.int = self.balance[index] + (target >> index & 1)
            self.wanted = self.wanted & ~bit(index) | cython.cast(uint64_t, need > 0) << index
            self.spare |= cython.cast(uint64_t, need < 0) << index
        self.board.work += 20

    def _count_ending(self, phase: cython.pointer[Phase], sign: cython.int) -> cython.void:
        if phase.last < self.line.count and phase.leaving | phase.arriving:
            self.balance[lowest_bit(phase.leaving | phase.arriving)] += sign if phase.leaving else -sign

    def _carry_over(self) -> cython.void:
        """Queue the last phase's positions from which the move that ends it can be made."""
        self.open_list.count = self.open_list.heaps[0].count = 0
        memset(self.repeats, 0, cython.sizeof(self.repeats))
        before = self.phase - 1
        for number in range(self.first, self.count if self.first else 0):
            node = self.nodes + number
            if (
                (node.reach.cells & before.exit.cells or node.reach.ports & before.exit.ports)
                and not before.leaving & ~node.boxes
                and not (before.arriving | before.passed) & node.boxes
            ):
                self._queue(number, CARRIED, node.boxes ^ before.leaving ^ before.arriving)
        self.first = self.count

    def _follow_line(self, own: cython.int) -> cython.int:
        own = self._visit(own, CARRIED)
        for index in range(self.phase.first, self.phase.last):
            move = self.line.moves[index]
            own = self._visit(own, lowest_bit(self.window.bit_of(box_of(move))) << 2 | direction_of(move))
        return own

    def _search(self, until: cython.int) -> cython.void:
        while self.open_list.count and self.count < until:
            entry = self.open_list.pop(0)
            self._visit(entry.node, entry.detail)

    def _visit(self, parent: cython.int, move: cython.int) -> cython.int:
        """Make a move, and return its node, which is expanded if it is new."""
        node = self.nodes + self.count
        node.parent, node.move, node.phase = parent, move, self.phase - self.phases.phases
        node.boxes, node.depth = self.nodes[parent].boxes, self.nodes[parent].depth + (move != CARRIED)
        player = self.phase.entry
        if move != CARRIED:
            target = self.window.next[move >> 2][move & 3]
            node.boxes ^= bit(move >> 2) | target
            player = (
                self._pulled_to(target, move & 3)
                if self.line.pulling
                else Place(cells=bit(move >> 2), ports=0)
            )
        elif parent:
            node.boxes ^= (self.phase - 1).leaving ^ (self.phase - 1).arriving
        node.reach = self._flood(node.boxes, player)
        self.board.work += NODE_WORK
        slot = self.slots + (
            scramble(node.boxes ^ scramble(node.reach.cells + node.reach.ports)) & self.slot_mask
        )
        if self.first <= slot[0] < self.count and self._same(self.nodes + slot[0], node):
            return slot[0]
        slot[0] = self.count
        self.count += 1
        if move != CARRIED:
            self.repeats[move] += 1
        self._expand(slot[0])
        return slot[0]

    def _same(self, one: cython.pointer[WindowNode], other: cython.pointer[WindowNode]) -> cython.bint:
        return (
            one.boxes == other.boxes
            and one.reach.cells == other.reach.cells
            and one.reach.ports == other.reach.ports
        )

    def _pulled_to(self, target: uint64_t, direction: cython.int) -> Place:
        player = Place(cells=self.window.next[lowest_bit(target)][direction], ports=0)
        for port in range(0 if player.cells else self.phase.port_count):
            player.ports |= (self.phase.ports[port].toward[direction] & target != 0) << port
        return player

    def _flood(self, boxes: uint64_t, start: Place) -> Place:
        unseen: uint64_t = self.window.cells & ~boxes
        fresh: uint64_t = start.cells & unseen
        reach = Place(cells=0, ports=start.ports)
        while True:
            while fresh:
                reach.cells |= fresh
                unseen ^= fresh
                fresh = self.window.beside(fresh) & unseen
            for port in range(self.phase.port_count):
                touched = self.phase.ports[port].touched
                joined: uint32_t = (reach.ports >> port & 1) | (touched & reach.cells != 0)
                reach.ports |= joined << port
                fresh |= touched & unseen if joined else 0
            if not fresh:
                return reach

    def _expand(self, number: cython.int) -> cython.void:
        node = self.nodes + number
        toward = cython.declare(uint64_t[4])  # by direction: the cells whose neighbour outside is in reach
        memset(toward, 0, cython.sizeof(toward))
        ports = node.reach.ports
        while ports:
            for direction in range(4):
                toward[direction] |= self.phase.ports[lowest_bit(ports)].toward[direction]
            ports &= ports - 1
        boxes = node.boxes
        while boxes:
            box = lowest_bit(boxes)
            boxes &= boxes - 1
            directions = self._legal_moves(node, box, toward)
            while directions:
                direction = lowest_bit(directions)
                directions &= directions - 1
                target = self.window.next[box][direction]
                after: uint64_t = node.boxes ^ bit(box) ^ target
                if self.line.pulling or not self.window.freezes(after, lowest_bit(target), self.goals):
                    self._queue(number, box << 2 | direction, after)

    def _legal_moves(
        self, node: cython.pointer[WindowNode], box: cython.int, toward: cython.pointer[uint64_t]
    ) -> cython.int:
        """A bit for each direction."""
        directions: cython.int = 0
        for direction in range(4):
            target: uint64_t = self.window.next[box][direction] & ~node.boxes
            if not self.line.pulling:
                stand: uint64_t = self.window.next[box][direction ^ 2] & node.reach.cells | toward[
                    direction ^ 2
                ] & bit(box)
                directions |= ((target != 0) & (stand != 0)) << direction
            elif target & node.reach.cells:
                beyond: uint64_t = (
                    self.window.next[lowest_bit(target)][direction] & node.reach.cells
                    | toward[direction] & target
                )
                directions |= (beyond != 0) << direction
        return directions

    def _queue(self, parent: cython.int, move: cython.int, boxes: uint64_t) -> cython.void:
        node = self.nodes + parent
        own, lacking = boxes & ~self.wanted | self.spare, self.wanted & ~boxes
        rank: cython.int = self.cost.of(lacking, own) if self.line.pulling else self.cost.of(own, lacking)
        rank += DEPTH_COST * node.depth + random_below(cython.address(self.random), NOISE)
        if move != CARRIED:
            rank += cython.cast(cython.int, REPEAT_COST * sqrt(self.repeats[move]))
        self.open_list.add(0, RANK_ZERO + rank, parent, move)
        self.board.work += MOVE_WORK + popcount(own | lacking)
