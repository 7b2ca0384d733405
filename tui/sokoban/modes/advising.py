"""What the modes in which the solver helps have in common."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Game, Hints, MovesError, Position, Push, SolveProgress, Square
from engine.text import printable, square_text
from tui.sokoban.board.scene import Tile
from tui.sokoban.modes.mode import Mode
from tui.sokoban.modes.playing import Playing
from tui.sokoban.modes.pointing import Pointing
from tui.sokoban.state import Desk
from tui.sokoban_wording import progress_text
from tui.widgets.job_runner import JobRunner
from tui.widgets.tab import PuzzleTab

_WAYS = {"U": Tile.UP, "R": Tile.RIGHT, "D": Tile.DOWN, "L": Tile.LEFT}
_FLOOR_MARKS = (Tile.CORNER, Tile.DEAD_WALL, Tile.DEAD)


def keys_of_play(*, only: Collection[str] = (), but: Collection[str] = ()) -> list[Binding]:
    """Keys that go back to play, and do there what they always do."""
    keys = ((key.key.partition(",")[0], key) for key in (*Playing.KEYS, *Pointing.ENTRY_KEYS))
    return [
        replace(key, action=f"in_play({name!r})", show=False)
        for name, key in keys
        if (name in only or not only) and name not in but
    ]


def push_text(push: Push) -> str:
    return f"the box at {square_text(push.box)} {_WAYS[push.letter]}"


def push_lights(push: Push) -> dict[Square, Tile]:
    return {push.box: Tile.CHOSEN_BOX, push.target: _WAYS[push.letter]}


class Advising(Mode):
    """A panel of words, and a job that ends when the mode is left."""

    DEFAULT_CSS = "Advising > Static { height: auto; min-height: 6; padding: 0 1; }"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.panel = Static(classes="panel")
        self.runner = JobRunner()
        self._said = False, 0

    def compose(self) -> ComposeResult:
        yield self.panel
        yield self.runner

    @property
    def game(self) -> Game:
        assert self.desk.game
        return self.desk.game

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.desk.game is not None

    def hints(self) -> Hints:
        """The level's, which know every solution that is kept or that its file has."""
        desk, level = self.desk, self.desk.level
        if level not in desk.hints:
            desk.hints[level] = Hints(level)
        for solution in (*(best.solution for best in desk.progress.best(level)), *level.solutions):
            with suppress(MovesError):
                desk.hints[level].learn(solution)
        return desk.hints[level]

    def take_over(self, title: str) -> None:
        """Become the active mode. The grid takes the focus, since a list would keep Enter to itself."""
        self.desk.host.enter(type(self))
        self.desk.stage.board.focus()
        self.panel.border_title, self._said = title, (False, 0)

    def say(self, headline: str, *lines: str, tone: str = "accent") -> None:
        parts = [Content.styled(headline, f"bold ${tone}"), *(Content(printable(line)) for line in lines)]
        # Progress comes ten times a second, too often to lay out the screen and the footer again.
        state = self.runner.busy, len(lines)
        ticking, self._said = self.runner.busy and state == self._said, state
        self.panel.update(Content("\n").join(parts), layout=not ticking)
        if not ticking:
            self.refresh_bindings()
        self.draw()

    def say_progress(self, activity: str, progress: SolveProgress, *lines: str) -> None:
        positions, speed, memory = progress_text(progress)
        headline = f"{progress.phase.capitalize()}  {progress.seconds:.1f} s"
        self.say(headline, positions, f"{speed:<17} {memory}", *lines)
        self.tell_top_bar(f"{activity} {progress.seconds:.0f} s")

    def fail(self, text: str) -> None:
        self.desk.host.resume_play()
        self.desk.assignment.announce(text)

    def tell_top_bar(self, text: str) -> None:
        # A message bubbles no further than its sender, which would otherwise be the tab.
        self.post_message(PuzzleTab.Activity("sokoban", text).set_sender(self))

    def draw(self) -> None:
        self.desk.draw(self.desk.position)

    def draw_elsewhere(self, position: Position, lights: Mapping[Square, Tile] | None = None) -> None:
        """Another position than the game's, so without the marks on the game's boxes."""
        self.desk.draw(position, lights=lights)
        if scene := self.desk.stage.board.scene:
            marks = {square: mark for square, mark in scene.marks.items() if mark in _FLOOR_MARKS}
            self.desk.stage.show(replace(scene, marks=marks))

    def leave(self) -> None:
        self.runner.abandon()
        self.tell_top_bar("")

    def action_close(self) -> None:
        self.desk.host.resume_play()

    def action_stop(self) -> None:
        self.runner.stop()

    async def action_in_play(self, key: str) -> None:
        self.desk.host.resume_play()
        if active := self.screen.active_bindings.get(key):
            await self.app.run_action(active.binding.action, active.node)
