"""A level's solutions and snapshots: their list, and doing on the grid what is chosen there."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from engine.sokoban import Level
from engine.sokoban.library.play_state import PlayState
from engine.sokoban.library.records.solutions import ListedMoves, Origin, list_moves
from engine.sokoban.library.records.table import Kind, Record, Records
from engine.text import printable
from tui.commands import Command, Topic
from tui.sokoban.modes.mode import Host
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.modes.reversing import Reversing
from tui.theme import stylesheet
from tui.widgets.clipboard import copy_text
from tui.widgets.footer import Footer
from tui.widgets.line_list import LineList
from tui.widgets.prompt import Prompt

_HEADINGS = ("Moves", "Pushes", "Lines", "Changes")
_COUNT_WIDTH, _WHOSE_WIDTH = 9, 12
_MARKS = {Kind.SOLUTION: ("✓", "good"), Kind.INVALID: ("✗", "bad"), Kind.SNAPSHOT: ("‖", "muted")}
_WIDTH = 96


class SolutionList(LineList):
    """A line of headings stands above the solutions, and another above the snapshots."""

    empty_text = "Nothing yet. Win the level, or make some moves and save them here with s."
    _lines: Sequence[ListedMoves | str] = ()

    @property
    def selected(self) -> ListedMoves | None:
        line = None if self.cursor is None else self._lines[self.cursor]
        return line if isinstance(line, ListedMoves) else None

    def show(self, listed: Sequence[ListedMoves], record_id: int | None = None) -> None:
        """The cursor goes to that record, or stays where it was."""
        lines: list[ListedMoves | str] = []
        for heading, snapshots in (("Solutions", False), ("Snapshots", True)):
            if group := [one for one in listed if (one.checked.kind is Kind.SNAPSHOT) == snapshots]:
                lines += [heading, *group]
        places = {at: one for at, one in enumerate(lines) if isinstance(one, ListedMoves)}
        wanted = (at for at, one in places.items() if one.record and one.record.id == record_id)
        nearest = min(places, key=lambda at: abs(at - (self.cursor or 0)), default=None)
        self._lines = lines
        self.reset(len(lines), next(wanted, nearest))

    def selectable(self, index: int) -> bool:
        return isinstance(self._lines[index], ListedMoves)

    def line(self, index: int, width: int) -> Text:
        one = self._lines[index]
        counts_width = _COUNT_WIDTH * len(_HEADINGS)
        room = max(width - counts_width - _WHOSE_WIDTH - 1, 8)
        if isinstance(one, str):
            columns = " " * _WHOSE_WIDTH + "".join(f"{name:>{_COUNT_WIDTH}}" for name in _HEADINGS)
            return Text.assemble((f"{one:<{room}}", self.tone("heading")), (columns, self.tone("muted")))
        mark, tone = _MARKS[one.checked.kind]
        title = Text.assemble((f"{mark} ", self.tone(tone)), printable(one.label))
        title.truncate(room, overflow="ellipsis", pad=True)
        if one.checked.problem:
            counts = Text(f"{'not valid':>{counts_width}}", self.tone("bad"))
        else:
            counts = Text("".join(f"{count:>{_COUNT_WIDTH}}" for count in one.counts))
        whose = Text(f" {_whose(one):<{_WHOSE_WIDTH - 1}}", self.tone("muted"))
        return Text.assemble(title, whose, counts)


def details(one: ListedMoves) -> Content:
    """Its problem or what is special about it, and its notes. Never its moves."""
    lines = [Content.styled(printable(remarks), "$foreground 70%")] if (remarks := _remarks(one)) else []
    if one.checked.problem:
        lines.insert(0, Content.styled(printable(f"Not valid: {one.checked.problem}."), "$error"))
    notes = [line.strip() for line in one.snapshot.notes[:600].splitlines() if line.strip()]
    return Content("\n").join([*lines, Content(printable(" · ".join(notes)))])


def _whose(one: ListedMoves) -> str:
    if one.origin is Origin.FILE:
        return "file"
    whose = "mine" if one.mine else "solver"
    return whose + (", hints" if one.hinted else ", twin" if one.twin else "")


def _remarks(one: ListedMoves) -> str:
    remarks = []
    if one.twin:
        remarks.append(f"Carried over from a twin of this level, {one.twin.title or 'which has no title'}.")
    if one.origin is Origin.FILE:
        remarks.append("In the file. If its solutions are yours, press I to import them.")
    if one.hinted:
        remarks.append("Played with hints.")
    if one.proven:
        remarks.append(f"Proven to have the fewest {' and '.join(one.proven)}.")
    if one.snapshot.reverse:
        remarks.append("Played backwards, so its pushes are pulls.")
    return " ".join(remarks)


class SolutionsDialog(ModalScreen[Callable[[], None] | None]):
    """Dismisses with what is to be done on the grid, if anything."""

    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "SolutionList"
    HELP = """Solutions and snapshots

    Yours, the solver's, the file's, and those carried over from a twin: the same level turned, mirrored or
    decorated. A snapshot is a saved game. Lines are box lines, unbroken runs of pushes in one direction;
    changes are box changes, pushes of another box than the last."""

    def __init__(self, state: PlayState, actions: "LevelRecords") -> None:
        super().__init__()
        self._state, self._actions = state, actions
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
        kind, resume = one.checked.kind, partial(self._finish, partial(self._actions.resume, one))
        if kind is Kind.SOLUTION:
            replay = partial(self._finish, partial(self._actions.replay, one))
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
            take = partial(self._finish, self._actions.import_collection)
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

    def _finish(self, action: Callable[[], None]) -> None:
        if self.is_current:
            self.dismiss(action)

    def _ask_name(self, record: Record, label: str) -> None:
        def rename(title: str) -> None:
            if title.strip():
                self._state.progress.rename(record, title.strip())
                self._reload(record.id)

        Prompt("Rename", label).ask(rename)

    def _ask_to_save(self) -> None:
        game = self._state.require_game()

        def save(title: str) -> None:
            self._state.progress.save_snapshot(game, title.strip() or suggestion)
            self._reload(max((record.id for record in self._records.of(game.level)), default=None))

        suggestion = f"Snapshot {game.moves_made}/{game.pushes_made}"
        Prompt("Save my game as", placeholder=suggestion).ask(save)

    def _delete(self, record: Record) -> None:
        self._state.progress.delete(record)
        self._reload()
        self._details.update(Content.styled("Deleted. u brings it back, now or later.", "$warning"))

    def _restore(self, record: Record) -> None:
        self._state.progress.restore(record)
        self._reload(record.id)


class LevelRecords:
    def __init__(self, host: Host, import_collection: Callable[[], None]) -> None:
        self._host, self._state, self.import_collection = host, host.state, import_collection

    def commands(self) -> Iterator[Command]:
        if self._state.playable:
            yield Command(
                "Replay",
                "v",
                "Replay a solution: mine, the solver's or the file's",
                self._choose,
                topic=Topic.SOLVE,
            )
        sentence = "My records: solutions, snapshots, or save my game"
        yield Command("Solutions", "V", sentence, self.open, footer=4 * self._state.won, topic=Topic.SOLVE)

    def _choose(self) -> None:
        """A lone solution needs no list."""
        listed = list_moves(self._state.store, self._state.level)
        solutions = [one for one in listed if one.checked.kind is not Kind.SNAPSHOT]
        if len(solutions) == 1 and not solutions[0].checked.problem:
            self.replay(solutions[0])
        elif listed:
            self.open()
        else:
            self._host.library.notify("This level has no solution to replay yet. Press s to find one.")

    def open(self) -> None:
        closed = partial(self._closed, self._state.level)
        self._host.library.app.push_screen(SolutionsDialog(self._state, self), closed)

    def _closed(self, level: Level, action: Callable[[], None] | None) -> None:
        self._host.records_changed()
        if action and self._state.level is level:
            action()

    def resume(self, one: ListedMoves) -> None:
        if one.snapshot.reverse:
            self._host.mode_of(Reversing).start(one.snapshot)
        else:
            self._host.replace_game(one.game(self._state.level))

    def replay(self, one: ListedMoves) -> None:
        self._host.mode_of(Replaying).start(one.result, one.label, mine=one.mine, hinted=one.hinted)
