"""A level's squares as the flat cell numbers that the kernels use."""

from array import array
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import pairwise
from operator import xor

from engine.sokoban.kernels.core.maze import Maze
from engine.sokoban.kernels.core.walks import Walks

Square = tuple[int, int]  # row, column

LETTERS = "urdl"  # in the kernels' order of sides


def fingerprint(squares: Iterable[Square]) -> int:
    """One push changes it in two steps, where a set of thousands of boxes would have to be copied."""
    return reduce(xor, map(hash, squares), 0)


class Grid:
    """The smallest rectangle around the floor, with a ring of wall. Other squares have no cell."""

    def __init__(self, floor: Iterable[Square]) -> None:
        rows, columns = array("h"), array("h")  # as tuples, a large floor takes tens of megabytes
        for row, column in floor:
            rows.append(row)
            columns.append(column)
        self._top = min(rows, default=0) - 1
        self._left = min(columns, default=0) - 1
        self.height = max(rows, default=0) - self._top + 2
        self.width = max(columns, default=0) - self._left + 2
        self.steps = (-self.width, 1, self.width, -1)
        walls = bytearray([1]) * (self.height * self.width)
        width, origin = self.width, self._top * self.width + self._left
        for row, column in zip(rows, columns, strict=True):
            walls[row * width + column - origin] = 0
        self.walls = bytes(walls)

    def is_floor(self, square: Square) -> bool:
        inside = 0 <= square[0] - self._top < self.height and 0 <= square[1] - self._left < self.width
        return inside and not self.walls[self.cell(square)]

    def cell(self, square: Square) -> int:
        return (square[0] - self._top) * self.width + square[1] - self._left

    def cells(self, squares: Iterable[Square]) -> list[int]:
        width, origin = self.width, self._top * self.width + self._left
        return [row * width + column - origin for row, column in squares]

    def square(self, cell: int) -> Square:
        return cell // self.width + self._top, cell % self.width + self._left

    def squares(self, cells: Iterable[int]) -> tuple[Square, ...]:
        return tuple(map(self.square, cells))

    def maze(self, *, boxes: Iterable[int] = (), walls: Iterable[int] = ()) -> Maze:
        """A fresh maze, with these cells walled too."""
        solid = bytearray(self.walls)
        for cell in walls:
            solid[cell] = 1
        maze = Maze(self.width, bytes(solid))
        maze.set_boxes(boxes)
        return maze

    def moves(self, boxes: Iterable[int], player: int, paths: Iterable[Sequence[int]]) -> str:
        """The LURD moves that push a box along each path in turn, with the shortest walks between."""
        pushes = (push for path in paths for push in pairwise(path))
        moves: str = Walks(self.maze(boxes=boxes)).moves(player, pushes)
        return moves
