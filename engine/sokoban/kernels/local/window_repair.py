"""Solves a window afresh in both lines, and takes the two new ends that go together best."""

import cython
from cython.cimports.engine.native import lowest_bit, popcount, random_below
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards
from cython.cimports.engine.sokoban.kernels.local.differences import Differences
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.line import Line, box_of
from cython.cimports.engine.sokoban.kernels.local.window import Window
from cython.cimports.engine.sokoban.kernels.local.window_repair import MOST_ENDS, LineEnd
from cython.cimports.engine.sokoban.kernels.local.window_search import WindowCost, WindowSearch
from cython.cimports.libc.stdint import uint64_t

POSITIONS = cython.declare(cython.int, 500)  # of each line's search, at the least
MOST_MOVES_REDONE = cython.declare(cython.int, 80)  # more make more phases, which thins the beam
ORIGIN_PERCENT = cython.declare(cython.int, 20)
NOISE = cython.declare(cython.int, 25)  # so that ends of about the same cost take turns


class WindowRepair:
    def __init__(
        self, forward: Line, backward: Line, pushes: PushDistances, pulls: PushDistances, seed: int
    ) -> None:
        board: Bitboards = forward.board
        self.board, self.window, self.random = board, Window(pushes, pulls), seed
        self.cost = WindowCost(self.window, pushes)
        self.pushing = WindowSearch(forward, self.cost, seed + 1)
        self.pulling = WindowSearch(backward, self.cost, seed + 2)
        for side in range(2):
            self.ends[side] = cython.cast(
                cython.pointer[LineEnd], board.memory.take(MOST_ENDS * cython.sizeof(LineEnd))
            )

    def run(self, centre: cython.int, cells: cython.int, differences: Differences) -> cython.bint:
        """Whether it has rewritten the lines, which then need a survey. Longer searches are rarer."""
        self.repairs += 1
        doublings: cython.int = min(lowest_bit(self.repairs) * 5 // 8, 6)
        cells = cells // 2 + self._below(cells) + 2 * doublings
        if not self.window.place(centre, cells, cython.address(self.random)):
            return False
        if not (self._divide(self.pushing) and self._divide(self.pulling)):
            return False
        self.cost.prepare(differences)
        positions: cython.int = POSITIONS << doublings
        if self._below(2):
            self._search_both(self.pushing, self.pulling, positions)
        else:
            self._search_both(self.pulling, self.pushing, positions)
        self._choose_ends()
        pushed = self.pushing.rewrite(self.chosen[0])
        return self.pulling.rewrite(self.chosen[1]) or pushed

    def _below(self, bound: cython.int) -> cython.int:
        return random_below(cython.address(self.random), bound)

    def _divide(self, search: WindowSearch) -> cython.bint:
        """From so far back that only some of the moves in the window are made again."""
        first = search.line.count
        left: cython.int = 1 + self._below(MOST_MOVES_REDONE)
        while first and left:
            first -= 1
            left -= self.window.bit_of(box_of(search.line.moves[first])) != 0
        return search.phases.divide(first)

    def _search_both(self, first: WindowSearch, second: WindowSearch, positions: cython.int) -> cython.void:
        """The first aims at the other line's end or its beginning, and the second at what it found."""
        aim = second.line.free if self._below(100) >= ORIGIN_PERCENT else second.line.origin
        target: uint64_t = self.window.cells & ~self.window.part_of(aim)
        first.run(target, positions)
        second.run(self._list_ends(first, target), positions)
        self._list_ends(second, second.wanted)
        self.position_count += first.count + second.count

    def _list_ends(self, search: WindowSearch, target: uint64_t) -> uint64_t:
        """Return the boxes of the one that suits the target best."""
        pulling, weights = search.line.pulling, self.cost.weights
        best: uint64_t = 0
        least: cython.int = 1 << 30
        self.end_count[pulling] = min(search.count - search.first, MOST_ENDS)
        for index in range(self.end_count[pulling]):
            node, end = search.nodes + search.first + index, self.ends[pulling] + index
            end.boxes, end.cells, end.ring = node.boxes, node.reach.cells, search.ring_reached(node)
            end.node = search.first + index
            end.cost = weights.region * search.regions(node) - weights.area * popcount(node.reach.cells)
            end.cost += weights.move * node.depth + self._below(NOISE)
            own, lacking = node.boxes & ~target, target & ~node.boxes
            cost: cython.int = end.cost + (
                self.cost.of(lacking, own) if pulling else self.cost.of(own, lacking)
            )
            if cost < least:
                best, least = node.boxes, cost
                self.ends[pulling][0], end[0] = end[0], self.ends[pulling][0]
        self.board.work += 10 * self.end_count[pulling]
        return best

    def _choose_ends(self) -> cython.void:
        weights = self.cost.weights
        each: cython.int = (
            weights.misplaced + weights.distance
        ) // 2  # about the least that a differing cell costs
        least: cython.int = 1 << 30
        floor: cython.int = 1 << 30
        for index in range(self.end_count[1]):
            floor = min(floor, self.ends[1][index].cost)
        for one in range(self.end_count[0]):
            forward = self.ends[0] + one
            for other in range(self.end_count[1] if forward.cost + floor < least else 0):
                backward = self.ends[1] + other
                cost: cython.int = forward.cost + backward.cost
                if cost + each * popcount(forward.boxes ^ backward.boxes) < least:
                    cost += self.cost.of(forward.boxes & ~backward.boxes, backward.boxes & ~forward.boxes)
                    cost += weights.players_apart * (
                        not (forward.cells & backward.cells or forward.ring & backward.ring)
                    )
                    self.board.work += 8
                    if cost < least:
                        least, self.chosen[0], self.chosen[1] = cost, forward.node, backward.node
            self.board.work += self.end_count[1] // 8 if forward.cost + floor < least else 0
