"""The changes of one square that may simplify a level, and the tidying that needs no search.

Filling a square never lengthens the floor's outline, and opening a wall always shortens it. So no series of
these changes comes back to where it began.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from engine.sokoban.design.draft import derived
from engine.sokoban.grid import LETTERS, Square
from engine.sokoban.level import Level
from engine.sokoban.play.moves import Push, pushes_in

WALL, BLANK, BOX_ON_GOAL = "#", " ", "*"


class Change(NamedTuple):
    square: Square
    symbol: str  # WALL or BLANK

    @property
    def fills(self) -> bool:
        """If so, it can only take solutions away."""
        return self.symbol == WALL


def symbol_at(level: Level, square: Square) -> str:
    row, column = square
    drawn = 0 <= row < level.height and 0 <= column < len(level.rows[row])
    return level.rows[row][column] if drawn else BLANK


def changes(level: Level, keep: Set[Square], symbol: str) -> Iterator[Change]:
    """Those to this symbol that are worth trying, in reading order."""
    squares = (level.floor if symbol == WALL else level.walls | level.start.boxes) - keep
    return (change for square in sorted(squares) if applies(level, change := Change(square, symbol)))


def applies(level: Level, change: Change) -> bool:
    """A box off its goal never goes: without the two, its own pushes would be saved."""
    old, on_floor = symbol_at(level, change.square), change.square in level.floor
    if old == BOX_ON_GOAL:
        return on_floor
    floor_neighbours = sum(near in level.floor for near in _beside(change.square))
    if change.fills:
        return old == BLANK and on_floor and floor_neighbours <= 2
    return old == WALL and floor_neighbours >= 3


def changed(level: Level, change: Change, keep: Set[Square]) -> Level | None:
    """None if the change would open the floor to more than its square, or wall off what must stay."""
    new = redrawn(level, {change.square: change.symbol})
    if new.problems or new.floor - level.floor - {change.square}:
        return None
    lost = level.floor - new.floor
    return None if any(each in keep or symbol_at(level, each) in "$." for each in lost) else new


def tidied(level: Level, keep: Set[Square]) -> Level:
    """Out of the player's reach, what touches the floor becomes wall, and the rest goes."""
    while symbols := _tidying(level, keep):
        level = redrawn(level, symbols)
    return level


def redrawn(level: Level, symbols: Mapping[Square, str]) -> Level:
    rows = [list(row.ljust(level.width)) for row in level.rows]
    for (row, column), symbol in symbols.items():
        rows[row][column] = symbol
    return derived(level, tuple("".join(row).rstrip() for row in rows))


def _tidying(level: Level, keep: Set[Square]) -> dict[Square, str]:
    unreached = level.start.boxes - level.floor
    # A box that stays may stand in for the wall, and then needs what holds it still.
    rim = around(level.floor | (unreached & keep))
    solid = level.walls | (unreached & level.goals)
    symbols = dict.fromkeys(solid - rim, BLANK) | dict.fromkeys((solid & rim) - level.walls, WALL)
    if blanks := {square for square in rim - level.floor if symbol_at(level, square) == BLANK}:
        symbols |= dict.fromkeys(blanks - _outside(level), WALL)
    return {square: symbol for square, symbol in symbols.items() if square not in keep}


def _outside(level: Level) -> set[Square]:
    """With a ring of squares around the board."""
    rows, columns = range(-1, level.height + 1), range(-1, level.width + 1)
    solid, found, pending = level.walls | level.start.boxes, {(-1, -1)}, [(-1, -1)]
    while pending:
        for near in _beside(pending.pop()):
            if near not in found and near not in solid and near[0] in rows and near[1] in columns:
                found.add(near)
                pending.append(near)
    return found


def _beside(square: Square) -> tuple[Square, ...]:
    row, column = square
    return (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)


def around(squares: Iterable[Square]) -> set[Square]:
    """These squares and their eight neighbours."""
    wide = {(row, column + step) for row, column in squares for step in (-1, 0, 1)}
    return {(row + step, column) for row, column in wide for step in (-1, 0, 1)}


def pushes_of(level: Level, solution: str) -> list[Push]:
    return [push for _, push in pushes_in(level.start, solution)]


def rewalked(level: Level, pushes: Iterable[Push]) -> str | None:
    """The solution of this level that makes just these pushes, if there is one."""
    floor, grid, start = level.floor, level.grid, level.start
    assert start.player is not None
    maze, boxes, player = grid.maze(), set(grid.cells(start.boxes & floor)), grid.cell(start.player)
    moves = []
    for push in pushes:
        if push.box not in floor:
            return None
        source, step = grid.cell(push.box), grid.steps[LETTERS.index(push.letter.lower())]
        stand, target = source - step, source + step
        if source not in boxes or any(grid.walls[cell] or cell in boxes for cell in (stand, target)):
            return None
        if stand != player:
            maze.set_boxes(boxes)
            if (walk := maze.walk(player, stand)) is None:
                return None
            moves += [LETTERS[side] for side in walk]
        moves.append(push.letter)
        boxes ^= {source, target}
        player = source
    return "".join(moves) if (start.boxes - floor).union(grid.squares(boxes)) == level.goals else None
