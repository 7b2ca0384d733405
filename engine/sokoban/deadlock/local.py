"""Deadlocks that show in a box's own surroundings: dead squares and frozen boxes."""

from collections.abc import Iterator

from engine.sokoban.deadlock.kinds import Deadlock, DeadlockKind
from engine.sokoban.deadlock.squares import dead_squares
from engine.sokoban.grid import Square
from engine.sokoban.kernels.deadlock.freeze import Freeze
from engine.sokoban.level import Level, Position
from engine.sokoban.rules import STEPS, neighbour


def frozen_boxes(level: Level, position: Position) -> frozenset[Square]:
    """The boxes in play that can never move again, but onto a dead square. They may be on goals."""
    grid = level.grid
    maze = grid.maze(boxes=grid.cells(position.boxes & level.floor))
    return frozenset(grid.squares(Freeze(maze, grid.cells(dead_squares(level))).boxes()))


def local_deadlocks(level: Level, position: Position, frozen: frozenset[Square]) -> Iterator[Deadlock]:
    dead = dead_squares(level)
    suspects = (position.boxes & dead.keys()) | (position.boxes - level.floor) | frozen
    astray = sorted(suspects - level.goals)
    for box in astray:
        if box in dead:
            yield Deadlock(dead[box], (box,))
        elif box not in level.floor:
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
