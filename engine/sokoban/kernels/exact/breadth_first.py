"""Breadth-first search in a small maze, a layer at a time. Two directions may share a table.

If they take turns by whole layers, they first meet on a solution with the fewest pushes."""

import cython
from cython.cimports.engine.native import bit, lowest_bit, scramble
from cython.cimports.engine.sokoban.kernels.core.transposition_table import TranspositionTable, boxes_of
from cython.cimports.engine.sokoban.kernels.exact.quadruples import Quadruples
from cython.cimports.engine.sokoban.kernels.exact.small_maze import SmallMaze, SmallMove
from cython.cimports.libc.stdint import uint32_t, uint64_t

EXPAND_WORK = cython.declare(cython.int, 30)
MOVE_WORK = cython.declare(cython.int, 8)
STORE_WORK = cython.declare(cython.int, 14)


class BreadthFirst:
    def __init__(self, maze: SmallMaze, positions: TranspositionTable, *, pulling: bool) -> None:
        self.maze, self.positions, self.pulling = maze, positions, pulling
        self.boxes = positions.memory.words(positions.layout.words)
        self.at = self.end = positions.count + 1

    def keep_to(self, alive: Quadruples) -> None:
        self.alive, self.prunes = alive, True

    def teach(self, learned: Quadruples) -> None:
        """For a search with four boxes: add every position that it expands."""
        self.learned, self.learns = learned, True

    def start_from(self, boxes: uint64_t, players: uint64_t) -> None:
        """With the player in any of these places. Nothing else may use the table between such calls."""
        players &= self.maze.places & ~boxes
        while players:
            reach = self.maze.flood(boxes, bit(lowest_bit(players)))
            players &= ~reach
            self._store(boxes, lowest_bit(reach), 0, 0)
        self.end = self.positions.count + 1

    @property
    def waiting(self) -> int:
        """The positions that are left of its layer."""
        return self.end - self.at

    def advance(self, work: uint64_t) -> bool:
        """True when it has finished a layer, met the other direction or run out of memory."""
        self.first_new = self.first_new or self.positions.count + 1
        work += self.work
        with cython.nogil:
            while self.at < self.end and self.work < work and not self._over():
                self._expand(self.at)
                self.at += 1
        if self._over():
            return True
        if self.at < self.end:
            return False
        self.at, self.end, self.first_new = self.first_new, self.positions.count + 1, 0
        return True

    def moves_to_meeting(self) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """Its own moves and the other direction's, each as a box's cell and a direction."""
        own = [*self._trail(self.last), (self.maze.cells[self.bridge >> 2], self.bridge & 3)]
        return own, self._trail(self.met)

    def _trail(self, number: uint32_t) -> list[tuple[int, int]]:
        moves = []
        while self.positions.node(number).parent:
            move = self.positions.node(number).move
            moves.append((self.maze.cells[move >> 2], move & 3))
            number = self.positions.node(number).parent
        return moves[::-1]

    def _over(self) -> cython.bint:
        return self.met != 0 or self.positions.memory.exhausted

    def _expand(self, number: uint32_t) -> cython.void:
        """The table's slots are all asked for first, so that the waits for memory overlap."""
        moves = cython.declare(SmallMove[256])
        node = self.positions.node(number)
        boxes = boxes_of(node)[0]
        reach = self.maze.flood(boxes, bit(node.player))
        if self.learns:
            self.learned.add(boxes, reach)
        listed = self.maze.list_moves(boxes, reach, self.pulling, moves)
        count: cython.int = 0
        for index in range(listed):
            if not self.prunes or self.alive.allow(cython.address(moves[index])):
                moves[count] = moves[index]
                moves[count].player = lowest_bit(
                    self.maze.flood(moves[count].boxes, bit(moves[count].player))
                )
                self.positions.expect(self._key(moves[count].boxes, moves[count].player))
                count += 1
        for index in range(count):
            child = self._store(moves[index].boxes, moves[index].player, number, moves[index].move)
            if child and self.positions.node(child).flags != self.pulling:
                self.last, self.bridge, self.met = number, moves[index].move, child
        self.work += EXPAND_WORK + MOVE_WORK * listed + STORE_WORK * count

    def _store(self, boxes: uint64_t, player: cython.int, parent: uint32_t, move: uint32_t) -> uint32_t:
        self.boxes[0] = boxes
        number = self.positions.store_bits(self._key(boxes, player), self.boxes, player, parent, move)
        if self.positions.added:
            self.positions.node(number).flags = self.pulling
        return number

    def _key(self, boxes: uint64_t, player: cython.int) -> uint64_t:
        return scramble(boxes) ^ self.positions.layout.player_key[player]
