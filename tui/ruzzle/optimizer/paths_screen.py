"""The dialog that traces the required words on a board that was found."""

from collections.abc import Iterator, Sequence

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen

from engine.ruzzle import Board, Rules
from engine.ruzzle.finder import required_paths
from tui.commands import Command
from tui.ruzzle.board.tiles import Tiles, tile_rows
from tui.theme import stylesheet
from tui.widgets.line_list import LineList
from tui.wording.ruzzle import path_lines


class PathList(LineList):
    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__()
        self._lines = lines

    def on_mount(self) -> None:
        self.styles.height = len(self._lines)
        self.reset(len(self._lines), 0)

    def line(self, index: int, width: int) -> Text:
        return Text(self._lines[index])


class PathsScreen(ModalScreen[None]):
    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "PathList"
    HELP = """Required words

    The tiles trace the selected word. Beside each word is its path, in which 1:2 is row 1, column 2."""

    def __init__(self, words: Sequence[str], board: Board, rules: Rules) -> None:
        super().__init__()
        paths = required_paths(words, board, rules)
        self._paths, self._list = list(paths.values()), PathList(path_lines(paths, rules.language))
        self._tiles = Tiles()
        self._tiles.show(tile_rows(board, rules))

    def compose(self) -> ComposeResult:
        dialog = Vertical(self._tiles, self._list, classes="dialog")
        dialog.border_title, dialog.border_subtitle = "Required words", "↑↓ trace · esc close"
        yield dialog

    def commands(self) -> Iterator[Command]:
        yield Command("Close", "escape q W", "Close the paths", self.dismiss)

    def on_mount(self) -> None:
        self._trace()

    @on(LineList.Highlighted)
    def _trace(self) -> None:
        self._tiles.trace(self._paths[self._list.cursor or 0])
