"""Pulling in the editor: wherever the boxes are pulled from the drawn goals is a solvable start."""

from collections.abc import Callable, Iterator

from textual.content import Content

from engine.sokoban import Draft, LevelError
from engine.sokoban.design.pulling import accept_start, begin_pulling, set_start
from engine.sokoban.reverse.game import ReverseGame
from tui.commands import Command
from tui.sokoban.editor.canvas import Canvas
from tui.sokoban.editor.trial import Trial
from tui.sokoban.modes.puller import Puller
from tui.wording.sokoban import size_text


class Pulling(Trial):
    """The pulls are shown on a copy of the drawing, which changes only when they are accepted."""

    def __init__(self, canvas: Canvas, on_end: Callable[[], None], say: Callable[[str, str], None]) -> None:
        super().__init__("Pull a start")
        self.puller: Puller | None = None
        self._canvas, self._on_end, self._say = canvas, on_end, say
        self._draft = self._copy = Draft()
        self._unaccepted: ReverseGame | None = None

    def commands(self) -> Iterator[Command]:
        if puller := self.puller:
            yield from puller.commands()
            yield from puller.undo_commands()
            if not puller.cursor:
                yield Command("Accept", "enter", "Make this position the start", self.accept, footer=1)
                yield Command("Back", "escape P", "Back to the drawing as it was", self.back, footer=1)

    def start(self, draft: Draft) -> None:
        try:
            game = begin_pulling(draft.level)
        except LevelError as error:
            self._say(f"Cannot pull: {error}.", "$warning")
            return
        if self._unaccepted and self._unaccepted.level.rows == game.level.rows:
            game = self._unaccepted
        self._draft, self._copy, self._unaccepted = draft, Draft(game.level), game
        self.puller = Puller(game, self.draw)
        self.open()
        self.draw()

    def draw(self) -> None:
        if not (puller := self.puller):
            return
        set_start(self._copy, puller.game.position)
        top, left = self._copy.origin
        lights = {(row - top, column - left): tile for (row, column), tile in puller.lights.items()}
        self._canvas.show(self._copy, lights)
        self._canvas.move_to(puller.cursor or puller.game.player)
        promise = "Wherever you stop, the level can be solved."
        promise += "" if puller.cursor else " Enter makes it the start."
        self.update(
            Content("\n").join([Content(puller.counts), Content(promise), Content(), puller.advice()])
        )
        self.refresh_bindings()

    def stroke(self, stroke: Canvas.Stroked) -> None:
        if self.puller and stroke.begins:
            self.puller.choose(stroke.squares[0])

    def accept(self) -> None:
        assert self.puller
        try:
            solution = accept_start(self._draft, self.puller.game)
        except LevelError as error:
            self.puller.say(f"Pull first: {error}.")
            return
        self._unaccepted = None
        self.back()
        self._say(f"Your pulls solve it: {size_text(solution.pushes, solution.moves)}.", "$success")

    def back(self) -> None:
        self.stop()
        self._on_end()

    def stop(self) -> None:
        self.puller = None
        self.close()
