"""Keeps the state's board equal to the entry's, with undo, and opens what works on that board.

Every change of board is a change of the entry's text or of the setup, so `read_entry` records them all.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from os.path import commonprefix

from engine.errors import PuzzleError
from engine.ruzzle import Board, Bonus, Game, Square, deal_board
from engine.text import printable
from tui.commands import Command, Topic
from tui.ruzzle.board.insight_screen import InsightScreen
from tui.ruzzle.board.panel import BoardPanel
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.list_controller import ListController

_DEPTH = 1000
NO_BOARD = "Type a whole board first, or deal one with F4."


@dataclass(frozen=True)
class BoardVersion:
    """The entry's text, and the choices that decide which board it makes."""

    text: str
    size: tuple[int, int]
    game: Game
    dice: str | None
    whole: bool = field(default=False, compare=False)


class BoardHistory:
    def __init__(self, first: BoardVersion) -> None:
        self.now = first
        self._past: deque[BoardVersion] = deque(maxlen=_DEPTH)
        self._future: list[BoardVersion] = []
        self._typing = 0  # 1 in a run of typed characters, -1 in a run of deletions

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, version: BoardVersion) -> None:
        """A run of typing, or of deleting, is one step, but every whole board on the way is kept."""
        if version == self.now:
            return
        typing = _keystroke(self.now.text, version.text)
        if self.now.whole or not typing or typing != self._typing:
            self._past.append(self.now)
        self.now, self._typing = version, typing
        self._future.clear()

    def undo(self) -> BoardVersion:
        self._future.append(self.now)
        self.now, self._typing = self._past.pop(), 0
        return self.now

    def redo(self) -> BoardVersion:
        self._past.append(self.now)
        self.now, self._typing = self._future.pop(), 0
        return self.now


def _keystroke(before: str, after: str) -> int:
    """1 if one character was put in, -1 if one was taken out, or else 0."""
    shorter, longer = sorted((before, after), key=len)
    same = len(commonprefix([before, after]))  # noqa: RUF071
    return len(after) - len(before) if longer[:same] + longer[same + 1 :] == shorter else 0


class BoardController:
    def __init__(
        self,
        state: RuzzleState,
        panel: BoardPanel,
        lists: ListController,
        reveal: Callable[[], None],
        apply_preferences: Callable[[], None],
    ) -> None:
        """`reveal` brings the board back into view, if the optimizer has the whole height."""
        self._state, self._panel, self._lists, self._reveal = state, panel, lists, reveal
        panel.input.expect(state.preferences.rules("en"), state.preferences.size)
        self._apply_preferences = apply_preferences
        self._history = BoardHistory(self._version())

    def commands(self) -> Iterator[Command]:
        yield Command("New board", "d f4", "Deal a random board", self.deal, footer=2)
        yield Command("Why", "y ctrl+y", "Why is this board good? Heat map, best change", self.explain)
        yield Command("Tiles", "g", "Go to the tiles: letters, bonuses, filter", self.focus_tiles)
        yield Command("Edit", "i", "Back to the entry", self.edit, topic=Topic.MORE)
        yield Command(
            "Undo", "< ctrl+z", "Undo a change of board", self.undo, footer=3 * self._history.can_undo
        )
        if self._history.can_redo:
            yield Command("Redo", "> ctrl+shift+z", "Redo a change of board", self.redo, footer=3)

    def follow_setup(self) -> None:
        if setup := self._state.setup:
            self._panel.input.expect(setup.rules, setup.size)

    def read_entry(self) -> None:
        typed = self._panel.input.typed
        self._state.board, self._state.bonus = typed.entry.board, typed.bonus
        self._history.record(self._version())
        self._panel.show(typed)
        if typed.entry.board or not self._panel.input.value:  # a half-typed board replaces no whole one
            self._state.desk.set_board(self._panel.input.value)

    def undo(self) -> None:
        if self._history.can_undo:
            self._restore(self._history.undo())

    def redo(self) -> None:
        self._restore(self._history.redo())

    def put(self, board: Board, bonus: Mapping[Square, Bonus] | None = None) -> None:
        self._reveal()
        self._panel.input.put(board, bonus)
        self._history.record(self._version())

    def paste(self, text: str) -> None:
        self._reveal()
        self._panel.input.select_all()
        self._panel.input.paste(text)

    def edit(self) -> None:
        self._reveal()
        self._panel.screen.set_focus(self._panel.input)

    def focus_tiles(self) -> None:
        self._reveal()
        self._panel.screen.set_focus(self._panel.tiles)

    def deal(self) -> None:
        self._lists.with_setup("deal", self._deal)

    def explain(self) -> None:
        self._lists.with_setup("explain", self._explain)

    def _version(self) -> BoardVersion:
        entry, chosen = self._panel.input, self._state.preferences
        whole = entry.typed.entry.board is not None
        return BoardVersion(entry.value, chosen.size, chosen.game, chosen.dice, whole)

    def _restore(self, version: BoardVersion) -> None:
        self._reveal()
        entry, chosen = self._panel.input, self._state.preferences
        same_setup = (chosen.size, chosen.game, chosen.dice) == (version.size, version.game, version.dice)
        chosen.size, chosen.game, chosen.dice = version.size, version.game, version.dice
        entry.board_size = version.size  # or else the new setup would rewrite the text
        entry.restore(version.text)
        if not same_setup:
            self._apply_preferences()

    def _deal(self, setup: Setup) -> None:
        try:
            self.put(deal_board(setup.lexicon, size=setup.size, dice=setup.dice))
        except PuzzleError as error:
            self._panel.notify(printable(str(error)), severity="error", markup=False)

    def _explain(self, setup: Setup) -> None:
        if board := self._state.board:
            put = partial(self.put, bonus=self._state.bonus)
            self._panel.app.push_screen(InsightScreen(setup, board, put, self._state.store))
        else:
            self._panel.notify(NO_BOARD, severity="warning")
