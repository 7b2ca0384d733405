"""Reorders pushes: two neighbouring blocks of them change places, if that is legal and walks no further."""

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import BOX
from cython.cimports.engine.sokoban.kernels.shorten.push_list import ListedPush, PushList, behind
from cython.cimports.engine.sokoban.kernels.shorten.rerouter import Rerouter
from cython.cimports.libc.string import memcpy

NEAR_ENOUGH = cython.declare(cython.int, 2)  # steps, which the walks inside the blocks might save


class Reorderer:
    def __init__(self, push_list: PushList, scratch: Rerouter) -> None:
        """It borrows the rerouter's room for pushes."""
        self.push_list, self.maze, self.swapped = push_list, push_list.maze, scratch.found

    def swap(
        self, first: cython.int, middle: cython.int, last: cython.int, allowance: cython.int
    ) -> cython.bint:
        """The new order may take so many more moves. True if it has edited the push list."""
        self.maze.work += 8
        if self._least_change(first, middle, last) > allowance + NEAR_ENOUGH:
            return False
        pushes, size = self.push_list.pushes, cython.sizeof(ListedPush)
        memcpy(self.swapped, pushes + middle, (last - middle) * size)
        memcpy(self.swapped + last - middle, pushes + first, (middle - first) * size)
        moves = self._replay(first, last)
        if moves < 0 or moves > self.push_list.moves_around(first, last) + allowance:
            return False
        return self.push_list.splice(first, last, self.swapped, last - first, moves)

    def _least_change(self, first: cython.int, middle: cython.int, last: cython.int) -> cython.int:
        """Of the three walks that join the blocks."""
        change = self._change(first, middle) + self._change(last, first)
        return change + (self._change(middle, last) if last < self.push_list.count else 0)

    def _change(self, after: cython.int, to: cython.int) -> cython.int:
        push = self.push_list.pushes + to
        return self.maze.apart(self.push_list.player_before(after), behind(push)) - push.walk

    def _replay(self, first: cython.int, last: cython.int) -> cython.int:
        """The moves of the new order, with the walk to the push after it; or -1."""
        self.push_list.seek(first)
        player = self.push_list.player_before(first)
        moves: cython.int = 0
        made: cython.int = 0
        while made < last - first:
            push = self.swapped + made
            if self.maze.cells[push.source] != BOX or self.maze.cells[push.target]:
                break
            walk = self.push_list.walks.between(player, behind(push))
            if walk < 0:
                break
            self.maze.move(push.source, push.target)
            player, moves, made = push.source, moves + walk + 1, made + 1
        walk = 0 if made == last - first else -1
        if not walk and last < self.push_list.count:
            walk = self.push_list.walks.between(player, behind(self.push_list.pushes + last))
        for index in range(made - 1, -1, -1):
            self.maze.move(self.swapped[index].target, self.swapped[index].source)
        self.maze.work += 2 * made + (last - first) // 4
        return moves + walk if walk >= 0 else -1
