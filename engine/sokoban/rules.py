"""The rules of the game. Every solution is replayed here before it is reported."""

import re
from dataclasses import dataclass

from engine.sokoban.grid import Square
from engine.sokoban.kernels.core.replay import replay
from engine.sokoban.level import Level, Position
from engine.sokoban.lurd import MovesError, read_moves
from engine.text import plural, square_text

STEPS = {"u": (-1, 0), "r": (0, 1), "d": (1, 0), "l": (0, -1)}
_ONLY_WALLS = bytes(code if code == ord("#") else ord(" ") for code in range(256))


class Warehouse:
    """A position that moves change in place."""

    def __init__(self, level: Level, position: Position | None = None) -> None:
        level.require_playable()
        position = position or level.start
        level.require_fitting(position)
        assert position.player is not None
        self.level = level
        self.player: Square = position.player
        self.boxes = set(position.boxes)

    @property
    def position(self) -> Position:
        return Position(frozenset(self.boxes), self.player)

    @property
    def solved(self) -> bool:
        return self.boxes == self.level.goals

    def move(self, letter: str) -> str:
        """Make a move given in either case, and return it in upper case if it pushed."""
        ahead = neighbour(self.player, letter)
        if ahead in self.level.walls:
            raise MovesError(f"walks into the wall at {square_text(ahead)}")
        pushes = ahead in self.boxes
        if pushes:
            beyond = neighbour(ahead, letter)
            if beyond in self.boxes or beyond in self.level.walls:
                obstacle = "another box" if beyond in self.boxes else "the wall"
                raise MovesError(f"pushes the box at {square_text(ahead)} into {obstacle}")
            self.boxes.remove(ahead)
            self.boxes.add(beyond)
        self.player = ahead
        return letter.upper() if pushes else letter.lower()

    def take_back(self, letter: str) -> None:
        """Undo the last move, given as `move` returned it."""
        if letter.isupper():
            self.boxes.remove(neighbour(self.player, letter))
            self.boxes.add(self.player)
        self.player = neighbour(self.player, letter, -1)


@dataclass(frozen=True)
class Replay:
    solution: str  # the legal moves, with pushes in upper case
    position: Position  # after them
    problem: str | None  # why they do not solve the level

    @property
    def valid(self) -> bool:
        return self.problem is None

    @property
    def moves(self) -> int:
        return len(self.solution)

    @property
    def pushes(self) -> int:
        return count_pushes(self.solution)


def verify(level: Level, moves: str, *, position: Position | None = None) -> Replay:
    """Replay LURD moves, in any case and with run lengths, up to the first illegal one."""
    level.require_playable()
    position = position or level.start
    level.require_fitting(position)
    letters = read_moves(moves)
    solution, end = _legal_moves(level, position, letters)
    problem = None
    if len(solution) < len(letters):
        letter = letters[len(solution)]
        try:
            Warehouse(level, end).move(letter)
        except MovesError as error:
            problem = f"move {len(solution) + 1} ({letter}) {error}"
        assert problem, "the compiled rules refuse a legal move"
    elif end.boxes != level.goals:
        problem = f"the moves end with {plural(len(end.boxes - level.goals), 'box')} off the goals"
    return Replay(solution, end, problem)


def require_solution(level: Level, moves: str, *, position: Position | None = None) -> Replay:
    replay = verify(level, moves, position=position)
    if not replay.valid:
        raise MovesError(f"not a solution: {replay.problem}")
    return replay


def _legal_moves(level: Level, position: Position, letters: str) -> tuple[str, Position]:
    """The moves before the first illegal one, and the position after them."""
    assert position.player is not None
    width = level.width + 2

    def cell(square: Square) -> int:
        return (square[0] + 1) * width + square[1] + 1

    def square(cell: int) -> Square:
        return cell // width - 1, cell % width - 1

    rows = "".join(f"#{row:<{level.width}}#" for row in level.rows)
    board = bytearray("#" * width + rows + "#" * width, "ascii").translate(_ONLY_WALLS)
    for box in position.boxes:
        board[cell(box)] = ord("$")
    played, player = replay(board, width, cell(position.player), letters)
    if all(board[cell(goal)] == ord("$") for goal in level.goals):
        boxes = level.goals
    else:
        boxes = frozenset(square(box.start()) for box in re.finditer(rb"\$", board))
    return played, Position(boxes, square(player))


def neighbour(square: Square, letter: str, distance: int = 1) -> Square:
    rows, columns = STEPS[letter.lower()]
    return square[0] + rows * distance, square[1] + columns * distance


def walk_end(square: Square, walk: str) -> Square:
    """Where moves in lower case lead."""
    return square[0] + walk.count("d") - walk.count("u"), square[1] + walk.count("r") - walk.count("l")


def count_pushes(moves: str) -> int:
    return sum(map(moves.count, "LURD"))
