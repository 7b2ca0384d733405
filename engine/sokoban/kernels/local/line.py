"""The moves made so far from one end, pushes from the start or pulls from the goals, and where they lead.

The moves come in steps, each found by one search. A step can be taken out, and the later ones tried again.
"""

from collections.abc import Sequence

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.bitset import flip, has
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards
from cython.cimports.engine.sokoban.kernels.local.hazards import Hazards
from cython.cimports.engine.sokoban.kernels.local.line import ANYWHERE, BEGINS_STEP, box_of, line_move
from cython.cimports.libc.string import memcpy


class Line:
    def __init__(
        self, hazards: Hazards, boxes: Sequence[int], targets: Sequence[int], player: int | None, room: int
    ) -> None:
        """The cells are the maze's. With no player it pulls. It holds up to `room` moves."""
        board: Bitboards = hazards.board
        self.board, self.hazards, self.pulling = board, hazards, player is None
        self.first_player = ANYWHERE if player is None else board.from_maze(player)
        self.origin, self.goal = board.new(), board.new()
        self.free, self.reach, self.tried = board.new(), board.new(), board.new()
        self.moves, self.room = board.memory.ints(room), room
        board.copy(self.origin, board.floor)
        board.copy(self.goal, board.floor)
        for box, target in zip(boxes, targets, strict=True):
            flip(self.origin, board.from_maze(box))
            flip(self.goal, board.from_maze(target))

    def steps(self) -> list[tuple[int, int]]:
        """Each move as the maze's cells that a box leaves and enters."""
        made = [(box_of(self.moves[i]), self.target(self.moves[i])) for i in range(self.count)]
        return [(self.board.to_maze(source), self.board.to_maze(target)) for source, target in made]

    def follow(self, trips: Sequence[Sequence[int]]) -> None:
        """Start again with these legal trips, a step each, as far as they leave room for more."""
        self.restart()
        steps = [self.board.step[direction] for direction in range(4)]
        for trip in trips:
            if 2 * (self.count + len(trip)) > self.room:
                break
            cells = [self.board.from_maze(cell) for cell in trip]
            for index in range(len(cells) - 1):
                direction = steps.index(cells[index + 1] - cells[index])
                self.append(line_move(cells[index], direction) | (0 if index else BEGINS_STEP))
        self.survey()

    def restart(self) -> cython.void:
        self.board.copy(self.free, self.origin)
        self.board.clear(self.tried)
        self.count, self.player = 0, self.first_player
        self.survey()

    def become(self, other: "Line") -> cython.void:
        self.board.copy(self.free, other.free)
        self.board.copy(self.reach, other.reach)
        self.board.copy(self.tried, other.tried)
        memcpy(self.moves, other.moves, other.count * cython.sizeof(cython.int))
        self.count, self.player, self.regions, self.area = (
            other.count,
            other.player,
            other.regions,
            other.area,
        )
        self.board.work += self.board.words + other.count // 16

    def survey(self) -> cython.void:
        seen = self.board.scratch
        self.board.clear(seen)
        self.regions = 0
        for word in range(self.board.low, self.board.high):
            while self.free[word] & ~seen[word]:
                self.board.spread(self.free, seen, 64 * word + lowest_bit(self.free[word] & ~seen[word]))
                self.regions += 1
        self._look()
        self.area = self.board.count(self.reach)

    def append(self, move: cython.int) -> cython.void:
        """The move must be legal, and there must be room for it."""
        self._shift(move)
        self.moves[self.count], self.player = move, self.player_after(move)
        self.count += 1

    def cut(self, count: cython.int) -> cython.void:
        """Take back all but so many moves. They stay in `moves` until they are overwritten."""
        while self.count > count:
            self.count -= 1
            self._shift(self.moves[self.count])
        self.player = self.player_after(self.moves[count - 1]) if count else self.first_player

    def redo(self, count: cython.int) -> cython.void:
        """After a cut: make the moves again, until there are so many."""
        while self.count < count:
            self.append(self.moves[self.count])

    def step_start(self, index: cython.int) -> cython.int:
        while 0 < index < self.count and not self.moves[index] & BEGINS_STEP:
            index -= 1
        return index

    def first_near(self, cell: cython.int, radius: cython.int) -> cython.int:
        """Where the first step that moves a box near a cell begins; `count` if there is none."""
        first: cython.int = 0
        while first < self.count and not self._is_near(self.moves[first], cell, radius):
            first += 1
        return self.step_start(first)

    def repeat(self, other: "Line", first: cython.int, cell: cython.int, radius: cython.int) -> cython.void:
        """Make the other line's steps from `first` on, less those near a cell and those that do not work."""
        while first < other.count:
            last: cython.int = first + 1
            near = self._is_near(other.moves[first], cell, radius)
            while last < other.count and not other.moves[last] & BEGINS_STEP:
                near |= self._is_near(other.moves[last], cell, radius)
                last += 1
            if not near and self.count + last - first <= self.room:
                self._try_step(other.moves + first, last - first)
            self.board.work += 2 * (last - first)
            first = last

    def _try_step(self, moves: cython.p_int, count: cython.int) -> cython.void:
        before = self.count
        for index in range(count):
            move = moves[index]
            if not self._is_legal(move):
                self.cut(before)
                return
            self.append(move)
            if not self.pulling and self.hazards.freezes(self.free, self.goal, self.target(move)):
                self.cut(before)
                return

    def _is_legal(self, move: cython.int) -> cython.bint:
        box, target = box_of(move), self.target(move)
        stand = self.stand(move)
        beyond: cython.int = 2 * target - box if self.pulling else stand
        if has(self.free, box) or not has(self.free, target) or not has(self.free, beyond):
            return False
        if self.player == stand:
            return True
        self._look()
        return has(self.reach, stand)

    def _look(self) -> cython.void:
        if self.player == ANYWHERE:
            self.board.copy(self.reach, self.free)
        else:
            self.board.flood(self.free, self.reach, self.player)

    def _is_near(self, move: cython.int, cell: cython.int, radius: cython.int) -> cython.bint:
        return min(self.board.apart(box_of(move), cell), self.board.apart(self.target(move), cell)) <= radius

    def _shift(self, move: cython.int) -> cython.void:
        flip(self.free, box_of(move))
        flip(self.free, self.target(move))
