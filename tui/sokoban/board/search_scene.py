"""One step of the constraint search, as a scene for the grid."""

from itertools import pairwise

from engine.sokoban import Level, Position, SearchStep, SearchTrace, Square, StepKind
from tui.sokoban.board.scene import Scene, Tile

_ARROWS = {(-1, 0): Tile.UP, (0, 1): Tile.RIGHT, (1, 0): Tile.DOWN, (0, -1): Tile.LEFT}
FAILURES = (StepKind.WIPE_OUT, StepKind.DEAD_END)


def scene_of(level: Level, start: Position, trace: SearchTrace, step: SearchStep) -> Scene:
    boxes = start.boxes.difference(trace.steps[0].squares).union(step.squares)
    labels = dict(zip(trace.goals, trace.goal_names, strict=True))
    for square, number in zip(step.squares, trace.numbers, strict=True):
        both = f"{number}{labels.get(square, '')}"
        labels[square] = both if len(both) <= 2 else str(number)
    lights: dict[Square, Tile] = {}
    marks: dict[Square, Tile] = {}
    if step.box is not None:
        lights = {trace.goals[goal]: Tile.OTHER_GOAL for goal in step.domains[step.box]}
        lights |= {here: _ARROWS[to[0] - here[0], to[1] - here[1]] for here, to in pairwise(step.route)}
        tile = Tile.CHOSEN_GOAL if step.kind is StepKind.ASSIGN else Tile.CORNER
        lights |= {trace.goals[goal]: tile for goal in step.goals}
        if step.kind in FAILURES:
            marks[step.squares[step.box]] = Tile.AT_FAULT
        else:
            lights[step.squares[step.box]] = Tile.CHOSEN_BOX
    # What is left of a plain tile's art would only clutter its label.
    labels = {at: label if at in lights or at in marks else label.ljust(2) for at, label in labels.items()}
    return Scene(level, Position(boxes, step.player or start.player), marks, lights, labels=labels)
