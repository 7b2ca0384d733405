"""Pushes from the start and pulls from the goals, and the cost of what keeps their ends apart."""

from collections.abc import Sequence

import cython
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards
from cython.cimports.engine.sokoban.kernels.local.differences import Differences
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.hazards import Hazards
from cython.cimports.engine.sokoban.kernels.local.line import Line
from cython.cimports.engine.sokoban.kernels.local.line_pair import Weights
from cython.cimports.libc.stdint import int64_t


class LinePair:
    def __init__(
        self, hazards: Hazards, pushes: PushDistances, boxes: Sequence[int], goals: Sequence[int], player: int
    ) -> None:
        """The cells are the maze's."""
        board: Bitboards = hazards.board
        room = 10_000 + 2 * len(boxes) * (board.width + board.words // board.strips)
        self.board, self.hazards, self.differences = board, hazards, Differences(pushes, len(boxes))
        self.forward = Line(hazards, boxes, goals, player, room)
        self.backward = Line(hazards, goals, boxes, None, room)

    def restart(self) -> cython.void:
        self.forward.restart()
        self.backward.restart()
        self.pair_anew(self.differences.count)

    def become(self, other: "LinePair") -> cython.void:
        self.forward.become(other.forward)
        self.backward.become(other.backward)
        self.differences.become(other.differences)

    def met(self) -> cython.bint:
        return not self.differences.count and self.board.meet(self.forward.reach, self.backward.reach)

    def pair_anew(self, dropped: cython.int) -> cython.void:
        self.differences.pair_anew(self.forward.free, self.backward.free, dropped)

    def quick_cost(self, weights: cython.pointer[Weights]) -> int64_t:
        """Without the moves, and without the dead corrals, which take long to count."""
        unreached = self.hazards.unreached(self.forward.free, self.forward.reach, self.backward.free)
        unreached += self.hazards.unreached(self.backward.free, self.backward.reach, self.forward.free)
        cost: int64_t = self.differences.distance()
        cost = cost * weights.distance + weights.misplaced * self.differences.count
        cost += weights.unreached * unreached
        cost += weights.region * (self.forward.regions + self.backward.regions)
        cost -= weights.area * (self.forward.area + self.backward.area)
        self.board.work += 2 * self.board.words
        return cost + weights.players_apart * (not self.board.meet(self.forward.reach, self.backward.reach))

    def cost(self, weights: cython.pointer[Weights]) -> int64_t:
        dead = self.hazards.dead_corrals(
            self.forward.free, self.forward.reach, self.forward.player, self.backward.free
        )
        moves: cython.int = self.forward.count + self.backward.count
        return self.quick_cost(weights) + weights.dead_corral * dead + weights.move * moves

    def blamed(self, blame: cython.p_const_int) -> int64_t:
        total: int64_t = 0
        for index in range(2 * self.differences.count):
            total += blame[self.differences.pairs[index >> 1].cell[index & 1]]
        return total
