"""The grid's panel: the level's name and credit, the grid, its notes and the legend."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Collection, Finder
from engine.text import printable
from tui.sokoban.board.board import Board
from tui.sokoban.board.legend import Legend
from tui.sokoban.board.scene import Scene
from tui.sokoban.library.level_list import TICKS
from tui.theme import stylesheet


class Stage(Vertical):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.board = Board()
        self._legend = Legend(self.board)
        self._notes = Static(id="notes")
        self._banner = Static(id="banner")

    def compose(self) -> ComposeResult:
        yield self.board
        yield self._notes
        yield self._legend
        yield self._banner

    def introduce(self, collection: Collection, index: int, solved_by: Finder | None) -> None:
        level = collection.levels[index]
        title = level.title or f"Level {index + 1}"
        self.border_title = Content(
            printable(f"{index + 1}/{len(collection.levels)} {title} {TICKS[solved_by]}".rstrip())
        )
        self.border_subtitle = Content(printable(f"by {level.author}" if level.author else collection.title))
        self._notes.update(Content(printable(" ".join(level.notes[:600].split()))))
        self._notes.display = bool(level.notes)

    def show(self, scene: Scene) -> None:
        self.board.show(scene)
        self._legend.explain(scene)

    def celebrate(self, headline: str = "", advice: str = "") -> None:
        """A banner in the legend's place. With no words, the legend comes back."""
        if headline:
            self._banner.update(Content.assemble((headline, "bold"), "\n", advice), layout=False)
        if self._banner.display != bool(headline):
            self._banner.display, self._legend.display = bool(headline), not headline
