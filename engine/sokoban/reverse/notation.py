"""A reverse game as SOK spells it: jumps in brackets, from the level's start, and pulls in upper case."""

from engine.sokoban.grid import Square
from engine.sokoban.level import Level, Snapshot
from engine.sokoban.lurd import MovesError
from engine.sokoban.play.routing import Router
from engine.sokoban.reverse.game import JUMP, ReverseGame
from engine.sokoban.rules import neighbour
from engine.text import square_text


def as_snapshot(game: ReverseGame, title: str = "") -> Snapshot:
    """With the steps that can be redone."""
    origin, start = game.level.start.player, game.start.player
    assert origin and start
    words = [_jump(origin, start), *(step.letter or _jump(step.source, step.target) for step in game.history)]
    if game.steps_made and game.history[0].letter == JUMP:
        words[:2] = "", _jump(origin, game.history[0].target)
    current = sum(map(len, words[: game.steps_made + 1])) if game.steps_made < len(game.history) else None
    return Snapshot("".join(words), title=title, current=current)


def resume(level: Level, snapshot: Snapshot) -> tuple[ReverseGame, str | None]:
    """The game at the snapshot's current move, as far as it is legal, and why the rest is not."""
    reader, current, problem = _Reader(level), None, None
    try:
        for index, sign in enumerate(snapshot.moves):
            if index == snapshot.current:
                current = reader.game.steps_made
            reader.read(sign)
        reader.finish()
    except MovesError as error:
        problem = f"move {reader.letters} {error}"
    if current is not None:
        reader.game.seek(current)
    return reader.game, problem


def _jump(source: Square, target: Square) -> str:
    down, right = target[0] - source[0], target[1] - source[1]
    return f"[{'u' * -down}{'d' * down}{'l' * -right}{'r' * right}]"


class _Reader:
    """Until the first pull the player may stand on a box, as one who starts on a goal does."""

    def __init__(self, level: Level) -> None:
        self.game = ReverseGame(level)
        self.letters = 0
        assert level.start.player
        self._square = level.start.player  # where the text has the player
        self._jumping = False

    def read(self, sign: str) -> None:
        if sign == ("]" if self._jumping else "["):
            self._jumping = not self._jumping
            if not self._jumping:
                self._land()
            return
        self.letters += 1
        if sign not in "lurdLURD":
            raise MovesError(f"is {sign!r}, which is no move")
        source, self._square = self._square, neighbour(self._square, sign)
        if self._jumping or (source == self.game.player and self.game.move(sign)):
            return
        if sign.isupper():
            raise MovesError(f"({sign}) can pull no box from {square_text(source)}")
        if self.game.pulls_made or self._square not in self.game.level.floor:
            raise MovesError(f"({sign}) is blocked at {square_text(self._square)}")
        self._land()

    def finish(self) -> None:
        if self._jumping:
            raise MovesError("leaves a jump open")

    def _land(self) -> None:
        game = self.game
        if self._square not in game.level.floor:
            raise MovesError(f"jumps off the floor, to {square_text(self._square)}")
        if not game.pulls_made:
            game.jump(self._square)
            return
        # The format allows a later jump, but only one that can be walked leads to a solution.
        walk = Router(game.level, game.position).walk(self._square)
        if walk is None:
            raise MovesError(f"jumps after a pull, and no walk leads to {square_text(self._square)}")
        for letter in walk:
            game.move(letter)
