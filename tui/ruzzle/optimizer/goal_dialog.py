"""The dialog that sets the search's objective and constraints."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from engine.errors import PuzzleError
from engine.ruzzle import Board, Constraints, Objective, Optimizer, Square, parse_locks, parse_range
from engine.ruzzle.board import BLOCKED
from engine.ruzzle.languages import lower
from engine.text import printable
from tui.commands import Command
from tui.ruzzle.board.tiles import tile_face
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet
from tui.widgets.canvas import Canvas, CanvasView
from tui.widgets.job_runner import JobRunner
from tui.widgets.text_field import TextField

_TILE_WIDTH = 4
_FREE_SIGNS = " .-_?*"
_BLOCK_SIGN = "#"
_SEPARATORS = re.compile(r"[\s,;]+")


class ObjectiveSwitch(Widget, can_focus=True):
    DEFAULT_CSS = "ObjectiveSwitch { height: 1; &:focus { color: $primary; text-style: bold; } }"

    def __init__(self, objective: Objective) -> None:
        super().__init__()
        self.objective = objective

    def commands(self) -> Iterator[Command]:
        sentence = "Count words, points or common words"
        yield Command("Previous", "left", sentence, lambda: self._switch(-1))
        yield Command("Switch", "right space", sentence, lambda: self._switch(1))

    def render(self) -> Content:
        return Content("".join(map(self._label, Objective)).rstrip())

    def on_click(self, event: events.Click) -> None:
        ends = accumulate(len(self._label(one)) for one in Objective)
        self.objective = next(
            (one for one, end in zip(Objective, ends, strict=True) if event.x < end), self.objective
        )
        self.refresh()

    def _label(self, objective: Objective) -> str:
        return f"({'•' if objective is self.objective else ' '}) {objective.unit}s  "

    def _switch(self, step: int) -> None:
        choices = list(Objective)
        self.objective = choices[(choices.index(self.objective) + step) % len(choices)]
        self.refresh()


class LockGrid(CanvasView, can_focus=True):
    """A small board on which typing a letter locks a tile."""

    COMPONENT_CLASSES = {"lock-grid--free", "lock-grid--locked", "lock-grid--cursor"}

    def __init__(self, setup: Setup, locked: Mapping[Square, str]) -> None:
        super().__init__()
        self.locked = dict(locked)
        self._rules = setup.rules
        self._rows, self._columns = setup.size
        self._cell = 0
        self.styles.width, self.styles.height = self._columns * _TILE_WIDTH + 1, self._rows

    def commands(self) -> Iterator[Command]:
        yield Command("Left", "left", "Move between tiles", partial(self._step, -1))
        yield Command("Right", "right", "Move between tiles", partial(self._step, 1))
        yield Command("Up", "up", "Move between tiles", partial(self._step_row, -1))
        yield Command("Down", "down", "Move between tiles", partial(self._step_row, 1))
        yield Command("Back", "backspace", "Free this tile, or else the one before", self._free_backwards)
        yield Command("Free", "delete", "Free this tile", self._free)

    @property
    def _square(self) -> Square:
        return divmod(self._cell, self._columns)

    def put(self, locked: Mapping[Square, str]) -> None:
        self.locked = dict(locked)
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        for row in range(self._rows):
            for column in range(self._columns):
                tile = self.locked.get((row, column))
                face = tile_face(tile, self._rules) if tile else "·"
                style = "lock-grid--locked" if tile else "lock-grid--free"
                if self.has_focus and (row, column) == self._square:
                    canvas.write(column * _TILE_WIDTH, row, f"[{face}]", "lock-grid--cursor")
                else:
                    canvas.write(column * _TILE_WIDTH + 1, row, face, style)

    @on(events.Focus)
    @on(events.Blur)
    def _show_cursor(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self._cell = event.y * self._columns + min(event.x // _TILE_WIDTH, self._columns - 1)
        self._step(0)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(character and (character.isalpha() or character in _FREE_SIGNS + _BLOCK_SIGN))

    def on_key(self, event: events.Key) -> None:
        if (typed := event.character) and self.check_consume_key(event.key, typed):
            event.stop()
            self._free()
            if typed.isalpha():
                self.locked[self._square] = lower(typed, self._rules.language)[0]
            elif typed == _BLOCK_SIGN:
                self.locked[self._square] = BLOCKED
            self._step(1)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        try:
            size, locked = parse_locks(event.text, rules=self._rules)
            if size != (self._rows, self._columns):
                raise PuzzleError(f"that board is {size[0]}x{size[1]}, not {self._rows}x{self._columns}")
        except PuzzleError as error:
            self.notify(
                printable(str(error)), title="The locks are unchanged", severity="error", markup=False
            )
        else:
            self.put(locked)

    def _step(self, step: int) -> None:
        self._cell = max(0, min(self._cell + step, self._rows * self._columns - 1))
        self.redraw()

    def _step_row(self, step: int) -> None:
        if 0 <= self._square[0] + step < self._rows:
            self._step(step * self._columns)
        else:
            (self.screen.focus_next if step > 0 else self.screen.focus_previous)()

    def _free(self) -> None:
        self.locked.pop(self._square, None)
        self.redraw()

    def _free_backwards(self) -> None:
        if self._square not in self.locked:
            self._step(-1)
        self._free()


class GoalDialog(ModalScreen[Goal | None]):
    """It closes only with a goal that a search can meet, or with None."""

    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "ObjectiveSwitch"
    HELP = """The search's goal

    The search changes every tile but the locked ones, uses no excluded letter on them, and
    keeps each required word on the board and each forbidden one off it. With a range, it ends
    on the first board in it. You can paste locks, such as s.../.e../..../...#"""

    def __init__(self, setup: Setup, goal: Goal, mine: Board | None) -> None:
        super().__init__()
        self._setup, self._mine = setup, mine
        constraints = goal.constraints
        self._objective, self._grid = ObjectiveSwitch(goal.objective), LockGrid(setup, constraints.locked)
        self._excluded = TextField(constraints.excluded, placeholder="letters, such as qxz")
        self._required = TextField(" ".join(constraints.required), placeholder="words, such as cat dog")
        self._forbidden = TextField(" ".join(constraints.forbidden), placeholder="words, such as rat")
        between = "{}-{}".format(*constraints.between) if constraints.between else ""
        self._between = TextField(between, placeholder="the most, or a range such as 40-45")
        self._note, self._checker = Static(id="note"), JobRunner()
        self._fields = {
            self._objective: ("Objective", "← → choose. ↓ or Tab goes on to the constraints."),
            self._grid: (
                "Lock",
                "A letter locks a tile, # blocks it, and Space frees it. = copies your board.",
            ),
            self._excluded: ("Exclude", "No free tile gets these letters."),
            self._required: ("Require", "Every board must spell these words, in the list or not."),
            self._forbidden: ("Forbid", "No board may spell these words, in the list or not."),
            self._between: (
                "How many",
                "The search ends on the first board in this range. Leave it empty for the most.",
            ),
        }

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Goal of the search · {}x{}".format(*self._setup.size)
            dialog.border_subtitle = "tab next · ^r clear · enter accept · esc cancel"
            for field, (label, _) in self._fields.items():
                close = field in (
                    self._required,
                    self._forbidden,
                    self._between,
                )  # so that 8 rows of locks fit
                yield Horizontal(Static(label, classes="label"), field, classes="-close" * close)
            yield self._note
        yield self._checker

    def commands(self) -> Iterator[Command]:
        yield Command("Previous", "up", "Previous or next field", self.focus_previous)
        yield Command("Next", "down", "Previous or next field", self.focus_next)
        yield Command("Lock mine", "= f7", "Lock every tile of my board", self._lock_mine)
        yield Command("Clear", "ctrl+r", "Clear the constraints", self._clear)
        yield Command("Accept", "enter", "Accept", self._accept)
        yield Command("Cancel", "escape", "Cancel", self.dismiss)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for (field, (label, hint)), shown in zip(self._fields.items(), self.query(".label"), strict=True):
            assert isinstance(shown, Static)
            shown.update(f"{'▌' if field is event.widget else ' '}{label}")
            shown.set_class(field is event.widget, "-current")
            if field is event.widget:
                self._say(hint)

    def _lock_mine(self) -> None:
        if self._mine and self._mine.size == self._setup.size:
            rows = enumerate(self._mine.rows)
            self._grid.put({(r, c): tile for r, row in rows for c, tile in enumerate(row)})
            self._grid.focus()
        else:
            self._refuse("the entry holds no whole board of this size")

    def _clear(self) -> None:
        self._grid.put({})
        self._excluded.value = self._required.value = self._forbidden.value = self._between.value = ""

    @on(Input.Submitted)
    def _accept(self) -> None:
        language = self._setup.rules.language
        excluded = "".join(dict.fromkeys(lower(_SEPARATORS.sub("", self._excluded.value), language)))
        required, forbidden = (
            tuple(dict.fromkeys(filter(None, _SEPARATORS.split(lower(field.value, language)))))
            for field in (self._required, self._forbidden)
        )
        try:
            between = parse_range(self._between.value) if self._between.value.strip() else None
        except PuzzleError as error:
            self._refuse(str(error))
            return
        constraints = Constraints(
            locked=dict(self._grid.locked),
            excluded=excluded,
            required=required,
            forbidden=forbidden,
            between=between,
        )
        goal = Goal(self._objective.objective, constraints)
        if stray := next((sign for sign in excluded if not sign.isalpha()), None):
            self._refuse(f"cannot exclude {stray!r}: it is not a letter")
        elif obstacle := goal.obstacle(self._setup):
            self._refuse(f"{obstacle}; choose most words")
        else:
            self._say("Checking…")
            job = partial(Optimizer, goal.problem(self._setup))
            self._checker.call(job, partial(self._checked, goal), self._refuse)

    def _checked(self, goal: Goal, job: Optimizer) -> None:
        if job.obstacle:
            self._refuse(f"no board has {goal.aim}: {job.obstacle}")
        elif self.is_current:
            self.dismiss(goal)

    def _refuse(self, reason: str) -> None:
        self._say(f"✗ {reason[:1].upper()}{reason[1:]}.", bad=True)

    def _say(self, text: str, *, bad: bool = False) -> None:
        self._note.update(Content(printable(text)))
        self._note.set_class(bad, "-bad")
