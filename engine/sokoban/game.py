"""A level being played: its moves, with unlimited undo and redo."""

from engine.sokoban.grid import Square
from engine.sokoban.level import Level, Position
from engine.sokoban.lurd import MovesError, read_moves
from engine.sokoban.rules import Warehouse, neighbour


class Game:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.moves_made = self.pushes_made = 0
        self._warehouse = Warehouse(level)
        self._boxes: frozenset[Square] | None = level.start.boxes  # None after a push, until asked for
        self._history: list[str] = []
        self.helped_from: int | None = None  # the moves of the history before the solver's first
        self.hinted = False  # until the player begins again from the start
        self._hinted_at_start = False  # so the next first move follows the hint, and is no new beginning

    @property
    def position(self) -> Position:
        if self._boxes is None:
            self._boxes = frozenset(self._warehouse.boxes)
        return Position(self._boxes, self._warehouse.player)

    @property
    def moves(self) -> str:
        """Those that lead to the position, in LURD."""
        return "".join(self._history[: self.moves_made])

    @property
    def history(self) -> str:
        """The moves, and after them those that can be redone."""
        return "".join(self._history)

    @property
    def won(self) -> bool:
        """A level that starts solved is won only after a push."""
        return self.pushes_made > 0 and self._warehouse.solved

    @property
    def helped(self) -> bool:
        """Whether the moves include a finish by the solver."""
        return self.helped_from is not None and self.helped_from < self.moves_made

    def note_hint(self) -> None:
        """The player has been shown a hint for this position."""
        self.hinted, self._hinted_at_start = True, not self.moves_made

    def would_push(self, letter: str) -> bool:
        """Whether the move is a legal push."""
        boxes, ahead = self._warehouse.boxes, neighbour(self._warehouse.player, letter)
        beyond = neighbour(ahead, letter)
        return ahead in boxes and beyond not in boxes and beyond not in self.level.walls

    def move(self, letter: str) -> bool:
        """False, with nothing changed, if the move is not legal. Another move than the next ends redo."""
        try:
            made = self._warehouse.move(letter)
        except MovesError:
            return False
        self.hinted &= bool(self.moves_made) or self._hinted_at_start
        self._hinted_at_start = False
        if self._history[self.moves_made : self.moves_made + 1] != [made]:
            self._history[self.moves_made :] = [made]
            if not self.helped:
                self.helped_from = None
        elif self.helped_from == self.moves_made:
            self.helped_from += 1  # the player has made the solver's move unaided
        self.moves_made += 1
        if made.isupper():
            self.pushes_made, self._boxes = self.pushes_made + 1, None
        return True

    def play(self, moves: str, *, by_solver: bool = False) -> None:
        """Make all of these LURD moves, or raise MovesError and make none."""
        letters, trial = read_moves(moves), Warehouse(self.level, self.position)
        for number, letter in enumerate(letters, 1):
            try:
                trial.move(letter)
            except MovesError as error:
                raise MovesError(f"move {number} ({letter}) {error}") from error
        start, helped = self.moves_made, self.helped
        for letter in letters:
            self.move(letter)
        if by_solver and not helped:
            self.helped_from = start

    def seek(self, moves_made: int) -> None:
        """Undo or redo to this many moves, or to the nearer end. Seeking 0 restarts, and can be redone."""
        target = min(max(moves_made, 0), len(self._history))
        helped_from, hinted = self.helped_from, self.hinted
        while self.moves_made < target:
            self.move(self._history[self.moves_made])
        self.helped_from, self.hinted = helped_from, hinted  # a move that is redone stays whose it was
        while self.moves_made > target:
            self.moves_made -= 1
            self._warehouse.take_back(letter := self._history[self.moves_made])
            if letter.isupper():
                self.pushes_made, self._boxes = self.pushes_made - 1, None

    def seek_push(self, step: int) -> None:
        """Redo to just after the next push, or with a negative step undo to just before the last."""
        pushes, end = self.pushes_made, len(self._history) if step > 0 else 0
        while self.pushes_made == pushes and self.moves_made != end:
            self.seek(self.moves_made + (1 if step > 0 else -1))
