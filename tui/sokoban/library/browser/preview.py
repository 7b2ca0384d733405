"""The level under the cursor, drawn as it is in play."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Level
from engine.sokoban.library.index import IndexedLevel
from engine.text import plural, printable
from tui.sokoban.board.board import Board
from tui.sokoban.board.projection import Scale
from tui.sokoban.board.scene import Scene


class _Picture(Board, can_focus=False):
    @property
    def scales(self) -> tuple[Scale, ...]:
        """Never the largest, at which one small level after another would fill the panel and jump about."""
        return tuple(scale for scale in super().scales if scale is not Scale.LARGE)

    @property
    def oversize_scale(self) -> Scale:
        return min(self.scales)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.prevent_default()


class Preview(Vertical):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._picture = _Picture()
        self._words = Static()

    def compose(self) -> ComposeResult:
        yield self._picture
        yield self._words

    def show(self, level: IndexedLevel, board: Level) -> None:
        self.border_title = Content(printable(level.title or f"Level {level.number}"))
        facts = [f"{level.height}x{level.width}", plural(level.boxes, "box"), printable(level.author)]
        self.border_subtitle = Content(" · ".join(filter(None, facts)))
        self._picture.display, self._words.display = True, False
        if not (self._picture.scene and self._picture.scene.level == board):
            self._picture.show(Scene(board, board.start))

    def say(self, title: str, text: str, style: str = "$foreground 60%") -> None:
        self.border_title, self.border_subtitle = Content(printable(title)), ""
        self._picture.display, self._words.display = False, True
        self._words.update(Content.styled(printable(text), style))
