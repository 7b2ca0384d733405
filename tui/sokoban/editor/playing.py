"""Playing the drawing by hand, without leaving the editor."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.content import Content

from engine.sokoban import Draft, Game
from engine.sokoban.design.pulling import set_start
from tui.commands import Command
from tui.sokoban.board.directions import direction_commands
from tui.sokoban.editor.canvas import Canvas
from tui.sokoban.editor.trial import Trial
from tui.wording.sokoban import size_text


class Playing(Trial):
    """The moves are shown on a copy of the drawing, and nothing is recorded."""

    def __init__(self, canvas: Canvas, on_end: Callable[[], None], say: Callable[[str, str], None]) -> None:
        super().__init__("Play the drawing")
        self.game: Game | None = None
        self._canvas, self._on_end, self._say = canvas, on_end, say
        self._copy = Draft()
        self._view = canvas.cursor, canvas.corner

    def commands(self) -> Iterator[Command]:
        yield from direction_commands("Walk", "Walk, and push a box", self._move)
        yield Command("Undo", "u", "Undo a move", partial(self._travel, -1), footer=2)
        yield Command("Redo", "y", "Redo a move", partial(self._travel, 1), footer=3)
        yield Command("Restart", "r", "Back to the start", partial(self._travel, None), footer=2)
        yield Command("Edit", "e escape", "Back to the drawing as it was", self.back, footer=1)

    def start(self, draft: Draft) -> None:
        if draft.level.problems:
            self._say("Mend this first, then play it:", "$warning")
            return
        self.game, self._copy = Game(draft.level), Draft(draft.level)
        self._view = self._canvas.cursor, self._canvas.corner
        self._canvas.cursor_shown = False
        self.open()
        self._draw()

    def back(self) -> None:
        game = self.game
        self.stop()
        self._on_end()
        self._canvas.corner = self._view[1]
        self._canvas.move_to(self._view[0])
        if game and game.won:
            self._say(f"You solved it: {size_text(game.pushes_made, game.moves_made)}.", "$success")

    def stop(self) -> None:
        self.game, self._canvas.cursor_shown = None, True
        self.close()

    def _move(self, way: str) -> None:
        if self.game and not self.game.won and self.game.move(way):
            self._draw()

    def _travel(self, step: int | None) -> None:
        if self.game:
            self.game.seek(self.game.moves_made + step if step else 0)
            self._draw()

    def _draw(self) -> None:
        game = self.game
        assert game and game.position.player
        set_start(self._copy, game.position)
        self._canvas.show(self._copy, {})
        self._canvas.move_to(game.position.player)
        counts = size_text(game.pushes_made, game.moves_made)
        news = Content.styled(f"Solved: {counts}.", "bold $success") if game.won else Content(counts)
        self.update(news + "\n\ne goes back to the drawing.")
