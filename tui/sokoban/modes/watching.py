"""Watching: the constraint search, a step at a time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.errors import PuzzleError
from engine.jobs import Limits
from engine.sokoban import Level, Model, SearchStep, SearchTrace, SearchTracer, StepKind, Techniques
from engine.text import printable
from tui.commands import Command, Topic
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.scene import FAILURES, Scene, Tile, search_scene
from tui.sokoban.modes.mode import Host, SteppingMode
from tui.sokoban.panels.search_panel import SWITCHES, DomainList, SavingsPanel
from tui.sokoban.panels.search_tree import LEGEND, TreeView
from tui.widgets.job_runner import JobRunner

_MOST_SECONDS = 20
_ROOMY_ROWS = 32  # with fewer, the techniques' table folds once the tree starts to grow
_TECHNIQUES = "Switch a search technique on or off"
_SETBACKS = (*FAILURES, StepKind.BACKJUMP)


class Watching(SteppingMode):
    DEFAULT_CSS = """
    Watching { height: 1fr; }
    Watching > #search { height: 1fr; min-height: 7; }
    Watching > DomainList { height: auto; min-height: 3; max-height: 28%; }
    Watching > DomainList.-taller { max-height: 33%; }
    Watching #heading { height: 1; padding: 0 1; }
    Watching #story { height: auto; min-height: 3; padding: 0 1; }
    """
    SIDE_NEED = SideNeed.FULL
    SPEEDS = (0.5, 1, 2, 4, 10, 30)

    SPEED_CHOICE = "sokoban.watch_speed"
    speed = 1
    trace: SearchTrace | None = None

    def __init__(self, host: Host) -> None:
        # The watch has its own settings, so that those it opens on leave the game's analysis alone.
        self.model, self.techniques = Model.SOUND, Techniques()
        self._switched_in: tuple[Level, Model, Techniques] | None = None
        self._heading, self._story = Static(id="heading"), Static(id="story")
        self._tree = TreeView(lambda index: self.step(index - self.index))
        self._search = Vertical(self._heading, self._story, self._tree, id="search", classes="panel")
        self._search.border_subtitle = LEGEND
        self._domains = DomainList(classes="panel")
        self._savings = SavingsPanel(self.switch)
        self._runner = JobRunner()
        super().__init__(host, self._search, self._domains, self._savings, self._runner)

    def commands(self) -> Iterator[Command]:
        yield Command(self.play_label, "space", "Play or pause the search", self.play_or_pause, footer=1)
        yield Command("Step on", "right l .", "A step on", partial(self.step, 1))
        yield Command("Step back", "left h ,", "A step back", partial(self.step, -1))
        yield Command(
            "Next dead end", ">", "On to a dead end or backjump", partial(self.to_setback, 1), footer=2
        )
        yield Command("Last dead end", "<", "Back to a dead end or backjump", partial(self.to_setback, -1))
        yield Command("First", "[ home", "The first step", partial(self.jump, -1))
        yield Command("Last", "] end", "The last step", partial(self.jump, 1))
        yield Command("Slower", "-", "Slower or faster", partial(self.change_speed, -1))
        yield Command("Faster", "+ =", "Slower or faster", partial(self.change_speed, 1))
        yield Command("Change model", "m", "Sound, static or ordered model", self.next_model, footer=2)
        for key, (name, label) in enumerate(SWITCHES.items(), 1):
            yield Command(
                label, str(key), f"Switch {label} on or off", partial(self.switch, name), family=_TECHNIQUES
            )
        yield Command(
            "Switch all", "0", "Switch every technique off, or on", self.switch_all, family=_TECHNIQUES
        )
        yield Command("Back", "escape", "Back to play", self.host.resume_play, footer=1)

    def entry_commands(self) -> Iterator[Command]:
        yield Command("Watch the solver", "a", "Watch the constraint solver", self.start, topic=Topic.SEARCH)

    def start(self) -> None:
        """Switches made here hold until the level, or a setting of play, changes."""
        afresh = self._switched_in != self._setting_of_play()
        if afresh:
            self._switched_in = None
            self.model, self.techniques = self.state.settings.model, self.state.settings.techniques
        try:
            tracer = self._tracer(lively=afresh)
        except PuzzleError as error:
            self.notify(printable(f"Nothing to watch: {error}"), severity="warning", markup=False)
            return
        self.take_over()
        self.view.assignment.display = False
        self._record(tracer)

    def draw(self) -> None:
        state, trace = self.state, self.trace
        self._search.border_title = f"Search tree: {self.model} model"
        folded = self.index > 0 and self.size.height < _ROOMY_ROWS
        self._savings.show(trace, self.index, self.techniques, folded=folded)
        self._domains.set_class(folded, "-taller")
        self._tree.show(trace, self.index)
        if trace is None:
            self._heading.update("", layout=False)
            self._story.update("Searching…", layout=False)
            self._domains.reset(0)
            self.view.draw_game()
            return
        step = trace.steps[self.index]
        colour = "$error" if step.kind in FAILURES else "$warning" if step.kind in _SETBACKS else "$accent"
        pace = f"► {self.speed:g}/s -+" if self.ticker else "←→"
        place = f"{pace} step {self.index + 1}/{len(trace.steps)}"
        heading = (f"{step.kind.capitalize():<10}", f"bold {colour}"), (place, "$foreground 60%")
        self._heading.update(Content.assemble(*heading), layout=False)
        self._story.update(Content(step.text))
        self._domains.show(trace, step)
        scene = search_scene(state.level, state.position, trace, step)
        self.view.board_panel.show(_with_choices(scene, trace, step))
        if step.box is not None:
            self.board.reveal(step.squares[step.box])

    def on_resize(self) -> None:
        if self.display:
            self.draw()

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
        self._choose(self.model.next, self.techniques)

    def switch(self, name: str) -> None:
        self._choose(self.model, self.techniques.switched(name))

    def switch_all(self) -> None:
        none = Techniques(**dict.fromkeys(SWITCHES, False))
        self._choose(self.model, Techniques() if self.techniques == none else none)

    def _choose(self, model: Model, techniques: Techniques) -> None:
        self.model, self.techniques, self._switched_in = model, techniques, self._setting_of_play()
        self._record(self._tracer())

    def _setting_of_play(self) -> tuple[Level, Model, Techniques]:
        return self.state.level, self.state.settings.model, self.state.settings.techniques

    def _tracer(self, *, lively: bool = False) -> SearchTracer:
        return SearchTracer(
            self.state.level,
            position=self.state.position,
            model=self.model,
            techniques=self.techniques,
            limits=Limits(seconds=_MOST_SECONDS),
            lively=lively,
        )

    def _record(self, tracer: SearchTracer) -> None:
        self.pause()
        self.index = 0
        self._show(None)
        self._runner.start(tracer, self._show, self._show)

    def _show(self, trace: SearchTrace | None) -> None:
        self.trace, self.last = trace, len(trace.steps) - 1 if trace else 0
        if trace:
            self.model, self.techniques = trace.model, trace.techniques
        self.draw()


def _with_choices(scene: Scene, trace: SearchTrace, step: SearchStep) -> Scene:
    """An assigned box shows its goal's letter, and the goal is lit until the box is there."""
    letters = {step.squares[box]: trace.goal_names[goal] for box, goal in step.assigned}
    awaited = (trace.goals[goal] for box, goal in step.assigned if step.squares[box] != trace.goals[goal])
    given = dict.fromkeys(awaited, Tile.CHOSEN_GOAL)
    return replace(scene, labels={**scene.labels, **letters}, lights={**given, **scene.lights})
