"""Replaying: a solution played on the grid, at any speed and either way."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Playback, SolveResult
from engine.sokoban.play.moves import push_boundary
from engine.text import printable
from tui.commands import Command
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.scene import lights_of
from tui.sokoban.modes.comparing import Comparing
from tui.sokoban.modes.mode import Host, SteppingMode

_TWO_COLUMNS = 34  # the least width for figures side by side


class Replaying(SteppingMode):
    DEFAULT_CSS = "Replaying > Static { height: 6; padding: 0 1; text-wrap: nowrap; }"
    SIDE_NEED = SideNeed.OPTIONAL
    SPEEDS = (2, 4, 8, 15, 30, 60, 120, 240, 480)

    playback: Playback
    SPEED_CHOICE = "sokoban.replay_speed"
    speed = 8
    _pushes = 0
    _mine = _hinted = False

    def __init__(self, host: Host) -> None:
        self.panel = Static(classes="panel")
        super().__init__(host, self.panel)
        self.panel.border_title = "Replay"

    def commands(self) -> Iterator[Command]:
        move, push = "Replay: a move back or on", "Replay: a push back or on"
        end, speed = "Replay: the start or the end", "Replay: slower or faster"
        yield Command(self.play_label, "space", "Replay: play or pause", self.play_or_pause, footer=1)
        yield Command("Step", ", left", move, partial(self.step, -1), footer=2, key_label=",.")
        yield Command("Step", ". right", move, partial(self.step, 1))
        yield Command("Push back", "<", push, partial(self.step_push, -1))
        yield Command("Push on", ">", push, partial(self.step_push, 1))
        yield Command("Start", "[", end, partial(self.jump, -1))
        yield Command("End", "]", end, partial(self.jump, 1))
        yield Command("Speed", "-", speed, partial(self.change_speed, -1), footer=2, key_label="-+")
        yield Command("Speed", "+ =", speed, partial(self.change_speed, 1))
        yield Command(
            "Play from here", "enter", "Replay: play on from the position shown", self.play_on, footer=1
        )
        yield self.host.mode_of(Comparing).offer(lambda: self.playback.solution)
        yield Command("Back", "escape", "Replay: back to where I was", self.host.resume_play, footer=1)
        yield from self.from_play(only="r")

    def start(
        self,
        result: SolveResult,
        origin: str,
        *,
        moves_made: int = 0,
        mine: bool = False,
        hinted: bool = False,
    ) -> None:
        self.take_over()
        self.playback, self._pushes, self._mine = self.view.show_solution(result), result.pushes or 0, mine
        self.index, self.last = moves_made, len(self.playback.solution)
        self.panel.border_subtitle = Content(printable(origin))
        self._hinted = hinted
        self._set_playing(True)

    def draw(self) -> None:
        self.playback.seek(self.index)
        selected, position = self.view.selected, self.playback.position
        lights = lights_of(self.playback.remaining(selected.number)) if selected else {}
        numbers = range(len(self.playback.deliveries) if self.view.numbers_shown else 0)
        labels = {self.playback.remaining(number).box: str(number) for number in numbers}
        self.view.draw_position(position, lights, labels)
        self._show_figures()

    def play_on(self) -> None:
        moves = self.playback.solution[: self.playback.moves_made]
        self.play_on_from(moves, mine=self._mine, hinted=self._hinted)

    def on_resize(self) -> None:
        if self.display:
            self._show_figures()

    def play_or_pause(self) -> None:
        if self.index == self.last:
            self.index = 0
        self._set_playing(not self.ticker)

    def step_push(self, direction: int) -> None:
        self.step(push_boundary(self.playback.solution, self.index, direction) - self.index)

    def seek(self, index: int) -> None:
        super().seek(index)
        self.board.reveal_player()

    def change_speed(self, step: int) -> None:
        super().change_speed(step)
        self._set_playing(bool(self.ticker))

    def _set_playing(self, playing: bool) -> None:
        self.pause()
        if playing and self.index < self.last:
            self.play()
        self.draw()

    def _show_figures(self) -> None:
        playback, width = self.playback, max(self.panel.size.width, 1)
        solution, made = playback.solution, playback.moves_made
        state = "► Playing" if self.ticker else "■ Solved" if made == self.last else "‖ Paused"
        filled = width * made // len(solution) if solution else width
        first = max(min(made - width // 2, len(solution) - width), 0)
        move, push = f"move {made}/{len(solution)}", f"push {playback.pushes_made}/{self._pushes}"
        self.view.board_panel.set_status(Content(f"{state} · {move} · {push}"))
        gap = " " if width >= _TWO_COLUMNS else "\n"
        lines = [
            Content.assemble((f"{state:<17}"[:width], "bold $accent"), gap, f"{self.speed} moves/s"),
            Content(f"{move:<17}"[:width] + gap + push),
            Content.assemble(("━" * filled, "$primary"), ("─" * (width - filled), "$foreground 30%")),
            Content.assemble(
                (solution[first:made], "$foreground 55%"),
                (solution[made : made + 1], "bold reverse"),
                solution[made + 1 : first + width],
            ),
        ]
        self.panel.update(Content("\n").join(lines), layout=False)
