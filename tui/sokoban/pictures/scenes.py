"""What a picture shows: one position, or each position along some moves."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import cast

from engine.jobs import Ending, Limits
from engine.sokoban import Analysis, Analyzer, Level, LevelError, Playback, Position, Square, glance, verify
from engine.sokoban.rules import Warehouse, neighbour
from tui.sokoban.board.scene import Scene, letters_after, marks_of, shared_letters

MAX_ANALYSED_BOXES = 1_000  # the table of costs grows with their square
_ANALYSIS_SECONDS = 30


@dataclass(frozen=True)
class Style:
    dark: bool = True
    marks: bool = False  # of deadlocks
    assignment: bool = False


def still(level: Level, position: Position, style: Style, last_move: str = "") -> Scene:
    scene = Scene(level, position, last_move=last_move)
    if not (style.marks or style.assignment):
        return scene
    analysis = _analysis(level, position)
    marks = marks_of(level, analysis) if style.marks else {}
    letters = shared_letters(level, analysis.assignment or ()) if style.assignment else {}
    return replace(scene, marks=marks, letters=letters)


def opening(level: Level, moves: str, style: Style) -> Scene:
    """If the moves are a solution, each box bears the letter of the goal that it really ends on."""
    marks = marks_of(level, glance(level)) if style.marks else {}
    letters: Mapping[Square, str] = {}
    if style.assignment:
        solves = verify(level, moves).valid
        deliveries = Playback(level, moves).deliveries if solves else _analysis(level, level.start).assignment
        letters = shared_letters(level, deliveries or ())
    return Scene(level, level.start, marks, letters=letters)


def following(scene: Scene, moves: str, style: Style) -> Iterator[tuple[Scene, set[Square]]]:
    """The scene after each move, and the squares that have changed. It holds only until the next."""
    level, marks, letters = scene.level, scene.marks, scene.letters
    warehouse = Warehouse(level)
    boxes = cast(frozenset[Square], warehouse.boxes)  # a copy at each push would be slow on a huge level
    for move in moves:
        changed = {warehouse.player, neighbour(warehouse.player, move)}
        if warehouse.move(move).isupper():
            changed.add(target := neighbour(warehouse.player, move))
            if style.assignment:
                letters = letters_after(level, letters, [(warehouse.player, target)])
            if style.marks:
                before, marks = marks, marks_of(level, glance(level, position=warehouse.position))
                changed.update(square for square, _ in marks.items() ^ before.items())
        yield Scene(level, Position(boxes, warehouse.player), marks, letters=letters, last_move=move), changed


def _analysis(level: Level, position: Position) -> Analysis:
    if level.box_count > MAX_ANALYSED_BOXES:
        return glance(level, position=position)
    limits = Limits(seconds=_ANALYSIS_SECONDS, work=1)  # the search would add only its counts
    analysis = Analyzer(level, position=position, limits=limits).run()
    if analysis.ending is not Ending.DONE:
        raise LevelError("the level is too large to analyse; leave out the marks and the assignment")
    return analysis
