"""What the grid shows, and the tile that each square takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from engine.sokoban import (
    Analysis,
    DeadlockKind,
    Delivery,
    Level,
    Position,
    Push,
    SearchStep,
    SearchTrace,
    Square,
    StepKind,
    goal_names,
)
from engine.sokoban.play.moves import pushes_in
from engine.sokoban.play.symmetry import Symmetry
from engine.sokoban.rules import neighbour
from engine.text import square_text

FAILURES = (StepKind.WIPE_OUT, StepKind.DEAD_END)


class Tile(StrEnum):
    OUTSIDE = "outside"
    FLOOR = "floor"
    WALL = "wall"
    GOAL = "goal"
    BOX = "box"
    BOX_HOME = "box-home"
    PLAYER = "player"
    PLAYER_ON_GOAL = "player-on-goal"
    CORNER = "corner"
    DEAD_WALL = "dead-wall"
    DEAD = "dead"
    FROZEN = "frozen"
    FROZEN_HOME = "frozen-home"
    AT_FAULT = "at-fault"
    CHOSEN_BOX = "chosen-box"
    CHOSEN_GOAL = "chosen-goal"
    OTHER_GOAL = "other-goal"
    RULED_OUT = "ruled-out"
    REACH = "reach"
    REACH_GOAL = "reach-goal"
    REACH_DEAD = "reach-dead"
    SPARE_WALL = "spare-wall"
    SPARE_BOX = "spare-box"
    SPARE_FLOOR = "spare-floor"
    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"
    WASTE_UP = "waste-up"
    WASTE_RIGHT = "waste-right"
    WASTE_DOWN = "waste-down"
    WASTE_LEFT = "waste-left"


_DEAD_TILES = {
    DeadlockKind.CORNER: Tile.CORNER,
    DeadlockKind.WALL: Tile.DEAD_WALL,
    DeadlockKind.DEAD_SQUARE: Tile.DEAD,
}
DEAD_TILES = tuple(_DEAD_TILES.values())
_MARK_WORDS = {
    Tile.CORNER: "dead: a corner",
    Tile.DEAD_WALL: "dead: no goal on this wall",
    Tile.DEAD: "dead: no way to a goal",
    Tile.FROZEN: "frozen box",
    Tile.FROZEN_HOME: "frozen on its goal",
    Tile.AT_FAULT: "stuck box",
}
_FEW_SQUARES = 8
WAYS = {"U": Tile.UP, "R": Tile.RIGHT, "D": Tile.DOWN, "L": Tile.LEFT}
WASTE_WAYS = {"U": Tile.WASTE_UP, "R": Tile.WASTE_RIGHT, "D": Tile.WASTE_DOWN, "L": Tile.WASTE_LEFT}
_ROUTE_TILES = {*WAYS.values(), *WASTE_WAYS.values()}
_ARROWS = {(-1, 0): Tile.UP, (0, 1): Tile.RIGHT, (1, 0): Tile.DOWN, (0, -1): Tile.LEFT}


@dataclass(frozen=True)
class Scene:
    level: Level
    position: Position
    marks: Mapping[Square, Tile] = field(default_factory=dict)  # on boxes, empty floor and spare walls
    lights: Mapping[Square, Tile] = field(default_factory=dict)  # over the marks
    cursor: Square | None = None
    labels: Mapping[Square, str] = field(default_factory=dict)  # worth larger tiles, and scrolling
    letters: Mapping[Square, str] = field(default_factory=dict)  # after the labels, where there is room
    last_move: str = ""  # a LURD letter, if it is known
    forward: Level | None = None  # in a reverse game, whose `level` has the targets for goals
    compares: bool = False  # whether the lights are two solutions' routes

    def tile(self, square: Square) -> Tile:
        if (mark := self.marks.get(square)) in _SPARE_MARKS:
            return mark
        if square in self.level.walls:
            return Tile.WALL
        on_goal = square in self.level.goals
        if square == self.position.player:
            return Tile.PLAYER_ON_GOAL if on_goal else Tile.PLAYER
        light = self.lights.get(square)
        if square in self.position.boxes:
            if light is Tile.CHOSEN_BOX:
                return light
            return mark if mark in _BOX_MARKS else Tile.BOX_HOME if on_goal else Tile.BOX
        if light or on_goal:
            return light or Tile.GOAL
        return self.marks.get(square, Tile.FLOOR) if square in self.level.floor else Tile.OUTSIDE

    def differences(self, before: "Scene") -> set[Square] | None:
        """The squares to redraw after a scene of the same level, or None for all of them."""
        now, then = self.position, before.position
        changed = set(() if now.boxes is then.boxes else now.boxes ^ then.boxes)
        for new, old in zip(self._layers, before._layers, strict=True):
            if new is not old and new != old:
                changed.update(square for square, _ in new.items() ^ old.items())
        squares = {*changed, now.player, then.player, self.cursor, before.cursor}
        return {square for square in squares if square} if len(changed) <= _FEW_SQUARES else None

    @property
    def _layers(self) -> tuple[Mapping[Square, str], ...]:
        return self.marks, self.lights, self.labels, self.letters

    def hides_light(self, square: Square) -> bool:
        """Whether a box or the player stands on a lit square. A route passes under them unseen."""
        light = self.lights.get(square)
        if not light or light in _ROUTE_TILES or light is self.tile(square):
            return False
        return square == self.position.player or square in self.position.boxes

    def describe(self, square: Square) -> str:
        """A square of the floor in words, with the kind of its mark."""
        if square not in self.level.floor:
            return ""
        name, mark = (
            names_of_goals(self.forward or self.level).get(square),
            self.marks.get(square, Tile.FLOOR),
        )
        target = "target" if self.forward and square in self.level.goals else ""
        return " ".join(
            filter(None, (square_text(square), name and f"goal {name}", target, _MARK_WORDS.get(mark)))
        )


_SPARE_MARKS = (Tile.SPARE_WALL, Tile.SPARE_BOX, Tile.SPARE_FLOOR)
_BOX_MARKS = (Tile.FROZEN, Tile.FROZEN_HOME, Tile.AT_FAULT)


@lru_cache
def turned_arrows(symmetry: Symmetry) -> Mapping[Tile, Tile]:
    """Each arrow as it points in a turned view."""
    return {ways[letter]: ways[symmetry.moves(letter)] for ways in (WAYS, WASTE_WAYS) for letter in ways}


def marks_of(level: Level, analysis: Analysis) -> dict[Square, Tile]:
    marks = {square: _DEAD_TILES[kind] for square, kind in analysis.dead_squares.items()}
    marks |= {box: Tile.AT_FAULT for deadlock in analysis.deadlocks for box in deadlock.boxes}
    marks |= {box: Tile.FROZEN_HOME if box in level.goals else Tile.FROZEN for box in analysis.frozen}
    return marks


@lru_cache(maxsize=1)
def box_numbers(boxes: frozenset[Square]) -> Mapping[Square, str]:
    """Labels that number the boxes as the assignment does. Kept, since most moves push nothing."""
    return {box: str(number) for number, box in enumerate(sorted(boxes))}


names_of_goals = lru_cache(maxsize=1)(goal_names)


def shared_letters(level: Level, deliveries: Iterable[Delivery]) -> Mapping[Square, str]:
    """Each goal's name, on the goal and on the box that is to go there."""
    names = names_of_goals(level)
    on_boxes = {delivery.box: names[delivery.goal] for delivery in deliveries}
    return names | on_boxes if on_boxes else names


def letters_after(
    level: Level, letters: Mapping[Square, str], moves: Iterable[tuple[Square, Square]]
) -> Mapping[Square, str]:
    """Each box takes its letter along, and a goal that it leaves shows its own again."""
    names, moved = names_of_goals(level), dict(letters)
    for start, end in moves:
        if letter := moved.pop(start, ""):
            moved[end] = letter
        if start in names:
            moved[start] = names[start]
    return moved


def _arrows_along(route: Iterable[Square]) -> dict[Square, Tile]:
    return {here: _ARROWS[to[0] - here[0], to[1] - here[1]] for here, to in pairwise(route)}


def lights_of(delivery: Delivery) -> dict[Square, Tile]:
    lights = dict.fromkeys(delivery.domain, Tile.OTHER_GOAL)
    lights |= _arrows_along(delivery.route)
    return lights | {delivery.goal: Tile.CHOSEN_GOAL, delivery.box: Tile.CHOSEN_BOX}


def route_lights(player: Square, moves: str, *, wasteful: bool = False) -> dict[Square, Tile]:
    """On each square of the player's route, the way in which it is first left."""
    ways, lights = WASTE_WAYS if wasteful else WAYS, dict[Square, Tile]()
    for letter in moves.upper():
        lights.setdefault(player, ways[letter])
        player = neighbour(player, letter)
    return lights


def pushed_boxes(position: Position, moves: str) -> dict[Square, Tile]:
    """Lights the boxes that the moves push, where they stand now."""
    return {push.box: Tile.CHOSEN_BOX for _, push in pushes_in(position, moves) if push.box in position.boxes}


def push_text(push: Push, view: Symmetry) -> str:
    """Its direction is the one on the screen."""
    return f"the box at {square_text(push.box)} {WAYS[view.moves(push.letter)]}"


def push_lights(push: Push) -> dict[Square, Tile]:
    return {push.box: Tile.CHOSEN_BOX, push.target: WAYS[push.letter]}


def search_scene(level: Level, start: Position, trace: SearchTrace, step: SearchStep) -> Scene:
    boxes = start.boxes.difference(trace.steps[0].squares).union(step.squares)
    labels = dict(zip(trace.goals, trace.goal_names, strict=True))
    for square, number in zip(step.squares, trace.numbers, strict=True):
        both = f"{number}{labels.get(square, '')}"
        labels[square] = both if len(both) <= 2 else str(number)
    lights: dict[Square, Tile] = {}
    marks: dict[Square, Tile] = {}
    if step.box is not None:
        lights = {trace.goals[goal]: Tile.OTHER_GOAL for goal in step.domains[step.box]}
        lights |= _arrows_along(step.route)
        tile = Tile.CHOSEN_GOAL if step.kind is StepKind.ASSIGN else Tile.RULED_OUT
        lights |= {trace.goals[goal]: tile for goal in step.goals}
        if step.kind in FAILURES:
            marks[step.squares[step.box]] = Tile.AT_FAULT
        else:
            lights[step.squares[step.box]] = Tile.CHOSEN_BOX
    # What is left of a plain tile's art would only clutter its label.
    labels = {at: label if at in lights or at in marks else label.ljust(2) for at, label in labels.items()}
    return Scene(level, Position(boxes, step.player or start.player), marks, lights, labels=labels)
