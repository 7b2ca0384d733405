"""A level, a position on it, and a collection of levels."""

import hashlib
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from engine.errors import PuzzleError
from engine.sokoban.grid import Grid, Square
from engine.sokoban.kernels.core.maze import Maze
from engine.sokoban.kernels.deadlock.freeze import Freeze
from engine.sokoban.snapshot import Snapshot, is_solution
from engine.text import plural, square_text

__all__ = ["MAX_SIDE", "Collection", "Level", "LevelError", "Position", "Snapshot", "board_key", "short_hash"]

MAX_SIDE = 512
_SYMBOLS = frozenset("#@+$*. ")
_is_xsb = re.compile(r"[#@+$*. ]*+").fullmatch
_WALLS_AS_ONES = bytes(code == ord("#") for code in range(256))


class LevelError(PuzzleError):
    """A level cannot be found or used."""


@dataclass(frozen=True)
class Position:
    boxes: frozenset[Square]
    player: Square | None


@dataclass(frozen=True)
class Level:
    """A board as XSB rows. A broken one can still be drawn; `problems` says what is wrong with it."""

    rows: tuple[str, ...]
    _: KW_ONLY
    title: str = ""
    author: str = ""
    notes: str = field(default="", compare=False)
    line: int | None = field(default=None, compare=False)  # of the first row, in its file
    faults: tuple[str, ...] = field(default=(), compare=False)  # what the reader could not read
    snapshots: tuple[Snapshot, ...] = field(default=(), compare=False)  # solutions among them

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "snapshots", tuple(self.snapshots))
        if max(self.height, self.width) > MAX_SIDE:
            raise LevelError(f"the board is {self.height}x{self.width}; the limit is {MAX_SIDE}x{MAX_SIDE}")
        if not _is_xsb(symbols := "".join(self.rows)):
            raise LevelError(f"{min(set(symbols) - _SYMBOLS)!r} is not an XSB symbol")

    @cached_property
    def solutions(self) -> tuple[str, ...]:
        """The snapshots that are solutions, as the file has them, unchecked."""
        return tuple(each.spelling for each in self.snapshots if self.is_solution(each))

    def is_solution(self, snapshot: Snapshot) -> bool:
        """Whether it wins, or is given as a solution, which may then not replay."""
        return is_solution(self.rows, snapshot)

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @cached_property
    def walls(self) -> frozenset[Square]:
        return frozenset(self._find("#"))

    @cached_property
    def goals(self) -> frozenset[Square]:
        return frozenset(self._find(".*+"))

    @cached_property
    def start(self) -> Position:
        return Position(frozenset(self._find("$*")), min(self._find("@+"), default=None))

    @property
    def box_count(self) -> int:
        return self._count("$*")

    @cached_property
    def floor(self) -> frozenset[Square]:
        """The squares in play: those that the player could walk to if no box were in the way."""
        return frozenset(self._floor_squares())

    @cached_property
    def grid(self) -> Grid:
        return Grid(self._floor_squares())

    @cached_property
    def problems(self) -> tuple[str, ...]:
        """Why the level cannot be played; empty if it can."""
        if self.faults:
            return self.faults
        boxes, goals, players = self.box_count, self._count(".*+"), self._count("@+")
        found = []
        if boxes != goals:
            found.append(f"{plural(boxes, 'box')} but {plural(goals, 'goal')}")
        elif not boxes:
            found.append("no boxes and no goals")
        if players != 1:
            found.append(f"{players} players" if players else "no player")
        if gap := self._enclosure[1]:
            found.append(f"the wall is open at {square_text(gap)}")
        return tuple(found if self.line is None else (f"line {self.line}: {text}" for text in found))

    def require_playable(self) -> None:
        if self.problems:
            raise LevelError(f"{self.title or 'the level'} cannot be played: {'; '.join(self.problems)}")

    def require_fitting(self, position: Position) -> None:
        """A position fits if it differs from the start only in where things stand on the floor."""
        if position == self.start:
            return
        is_floor = self.grid.is_floor
        if not (position.player and is_floor(position.player)) or position.player in position.boxes:
            raise LevelError(f"the player cannot stand on {position.player}")
        if misplaced := [box for box in position.boxes ^ self.start.boxes if not is_floor(box)]:
            raise LevelError(f"no box can be moved to or from {min(misplaced)}")
        if len(position.boxes) != self.box_count:
            raise LevelError(f"the position has {plural(len(position.boxes), 'box')}, not {self.box_count}")

    def _floor_squares(self) -> Iterator[Square]:
        width = self.width + 4
        return ((cell // width - 2, cell % width - 2) for cell in self._enclosure[0])

    def _count(self, symbols: str) -> int:
        return sum(map("".join(self.rows).count, symbols))

    def _find(self, symbols: str) -> Iterator[Square]:
        for row, text in enumerate(self.rows):
            for symbol in symbols:
                column = -1
                while (column := text.find(symbol, column + 1)) >= 0:
                    yield row, column

    @cached_property
    def _enclosure(self) -> tuple[Sequence[int], Square | None]:
        """Packed, since listing a collection keeps it for every level."""
        cells, gap = self._enclose()
        return array("i", cells), gap

    def _enclose(self) -> tuple[list[int], Square | None]:
        """The floor, as cells of the board padded by free squares and then wall, and its first gap."""
        width = self.width + 4
        inner = (f"# {row:<{self.width}} #" for row in ("", *self.rows, ""))
        padded = "".join(["#" * width, *inner, "#" * width])
        walls = padded.encode().translate(_WALLS_AS_ONES)
        maze = Maze(width, walls)
        player = max(padded.find("@"), padded.find("+"))
        if player < 0:
            outside = set(maze.walkable(width + 1))
            return [cell for cell, wall in enumerate(walls) if not wall and cell not in outside], None
        reach = maze.walkable(player)
        if width + 1 in reach:
            # Boxes on goals that can never move may stand in for the wall.
            maze.set_boxes(cell for cell, symbol in enumerate(padded) if symbol == "*")
            maze.set_boxes(Freeze(maze).boxes())
            reach = maze.walkable(player)
        if width + 1 not in reach:
            return reach, None
        drawn = [cell for cell in reach if self._is_drawn(cell // width - 2, cell % width - 2)]
        rim = set(reach) - set(drawn)
        gap = next(cell for cell in drawn if rim & {cell - 1, cell + 1, cell - width, cell + width})
        return drawn, (gap // width - 2, gap % width - 2)

    def _is_drawn(self, row: int, column: int) -> bool:
        return 0 <= row < self.height and column in self._drawn_columns[row]

    @cached_property
    def _drawn_columns(self) -> list[range]:
        return [range(len(text) - len(text.lstrip()), len(text.rstrip())) for text in self.rows]


@dataclass(frozen=True)
class Collection:
    levels: tuple[Level, ...]
    _: KW_ONLY
    title: str = ""
    author: str = ""
    notes: str = ""
    notices: tuple[str, ...] = field(default=(), compare=False)  # what the reader guessed or left out

    def level(self, number: int) -> Level:
        """Levels count from 1."""
        if not 1 <= number <= len(self.levels):
            held = plural(len(self.levels), "level")
            raise LevelError(f"there is no level {number}: {self.title or 'the collection'} has {held}")
        return self.levels[number - 1]


def board_key(level: Level) -> str:
    """The same for a board in any file, under any title."""
    return short_hash("\n".join(map(str.rstrip, level.rows)))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
