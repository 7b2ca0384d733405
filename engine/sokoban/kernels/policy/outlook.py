"""What the policy needs to know of a position: its regions, the last moves, and the boxes' ways."""

import cython
from cython.cimports.engine.sokoban.kernels.core.assignment import Assignment
from cython.cimports.engine.sokoban.kernels.core.layout import source_of, target_of
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.transposition_table import StoredPosition, TranspositionTable
from cython.cimports.engine.sokoban.kernels.core.work import simple_steps
from cython.cimports.engine.sokoban.kernels.policy.outlook import (
    CUT_OFF,
    LONGEST_WAY,
    MOST_REGIONS,
    REACHED,
    REMEMBERED,
    TAKEN,
    CellOutlook,
)
from cython.cimports.libc.string import memset

WAY_STEP_WORK = cython.declare(cython.int, 2)
STRANDED = cython.declare(cython.int, 50)  # the distance of a box that has no target


class Outlook:
    def __init__(self, maze: Maze, targets: Targets, positions: TranspositionTable) -> None:
        self.maze, self.targets, self.layout, self.positions = maze, targets, targets.layout, positions
        self.assignment = Assignment(maze, targets)
        self.memory = memory = Memory()
        self.kind = memory.octets(maze.size + 4 * maze.width) + 2 * maze.width
        self.cells = cython.cast(
            cython.pointer[CellOutlook], memory.take(maze.size * cython.sizeof(CellOutlook))
        )
        self.coordinates = memory.octets(2 * maze.size)
        for cell in range(maze.size):
            self.coordinates[2 * cell] = min(cell // maze.width, 255)
            self.coordinates[2 * cell + 1] = min(cell % maze.width, 255)

    def survey(self, node: cython.pointer[StoredPosition]) -> cython.void:
        """The maze must hold the node's boxes and be flooded. It is left with other marks."""
        memset(self.cells, 0, self.maze.size * cython.sizeof(CellOutlook))
        follows: cython.bint = node.parent and self.positions.node(node.parent) == self.surveyed
        self.surveyed = node
        self._map_regions(follows)
        if node.parent and not follows:
            self._flood_parent(node)
        self._recall(node)
        self.assignment.update(node.player)
        self.distance = self.assignment.pushes + STRANDED * self.assignment.stranded
        for number in range(self.maze.box_count):
            self._follow_way(number)
        self.maze.work += (
            simple_steps(self.maze.size // 4 + self.layout.floor_count) + 2 * self.maze.box_count
        )

    def _map_regions(self, follows: cython.bint) -> cython.void:
        """If it follows the last position, the kinds still say what the player could reach before."""
        self.regions = 0
        first: cython.int = 0
        place: cython.int = 0
        while first < self.maze.area_size:
            self.regions = number = min(self.regions + 1, MOST_REGIONS)
            kind: cython.int = REACHED if number == 1 else CUT_OFF
            targets: cython.int = 0
            for index in range(first, self.maze.area_size):
                cell = self.maze.area[index]
                self.cells[cell].was_reached = follows & (self.kind[cell] == REACHED)
                self.kind[cell], self.cells[cell].region = kind, number
                targets += self.targets.is_target[cell]
            self.region_area[number], self.region_targets[number] = self.maze.area_size - first, targets
            first = self.maze.area_size
            while first == self.maze.area_size < self.layout.floor_count - self.maze.box_count:
                seed = self.layout.cell[place]
                place += 1
                if not (self.maze.cells[seed] | self.maze.reached(seed)):
                    self.maze.spread(seed)
        for index in range(self.maze.box_count):
            self.kind[self.maze.boxes[index]] = TAKEN

    def _flood_parent(self, node: cython.pointer[StoredPosition]) -> cython.void:
        self.maze.move(target_of(node.move), source_of(node.move))
        self.maze.flood(self.positions.node(node.parent).player)
        for index in range(self.maze.area_size):
            self.cells[self.maze.area[index]].was_reached = True
        self.maze.move(source_of(node.move), target_of(node.move))

    def _recall(self, node: cython.pointer[StoredPosition]) -> cython.void:
        self.last_move, self.earlier_move = node.move, 0
        if not node.parent:
            return
        self.earlier_move = self.positions.node(node.parent).move
        for ago in range(1, REMEMBERED + 1):
            entered, left = self.cells + target_of(node.move), self.cells + source_of(node.move)
            entered.entered, left.left = entered.entered or ago, left.left or ago
            node = self.positions.node(node.parent)
            if not node.parent:
                return

    def _follow_way(self, number: cython.int) -> cython.void:
        """A shortest way to its target, round other boxes where that costs nothing."""
        way = cython.declare(cython.int[LONGEST_WAY])
        box = cell = self.assignment.cell_of[number]
        goal, left = self.assignment.matching.goal_of[number], self.assignment.pushes_left(number)
        steps: cython.int = 0
        blockers: cython.int = 0
        self.kind[box] = REACHED
        while steps < min(left, LONGEST_WAY):
            least: cython.int = 3
            onward: cython.int = 0
            standing: cython.int = 0
            for side in range(4):
                step = self.maze.step[side]
                ahead: cython.int = cell + step if self.targets.pulling else cell - step
                stand: cython.int = ahead + step if self.targets.pulling else cell + step
                if (
                    self.kind[ahead]
                    and self.kind[stand]
                    and self.targets.row(ahead, side)[goal] == left - steps - 1
                ):
                    in_the_way: cython.int = (self.kind[ahead] == TAKEN) + (self.kind[stand] == TAKEN)
                    if in_the_way < least:
                        least, onward, standing = in_the_way, ahead, stand
            if not onward:
                break
            way[steps] = cell = onward
            steps += 1
            blockers += least
            self.cells[cell].box_traffic += 1
            if standing != box:
                self.cells[standing].player_traffic = min(self.cells[standing].player_traffic + 1, 3)
        self.kind[box], self.blockers[number] = TAKEN, blockers
        for index in range(steps if 0 < blockers <= 2 else 0):
            self.cells[way[index]].urgent = True
        self.maze.work += WAY_STEP_WORK * steps
