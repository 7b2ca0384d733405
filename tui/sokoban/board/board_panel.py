"""The grid's panel: the level's name and credit, the grid, its notes and the legend."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Collection, Finder, Level
from engine.text import printable
from tui.sokoban.board import legend
from tui.sokoban.board.board import Board
from tui.sokoban.board.directions import TURN_WORDS
from tui.sokoban.board.scene import Scene
from tui.theme import stylesheet

TICKS = {Finder.PLAYER: "✓", Finder.SOLVER: "·", None: ""}
_BORDER_ROWS = 2
_MOST_NOTE_ROWS = 3


class BoardPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.board = Board(rulers=True)
        self._legend = legend.Legend(self.board)
        self._notes = Static(id="notes")
        self._banner = Static(id="banner")
        self._credit = self._status = Content()
        self._alone = False

    def compose(self) -> ComposeResult:
        yield self.board
        yield self._notes
        yield self._legend
        yield self._banner

    def on_mount(self) -> None:
        self.watch(self.board, "pointed_at", self._show_subtitle)

    def introduce(self, collection: Collection, index: int, solved_by: Finder | None) -> None:
        level = collection.levels[index]
        title = level.title or f"Level {index + 1}"
        self.border_title = Content(
            printable(f"{index + 1}/{len(collection.levels)} {title} {TICKS[solved_by]}".rstrip())
        )
        self._credit = Content(printable(f"by {level.author}" if level.author else collection.title))
        self._notes.update(Content(printable(" ".join(level.notes[:600].split()))))
        self._show_subtitle()

    def share_rows(self, level: Level, height: int, *, alone: bool) -> int:
        """Returns the grid's rows. Notes give way to a level that fits without them.

        `alone` is for when the other panels are hidden: the legend and the notes go too.
        """
        rows = height - _BORDER_ROWS - (0 if alone else legend.ROWS)
        spare = rows - self.board.symmetry.size(level.height, level.width)[0]
        note_rows = _MOST_NOTE_ROWS if spare < 0 else min(spare - 1, _MOST_NOTE_ROWS)
        self._alone, self._legend.display = alone, not alone
        self._notes.display = bool(level.notes) and note_rows > 0 and not alone
        self._notes.styles.max_height = max(note_rows, 1)
        self._show_subtitle()
        return rows - (note_rows + 1 if self._notes.display else 0)

    def show(self, scene: Scene) -> None:
        self.board.show(scene)
        self._legend.explain(scene)

    def set_status(self, status: Content) -> None:
        """The gist of the side panels, which takes the credit's place while they are hidden."""
        self._status = status
        if self._alone:
            self._show_subtitle()

    def celebrate(self, headline: str = "", advice: str = "") -> None:
        """A banner over the legend. With no words, it goes."""
        if headline:
            self._banner.update(Content.assemble((headline, "bold"), "\n", advice), layout=False)
        if self._banner.display != bool(headline):
            self._banner.display = bool(headline)

    def _show_subtitle(self) -> None:
        words = Content(self.board.pointed_at) or (self._status if self._alone else self._credit)
        parts = Content(TURN_WORDS[self.board.symmetry]), words
        self.border_subtitle = Content(" · ").join(part for part in parts if part)
