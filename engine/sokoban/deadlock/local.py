"""Deadlocks that show in a box's own surroundings: dead squares and frozen boxes."""

from collections.abc import Iterator

from engine.sokoban.deadlock.kinds import Deadlock, DeadlockKind
from engine.sokoban.deadlock.squares import dead_cells, dead_squares
from engine.sokoban.grid import Square
from engine.sokoban.kernels.deadlock.freeze import Freeze
from engine.sokoban.level import Level, Position
from engine.sokoban.rules import STEPS, neighbour


def frozen_boxes(level: Level, position: Position) -> frozenset[Square]:
    """The boxes in play that can never move again, but onto a dead square. They may be on goals."""
    grid = level.grid
    maze = grid.maze(boxes=grid.cells(filter(grid.is_floor, position.boxes)))
    return frozenset(grid.squares(Freeze(maze, dead_cells(level)).boxes()))


def local_deadlocks(level: Level, position: Position, frozen: frozenset[Square]) -> Iterator[Deadlock]:
    grid = level.grid
    in_play = frozenset(filter(grid.is_floor, position.boxes))
    on_dead = grid.squares(set(grid.cells(in_play)).intersection(dead_cells(level)))
    dead = dead_squares(level) if on_dead else {}
    astray = sorted(frozen.union(on_dead, position.boxes - in_play) - level.goals)
    for box in astray:
        if box in dead:
            yield Deadlock(dead[box], (box,))
        elif box not in in_play:
            yield Deadlock(DeadlockKind.UNREACHABLE, (box,))
    unreported = set(frozen)
    for box in astray:
        if box in unreported:
            cluster = take_cluster(box, unreported)
            if len(cluster) > 1 or box not in dead:
                yield Deadlock(DeadlockKind.FREEZE, cluster)


def take_cluster(first: Square, boxes: set[Square]) -> tuple[Square, ...]:
    cluster = [first]
    boxes.remove(first)
    for box in cluster:
        touching = boxes.intersection([neighbour(box, letter) for letter in STEPS])
        boxes -= touching
        cluster += touching
    return tuple(sorted(cluster))
