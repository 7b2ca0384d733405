"""The plain rules of the game. Every solution is replayed here before it is reported."""

from dataclasses import dataclass

from engine.sokoban.formats.lurd import MovesError, read_moves
from engine.sokoban.grid import Square
from engine.sokoban.level import Level, Position
from engine.text import plural, square_text

STEPS = {"u": (-1, 0), "r": (0, 1), "d": (1, 0), "l": (0, -1)}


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
    warehouse = Warehouse(level, position)
    played, problem = [], None
    for number, letter in enumerate(read_moves(moves), 1):
        try:
            played.append(warehouse.move(letter))
        except MovesError as error:
            problem = f"move {number} ({letter}) {error}"
            break
    if problem is None and not warehouse.solved:
        problem = f"the moves end with {plural(len(warehouse.boxes - level.goals), 'box')} off the goals"
    return Replay("".join(played), warehouse.position, problem)


def neighbour(square: Square, letter: str, distance: int = 1) -> Square:
    rows, columns = STEPS[letter.lower()]
    return square[0] + rows * distance, square[1] + columns * distance


def count_pushes(moves: str) -> int:
    return sum(map(moves.count, "LURD"))
