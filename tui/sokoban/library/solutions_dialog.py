"""A level's solutions and snapshots, to replay, resume, rename, delete or copy."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from engine.sokoban.library.records.solutions import ListedMoves, Origin, list_moves
from engine.sokoban.library.records.table import Kind, Record, Records
from engine.text import printable
from tui.commands import Command
from tui.sokoban.library.solution_list import SolutionList, details
from tui.sokoban.state import SokobanState
from tui.theme import stylesheet
from tui.widgets.clipboard import copy_text
from tui.widgets.footer import Footer
from tui.widgets.line_list import LineList
from tui.widgets.prompt import Prompt

_WIDTH = 96


class Action(Enum):
    REPLAY = auto()
    RESUME = auto()
    IMPORT = auto()


class SolutionsDialog(ModalScreen[tuple[Action, ListedMoves] | None]):
    """Dismisses with what is to be done on the grid, if anything."""

    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "SolutionList"
    HELP = """Solutions and snapshots

    Yours, the solver's, the file's, and those carried over from a twin: the same level turned, mirrored or
    decorated. A snapshot is a saved game. Lines are box lines, unbroken runs of pushes in one direction;
    changes are box changes, pushes of another box than the last."""

    def __init__(self, state: SokobanState) -> None:
        super().__init__()
        self._state = state
        self._records = Records(state.store)
        self._list = SolutionList()
        self._details = Static(id="details")
        self._deleted: Record | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Content(printable(self._state.level.title or "This level"))
            dialog.styles.width, dialog.styles.padding = _WIDTH, 0  # the app's sheet outranks this one's
            dialog.border_subtitle = "esc close"
            yield self._list
            yield self._details
            yield Footer()

    def on_mount(self) -> None:
        self._reload()

    def commands(self) -> Iterator[Command]:
        if one := self._list.selected:
            yield from self._commands_for(one)
        if self._deleted:
            restore = partial(self._restore, self._deleted)
            yield Command("Undelete", "u", "Bring back what was last deleted", restore, footer=1)
        if (game := self._state.game) and game.history and not game.won:
            yield Command("Save game", "s", "Save my game as a snapshot", self._ask_to_save, footer=2)
        yield Command("Close", "escape q V", "Close the list", self.dismiss)

    def _commands_for(self, one: ListedMoves) -> Iterator[Command]:
        kind, resume = one.checked.kind, partial(self._finish, Action.RESUME, one)
        if kind is Kind.SOLUTION:
            replay = partial(self._finish, Action.REPLAY, one)
            yield Command("Replay", "enter v", "Replay it", replay, footer=1, key_label="enter")
            yield Command("Resume", "r", "Make it my game, at the start; y redoes it", resume, footer=3)
        elif kind is Kind.SNAPSHOT:
            yield Command("Resume", "enter r", "Make it my game", resume, footer=1, key_label="enter")
        elif kind is Kind.INVALID and one.checked.moves:
            yield Command("Resume", "r", "Make it my game, as far as it is legal", resume, footer=1)
        if one.origin is Origin.STORE and one.record:
            yield Command(
                "Rename", "n", "Rename it", partial(self._ask_name, one.record, one.label), footer=2
            )
            yield Command("Delete", "d delete", "Delete it", partial(self._delete, one.record), footer=2)
        if one.origin is Origin.FILE:
            take = partial(self._finish, Action.IMPORT, one)
            yield Command("Import", "I", "Import the file's solutions as mine", take, footer=2)
        text = one.checked.moves if kind is Kind.SOLUTION else one.snapshot.text
        yield Command("Copy", "c", "Copy its moves", partial(copy_text, self, text), footer=3)

    @on(LineList.Chosen)
    def _chosen(self) -> None:
        if one := self._list.selected:
            for command in self._commands_for(one):
                if "enter" in command.key_names:
                    command.run()

    @on(LineList.Highlighted)
    def _show_details(self) -> None:
        one = self._list.selected
        self._details.update(details(one) if one else "")
        self.refresh_bindings()

    def _reload(self, record_id: int | None = None) -> None:
        self._deleted = self._records.last_deleted(self._state.level)
        self._list.show(list_moves(self._state.store, self._state.level), record_id)
        self._show_details()

    def _finish(self, action: Action, one: ListedMoves) -> None:
        if self.is_current:
            self.dismiss((action, one))

    def _ask_name(self, record: Record, label: str) -> None:
        def rename(title: str | None) -> None:
            if title and title.strip():
                self._records.rename(record, title.strip())
                self._reload(record.id)

        self.app.push_screen(Prompt("Rename", label), rename)

    def _ask_to_save(self) -> None:
        game = self._state.require_game()

        def save(title: str | None) -> None:
            if title is not None:
                self._records.save_snapshot(game, title.strip() or suggestion)
                self._reload(max((record.id for record in self._records.of(game.level)), default=None))

        suggestion = f"Snapshot {game.moves_made}/{game.pushes_made}"
        self.app.push_screen(Prompt("Save my game as", placeholder=suggestion), save)

    def _delete(self, record: Record) -> None:
        self._records.delete(record)
        self._reload()
        self._details.update(Content.styled("Deleted. u brings it back, now or later.", "$warning"))

    def _restore(self, record: Record) -> None:
        self._records.restore(record)
        self._reload(record.id)
