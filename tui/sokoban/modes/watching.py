"""Watching: the constraint search, a step at a time."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content
from textual.widgets import Static

from engine.errors import PuzzleError
from engine.jobs import Limits
from engine.sokoban import SearchTrace, SearchTracer, StepKind, Techniques
from engine.text import plural, printable
from tui.commands import Command
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.scene import FAILURES, search_scene
from tui.sokoban.modes.mode import Host, SteppingMode
from tui.sokoban.panels.search_panel import SWITCHES, DomainList, SavingsPanel
from tui.widgets.job_runner import JobRunner

_MOST_SECONDS = 20
_SETBACKS = (*FAILURES, StepKind.BACKJUMP)


class Watching(SteppingMode):
    DEFAULT_CSS = """
    Watching { height: 1fr; }
    Watching > #story { height: auto; min-height: 6; padding: 0 1; }
    """
    SIDE_NEED = SideNeed.FULL
    SPEEDS = (0.5, 1, 2, 4, 10, 30)

    speed = 1
    trace: SearchTrace | None = None

    def __init__(self, host: Host) -> None:
        self._story = Static(id="story", classes="panel")
        self._domains = DomainList(classes="panel")
        self._savings = SavingsPanel(self.switch)
        self._runner = JobRunner()
        super().__init__(host, self._story, self._domains, self._savings, self._runner)

    def commands(self) -> Iterator[Command]:
        yield Command("Play", "space", "Play or pause the search", self.play_or_pause, footer=1)
        yield Command("Step on", "right l .", "A step on", partial(self.step, 1))
        yield Command("Step back", "left h ,", "A step back", partial(self.step, -1))
        yield Command("Dead end", ">", "On to a dead end or backjump", partial(self.to_setback, 1), footer=2)
        yield Command("Last dead end", "<", "Back to a dead end or backjump", partial(self.to_setback, -1))
        yield Command("First", "[ home", "The first step", partial(self.jump, -1))
        yield Command("Last", "] end", "The last step", partial(self.jump, 1))
        yield Command("Slower", "-", "Slower", partial(self.change_speed, -1))
        yield Command("Faster", "+ =", "Faster", partial(self.change_speed, 1))
        yield Command("Model", "m", "Sound, static or ordered model", self.next_model, footer=2)
        for key, (name, label) in enumerate(SWITCHES.items(), 1):
            yield Command(label, str(key), f"Switch {label} on or off", partial(self.switch, name))
        yield Command("Switch all", "0", "Switch every technique off, or on", self.switch_all)
        yield Command("Back", "escape", "Back to play", self.host.resume_play, footer=1)

    def entry_commands(self) -> Iterator[Command]:
        yield Command("Watch", "a", "Watch the constraint solver", self.start)

    def start(self) -> None:
        try:
            tracer = self._tracer()
        except PuzzleError as error:
            self.notify(printable(f"Nothing to watch: {error}"), severity="warning", markup=False)
            return
        self.take_over()
        self.view.assignment.display = False
        self._record(tracer)

    def draw(self) -> None:
        state, trace = self.state, self.trace
        self._story.border_title = f"Search: {state.settings.model} model"
        if trace is None:
            self._story.update("Searching…", layout=False)
            self._story.border_subtitle = ""
            self._domains.reset(0)
            self.view.draw_game()
            return
        step = trace.steps[self.index]
        colour = "$error" if step.kind in FAILURES else "$warning" if step.kind in _SETBACKS else "$accent"
        so_far = f"{plural(step.counts.assignments, 'assignment')}"
        so_far += f", {plural(step.counts.backjumps, 'jump')}" if step.counts.backjumps else ""
        heading = (f"{step.kind.capitalize():<10}", f"bold {colour}"), (so_far, "$foreground 60%")
        self._story.update(Content.assemble(*heading, "\n", step.text))
        pace = f"► {self.speed:g}/s -+" if self.ticker else "←→"
        self._story.border_subtitle = f"{pace} step {self.index + 1}/{len(trace.steps)}"
        self._domains.show(trace, step)
        self.view.board_panel.show(search_scene(state.level, state.position, trace, step))
        if step.box is not None:
            self.board.reveal(step.squares[step.box])

    def leave(self) -> None:
        self.pause()
        self._runner.abandon()
        self.view.assignment.display = True

    def seek(self, index: int) -> None:
        if self.trace:
            super().seek(index)

    def to_setback(self, direction: int) -> None:
        steps = self.trace.steps if self.trace else ()
        ahead = range(self.index + direction, len(steps) if direction > 0 else -1, direction)
        found = next((index for index in ahead if steps[index].kind in _SETBACKS), None)
        self.step(direction * self.last if found is None else found - self.index)

    def play_or_pause(self) -> None:
        if self.ticker:
            self.pause()
        else:
            self.play()
            self.index = 0 if self.index == self.last else self.index + 1
        self.draw()

    def change_speed(self, step: int) -> None:
        super().change_speed(step)
        self.play()
        self.draw()

    def next_model(self) -> None:
        self.state.settings.next_model(keep=False)
        self._record(self._tracer())

    def switch(self, name: str) -> None:
        self.state.settings.toggle_technique(name, keep=False)
        self._record(self._tracer())

    def switch_all(self) -> None:
        none = Techniques(**dict.fromkeys(SWITCHES, False))
        self.state.settings.techniques = Techniques() if self.state.settings.techniques == none else none
        self._record(self._tracer())

    def _tracer(self) -> SearchTracer:
        state, limits = self.state, Limits(seconds=_MOST_SECONDS)
        return SearchTracer(
            state.level,
            position=state.position,
            model=state.settings.model,
            techniques=state.settings.techniques,
            limits=limits,
        )

    def _record(self, tracer: SearchTracer) -> None:
        self.pause()
        self.index = 0
        self._show(None)
        self._runner.start(tracer, self._show, self._show)

    def _show(self, trace: SearchTrace | None) -> None:
        self.trace, self.last = trace, len(trace.steps) - 1 if trace else 0
        self._savings.compare(trace, self.state.settings.techniques)
        self.draw()
