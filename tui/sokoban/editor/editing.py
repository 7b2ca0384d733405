"""Editing: draw a level, test it, and save it to the player's own collection."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING
from uuid import uuid4

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from engine.errors import PuzzleError
from engine.sokoban import Draft, Level, read_collection
from engine.sokoban.design.blocks import Block
from engine.sokoban.design.generated import figures
from engine.sokoban.level import board_key
from engine.sokoban.library.catalog import own_id
from engine.sokoban.library.drawings import Drawings
from engine.sokoban.library.records.own_levels import FIRST_OWN, UNTOUCHED, OwnLevels
from engine.text import plural, printable
from tui.commands import Command, Topic
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.editor.canvas import Canvas
from tui.sokoban.editor.checks import Checks
from tui.sokoban.editor.generating import Generating
from tui.sokoban.editor.palette import Palette
from tui.sokoban.editor.pen import Pen
from tui.sokoban.editor.playing import Playing
from tui.sokoban.editor.pulling import Pulling
from tui.sokoban.editor.selection import Selection
from tui.sokoban.editor.simplifying import Simplifying
from tui.sokoban.modes.mode import Host, Mode
from tui.widgets.picker import Action, Choice, Picker, confirm, offer_actions
from tui.widgets.prompt import Prompt

if TYPE_CHECKING:
    from engine.sokoban import GeneratedLevel

_KEEP_AFTER_SECONDS = 0.5
_ROOM = Level(("#" * 9, *["#       #"] * 5, "#" * 9))


class Editing(Mode):
    DEFAULT_CSS = "Editing { height: 1fr; }"
    LEAVES_LEVEL = False
    SIDE_NEED = SideNeed.FULL

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.canvas = Canvas(self)
        self._palette = Palette()
        self._checks = Checks(self.draw, host.library)
        self._pen = Pen(self.canvas, self._palette, self._changed, self._checks.say)
        self._selection = Selection(self.canvas, self._palette, self._pen)
        self._simplifying = Simplifying(self._pen, self._checks, self.draw)
        self._pulling = Pulling(self.canvas, self._changed, self._checks.say)
        self._playing = Playing(self.canvas, self._changed, self._checks.say)
        self._drawings = Drawings(self.state.store)
        self._key = ""
        self._begun_from = ""  # the key of the board from which the drawing was begun
        self._needless: list[tuple[str, ...]] = []  # boards not worth keeping as a drawing
        self._keeping: Timer | None = None

    @property
    def draft(self) -> Draft:
        return self._pen.draft

    @property
    def _origin(self) -> str:
        """A newly generated level is no version of the one that it replaced."""
        return "" if self.draft.redrawn else self._begun_from

    def compose(self) -> ComposeResult:
        yield from (self._palette, self._checks, self._pulling, self._playing, self._simplifying)

    def commands(self) -> Iterator[Command]:
        if self.canvas.block:
            yield from self._selection.commands()
            return
        if self._pulling.puller:
            yield from self._pulling.commands()
            return
        if self._playing.game:
            yield from self._playing.commands()
            return
        yield from self._pen.commands()
        yield from self._selection.entry_commands()
        yield from self._simplifying.commands()
        yield Command("Generate", "G", "Generate a level, or make this one harder", self.generate, footer=2)
        lock = partial(self.canvas.toggle_locks, [self.canvas.cursor])
        yield Command(
            "Lock", "=", "Lock this square against the generator, or unlock it", lock, topic=Topic.MORE
        )
        play = partial(self._playing.start, self.draft)
        yield Command("Play", "e", "Play the drawing by hand, and come back", play, footer=1)
        yield Command("Test", "t", "Test it with the solver, or stop the test", self.test, footer=1)
        yield Command(
            "Save", "s", "Save it to My levels, as a new level or over the old", self.save, footer=1
        )
        yield Command(
            "New drawing", "n", "Start another drawing, or go on with an earlier one", self.choose, footer=3
        )
        yield Command(
            "Pull boxes",
            "P",
            "Make a solvable start by pulling boxes off the goals",
            partial(self._pulling.start, self.draft),
            footer=4,
        )
        yield Command("Discard", "X", "Throw this drawing away", self.discard, topic=Topic.MORE)
        yield Command("Back", "escape", "Back to play; the drawing is kept", self.back, footer=1)

    def entry_commands(self) -> Iterator[Command]:
        yield Command("Edit", "e", "Edit this level, or draw a new one", self.edit, topic=Topic.LEVELS)

    def on_mount(self) -> None:
        self.view.add_substitute(self.canvas)

    def on_unmount(self) -> None:
        self._keep()

    def draw(self) -> None:
        if self._pulling.puller or self._playing.game:
            return
        marks = self._checks.marks if self.state.settings.marks_shown else {}
        self.canvas.show(self.draft, self._simplifying.marks or marks)

    def home(self) -> Widget:
        return self.canvas

    def leave(self) -> None:
        self._keep()
        self._selection.end()
        self._pulling.stop()
        self._playing.stop()
        self._checks.abandon()
        self._simplifying.forget()
        self.view.substitute(self.canvas, shown=False)

    def paste(self, text: str) -> bool:
        try:
            levels = read_collection(text, name="the pasted text").levels
        except PuzzleError as error:
            self._checks.say(str(error))
            return True
        if levels[0].rows:
            self._begin(levels[0], keep=True)
        if levels[0].faults:
            self._checks.say(f"In the pasted text, {levels[0].faults[0]}")
        elif len(levels) > 1:
            self._checks.say(f"This is the first of {len(levels)} boards pasted.", "$warning")
        return True

    def edit(self) -> None:
        if self._drawings.all():
            self.choose()
        else:
            self._begin(self.state.level)

    def choose(self) -> None:
        self._keep()
        choices: list[Action] = [
            Choice(
                partial(self._begin, level, key, keep=True),
                f"Go on with {level.title or 'an untitled drawing'}",
                f"{level.height}x{level.width}, {plural(level.box_count, 'box')}, not saved",
            )
            for key, level in self._drawings.all().items()
        ]
        starts = {"The open level": self.state.level, "An empty room": _ROOM, "A blank page": Level(())}
        choices += [Choice(partial(self._begin, level), label) for label, level in starts.items()]
        offer_actions("Edit", choices)

    def generate(self) -> None:
        whole = Block.around(self.draft)  # a lock beyond it holds nothing
        inside = filter(whole.__contains__, self.canvas.locked)
        locked = frozenset((row - whole.top, column - whole.left) for row, column in inside)
        self.host.mode_of(Generating).ask(self.draft.level, locked, self._generated, self._checks.say)

    def _generated(self, harder: bool, outcome: "GeneratedLevel | str") -> None:
        if isinstance(outcome, str):
            self._resume()
            self._checks.say(outcome)
            return
        self._keep_copy()
        if harder:
            self.draft.stamp(outcome.level.rows, self.draft.origin, erase=Block.around(self.draft))
        else:
            self.draft.redraw(Level(outcome.level.rows))
            self.canvas.locked, self.canvas.cursor = frozenset(), self.draft.origin
            self.canvas.fit()
        self._resume()
        self._checks.say(f"Accepted: {figures(outcome)[0]}. u brings back the drawing.", "$success")

    def _resume(self) -> None:
        self.host.enter(Editing)
        self.view.substitute(self.canvas, shown=True)
        self._changed()

    def _keep_copy(self) -> None:
        """Before the whole drawing is replaced, since its undo history does not outlast the editor."""
        level = self.draft.level
        others = [other for key, other in self._drawings.all().items() if key != self._key]
        if level.rows not in self._needless and level not in others:
            self._drawings.keep(uuid4().hex, level, self._origin)

    def test(self) -> None:
        self._simplifying.abandon()
        (self._checks.test_line.stop if self._checks.test_line.busy else self._checks.test)()

    def save(self) -> None:
        if self.draft.level.problems:
            self._checks.say("Mend this first, then save it. The drawing is kept meanwhile.", "$warning")
        elif old := OwnLevels(self.state.store).find(self._origin):
            over = partial(self._ask_title, old, OwnLevels(self.state.store).place(old)[0])
            choices: list[Action] = [
                Choice(over, f"Save over {old.title or 'the level being edited'}"),
                Choice(self._ask_collection, "Save as a new level"),
            ]
            offer_actions("Save the drawing", choices)
        else:
            self._ask_collection()

    def discard(self) -> None:
        def throw_away() -> None:
            self._forget()
            self.host.resume_play()

        confirm("Throw this drawing away?", "Keep it", Choice(throw_away, "Throw it away for good"))

    def back(self) -> None:
        if self._checks.test_line.busy:
            self._checks.test_line.stop()
            return
        if self.draft.level.rows not in self._needless:
            self.notify("Your drawing is kept. Press e to go on with it.")
        self.host.resume_play()

    @on(Canvas.Stroked)
    def _stroked(self, stroke: Canvas.Stroked) -> None:
        stroke.stop()
        if not self._playing.game:
            (self._pulling if self._pulling.puller else self._pen).stroke(stroke)

    @on(Canvas.BlockDragged)
    def _block_dragged(self, drag: Canvas.BlockDragged) -> None:
        drag.stop()
        if self.display and not (self._pulling.puller or self._playing.game):
            self._selection.dragged(drag)

    def _begin(self, level: Level, key: str = "", *, keep: bool = False) -> None:
        """With `keep`, the board exists nowhere else, so it is kept even if it is never changed."""
        self._keep()
        self.host.library.update_index()
        self._pen.draft, self._key = Draft(level), key or uuid4().hex
        self._begun_from = self._drawings.origin(key) if keep else board_key(level)
        self._needless = [()] if keep else [(), self.draft.level.rows]
        self.canvas.locked = frozenset()
        self._resume()

    def _changed(self) -> None:
        self._keeping = self._keeping or self.set_timer(_KEEP_AFTER_SECONDS, self._keep)
        self.canvas.border_title = Content(printable(f"Editing {self.draft.level.title or 'a new level'}"))
        self._simplifying.forget()
        library, untouched = self.host.library, self.draft.level.rows in self._needless
        self._checks.check(self.draft.level, (library.source, library.index + 1) if untouched else None)

    def _keep(self) -> None:
        if self._keeping:
            self._keeping = None
            level = self.draft.level
            if level.rows in self._needless:
                self._forget()
            else:
                self._drawings.keep(self._key, level, self._origin)

    def _forget(self) -> None:
        self._keeping = None
        self._drawings.keep(self._key, None)

    def _ask_collection(self) -> None:
        headings = OwnLevels(self.state.store).headings()
        if len(headings) == 1:
            self._ask_title(None, FIRST_OWN)
        else:
            choices = [Choice(key, one.title, one.author) for key, one in headings.items()]
            picker = Picker("Save to", choices, current=own_id(self.host.library.source))
            picker.ask(partial(self._ask_title, None))

    def _ask_title(self, over: Level | None, into: int) -> None:
        home = OwnLevels(self.state.store).headings().get(into, UNTOUCHED).title
        prompt = Prompt(f"Save to {home} as", self.draft.level.title, placeholder="A title")
        prompt.ask(partial(self._save, over, into))

    def _save(self, over: Level | None, into: int, title: str) -> None:
        try:
            level = self.draft.finished(title)
            if over:
                self.host.library.save_over(over, level)
            else:
                self.host.library.keep_levels(level, into=into)
        except PuzzleError as error:
            self._checks.say(f"Not saved: {error}.")
            return
        if self.state.level.rows == level.rows:
            self._forget()
            home, twins = self.host.library.collection.title, "" if over else self._checks.twins.text
            self.notify(printable(f"Saved in {home}. {twins}".strip()), markup=False)
