"""The dialog that sets the search's objective and constraints."""

import re
from collections.abc import Iterator
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from engine.ruzzle import DEFAULT_STRATEGY, Board, Constraints
from engine.ruzzle.languages import lower
from engine.text import printable
from tui.commands import Command
from tui.ruzzle.optimizer.goal import Goal, search_job
from tui.ruzzle.optimizer.lock_grid import LockGrid
from tui.ruzzle.optimizer.objective_switch import ObjectiveSwitch
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet
from tui.widgets.job_runner import JobRunner
from tui.widgets.text_field import TextField

_SEPARATORS = re.compile(r"[\s,;]+")


class GoalDialog(ModalScreen[Goal | None]):
    """It closes only with a goal that a search can meet, or with None."""

    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "ObjectiveSwitch"
    HELP = """The search's goal

    The search changes every tile but the locked ones, uses no excluded letter on them, and
    keeps each required word on the board. You can paste locks, such as s.../.e../..../...."""

    def __init__(self, setup: Setup, goal: Goal, mine: Board | None) -> None:
        super().__init__()
        self._setup, self._mine = setup, mine
        constraints = goal.constraints
        self._objective, self._grid = ObjectiveSwitch(goal.objective), LockGrid(setup, constraints.locked)
        self._excluded = TextField(constraints.excluded, placeholder="letters, such as qxz")
        self._required = TextField(" ".join(constraints.required), placeholder="words, such as cat dog")
        self._note, self._checker = Static(id="note"), JobRunner()
        self._fields = {
            self._objective: ("Objective", "← → choose. ↓ or Tab goes on to the constraints."),
            self._grid: ("Lock", "A letter locks a tile, and Space frees it. = copies your board."),
            self._excluded: ("Exclude", "No free tile gets these letters."),
            self._required: ("Require", "Every board must spell these words, in the list or not."),
        }

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Goal of the search · {}x{}".format(*self._setup.size)
            dialog.border_subtitle = "tab next · ^r clear · enter accept · esc cancel"
            for field, (label, _) in self._fields.items():
                yield Horizontal(Static(label, classes="label"), field)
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

    @on(Input.Changed)
    def _keep_to_the_dialog(self, event: Input.Changed) -> None:
        event.stop()

    def _lock_mine(self) -> None:
        if self._mine and self._mine.size == self._setup.size:
            rows = enumerate(self._mine.rows)
            self._grid.put({(r, c): tile for r, row in rows for c, tile in enumerate(row)})
            self._grid.focus()
        else:
            self._refuse("the entry holds no whole board of this size")

    def _clear(self) -> None:
        self._grid.put({})
        self._excluded.value = self._required.value = ""

    @on(Input.Submitted)
    def _accept(self) -> None:
        language = self._setup.rules.language
        excluded = "".join(dict.fromkeys(lower(_SEPARATORS.sub("", self._excluded.value), language)))
        required = tuple(
            dict.fromkeys(filter(None, _SEPARATORS.split(lower(self._required.value, language))))
        )
        constraints = Constraints(locked=dict(self._grid.locked), excluded=excluded, required=required)
        goal = Goal(self._objective.objective, constraints)
        if stray := next((sign for sign in excluded if not sign.isalpha()), None):
            self._refuse(f"cannot exclude {stray!r}: it is not a letter")
        elif obstacle := goal.obstacle(self._setup):
            self._refuse(f"{obstacle}; choose most words")
        else:
            self._say("Checking…")
            job = partial(search_job, goal.problem(self._setup), DEFAULT_STRATEGY)
            self._checker.call(job, lambda _: self.is_current and self.dismiss(goal), self._refuse)

    def _refuse(self, reason: str) -> None:
        self._say(f"✗ {reason[:1].upper()}{reason[1:]}.", bad=True)

    def _say(self, text: str, *, bad: bool = False) -> None:
        self._note.update(Content(printable(text)))
        self._note.set_class(bad, "-bad")
