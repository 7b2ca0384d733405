"""What the tab and its modes need from each other, and the kinds of mode."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol, TypeVar

from textual.content import Content
from textual.geometry import clamp
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from engine.jobs import Job, Progress, Result
from engine.sokoban import Finder, Game, Metric, SolveProgress, Square
from engine.sokoban.library.play_state import PlayState
from engine.sokoban.play.moves import copy_of, switch_to
from engine.store.app_settings import keep_choice, stored_choice
from engine.text import printable
from tui.commands import Command
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.view import View
from tui.sokoban.library.library import Library
from tui.widgets.job_runner import JobRunner
from tui.widgets.tab import PuzzleTab
from tui.wording.sokoban import progress_text

SomeMode = TypeVar("SomeMode", bound="Mode")
_MOST_FRAMES = 30  # a second


class JobPanel(Static, JobRunner):
    """Runs one of the solver's jobs, and tells its progress and its outcome."""

    DEFAULT_CSS = "JobPanel { min-height: 6; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._said = False, 0

    def begin(self, title: str) -> None:
        self.border_title, self._said = title, (False, 0)

    def abandon(self) -> None:
        super().abandon()
        self.tell_top_bar("")

    def say(self, headline: str, *lines: str, tone: str = "accent") -> None:
        parts = [Content.styled(headline, f"bold ${tone}"), *(Content(printable(line)) for line in lines)]
        # Progress comes ten times a second, too often to lay out the screen and the footer again.
        shape = self.busy, len(lines)
        ticking, self._said = self.busy and shape == self._said, shape
        self.update(Content("\n").join(parts), layout=not ticking)
        if not ticking:
            self.refresh_bindings()

    def say_progress(self, activity: str, progress: SolveProgress, *lines: str) -> None:
        positions, speed, memory = progress_text(progress)
        headline = f"{progress.phase.capitalize()}  {progress.seconds:.1f} s"
        self.say(headline, positions, f"{speed:<17} {memory}", *lines)
        self.tell_top_bar(f"{activity} {progress.seconds:.0f} s")

    def tell_top_bar(self, text: str) -> None:
        # A message bubbles no further than its sender, which would otherwise be the tab.
        self.post_message(PuzzleTab.Activity("sokoban", text).set_sender(self))


class Host(Protocol):
    """What a mode may ask of the tab."""

    state: PlayState
    view: View
    library: Library

    def mode_of(self, kind: type[SomeMode]) -> SomeMode:
        """Whether or not it is active."""

    def enter(self, mode: type[SomeMode]) -> SomeMode:
        """Leave the active mode, and make this one active."""

    def resume_play(self) -> "Mode":
        """Go back to play, which it returns, and show the game as it now stands."""

    def play_commands(self) -> Iterator[Command]:
        """Those of play, with the ways into the other modes."""

    def game_changed(self) -> None:
        """Save the game: soon, or at once if it is won."""

    def replace_game(self, game: Game) -> None:
        """Play on with this game. The one that it replaces is kept as a snapshot, if it would be lost."""

    def record(
        self, moves: str, finder: Finder, optimal: Metric | None = None, *, hinted: bool = False
    ) -> None:
        """Keep a solution of the open level, if it is a best one."""

    def records_changed(self) -> None:
        """Show the ticks and the bests anew."""


class Mode(Widget):
    """Shown under the assignment while it is active. Its commands then work wherever the focus is."""

    DEFAULT_CSS = "Mode { height: auto; display: none; }"
    LEAVES_LEVEL = True  # whether the keys that open another level work in it
    SIDE_NEED = SideNeed.SHOWN

    def __init__(self, host: Host, *panels: Widget) -> None:
        super().__init__(*panels)
        self.host, self.state, self.view, self.board = host, host.state, host.view, host.view.board

    def commands(self) -> Iterator[Command]:
        """Those that work while it is active."""
        yield from ()

    def entry_commands(self) -> Iterator[Command]:
        """Those that work during play, as ways into it."""
        yield from ()

    def draw(self) -> None:
        """Show the mode's position on the grid."""
        self.view.draw_game()

    def home(self) -> Widget:
        """The widget that takes focus when the tab is shown."""
        return self.board

    def leave(self) -> None:
        """End whatever the mode has running."""

    def paste(self, text: str) -> bool:
        """Whether the mode has taken the pasted text."""
        return False

    def clicked(self, square: Square) -> None:
        """The mouse was clicked on the grid."""

    def wheeled(self, step: int) -> None:
        """The wheel was turned over the grid: -1 is back, and 1 is on."""

    def view_turned(self) -> None:
        """Say anew whatever names a direction."""

    def from_play(self, *, only: str = "", but: str = "") -> Iterator[Command]:
        """Play's commands, each of which goes back to play first. `only` and `but` list their first keys."""

        def run_in_play(command: Command) -> object:
            self.host.resume_play()
            return command.run()

        for command in self.host.play_commands():
            key = command.keys.partition(" ")[0]
            if (not only or key in only.split()) and key not in but.split():
                yield replace(command, run=partial(run_in_play, command), footer=0)

    def take_over(self) -> None:
        """Become the active mode. The grid takes the focus, since a list would keep Enter to itself."""
        self.host.enter(type(self))
        self.board.focus()

    def play_on_from(self, moves: str, *, mine: bool, hinted: bool) -> None:
        """Go back to play, with the first moves of a solution for the game."""
        game = copy_of(self.state.require_game())
        if mine and game.helped:
            game.seek(0)  # moves that the solver has made too are still the player's own
        switch_to(game, moves, by_solver=not mine)
        game.hinted |= hinted
        self.host.replace_game(game)

    def give_up(self, reason: str) -> None:
        """Go back to play, and say why."""
        self.host.resume_play()
        self.view.assignment.announce(reason)


class JobMode(Mode):
    """One whose panel runs a job and tells of it. To leave the mode abandons the job."""

    def __init__(self, host: Host) -> None:
        self.panel = JobPanel()
        super().__init__(host, self.panel)

    def leave(self) -> None:
        self.panel.abandon()

    def begin(self, title: str) -> None:
        self.take_over()
        self.panel.begin(title)

    def run(
        self,
        job: Job[Progress, Result],
        on_result: Callable[[Result], None],
        show: Callable[[Progress], None],
    ) -> None:
        """Its progress shows at once, and a failure goes back to play."""
        self.panel.start(job, on_result, show, self.give_up)
        show(job.progress)
        self.draw()


class SteppingMode(Mode):
    """One that goes through steps from 0 to `last`: by key, by wheel, or by itself."""

    SPEEDS: tuple[float, ...]  # steps a second
    SPEED_CHOICE: str  # the name under which the speed is remembered

    speed: float
    index = last = 0
    ticker: Timer | None = None  # while it plays

    def __init__(self, host: Host, *panels: Widget) -> None:
        super().__init__(host, *panels)
        self.speed = stored_choice(self.state.store, self.SPEED_CHOICE, self.speed, self.SPEEDS)

    @property
    def play_label(self) -> str:
        return "Pause" if self.ticker else "Play"

    def leave(self) -> None:
        self.pause()

    def wheeled(self, step: int) -> None:
        self.step(step)

    def step(self, step: int) -> None:
        self.pause()
        self.seek(self.index + step)

    def jump(self, direction: int) -> None:
        self.step(direction * self.last)

    def seek(self, index: int) -> None:
        self.index = clamp(index, 0, self.last)
        if self.index == self.last:
            self.pause()
        self.draw()

    def change_speed(self, step: int) -> None:
        self.speed = self.SPEEDS[clamp(self.SPEEDS.index(self.speed) + step, 0, len(self.SPEEDS) - 1)]
        keep_choice(self.state.store, self.SPEED_CHOICE, self.speed)

    def play(self) -> None:
        self.pause()
        self.ticker = self.set_interval(1 / min(self.speed, _MOST_FRAMES), self._tick)
        self.refresh_bindings()

    def pause(self) -> None:
        if self.ticker:
            self.ticker.stop()
            self.ticker = None
            self.refresh_bindings()

    def _tick(self) -> None:
        if self.ticker:
            self.seek(self.index + max(int(self.speed) // _MOST_FRAMES, 1))
