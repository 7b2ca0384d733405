"""A level being drawn, on a plane without edges."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum

from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.formats.sok.reader import read_text
from engine.sokoban.formats.sok.writer import write_collection
from engine.sokoban.grid import Square
from engine.sokoban.level import MAX_SIDE, Collection, Level, LevelError
from engine.sokoban.play.symmetry import cropped

_BASED_ON = "Based on "


class Piece(StrEnum):
    WALL = "wall"
    BOX = "box"
    GOAL = "goal"
    PLAYER = "player"
    FLOOR = "floor"


# What each symbol becomes when a piece is put on it, and when the piece is taken off it.
_SYMBOLS = " #$.*@+"
_PUT = {
    Piece.WALL: "#######",
    Piece.BOX: "$$$**$*",
    Piece.GOAL: "..*.*++",
    Piece.PLAYER: "@@@++@+",
    Piece.FLOOR: "       ",
}
_TAKEN = {
    Piece.WALL: "  $.*@+",
    Piece.BOX: " # ..@+",
    Piece.GOAL: " #$ $@@",
    Piece.PLAYER: " #$.* .",
    Piece.FLOOR: "       ",
}
_Symbols = dict[Square, str]
_Step = tuple[_Symbols, Level]  # what to write, and the level whose title and author then hold


class Draft:
    """Its squares may be negative. `level` is cropped to what is drawn, and starts at `origin`.

    While it differs from the board that it began as, it has no author, and its notes give the credit.
    """

    level: Level
    origin: Square

    def __init__(self, level: Level | None = None) -> None:
        self._source = self._first = _bare(level or Level(()))
        self._symbols = {
            (row, column): symbol
            for row, text in enumerate(self._source.rows)
            for column, symbol in enumerate(text)
            if symbol != " "
        }
        self._undos: list[_Step] = []
        self._redos: list[_Step] = []
        self._write({})

    @property
    def redrawn(self) -> bool:
        """Whether a `redraw` that is not undone has put another level in the first one's place."""
        return self._source is not self._first

    def has(self, square: Square, piece: Piece) -> bool:
        return self._changed(square, _PUT[piece]) == self._symbols.get(square, " ")

    def put(
        self, squares: Iterable[Square], piece: Piece, *, remove: bool = False, joined: bool = False
    ) -> bool:
        """Whether anything changed. A `joined` change is undone together with the one before it."""
        changes: _Symbols = {}
        squares = list(squares)
        if piece is Piece.PLAYER and not remove and squares:
            players = [square for square, symbol in self._symbols.items() if symbol in "@+"]
            changes = {square: self._changed(square, _TAKEN[piece]) for square in players}
            squares = squares[-1:]
        changes |= {square: self._changed(square, (_TAKEN if remove else _PUT)[piece]) for square in squares}
        return self._change(changes, joined=joined)

    def rows_at(self, corner: Square, height: int, width: int) -> tuple[str, ...]:
        """A rectangle as XSB rows, each of the full width."""
        top, left = corner
        return tuple(
            "".join(self._symbols.get((row, column), " ") for column in range(left, left + width))
            for row in range(top, top + height)
        )

    def stamp(self, rows: Sequence[str], corner: Square, *, erase: Iterable[Square] = ()) -> bool:
        """Erase, then write XSB rows with their floor, as one change. Whether anything changed."""
        if unknown := set("".join(rows)) - set(_SYMBOLS):
            raise LevelError(f"{min(unknown)!r} is not an XSB symbol")
        written = {
            (row, column): symbol
            for row, text in enumerate(rows, corner[0])
            for column, symbol in enumerate(text, corner[1])
        }
        return self._change(dict.fromkeys(erase, " ") | written)

    def redraw(self, level: Level) -> None:
        """Put a level at `origin` in place of all that is drawn, with its title and author, as one change."""
        if self.stamp(level.rows, self.origin, erase=self._symbols):
            self._source = _bare(level)
            self._write({})

    def undo(self) -> bool:
        return self._travel(self._undos, self._redos)

    def redo(self) -> bool:
        return self._travel(self._redos, self._undos)

    def finished(self, title: str) -> Level:
        """The level to keep. Raises LevelError unless it can be played, and read back from a file."""
        level = replace(self.level, title=" ".join(title.split()))
        level.require_playable()
        if [read.rows for read in read_text(write_collection(Collection((level,)))).levels] != [level.rows]:
            raise LevelError("a level file cannot hold this board: erase what lies loose outside its walls")
        return level

    def _change(self, changes: _Symbols, *, joined: bool = False) -> bool:
        changes = {square: new for square, new in changes.items() if new != self._symbols.get(square, " ")}
        if changes:
            before = self._write(changes)
            earlier, source = self._undos.pop() if joined and self._undos else ({}, self._source)
            self._undos.append((before | earlier, source))
            self._redos.clear()
        return bool(changes)

    def _travel(self, source: list[_Step], target: list[_Step]) -> bool:
        if not source:
            return False
        left, (changes, self._source) = self._source, source.pop()
        target.append((self._write(changes), left))
        return True

    def _changed(self, square: Square, outcomes: str) -> str:
        return outcomes[_SYMBOLS.index(self._symbols.get(square, " "))]

    def _write(self, changes: _Symbols) -> _Symbols:
        """Make the changes, and return those that undo them."""
        symbols = {square: symbol for square, symbol in (self._symbols | changes).items() if symbol != " "}
        rows, columns = _span({row for row, _ in symbols}), _span({column for _, column in symbols})
        if max(len(rows), len(columns)) > MAX_SIDE:
            raise LevelError(f"a board can be at most {MAX_SIDE}x{MAX_SIDE}")
        before = {square: self._symbols.get(square, " ") for square in changes}
        lines = ("".join(symbols.get((row, column), " ") for column in columns).rstrip() for row in rows)
        self._symbols, self.origin = symbols, (rows.start, columns.start)
        drawn, source = tuple(lines), self._source
        self.level = replace(source, rows=drawn) if drawn == cropped(source.rows) else derived(source, drawn)
        return before


def _bare(level: Level) -> Level:
    return replace(level, line=None, faults=(), snapshots=(), notes=credit_lines(level.notes))


def _span(numbers: set[int]) -> range:
    return range(min(numbers, default=0), max(numbers, default=-1) + 1)


def derived(source: Level, rows: tuple[str, ...]) -> Level:
    """Another board made from `source`, with its title and notes."""
    credit = f"{_BASED_ON}{source.title or 'a level'} by {source.author}" if source.author else ""
    return Level(rows, title=source.title, notes=merge_notes(source.notes, credit))


def credit_lines(notes: str) -> str:
    """The part of a level's notes that holds for any board made from it."""
    return "\n".join(line for line in notes.split("\n") if line.startswith(_BASED_ON) and " by " in line)
